"""Trials are found where the kernel restarted, and survive all that is done to a run."""

import json
import sqlite3
from contextlib import closing

import pytest
from kernel import printed, record, record_trials
from models import Rows, rows_of
from places import AGENTS, FIXTURES, RECORDINGS, UPSTREAM
from recordings import read_database, read_store

from epmill import pipeline
from epmill.pipeline import InputError, Settings, SettingsError
from epmill.pipeline.text.paths import quoted

LENGTHS = [30, 1, 12, 70, 5]
TRIALS = [(1, 1, 30, 30), (2, 31, 31, 1), (3, 32, 43, 12), (4, 44, 113, 70), (5, 114, 118, 5)]


def trials(source, **settings):
    return pipeline.sql(source, "from trials", Settings(**settings)).rows()


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trials")
    traced = ["trace --wmes", "trace --phases", f"output log {quoted(folder / 'run.log')}", "soar init"]
    return record_trials(AGENTS / "rover.soar", folder / "run.db", LENGTHS, before=traced)


def test_a_database_and_its_trace_have_the_trials_that_were_run(run):
    assert trials(run) == trials(run.with_suffix(".log")) == TRIALS
    assert trials(RECORDINGS / "rover-restarted.db") == [(1, 1, 2000, 2000), (2, 2001, 2200, 200)]


def test_an_agent_that_excludes_superstate_has_them_too(tmp_path):
    excluding = ["epmem --set exclusions superstate"]
    assert trials(record_trials(AGENTS / "rover.soar", tmp_path / "run.db", LENGTHS, excluding)) == TRIALS


@pytest.mark.skipif(not UPSTREAM, reason="needs the upstream corpus")
def test_the_trials_of_other_projects_agents():
    folder = UPSTREAM[0].parent
    stated = json.loads((folder / "blocks-trials.json").read_text())
    assert [(n + 1, last) for _, _, last, n in trials(folder / "blocks-trials.db")] == [*map(tuple, stated)]
    assert len(trials(folder / "missionaries-trials.db")) == 10


@pytest.mark.parametrize("to", ["soar", "jsoar", "jsonl", "epmem"])
def test_they_survive_eviction_filters_and_export(to, run, tmp_path):
    settings = Settings(keep_range=["10-20", "50-60", "100-114"], include=["map"])
    pipeline.evict(run, tmp_path / "store", settings)
    pipeline.export(tmp_path / "store", tmp_path / "exported", to=to)
    kept = [(1, 10, 20, 11), (4, 50, 113, 25), (5, 114, 118, 2)]
    assert trials(tmp_path / "store") == trials(tmp_path / "exported") == kept


def test_an_export_marks_them_as_soar_does_and_prints_the_same(run, tmp_path):
    pipeline.export(run, tmp_path / "exported.db", to="soar")
    edges = [30, 31, 32, 113, 114]
    assert printed(tmp_path / "exported.db", edges) == printed(run, edges)
    with closing(sqlite3.connect(tmp_path / "exported.db")) as database, database:
        database.execute("delete from epmem_persistent_variables where variable_id = 1000")
    assert trials(tmp_path / "exported.db") == TRIALS


@pytest.mark.parametrize("exclude", [[], ["superstate", "type"]])
def test_soar_records_on_into_the_next_trials(exclude, run, tmp_path):
    settings = Settings(keep_trials="3", exclude=exclude, report=False, consolidate=False, verify=True)
    pipeline.run(run, tmp_path / "out", settings)
    record_trials(AGENTS / "rover.soar", tmp_path / "out" / "compacted.db", [4, 6])
    later = [(6, 119, 122, 4), (7, 123, 128, 6)]
    assert trials(tmp_path / "out" / "compacted.db") == [TRIALS[2], (5, 118, 118, 1), *later]


@pytest.mark.parametrize("renumber", [False, True])
def test_an_archive_restores_them(renumber, run, tmp_path):
    pipeline.evict(run, tmp_path / "store", Settings(keep_every=20, archive=True, renumber=renumber))
    if renumber:
        assert trials(tmp_path / "store") == [(1, 1, 1, 1), (3, 2, 2, 1), (4, 3, 5, 3), (5, 6, 6, 1)]
    pipeline.restore(tmp_path / "store", tmp_path / "store" / "archive", tmp_path / "whole")
    assert trials(tmp_path / "whole") == TRIALS


