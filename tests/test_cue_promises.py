"""The kernel gives each cue the answer that it gave before."""

import random

import pytest
import random_cues
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from recordings import in_a_row, reachable, read_store, recorded, runs, story, write_database

from epmill import pipeline
from epmill.pipeline import Settings
from epmill.pipeline.jobs.memories import ask


def answers(memory, cues):
    file = random_cues.write(memory.with_name("asked.cues"), cues)
    return pipeline.recall(memory, Settings(cues=file)).drop("milliseconds").rows()


@settings(max_examples=max(settings().max_examples // 5, 1), phases=[Phase.generate])
@given(in_a_row(runs(gaps=False)), st.integers(0, 2**32))
def test_each_rule_keeps_its_promise_on_random_runs(run, seed):
    rng = random.Random(seed)
    # Fading takes away even the fragments that Soar stored, and its matcher can stumble over those.
    run = {episode: reachable(wmes) for episode, wmes in run.items()}
    shapes = [random_cues.shape(rng, run) for _ in range(2)]
    free = [
        random_cues.filled(rng, each, f" ^after {min(run)}" * (n % 4 == 3))
        for n in range(25)
        for each in shapes
    ]
    bounded = [random_cues.filled(rng, each, random_cues.bounds(rng, sorted(run))) for each in shapes * 25]
    with recorded(run) as database:
        whole, seen = database.with_name("whole"), random_cues.write(database.with_name("seen"), free[:2])
        pipeline.ingest(database, whole)
        before = answers(whole, free + bounded)
        paths = sorted({path for each in pipeline.cues(seen)["paths"] for path in each}) or [".a"]
        for name, rule, cues in (
            ("cues", Settings(cues=seen, evict_age=1), free),
            ("latest", Settings(keep_latest=",".join(paths)), free),
            ("faded", Settings(fade=paths, keep_every=11, archive=True), free + bounded),
        ):
            pipeline.evict(whole, kept := whole.with_name(name), rule)
            if answers(kept, cues) != before[: len(cues)]:
                # Soar itself answers some cues in more than one way, which `check` allows for.
                found = pipeline.check(kept, Settings(cues=kept.with_name("asked.cues")), against=whole)
                assert "changed answer" not in found["problem"].to_list(), name
        faded = read_store(kept)
        assert faded.keys() == run.keys() and all(faded[episode] <= run[episode] for episode in run)
        assert all(faded[episode] == run[episode] for episode in run if episode % 11 == 0)
        assert pipeline.check(kept, against=whole).is_empty()
        pipeline.restore(kept, kept / "archive", whole.with_name("restored"))
        assert read_store(whole.with_name("restored")) == run


APART = "0 o >1; 0 o >2; 1 a 1; 2 b 1"
TOGETHER = APART + "; 1 b 1"


@pytest.mark.parametrize(
    ("episodes", "cue", "latest", "answer", "reason"),
    [
        # Soar passes over episodes 7 and 6, in which no leaf matches, and never comes back to them.
        (
            [f"0 a {value}" for value in (1, 2, 3, 1, 2, 3, 1)],
            "(<c> ^query.a 9 ^neg-query.a 2)",
            ["5-7"],
            4,
            "^neg-query",
        ),
        # Soar finds a link at episode 4, and then tries no graph match until the score moves, at episode 2.
        (
            [TOGETHER, "0 o >1; 0 o >2; 1 a 1", TOGETHER, APART + "; 0 o >3", APART],
            "(<c> ^query.o <o>) (<o> ^a 1 ^b 1)",
            ["2-5"],
            1,
            "graph match",
        ),
    ],
)
def test_more_is_kept_where_the_latest_of_each_state_would_not_do(
    episodes, cue, latest, answer, reason, tmp_path
):
    whole = tmp_path / "whole"
    pipeline.ingest(write_database(story(*((1, each) for each in episodes)), tmp_path / "run.db"), whole)
    pipeline.evict(whole, tmp_path / "latest", Settings(keep_range=latest))
    rules = pipeline.evict(
        whole, tmp_path / "kept", Settings(cues=random_cues.write(tmp_path / "cue", [cue]), evict_age=1)
    )["rules"]
    before, plain, kept = (answers(tmp_path / name, [cue])[0][2] for name in ("whole", "latest", "kept"))
    assert before == kept == answer != plain
    assert any(reason in rule for rule in rules)


def test_check_blames_no_eviction_for_a_cue_that_soar_answers_in_two_ways(tmp_path, monkeypatch):
    """Which cues do so depends on the kernel's heap, so here the first answer is made to stray."""
    database = write_database(story((2, "0 o >1; 0 o >2; 1 a 1; 2 a 2")), tmp_path / "run.db")
    pipeline.ingest(database, store := tmp_path / "store")
    cues = random_cues.write(
        tmp_path / "cues", ["(<c> ^query <q>) (<q> ^o.a 1 ^o.a 2)", "(<c> ^query.o.a 1)"]
    )
    strays = iter([True])

    def straying(*arguments):
        return (
            [each._replace(episode=1) for each in ask(*arguments)] if next(strays, False) else ask(*arguments)
        )

    monkeypatch.setattr("epmill.pipeline.jobs.answers.ask", straying)
    (example,) = pipeline.check(store, Settings(cues=cues), against=store)["example"]
    assert example.startswith("cue 2 got episode 1 ")
