"""An episode that a cue can get holds all that the agent reads of it, and nothing that kills Soar."""

import random
import re

import pytest
import random_cues
import reference
from hypothesis import given
from hypothesis import strategies as st
from kernel import soar_on
from places import FIXTURES, RECORDINGS
from recordings import fewer_jobs, in_a_row, reachable, read_store, recorded, runs, story, write_database
from running import epmill

from epmill import pipeline
from epmill.pipeline import InputError, Settings
from epmill.pipeline.kernel.agent import soar
from epmill.pipeline.kernel.child import call_in_child
from epmill.pipeline.text.cues import Cue, usages
from epmill.pipeline.text.habits import Habits, Paths

PRIZE = FIXTURES / "cases" / "prize.soar"
ROVER = RECORDINGS / "rover-149.db"
BY_NUMBER = tuple(usages([Cue(((("sretrieve", "i1"),),))]))


@pytest.fixture(scope="module")
def prize(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prize")
    pipeline.record(PRIZE, folder / "prize.db", decisions=100, trace=folder / "prize.log")
    return folder / "prize.db", folder / "prize.log"


def recalled(database):
    with soar() as agent:
        agent.source(PRIZE)
        agent.record_into(database)
        agent("run 3")
        return re.findall(r"\^recalled (\d+)", agent("print s1"))


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ([], "99 -> 99\n.*no keep rule was given"),
        (["--evict-age", 10], r"99 -> 99\n.*with \^before.*can get any of them.*Give --fade PATH"),
        (["--evict-age", 10, "--fade", ".prize"], "99 -> 99, 89 of them faded"),
    ],
)
def test_the_agent_recalls_its_prize(flags, said, prize, tmp_path):
    database, trace = prize
    quick = ["--no-report", "--no-consolidate"]
    printed = epmill("run", database, "-o", tmp_path / "out", "--cues", trace, *flags, *quick).stdout
    assert re.search(said, printed, re.DOTALL)
    assert recalled(tmp_path / "out" / "compacted.db") == ["182"]


@pytest.mark.parametrize(
    "cue",
    [
        "(<c> ^query.sensors.step 1 ^prohibit 148)",
        "(<c> ^query.sensors.step 1 ^before 9)",
        "(<c> ^retrieve 7)",
        "(<c> ^next <n>)",
        "(<c> ^previous <p>)",
    ],
)
def test_every_episode_stays_whole_for_an_agent_that_can_get_any(cue, tmp_path):
    cues = random_cues.write(tmp_path / "cues", ["(<c> ^query.sensors.step 2)", cue])
    result = pipeline.evict(ROVER, tmp_path / "kept", Settings(cues=cues, evict_age=1))
    assert (result["evicted"], result.get("faded")) == (0, None)
    assert re.findall(r"\^\w+", cue)[-1] in result["promise"].partition("can get any")[0]


def test_cues_evict_nothing_by_themselves(tmp_path):
    cues = random_cues.write(tmp_path / "cues", ["(<c> ^query.sensors.step 2)"])
    assert pipeline.evict(ROVER, tmp_path / "all", Settings(cues=cues))["episodes"] == 149
    assert pipeline.evict(ROVER, tmp_path / "few", Settings(cues=cues, evict_age=1))["episodes"] == 5


def test_the_cue_that_keeps_most_episodes_is_named_with_a_way_out(tmp_path):
    cues = random_cues.write(tmp_path / "cues", ["(<c> ^query.clock 2)"])
    why = r"of 149 episodes stay whole: a cue on \.clock can get any of them.*Give --fade PATH"
    assert re.search(why, pipeline.evict(ROVER, tmp_path / "a", Settings(cues=cues, evict_age=1))["promise"])
    with pytest.raises(InputError, match=why):
        pipeline.evict(ROVER, tmp_path / "b", Settings(cues=cues, max_size="400kB"))


def merged_retrievals(database, episodes):
    with soar_on(database) as agent:
        agent("epmem --set merge add")
        return [agent.ask(f"(<c> ^retrieve {episode})")["memory-id"] for episode in episodes]


def test_soar_can_merge_an_episode_in_which_an_object_has_left_the_spared_path(tmp_path):
    box = "1 name box; 1 lid >2; 2 shut yes"
    run = story((2, f"0 held >1; {box}"), (2, f"0 floor >1; {box}"), (1, f"0 held >1; {box}"))
    settings = Settings(fade=".held", consolidate=False, report=False, verify=True)
    pipeline.run(write_database(run, tmp_path / "run.db"), tmp_path / "out", settings)
    assert call_in_child(merged_retrievals, tmp_path / "out" / "compacted.db", range(1, 6)) == list("12345")
    assert read_store(tmp_path / "out" / "store") == {**run, 3: set(), 4: set()}


def read_by(wmes, reads):
    """The WMEs of an episode that rules can test by following some paths."""
    found, todo = set(), [(0, ())]
    for node, steps in todo:
        for wme in (each for each in wmes if each[0] == node):
            longer = steps if steps in reads.subtrees else (*steps, f"s{wme[1][1:-1]}")
            if any(path[: len(longer)] == longer for path in reads.ends | reads.subtrees):
                found.add(wme)
                if (wme[2], longer) not in todo:
                    todo.append((wme[2], longer))
    return found


STEPS = st.lists(st.sampled_from(["sa", "sb", "sc"]), min_size=1, max_size=3).map(tuple)
READS = st.builds(Paths, st.frozensets(STEPS, max_size=3), st.frozensets(STEPS, max_size=2))


