"""Only --force removes or alters a finished output, and --resume trusts only hashes."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from kernel import record_on
from places import AGENTS
from recordings import story, write_database
from running import epmill, hashes

from epmill import pipeline
from epmill.pipeline import OutputError, Settings
from epmill.pipeline.jobs import sweep

KEEP = Settings(evict_age=3, archive=True, threshold=2, report=False, consolidate=False)
RESUME = replace(KEEP, resume=True)


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """Two inputs, and a finished output of each kind."""
    folder = tmp_path_factory.mktemp("written")
    a, _ = (write_database(story((6, f"0 name {name}")), folder / f"{name}.db") for name in "ab")
    pipeline.run(a, folder / "run", KEEP)
    pipeline.run_many([a], folder / "sweep", KEEP)
    pipeline.evict(a, folder / "evicted", KEEP)
    pipeline.export(a, folder / "file", to="jsonl")
    return folder


@pytest.fixture
def here(written, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(written, tmp_path / "here"))
    return tmp_path / "here"


@pytest.mark.parametrize(
    "command",
    [
        "run b.db -o",
        "run b.db --resume -o",
        "run a.db --resume --evict-age 1 --no-consolidate --no-report -o",
        "run [a].db --resume --evict-age 1 --no-consolidate --no-report -o",
        "run a.db b.db -o",
        "ingest b.db -o",
        "ingest b.db --append -o",
        "filter b.db -o",
        "evict b.db -o",
        "restore run/store run/archive -o",
        "export b.db --to soar -o",
        "consolidate b.db -o",
        "consolidate b.db -o new --ledger-out",
        "report b.db -o",
    ],
)
def test_no_command_alters_a_finished_output(command, here):
    before = hashes(here)
    for output in (
        "run",
        "run/store",
        "run/archive",
        "run/compacted.db",
        "sweep",
        "sweep/a",
        "evicted",
        "file",
    ):
        epmill(*command.split(), output, status=1)
        assert hashes(here) == before, output


def test_resume_names_what_differs_and_force_replaces_it(here):
    assert pipeline.run("a.db", "run", replace(RESUME, threads=1), force=True)["skipped"]
    with pytest.raises(OutputError, match="another --threshold"):
        pipeline.run("a.db", "run", replace(RESUME, threshold=3))
    with pytest.raises(OutputError, match="another input"):
        pipeline.run("b.db", "run", RESUME)
    (here / "run" / "archive").rename(here / "saved")
    assert pipeline.run("b.db", "run", RESUME, force=True)["input"]["name"] == "b.db"
    (here / "run" / "archive" / "wmes.parquet").unlink()
    with pytest.raises(OutputError, match=r"lacks archive.wmes\.parquet"):
        pipeline.run("b.db", "run", RESUME)
    assert "skipped" not in pipeline.run("b.db", "run", RESUME, force=True)


@pytest.mark.parametrize("force", [False, True])
@pytest.mark.parametrize("change", ["junk", "recorded into"])
def test_resume_neither_trusts_nor_replaces_a_changed_database(change, force, here):
    pipeline.run_many(["a.db"], "sweep", KEEP, force=True)
    if change == "junk":
        (here / "sweep" / "a" / "compacted.db").write_bytes(b"junk")
    else:
        record_on(AGENTS / "rover.soar", here / "sweep" / "a" / "load.soar", 3)
    before = hashes(here / "sweep" / "a")
    with pytest.raises(OutputError, match=r"compacted\.db has changed"):
        pipeline.run("a.db", "sweep/a", RESUME, force=force)
    assert "has changed" in pipeline.run_many(["a.db"], "sweep", RESUME, force=force)["runs"]["a"]["error"]
    assert hashes(here / "sweep" / "a") == before


def test_resume_sees_what_an_agent_added_to_the_wal(here):
    with closing(sqlite3.connect("a.db", isolation_level=None)) as agent:
        agent.execute("pragma journal_mode = wal")
        agent.execute("insert into epmem_episodes values (7)")
        main = hashes(here / "a.db")
        assert pipeline.run("a.db", "live", RESUME)["before"]["episodes"] == 7
        assert pipeline.run("a.db", "live", RESUME)["skipped"]
        agent.execute("insert into epmem_episodes values (8)")
        assert hashes(here / "a.db") == main
        with pytest.raises(OutputError, match="another input"):
            pipeline.run("a.db", "live", RESUME)
        assert pipeline.run("a.db", "live", RESUME, force=True)["before"]["episodes"] == 8


@pytest.mark.parametrize("command", ["run a.db -o new --keep-work", "consolidate a.db -o new --ledger-out"])
def test_a_second_output_that_is_in_the_way_is_not_blamed_on_the_first(command, here):
    said = epmill(*command.split(), "file", status=1).stderr
    assert "file already exists" in said and " -o" not in said


@pytest.mark.parametrize("part", ["input", "before", "after", "consolidation", "settings", "notes"])
def test_resume_names_a_damaged_summary(part, here):
    file = here / "run" / "summary.json"
    file.write_text(json.dumps({**json.loads(file.read_text()), part: [1]}))
    with pytest.raises(OutputError, match=r"damaged summary\.json"):
        pipeline.run("a.db", "run", RESUME)


def test_a_summary_from_before_a_setting_existed_still_resumes(here):
    file = here / "run" / "summary.json"
    summary = json.loads(file.read_text())
    del summary["settings"]["max_gap"]
    file.write_text(json.dumps(summary))
    assert pipeline.run("a.db", "run", RESUME)["skipped"]
    with pytest.raises(OutputError, match="another --max-gap"):
        pipeline.run("a.db", "run", replace(RESUME, max_gap=1))


def test_a_resumed_sweep_may_only_come_to_cover_more(here):
    settings = replace(RESUME, consolidate=True, min_runs=2)
    pipeline.run_many(["a.db", "b.db"], "both", settings)
    before = hashes(here / "both")
    pipeline.run_many(["a.db"], "both", settings)
    pipeline.run_many(["a.db", "b.db"], "both", replace(settings, min_runs=1))
    assert hashes(here / "both") == before
    pipeline.run_many(["a.db", "b.db"], "sweep", RESUME)
    assert list(json.loads((here / "sweep" / "summary.json").read_text())["runs"]) == ["a", "b"]


def test_a_run_that_is_tried_again_keeps_what_the_first_try_finished(here, monkeypatch):
    def twice(work, tasks, settings):
        for name, paths in tasks.items():
            work(*paths, settings)
            made = (paths[1] / "compacted.db").stat().st_ino
            yield name, work(*paths, settings)
            assert (paths[1] / "compacted.db").stat().st_ino == made

    monkeypatch.setattr(sweep, "map_tasks", twice)
    entry = pipeline.run_many(["a.db"], "new", KEEP)["runs"]["a"]
    assert (entry["after"]["episodes"], entry.keys() & {"error", "skipped"}) == (3, set())
