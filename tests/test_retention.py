import csv
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from kernel import assert_retrieval_survives, printed, record_on, soar_on
from places import AGENTS, DATABASES, RECORDINGS, short_name
from recordings import reachable, read_database, read_store, recorded, runs, story
from reference import matches, paths, windows
from running import epmill, hashes

from epmill import pipeline
from epmill.pipeline import InputError, Settings

QUICK = {"consolidate": False, "report": False}


@st.composite
def rules(draw):
    options = {
        "evict_age": st.integers(1, 8),
        "keep_every": st.integers(2, 5),
        "keep_range": st.just(["3-6", "20-22"]),
        "keep_matching": st.sampled_from([["a=x"], ["b.c=1"], [".a=1.0"]]),
        "keep_novel": st.sampled_from([True, ["b"]]),
    }
    chosen = {
        name: draw(options[name])
        for name in draw(st.sets(st.sampled_from(sorted(options)), min_size=1, max_size=2))
    }
    return {**chosen, "context": draw(st.integers(0, 2))} if "keep_matching" in chosen else chosen


def kept_by(run, evict_age=0, keep_every=None, keep_range=(), keep_matching=(), context=0, keep_novel=False):
    episodes = sorted(run)
    kept = {episodes[-1], *episodes[len(episodes) - min(evict_age, len(episodes)) :]}
    kept |= {e for e in episodes if keep_every and e % keep_every == 0}
    kept |= {
        e for e in episodes for text in keep_range if int(text.split("-")[0]) <= e <= int(text.split("-")[1])
    }
    seen = set()
    for index, episode in enumerate(episodes):
        for path, value in (text.split("=") for text in keep_matching):
            steps = paths(run[episode], [], [])
            if any(t[2] == value.replace("x", "|x|") and matches(path, (*at[2], t[1])) for at, t, _ in steps):
                kept |= set(episodes[max(index - context, 0) : index + context + 1])
        under = (
            run[episode]
            if keep_novel is True
            else {t for _, t, to in paths(run[episode], keep_novel or [], []) if to[1]}
        )
        if keep_novel and under - seen:
            kept.add(episode)
        seen |= run[episode]
    return kept


@given(runs(), rules(), st.booleans())
def test_rules_add_up_and_restoring_undoes_them(run, rules, renumber):
    kept = sorted(kept_by(run, **rules))
    with recorded(run) as database:
        store, whole = database.parent / "store", database.parent / "whole"
        pipeline.evict(database, store, Settings(**rules, archive=True, renumber=renumber))
        assert read_store(store) == {n if renumber else e: run[e] for n, e in enumerate(kept, 1)}
        pipeline.restore(store, store / "archive", whole)
        assert read_store(whole) == run


@pytest.mark.parametrize("database", DATABASES, ids=short_name)
def test_every_corpus_file_is_restored(database, tmp_path):
    pipeline.run(
        database, tmp_path / "out", Settings(keep_every=3, evict_age=2, archive=True, verify=True, **QUICK)
    )
    pipeline.restore(tmp_path / "out" / "compacted.db", tmp_path / "out" / "archive", tmp_path / "whole")
    assert read_store(tmp_path / "whole") == read_database(database)
    assert pipeline.check(tmp_path / "whole", against=database).is_empty()


@pytest.mark.parametrize("renumber", [False, True])
def test_two_nights_are_restored(renumber, rover, tmp_path):
    one, two = tmp_path / "one", tmp_path / "two"
    pipeline.run(rover, one, Settings(evict_age=200, keep_every=7, archive=True, renumber=renumber, **QUICK))
    record_on(AGENTS / "rover.soar", one / "load.soar", 400)
    recorded_on = read_database(one / "compacted.db")
    expected = read_database(rover) | {
        n: recorded_on[e] for n, e in enumerate(sorted(recorded_on)[-400:], 2001)
    }
    pipeline.run(
        one / "compacted.db",
        two,
        Settings(evict_age=90, keep_every=5, archive=True, renumber=renumber, **QUICK),
    )
    record_on(AGENTS / "rover.soar", two / "load.soar", 3)

    pipeline.restore(two / "store", [one / "archive", two / "archive"], tmp_path / "whole")
    assert read_store(tmp_path / "whole") == expected
    pipeline.restore(
        two / "compacted.db", [two / "archive", one / "archive", one / "archive"], tmp_path / "more"
    )
    assert sorted(read_store(tmp_path / "more")) == list(range(1, 2404))
    pipeline.export(tmp_path / "whole", tmp_path / "whole.db", to="soar")
    assert printed(tmp_path / "whole.db", range(1, 2001, 40)) == printed(rover, range(1, 2001, 40))
    if renumber:
        with pytest.raises(InputError, match="renumbered since"):
            pipeline.restore(two / "store", one / "archive", tmp_path / "wrong")
    else:
        assert "still_missing" in pipeline.restore(two / "store", one / "archive", tmp_path / "part")["notes"]


def test_an_archive_of_another_run_is_refused(rover, tmp_path):
    pipeline.evict(rover, tmp_path / "ours", Settings(evict_age=10))
    pipeline.evict(RECORDINGS / "rover-149.db", tmp_path / "theirs", Settings(evict_age=10, archive=True))
    with pytest.raises(InputError, match="archive of another run"):
        pipeline.restore(tmp_path / "ours", tmp_path / "theirs" / "archive", tmp_path / "whole")
    with pytest.raises(InputError, match="a store, not an archive"):
        pipeline.restore(tmp_path / "ours", tmp_path / "theirs", tmp_path / "whole")