def test_an_appended_recording_begins_a_trial(run, tmp_path):
    pipeline.ingest(record(AGENTS / "rover.soar", tmp_path / "first.db", 10), tmp_path / "store")
    pipeline.ingest(run, tmp_path / "store", append=True)
    assert trials(tmp_path / "store") == [
        (1, 1, 10, 10),
        *((t + 1, a + 10, b + 10, n) for t, a, b, n in TRIALS),
    ]


def test_a_store_that_has_no_trials_is_one():
    store = next(FIXTURES.glob("version-1/**/episodes.parquet")).parent
    assert [trial for trial, *_ in trials(store)] == [1]


@pytest.mark.parametrize(
    ("choice", "chosen"),
    [
        ("2", [2]),
        ("2-3", [2, 3]),
        ("4-", [4, 5]),
        ("last:2", [4, 5]),
        ("every:2", [2, 4]),
        ("1, 4-9", [1, 4, 5]),
    ],
)
def test_trials_can_be_chosen_or_kept_whole(choice, chosen, run, tmp_path):
    expected = [TRIALS[trial - 1] for trial in chosen]
    assert trials(run, trials=choice) == expected
    counts = pipeline.evict(run, tmp_path / "store", Settings(keep_trials=choice))
    episodes = {episode for _, first, last, _ in expected for episode in range(first, last + 1)}
    assert counts["rules"][f"--keep-trials {choice}"] == len(episodes)
    assert read_store(tmp_path / "store") == {
        e: w for e, w in read_database(run).items() if e in {*episodes, 118}
    }


def test_a_wrong_choice_is_named(run):
    for text in ("0", "5-3", "last:0", "first", ""):
        with pytest.raises(SettingsError, match="not a choice of trials"):
            Settings(keep_trials=[text])
    with pytest.raises(InputError, match="Choose from its trials 1 to 5"):
        trials(run, trials="6-")


def test_text_states_its_trials_upward(tmp_path):
    file = tmp_path / "run.jsonl"
    file.write_text('{"a": 1}\n{"@trial": 1, "a": 1}\n{"@trial": 3, "a": 1}\n{"a": 2}\n')
    assert trials(file) == [(1, 1, 2, 2), (3, 3, 4, 2)]
    file.write_text('{"@trial": 3}\n{"@trial": 2}\n')
    with pytest.raises(InputError, match="trial 2 follows 3"):
        trials(file)


def test_a_trial_lasts_until_the_next_and_may_have_lost_every_episode():
    starts = Rows("trial, first_episode", (1, 1), (2, 5), (3, 8), (4, 12), (5, 40))
    given = {"ranges": Rows("first_episode, last_episode", (2, 3), (9, 13), (20, 20)), "trial_starts": starts}
    assert rows_of("history/clock/trial_spans", **given) == [
        (1, 2, 3, 2, 1, 2),
        (3, 9, 11, 3, 3, 5),
        (4, 12, 20, 3, 6, 8),
    ]
    assert rows_of("history/clock/trial_ranges", **given) == [
        (1, 2, 3),
        (3, 9, 11),
        (4, 12, 13),
        (4, 20, 20),
    ]


@pytest.mark.parametrize(
    ("listed", "until", "starts"),
    [("[]", 0, [(1, 1), (2, 5), (3, 30)]), ("[[7, 5]]", 9, [(7, 5), (8, 10), (9, 30)])],
    ids=["as Soar wrote it", "numbered on from those that epmill listed"],
)
def test_a_restart_is_a_split_and_not_an_absence(listed, until, starts):
    found = rows_of(
        "read/trials/trial_starts",
        raw_symbols=Rows("symbol, string varchar", (2, "superstate"), (3, "nil")),
        raw_wmes=Rows("wme, parent, attribute, value", (1, 0, 2, 3), (2, 7, 2, 3)),
        raw_intervals=Rows(
            "wme, first_episode, last_episode", (1, 1, 4), (1, 5, 6), (1, 9, 29), (1, 30, 30), (2, 7, 8)
        ),
        listed=listed,
        listed_until=until,
    )
    assert found == starts
