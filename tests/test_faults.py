"""Whatever goes wrong, the input is untouched and the output is the old one or the new."""

import json
import os
import random
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest
from kernel import record, record_on, soar
from places import AGENTS, RECORDINGS
from running import COMMAND, KILLED, WINDOWS, epmill, hashes, not_on_windows

from epmill import pipeline
from epmill.pipeline import InputError, OutputError, Settings
from epmill.pipeline.core import publish

ROVER = RECORDINGS / "rover-149.db"
QUICK = Settings(consolidate=False, report=False)

# EPMILL_KILLS=100 is the full trial.
KILLS = int(os.environ.get("EPMILL_KILLS", "6"))


def test_a_kill_leaves_the_old_output_or_the_new(tmp_path):
    out, spill, given = tmp_path / "work" / "out", tmp_path / "spill", hashes(ROVER)
    command = ["run", ROVER, "-o", out, "--force", "--no-report", "--no-consolidate", "--archive"]
    command += ["--temp-dir", spill, "--evict-age"]
    epmill(*command, 20)
    outputs = {20: hashes(out)}
    started = time.monotonic()
    epmill(*command, 100, process=True)
    duration, outputs[100] = time.monotonic() - started, hashes(out)
    rng, interrupted = random.Random(5), 0
    for kill in range(KILLS):
        age = 100 if hashes(out) == outputs[20] else 20
        with subprocess.Popen(
            [*COMMAND, *map(str, command), str(age)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as job:
            time.sleep((0.5 + 0.55 * (kill + rng.random()) / KILLS) * duration)
            job.kill()
        interrupted += job.returncode == KILLED
        # Windows cannot swap two folders, so a kill may fall between two renames. The next job undoes the first.
        old = out.with_name(".out.epmill-work") / "old"
        assert hashes(old if WINDOWS and not out.exists() else out) in outputs.values()
    assert interrupted
    epmill(*command, 100)
    assert (list(out.parent.iterdir()), list(spill.iterdir()), hashes(ROVER)) == ([out], [], given)


@not_on_windows("has no limit on a file's size, which stands in for a full disk")
@pytest.mark.parametrize(
    ("command", "limit"),
    [
        (["run", "--no-report", "--no-consolidate"], 100_000),
        (["run", "--no-report", "--no-export"], 9_000),
        (["run", "--no-export", "--no-consolidate"], 20_000),
        (["ingest"], 2_000),
        (["evict", "--evict-age", 5, "--archive"], 2_000),
        (["consolidate"], 2_000),
        (["report"], 2_000),
        *((["export", "--to", to], 50_000) for to in ("soar", "jsoar", "epmem", "jsonl", "duckdb")),
    ],
    ids=str,
)
def test_a_failed_write_leaves_the_old_output(command, limit, tmp_path, monkeypatch):
    import resource

    # Python would keep the truncated bytecode of a module that is first imported under the limit.
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    if command[0] in ("run", "ingest", "evict"):
        pipeline.ingest(ROVER, tmp_path / "out")
    else:
        pipeline.export(ROVER, tmp_path / "out", to="soar")
    before = hashes(tmp_path)
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (limit, usual[1]))
    try:
        said = epmill(*command, ROVER, "-o", tmp_path / "out", "--force", status=1).stderr
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert "Free some room" in said
    assert hashes(tmp_path) == before


def test_a_death_between_two_renames_is_undone(tmp_path, monkeypatch):
    monkeypatch.setattr(publish, "_exchange", lambda *_: False)
    pipeline.run(ROVER, tmp_path / "out", QUICK)
    pipeline.run(ROVER, tmp_path / "out", QUICK, force=True)
    before = hashes(tmp_path)
    (tmp_path / ".out.epmill-work").mkdir()
    (tmp_path / "out").rename(tmp_path / ".out.epmill-work" / "old")
    with pytest.raises(OutputError, match="already exists"):
        pipeline.run(ROVER, tmp_path / "out", QUICK)
    assert hashes(tmp_path) == before


def test_two_jobs_cannot_write_one_output(tmp_path):
    with publish.publish(tmp_path / "out", force=False) as draft:
        draft.write_text("first")
        assert (
            "another job is writing it"
            in epmill("ingest", ROVER, "-o", tmp_path / "out", "--force", status=1).stderr
        )
    assert (tmp_path / "out").read_text() == "first"


@pytest.mark.skipif(not WINDOWS, reason="only Windows refuses to replace a file that is open")
@pytest.mark.parametrize("held", ["out.jsonl", "out/compacted.db"])
def test_an_output_that_is_open_stays_as_it_was(held, tmp_path):
    command = (
        ["export", "--to", "jsonl"] if held == "out.jsonl" else ["run", "--no-report", "--no-consolidate"]
    )
    command += [ROVER, "-o", tmp_path / held.split("/")[0], "--force"]
    epmill(*command)
    before = hashes(tmp_path / held.split("/")[0])
    with (tmp_path / held).open("rb"):
        assert "Close any program" in epmill(*command, "--exclude", "map", status=1).stderr
    assert hashes(tmp_path / held.split("/")[0]) == before
    epmill(*command, "--exclude", "map")
    assert not list(tmp_path.glob(".*-work"))


def test_force_spares_a_database_that_was_recorded_into(tmp_path):
    out = tmp_path / "out"
    pipeline.run(ROVER, out, QUICK)
    record_on(AGENTS / "rover.soar", out / "load.soar", 5)
    before = hashes(out)
    with pytest.raises(OutputError, match=r"compacted\.db has changed"):
        pipeline.run(ROVER, out, QUICK, force=True)
    with pytest.raises(OutputError, match="would change the input"):
        pipeline.run(out / "compacted.db", out, QUICK, force=True)
    assert hashes(out) == before


def test_force_spares_what_epmill_did_not_write(copy, tmp_path):
    pipeline.ingest(ROVER, tmp_path / "store")
    (tmp_path / "store" / "notes.txt").write_text("mine")
    pipeline.export(ROVER, tmp_path / "ours.db", to="soar")
    pipeline.export(ROVER, tmp_path / "ours.db", to="jsoar", force=True)
    with (tmp_path / "ours.db").open("ab") as file:
        file.write(b"more")
    before = hashes(tmp_path) | hashes(copy(ROVER).parent)
    for name, message in (
        ("store", "notes.txt: epmill did not"),
        ("copy.db", "did not write"),
        ("ours.db", "has changed"),
    ):
        with pytest.raises(OutputError, match=message):
            pipeline.ingest(ROVER, tmp_path / name, force=True)
    assert hashes(tmp_path) == before


def sqlite_file(file, script):
    with closing(sqlite3.connect(file)) as database:
        database.executescript(script)


BAD_INPUTS = {
    "No such file": lambda file: None,
    "is empty": lambda file: file.touch(),
    "truncated or damaged": lambda file: file.write_bytes(ROVER.read_bytes()[:200_000]),
    "not an epmem database, a trace": lambda file: file.write_text("Dear diary"),
    "neither an epmem database nor UTF-8": lambda file: file.write_bytes(bytes(range(256))),
    "no epmem tables": lambda file: sqlite_file(file, "create table t (a)"),
    "an smem database": lambda file: sqlite_file(file, "create table smem_lti (lti_id)"),
    "Soar 9.3.2": lambda file: sqlite_file(
        file, "".join(f"create table {t} (a);" for t in ("times", "node_unique", "edge_unique"))
    ),
    "epmem --set trigger": lambda file: record(
        AGENTS / "rover.soar", file, 5, after=["epmem --set trigger output"]
    ),
    "epmem_nodes is missing": lambda file: sqlite_file(
        shutil.copyfile(ROVER, file), "drop table epmem_nodes"
    ),
    "a node numbered -3": lambda file: sqlite_file(
        shutil.copyfile(ROVER, file), "update epmem_wmes_identifier set child_n_id = -3 where wi_id = 5"
    ),
    "truncated or damaged ": lambda file: sqlite_file(
        shutil.copyfile(ROVER, file), "update epmem_wmes_constant_point set episode_id = 'x' where rowid = 5"
    ),
    "past epmill's limit": lambda file: sqlite_file(
        shutil.copyfile(ROVER, file), "update epmem_wmes_constant set parent_n_id = 1 << 40 where wc_id = 5"
    ),
    "limit of 2": lambda file: sqlite_file(
        shutil.copyfile(ROVER, file),
        "update epmem_wmes_constant_point set episode_id = episode_id + (1 << 32)",
    ),
    "empty columns": lambda file: sqlite_file(
        shutil.copyfile(ROVER, file), "update epmem_wmes_constant_point set episode_id = null where rowid = 5"
    ),
    "not a store": lambda file: file.mkdir(),
}


@pytest.mark.parametrize("message", BAD_INPUTS)
def test_bad_input_gets_its_cause_and_leaves_nothing(message, tmp_path):
    BAD_INPUTS[message](tmp_path / "input")
    before = hashes(tmp_path)
    with pytest.raises(InputError, match=message) as error:
        pipeline.run(tmp_path / "input", tmp_path / "new" / "out")
    assert str(tmp_path / "input") in str(error.value)
    assert hashes(tmp_path) == before
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("table", "column"),
    [
        ("constant_point", "episode_id"),
        ("constant", "parent_n_id"),
        ("constant", "value_s_id"),
        ("constant_range", "start_episode_id"),
        ("constant_range", "rit_id"),
        ("identifier_range", "wi_id"),
        ("constant_now", "start_episode_id"),
        ("identifier", "child_n_id"),
    ],
)
def test_a_fraction_where_soar_writes_an_integer_is_refused(table, column, tmp_path):
    table = f"epmem_wmes_{table}"
    damage = (
        f"update {table} set {column} = {column} + 0.5 where rowid = (select min(rowid) + 3 from {table})"
    )
    sqlite_file(shutil.copyfile(ROVER, tmp_path / "input"), damage)
    with pytest.raises(InputError, match="a number is not whole"):
        pipeline.ingest(tmp_path / "input", tmp_path / "out")