def test_an_archive_under_a_filter_warns(rover, tmp_path):
    counts = pipeline.evict(rover, tmp_path / "s", Settings(evict_age=10, archive=True, exclude=["map"]))
    assert "cannot be restored" in counts["notes"]["archive_lacks_filtered"]["messages"][0]
    pipeline.restore(tmp_path / "s", tmp_path / "s" / "archive", tmp_path / "whole")
    assert read_store(tmp_path / "whole")[30] == reachable(
        {t for t in read_database(rover)[30] if t[1] != "|map|"}
    )


@pytest.mark.parametrize(
    "rule",
    [
        {"keep_every": 7},
        {"keep_range": ["100-300", "1200-1250"]},
        {"keep_matching": ["self.at.door=shut"], "context": 2},
        {"keep_novel": ["pose"]},
        {"max_size": "700kB"},
    ],
    ids=lambda rule: next(iter(rule)),
)
def test_soar_uses_what_each_rule_keeps(rule, rover, tmp_path):
    pipeline.run(rover, tmp_path / "out", Settings(**rule, **QUICK))
    compacted = tmp_path / "out" / "compacted.db"
    kept = sorted(read_store(tmp_path / "out" / "store"))
    assert 50 < len(kept) < 1000
    assert printed(compacted, range(1, 2001)) == dict.fromkeys(range(1, 2001)) | printed(rover, kept)
    assert_retrieval_survives(rover, compacted, set(kept))
    before, after = max(pairwise(kept), key=lambda pair: pair[1] - pair[0])
    with soar_on(compacted) as agent:
        for start, step, end in ((before, "next", after), (after, "previous", before)):
            agent.ask(f"(<c> ^retrieve {start})")
            assert agent.ask(f"(<c> ^{step} <n>)")["memory-id"] == str(end)


@pytest.mark.parametrize(
    ("size", "others"), [(600_000, {}), (2_000_000, {}), (5_000_000, {"keep_every": 10})]
)
def test_max_size_is_neared_but_never_passed(size, others, long_rover, tmp_path):
    pipeline.run(long_rover, tmp_path / "out", Settings(max_size=size, **others, **QUICK))
    assert 0.9 * size <= (tmp_path / "out" / "compacted.db").stat().st_size <= size


def test_max_size_keeps_all_that_fits_or_says_that_nothing_does(rover, tmp_path):
    assert pipeline.evict(rover, tmp_path / "all", Settings(max_size="1GB"))["episodes"] == 2000
    with pytest.raises(InputError, match="1,000 episodes that must stay cannot fit"):
        pipeline.evict(rover, tmp_path / "none", Settings(max_size="500kB", keep_every=2))


def test_renumbering_makes_every_number_valid(rover, tmp_path):
    pipeline.run(rover, tmp_path / "out", Settings(keep_every=100, renumber=True, **QUICK))
    with (tmp_path / "out" / "renumbering.csv").open() as file:
        numbers = {int(row["new_episode"]): int(row["old_episode"]) for row in csv.DictReader(file)}
    assert numbers == {number: 100 * number for number in range(1, 21)}
    old, new = printed(rover, numbers.values()), printed(tmp_path / "out" / "compacted.db", numbers)
    assert [text[text.index("(") :] for text in new.values()] == [
        text[text.index("(") :] for text in old.values()
    ]
    assert pipeline.check(tmp_path / "out" / "compacted.db", against=rover).is_empty()


def test_a_plan_is_what_the_run_then_does(rover, tmp_path):
    settings = Settings(evict_age=100, keep_every=500, keep_range="10-19", report=False)
    plan = pipeline.plan(rover, settings)
    assert plan["rules"] == {
        "--evict-age": 100,
        "--keep-every": 4,
        "--keep-range 10-19": 10,
        "the last episode": 1,
    }
    summary = pipeline.run(rover, tmp_path / "out", settings)
    assert (plan["kept"], plan["bytes"]) == (summary["after"]["episodes"], summary["after"]["bytes"])


def test_a_dry_run_counts_the_long_windows_that_would_be_lost():
    run = story(
        (4, "0 door open; 0 pet >1; 1 name rex"), (4, "0 door shut"), (1, "0 door ajar"), (4, "0 size 1")
    )
    with recorded(run) as database:
        before = hashes(database.parent)
        said = epmill(
            "evict", database, "--dry-run", "--evict-age", 2, "--threshold", 3, "-o", database.parent / "x"
        ).stdout
        assert "would keep 2 of 13 episodes" in said
        assert "4 windows of 3 episodes or more would vanish, 3 of them without being in the script" in said
        assert (
            pipeline.plan(database, Settings(evict_age=2, threshold=3, consolidate=False))[
                "long_windows_not_in_script"
            ]
            == 4
        )
        assert hashes(database.parent) == before


def test_a_thinned_store_counts_only_its_episodes_and_says_so(tmp_path):
    run = story((30, "0 name rex"), (9, "0 name tom"))
    with recorded(run) as database:
        pipeline.evict(database, tmp_path / "thin", Settings(keep_every=10))
    found = pipeline.windows(tmp_path / "thin").select("first_episode", "last_episode", "length").rows()
    assert (
        found
        == [each[1:] for each in sorted(windows(read_store(tmp_path / "thin")))]
        == [(10, 30, 3), (39, 39, 1)]
    )
    counts = pipeline.consolidate(tmp_path / "thin", tmp_path / "s.soar", Settings(threshold=4))
    assert (counts["facts"], counts["notes"]["missing_episodes"]["count"]) == (0, 26)


@pytest.mark.parametrize(("flags", "episodes"), [(["--keep-novel"], 3), (["--keep-novel", "b"], 2)])
def test_keep_novel_takes_a_path_or_none(flags, episodes):
    with recorded(story((3, "0 a 1"), (3, "0 b 1"), (3, "0 a 1"))) as database:
        assert f"{episodes} episodes" in epmill("evict", database, *flags, "-o", database.parent / "s").stdout
