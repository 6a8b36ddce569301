"""What Soar makes of the databases that epmill writes."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st
from kernel import assert_retrieval_survives, printed, read_smem, record_on, soar, soar_on
from places import AGENTS, DATABASES, JSOAR, RECORDINGS, ROOT, short_name
from recordings import read_database, read_store, recorded, runs
from running import WINDOWS

from epmill import pipeline
from epmill.pipeline import Settings
from epmill.pipeline.text.paths import quoted


def compact(database, folder, **settings):
    pipeline.run(database, folder, Settings(consolidate=False, report=False, **settings))
    return folder / "compacted.db"


def query(file, sql):
    with closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True)) as database:
        return database.execute(sql).fetchall()


@pytest.mark.parametrize(("recording", "last", "age"), [("rover", 2000, 1000), ("with_ltis", 200, 120)])
def test_kept_episodes_print_as_they_did_and_evicted_ones_are_invalid(
    recording, last, age, request, tmp_path
):
    original = request.getfixturevalue(recording)
    kept = range(last - age + 1, last + 1)
    expected = dict.fromkeys(range(1, last + 1)) | printed(original, kept)
    assert ("(@" in expected[last - 10]) == (recording == "with_ltis")
    assert printed(compact(original, tmp_path / "out", evict_age=age), expected) == expected


def test_links_that_soar_misrecorded_still_print_as_they_did(swapped_ltis, tmp_path):
    assert "inverted intervals" in pipeline.check(swapped_ltis)["problem"]
    expected = printed(swapped_ltis, range(1, 201))
    assert "^fruit @" in expected[77]
    assert printed(compact(swapped_ltis, tmp_path / "out", verify=True), expected) == expected


@pytest.mark.parametrize("database", DATABASES, ids=short_name)
def test_every_corpus_file_survives_in_its_own_layout(database, tmp_path):
    compacted = compact(database, tmp_path / "out", evict_age=0)
    run = read_database(database)
    assert read_database(compacted) == read_store(tmp_path / "out" / "store") == run
    schema = "select sql from sqlite_master where sql not like '%symbols_%_const%' order by sql"
    # The early builds of Soar 9.6 get today's layout.
    model = RECORDINGS / "rover-149.db" if "early-layout" in database.name else database
    assert query(compacted, schema) == query(model, schema)
    if query(database, "select 1 from sqlite_master where type = 'table' and name = 'epmem_lti'"):
        assert query(compacted, "select * from epmem_lti") == query(database, "select * from epmem_lti")
    elif model == database:
        episodes = sorted(run)[:: len(run) // 300 + 1]
        assert printed(compacted, episodes) == printed(database, episodes)


def test_cues_find_only_kept_episodes(rover, tmp_path):
    assert_retrieval_survives(rover, compact(rover, tmp_path / "out", evict_age=1000), range(1001, 2001))


@given(runs(), st.integers(1, 12))
def test_an_exported_file_reads_back_as_the_kept_episodes(run, age):
    expected = {episode: run[episode] for episode in sorted(run)[-age:]}
    with recorded(run) as database:
        compacted = compact(database, database.parent / "out", evict_age=age)
        pipeline.ingest(compacted, database.parent / "again")
        assert (
            read_store(database.parent / "out" / "store") == read_store(database.parent / "again") == expected
        )


@pytest.mark.parametrize("mode", ["scan", "graph"])
def test_an_agent_loads_the_results_and_records_on(mode, rover, tmp_path, monkeypatch):
    out = tmp_path / 'a "résumé" $x [y] {z'.replace('"', "'" if WINDOWS else '"') / "out"
    summary = pipeline.run(rover, out, Settings(mode=mode, exclude=["operator"], evict_age=500, report=False))
    before = read_database(out / "compacted.db")
    monkeypatch.chdir(out)
    with soar() as agent:
        agent.source(AGENTS / "rover.soar")
        agent(
            "smem --set database file", f"smem --set path {quoted(tmp_path / 'smem.db')}", "source load.soar"
        )
        monkeypatch.chdir(tmp_path)
        agent("run 301", "epmem --close")
    smem = read_smem(tmp_path / "smem.db")
    assert (
        sum(len(values) for slots in smem.values() for values in slots.values())
        == summary["consolidation"]["facts"]
        > 0
    )
    after = read_database(out / "compacted.db")
    assert sorted(after) == list(range(1501, 2301))
    assert {episode: after[episode] for episode in before} == before
    assert pipeline.check(out / "compacted.db").is_empty()
    with soar_on(out / "compacted.db") as agent:
        assert agent.ask("(<c> ^query.clock 100)")["memory-id"] == "2160"
        assert agent.ask("(<c> ^query.clock 1600)")["memory-id"] == "1660"


def test_an_agent_that_has_opened_its_smem_can_load_the_results(with_ltis, tmp_path):
    pipeline.run(with_ltis, tmp_path / "out", Settings(evict_age=60, report=False))
    record_on(AGENTS / "orchard.soar", tmp_path / "out" / "load.soar", 40)
    assert sorted(read_database(tmp_path / "out" / "compacted.db")) == list(range(141, 241))


def test_the_string_root_no_longer_crashes_soar(odd, tmp_path):
    def print_in_child(database):
        code = f"import kernel, pathlib; print(ascii(kernel.printed(pathlib.Path({str(database)!r}), [120])))"
        return subprocess.run(
            [sys.executable, "-c", code], cwd=ROOT / "tests", capture_output=True, text=True
        )

    assert print_in_child(odd).returncode != 0
    assert "^user root" in print_in_child(compact(odd, tmp_path / "out", evict_age=10)).stdout
    assert json.loads((tmp_path / "out" / "summary.json").read_text())["notes"]["root_symbols"]["count"] == 1


def test_parts_that_are_left_out_are_not_written(tmp_path):
    database = RECORDINGS / "rover-149.db"
    compact(database, tmp_path / "one")
    assert sorted(f.name for f in (tmp_path / "one").iterdir()) == [
        "compacted.db",
        "load.soar",
        "store",
        "summary.json",
    ]
    assert "smem" not in (tmp_path / "one" / "load.soar").read_text()
    compact(database, tmp_path / "two", export=False)
    assert sorted(file.name for file in (tmp_path / "two").iterdir()) == ["store", "summary.json"]


def test_ltis_cross_between_the_layouts(with_ltis, tmp_path):
    notes = pipeline.export(JSOAR / "ltis" / "store.db", tmp_path / "soar.db", to="soar")["notes"]
    assert "loses 3 names (@B1 is now @6)" in notes["lti_names_lost"]["messages"][0]
    episodes = printed(tmp_path / "soar.db", [5, 6])
    assert "^basket <id6> ^fruit @7" in episodes[5]
    assert "^basket @6 ^fruit @7" in episodes[6]
    notes = pipeline.export(with_ltis, tmp_path / "jsoar.db", to="jsoar")["notes"]
    assert notes["lti_numbers_lost"]["count"] == 4
    assert read_database(tmp_path / "jsoar.db") == read_database(with_ltis)
    assert {
        letter for (letter,) in query(tmp_path / "jsoar.db", "select char(soar_letter) from epmem_lti")
    } == {"L"}