def test_a_running_agents_database_is_refused(tmp_path):
    with soar() as agent:
        agent.source(AGENTS / "rover.soar")
        agent.use(tmp_path / "live.db")
        agent("epmem --set learning on", "run 50")
        said = epmill("run", tmp_path / "live.db", "-o", tmp_path / "out", status=1, process=True)
        assert "locked" in said.stderr


def test_the_input_may_lie_in_a_read_only_folder_with_any_name(tmp_path):
    folder = tmp_path / f"l'été [2] #1 =%41{'' if WINDOWS else '?*'}"
    folder.mkdir()
    shutil.copyfile(ROVER, folder / "a b.db").chmod(0o444)
    folder.chmod(0o555)
    before = hashes(folder), folder.stat().st_mtime_ns
    out = tmp_path / f"{folder.name} out"
    pipeline.run(
        folder / "a b.db", out, Settings(report=False, verify=True, evict_age=9, renumber=True, archive=True)
    )
    pipeline.consolidate(out / "store", out.with_suffix(".gz"), Settings(ledger=out / "ledger.parquet"))
    assert out.with_suffix(".gz").read_text().startswith("# Semantic memory")
    assert pipeline.restore(out / "store", out / "archive", tmp_path / "whole")["episodes"] == 149
    assert (hashes(folder), folder.stat().st_mtime_ns) == before


def test_a_newer_store_is_refused_by_name(tmp_path):
    pipeline.ingest(ROVER, tmp_path / "store")
    manifest = tmp_path / "store" / "manifest.json"
    manifest.write_text(json.dumps({**json.loads(manifest.read_text()), "version": 99}))
    with pytest.raises(InputError, match=r"format version 99.*Upgrade epmill"):
        pipeline.show(tmp_path / "store", 1)