@fewer_jobs
@given(in_a_row(runs()), READS, st.lists(st.sampled_from([".a", "b", "a.c", "*.b"]), max_size=1, unique=True))
def test_a_faded_episode_holds_what_is_read_and_only_what_its_top_state_reaches(run, reads, named):
    with recorded(run) as database, pytest.MonkeyPatch.context() as patch:
        patch.setattr("epmill.pipeline.jobs.retain.habits_of", lambda *_: Habits("agent", BY_NUMBER, reads))
        pipeline.evict(database, kept := database.with_name("kept"), Settings(keep_every=7, fade=named))
        faded = read_store(kept)
        assert set(pipeline.check(kept, against=database)["problem"]) <= {"unreachable fragments"}
    whole = {episode for episode in run if episode % 7 == 0 or episode == max(run)}
    assert faded.keys() == run.keys() and all(faded[episode] == run[episode] for episode in whole)
    lasting = {
        (episode, wme)
        for wme, first, last, _ in reference.windows(run)
        if not whole.isdisjoint(range(first, last + 1))
        for episode in range(first, last + 1)
    }
    ever_read = read_by(set().union(*run.values()), reads)
    for episode in run.keys() - whole:
        held, had = faded[episode], run[episode]
        needed = read_by(had, reads) | (reference.filtered(had, named, []) if named else set())
        assert needed <= held == reachable(held) <= had
        assert named or all(wme in ever_read or (episode, wme) in lasting for wme in held)


def test_only_the_keep_rules_count_for_an_agent_that_never_retrieves(tmp_path, monkeypatch):
    monkeypatch.setattr("epmill.pipeline.jobs.retain.habits_of", lambda *_: Habits("agent", (), Paths()))
    result = pipeline.evict(ROVER, tmp_path / "kept", Settings(evict_age=3))
    assert (result["episodes"], result["notes"]) == (3, {}) and "never retrieves" in result["promise"]


def kept_for(cue, run, folder, **settings):
    """The compacted.db of a run, with only what one shape of cue needs."""
    folder.mkdir()
    cues = random_cues.write(folder / "cues", [cue])
    settings = Settings(cues=cues, consolidate=False, report=False, **settings)
    pipeline.run(write_database(run, folder / "run.db"), folder / "out", settings)
    return folder / "out" / "compacted.db"


def test_a_leaf_whose_activation_is_negative_gets_the_same_episode(tmp_path):
    """It counts against an episode, so with no perfect match Soar takes the one before the last that had it."""
    run = story(*((1, f"0 a {value}") for value in (1, 2, 3, 1, 2, 3, 1)))

    def answer(name, **settings):
        with soar_on(kept_for("(<c> ^query <q>) (<q> ^a 2 ^b 9)", run, tmp_path / name, **settings)) as agent:
            agent("wm activation --set activation on", "epmem --set balance 0.5")
            agent(
                "sp {wish :o-support (state <s> ^superstate nil) --> (<s> ^wish <w>) (<w> ^a 2 ^b 9)}",
                "run 20",
            )
            return agent.ask("(<c> ^query <w>)", "^wish <w>")["memory-id"]

    assert answer("whole") == answer("told", evict_age=1, balance=0.5) == "4" != answer("untold", evict_age=1)


def test_answers_stay_with_graph_match_off(tmp_path):
    rng = random.Random(578)
    values = ([rng.randrange(2) for _ in range(4)] for _ in range(40))
    run = story(*((2, "0 o >1; 0 o >2; 1 a {}; 1 b {}; 2 a {}; 2 b {}".format(*each)) for each in values))
    cues = [f"(<c> ^query.o <o>) (<o> ^a {a} ^b {b})" for a in range(3) for b in range(3)]

    def answers(database, graph_match="off"):
        with soar_on(database) as agent:
            agent(f"epmem --set graph-match {graph_match}")
            return [agent.ask(cue).get("memory-id") for cue in cues]

    whole = kept_for(cues[0], run, tmp_path / "whole")
    kept = kept_for(cues[0], run, tmp_path / "kept", evict_age=1, graph_match=False)
    assert answers(kept) == answers(whole) != answers(whole, "on")
    assert len(read_store(kept.with_name("store"))) <= 40


def test_the_link_to_a_cues_wme_stays_where_a_graph_match_is_in_doubt(tmp_path):
    """Node 2 leaves the cue's path, but the matcher still looks at its intervals."""
    things = "0 o >1; 1 a 1; 1 b 1; 2 a 1; 2 b 2"
    run = story((1, f"{things}; 0 o >2"), (1, f"{things}; 0 shelf >2; 0 noise 1"), (1, "0 o >1; 1 a 1"))
    for name, leaves, stays in (
        ("pair", "^a 1 ^b 1", things + "; 0 shelf >2"),
        ("one", "^a 1", "0 o >1; 1 a 1"),
    ):
        kept = kept_for(f"(<c> ^query.o <o>) (<o> {leaves})", run, tmp_path / name, fade=".unread")
        assert read_store(kept.with_name("store"))[2] == story((1, stays))[1]


def test_what_a_filter_of_jsoar_names_is_spared(tmp_path):
    cues = random_cues.write(tmp_path / "cues", ["(<c> ^query.clock 2 ^before 9 ^filter.sensors <s>)"])
    pipeline.evict(ROVER, tmp_path / "kept", Settings(cues=cues, fade="map.size"))
    assert pipeline.table(tmp_path / "kept", "sensors.step").equals(pipeline.table(ROVER, "sensors.step"))
