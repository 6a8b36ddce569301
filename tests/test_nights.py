"""Night after night into one output: no episode is lost, and the script goes on from the last one."""

import json
import random
import shutil
import subprocess
import time
from dataclasses import replace
from pathlib import Path

import pytest
from kernel import load_smem, read_smem, record, soar
from places import AGENTS, FIXTURES, RECORDINGS
from recordings import read_database, read_store, story, write_database
from running import COMMAND, KILLED, epmill, hashes, not_on_windows, wait_until

from epmill import pipeline
from epmill.pipeline import InputError, OutputError, Settings

NIGHT = Settings(evict_age=4, archive=True, report=False, consolidate=False)
AGENT = Path("agent.db")

DOOR = """
sp {{propose (state <s> ^superstate nil -^room) --> (<s> ^operator <o> +) (<o> ^name start)}}
sp {{start (state <s> ^operator.name start) --> (<s> ^room <r>) (<r> ^name hall ^door {state})}}
soar wait-snc on
"""


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def record_day(rules=AGENTS / "rover.soar", episodes=12):
    """The agent records on into agent.db. Returns the new episodes."""
    if AGENT.exists():
        with soar() as agent:
            agent.source(rules)
            agent.use(AGENT)
            agent("epmem --set trigger dc", "epmem --set learning on", f"run {episodes + 1}", "epmem --close")
    else:
        record(rules, AGENT, episodes)
    run = read_database(AGENT.resolve())
    return [run[episode] for episode in sorted(run)[-episodes:]]


def hand_over(out="out"):
    Path(out, "compacted.db").replace(AGENT)


def restored(store="out/store", archive="out/archive"):
    pipeline.restore(store, archive, "whole", force=True)
    return read_store(Path("whole"))


def numbered(episodes):
    return dict(enumerate(episodes, 1))


@pytest.mark.parametrize(
    "nights",
    [
        [{}, {"archive": False}, {"evict_age": 0}],
        [{"renumber": True}, {"renumber": True, "archive": False}, {"renumber": True, "resume": True}],
        [{"fade": ["clock"]}, {"fade": ["clock"], "renumber": True}, {"renumber": True}],
    ],
    ids=["plain", "renumbered", "faded"],
)
def test_the_archive_goes_on(nights):
    ever = []
    for night in nights:
        ever += record_day()
        pipeline.run(AGENT, "out", replace(NIGHT, verify=True, **night), force=True)
        hand_over()
    assert restored() == numbered(ever)
    assert restored(AGENT) == numbered(ever)


def test_a_night_can_be_done_again_and_so_can_a_restored_run():
    ever, renumbering = [], replace(NIGHT, renumber=True)
    for _ in range(2):
        ever += record_day()
        pipeline.run(AGENT, "out", replace(renumbering, evict_age=2), force=True)
        summary = pipeline.run(AGENT, "out", renumbering, force=True)
        hand_over()
    assert summary["eviction"]["earlier_archives"] == 1
    assert restored() == numbered(ever)
    pipeline.run(shutil.copytree("whole", "again"), "out", renumbering, force=True)
    assert restored() == numbered(ever)


def test_evict_carries_the_archive_on_too():
    ever = []
    for archive in (True, False):
        ever += record_day()
        pipeline.evict(AGENT, "out", replace(NIGHT, archive=archive, renumber=True), force=True)
        pipeline.export("out", "next.db", to="soar", force=True)
        shutil.copyfile("next.db", AGENT)
    pipeline.evict(shutil.copytree("out", "copy"), "out", replace(NIGHT, evict_age=1), force=True)
    assert restored("out") == numbered(ever)


def test_a_sweep_carries_on_each_runs_archive():
    ever = []
    for _ in range(2):
        ever += record_day()
        assert not pipeline.run_many([AGENT], "out", NIGHT, force=True)["failed"]
        hand_over("out/agent")
    assert restored("out/agent/store", "out/agent/archive") == numbered(ever)


def test_an_archive_that_the_input_holds_whole_is_replaced():
    """The agent went on in its own database, and not in the compacted one."""
    ever = []
    for _ in range(2):
        ever += record_day()
        summary = pipeline.run(AGENT, "out", replace(NIGHT, exclude=["map"]), force=True)
    assert summary["eviction"]["earlier_archives"] == 0
    assert restored().keys() == numbered(ever).keys()


def test_a_night_whose_database_the_agent_never_took_loses_nothing():
    ever = []
    for taken in (True, False, True):
        ever += record_day()
        summary = pipeline.run(AGENT, "out", replace(NIGHT, fade=["clock"]), force=True)
        if taken:
            hand_over()
    assert summary["eviction"]["earlier_archives"] == 1
    assert restored() == numbered(ever)


def test_a_released_output_goes_on():
    shutil.copytree(FIXTURES / "version-1", "first")
    Path("out").mkdir()
    for name in ("archive", "ledger.parquet"):
        shutil.move(f"first/{name}", "out")
    listing = {"format": "epmill-summary", "files": hashes(Path("out"))}
    Path("out/summary.json").write_text(json.dumps(listing).replace("\\\\", "/"))
    hand_over("first")
    with pytest.raises(InputError, match="--ledger"):
        pipeline.run(AGENT, "elsewhere", replace(NIGHT, consolidate=True))
    ever = [*read_database(RECORDINGS / "rover-149.db").values(), *record_day()]
    summary = pipeline.run(AGENT, "out", replace(NIGHT, consolidate=True), force=True)
    assert Path(summary["ledger"]) == Path("out/ledger.parquet")
    assert restored() == numbered(ever)


def test_five_nights_lose_nothing_though_some_are_killed():
    flags = [
        "run",
        "agent.db",
        "-o",
        "out",
        "--evict-age",
        "4",
        "--archive",
        "--renumber",
        "--force",
        "--no-report",
    ]
    ever, killed, rng = [], 0, random.Random(21)
    for night in range(5):
        ever += record_day()
        if night:
            # At the start, with the archive half copied, as the output is about to appear, and once it has.
            draft = Path(".out.epmill-work/new")
            moment = [draft, draft / "archive/earlier/1", draft / "load.soar", Path("out/compacted.db")][
                night - 1
            ]
            with subprocess.Popen(
                [*COMMAND, *flags], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            ) as job:
                wait_until(lambda moment=moment: moment.exists() or job.poll() is not None)
                time.sleep(rng.random() / 200)
                job.kill()
            killed += job.returncode == KILLED
        epmill(*flags)
        hand_over()
    assert killed
    assert restored() == numbered(ever)


@pytest.mark.parametrize(
    "command",
    [
        "run other.db -o out",
        "run other.db --resume -o out",
        "run other.db -o out/archive",
        "run other.db -o sweep",
        "run other.db kept.db -o out",
        "run other.db kept.db -o sweep",
        "evict other.db -o out",
        "ingest other.db -o out",
        "ingest other.db --append -o out/archive",
        "filter kept.db -o out/archive",
        "restore sweep/agent/store sweep/agent/archive -o out",
    ],
)
def test_force_refuses_to_remove_an_archive_of_another_run(command, finished):
    before = hashes(finished)
    said = epmill(*command.split(), "--force", status=1).stderr
    assert "archive is an archive" in said and "--force will not remove it" in said
    assert hashes(finished) == before


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outputs")
    agent, _ = (
        write_database(story((8, f"0 name {name}")), folder / f"{name}.db") for name in ("agent", "other")
    )
    pipeline.run(agent, folder / "out", NIGHT)
    pipeline.run_many([agent], folder / "sweep", NIGHT)
    shutil.copyfile(folder / "out" / "compacted.db", folder / "kept.db")
    pipeline.run(agent, folder / "nights" / "monday", replace(NIGHT, archive=False))
    shutil.copytree(folder / "nights" / "monday", folder / "nights" / "tuesday")
    return folder


@pytest.fixture
def finished(outputs, tmp_path):
    return shutil.copytree(outputs, tmp_path, dirs_exist_ok=True)


@pytest.mark.parametrize("force", [[], ["--force"]], ids=str)
@pytest.mark.parametrize(
    "command",
    [
        "report agent.db -o nights/",
        "report agent.db -o nights/monday",
        "consolidate agent.db -o nights",
        "export agent.db --to jsonl -o out",
        "run agent.db -o nights",
        "run agent.db other.db -o nights",
        "ingest agent.db -o nights",
    ],
)
def test_a_folder_that_only_holds_outputs_is_no_output_and_no_file_replaces_a_folder(
    command, force, finished
):
    before = hashes(finished)
    assert "--force" not in epmill(*command.split(), *force, status=1).stderr
    assert hashes(finished) == before


def test_an_output_inside_another_is_not_removed_with_it(finished):
    shutil.move("nights/monday", "out")
    with pytest.raises(OutputError, match="monday is the output of another job"):
        pipeline.run(AGENT, "out", NIGHT, force=True)


FOLDERS = [pytest.param(each, marks=not_on_windows("has no folder modes")) for each in ("out/archive", "out")]


@pytest.mark.parametrize("part", ["out/archive/wmes.parquet", *FOLDERS])
def test_what_is_write_protected_is_refused_before_anything_changes(part, finished):
    before, mode = hashes(finished), Path(part).stat().st_mode
    Path(part).chmod(0o555)
    with pytest.raises(OutputError, match="is write-protected"):
        pipeline.run(AGENT, "out", NIGHT, force=True)
    assert hashes(finished) == before and not Path(".out.epmill-work").exists()
    Path(part).chmod(mode)
    pipeline.run(AGENT, "out", NIGHT, force=True)


def test_what_cannot_be_removed_is_set_aside_and_fails_no_job(finished, monkeypatch, caplog):
    remove = shutil.rmtree

    def refusing(path, **options):
        if (Path(path) / "archive").exists():
            raise PermissionError(13, "Permission denied")
        remove(path, **options)

    monkeypatch.setattr(shutil, "rmtree", refusing)
    old = hashes(Path("out"))
    assert pipeline.run(AGENT, "out", replace(NIGHT, evict_age=2), force=True)["after"]["episodes"] == 2
    (aside,) = Path().glob("out.left-*")
    assert hashes(aside) == old and aside.name in caplog.text and not Path(".out.epmill-work").exists()


SCRIPTED = replace(NIGHT, consolidate=True, threshold=3)


def door_day(state):
    Path("door.soar").write_text(DOOR.format(state=state))
    record_day(Path("door.soar"))


def doors_after(script):
    """What the agent's smem on disk says of the door, once it has sourced one more script."""
    load_smem(Path(script).resolve(), database=Path("smem.db").resolve())
    return [value for slots in read_smem("smem.db").values() for value in slots.get("|door|", ())]


@pytest.fixture
def second_day():
    door_day("open")
    pipeline.run(AGENT, "out", SCRIPTED)
    assert doors_after("out/consolidated.soar") == ["|open|"]
    hand_over()
    door_day("shut")


@pytest.mark.parametrize(
    "between",
    [[], [{}], [{"consolidate": False}]],
    ids=["at once", "done again", "after a night with no script"],
)
def test_the_second_night_retracts_by_the_ledger_in_the_output(between, second_day):
    for night in between:
        pipeline.run(AGENT, "out", replace(SCRIPTED, **night), force=True)
        if night:
            hand_over()
    pipeline.run(AGENT, "out", SCRIPTED, force=True)
    assert doors_after("out/consolidated.soar") == ["|shut|"]
    assert pipeline.run(AGENT, "out", replace(SCRIPTED, resume=True))["skipped"]


def test_a_night_done_again_from_a_store_still_retracts(second_day):
    pipeline.ingest(AGENT, "store")
    for _ in range(2):
        pipeline.run("store", "out", SCRIPTED, force=True)
    assert doors_after("out/consolidated.soar") == ["|shut|"]


@pytest.mark.parametrize("export", [True, False])
def test_a_night_counts_only_if_the_agent_can_have_loaded_it(export, second_day):
    pipeline.run(AGENT, "out", replace(SCRIPTED, export=export), force=True)
    if not export:
        assert doors_after("out/consolidated.soar") == ["|shut|"]
    door_day("ajar")
    pipeline.run(AGENT, "out", SCRIPTED, force=True)
    assert doors_after("out/consolidated.soar") == ["|ajar|"]


def test_the_second_night_finds_the_ledger_beside_its_input_or_refuses(second_day):
    pipeline.ingest(AGENT, "store")
    for source in (AGENT, "store"):
        said = epmill("run", source, "-o", "two", status=1).stderr
        assert "--ledger" in said and "--afresh" in said
    assert "ledger" not in pipeline.run(AGENT, "new", replace(SCRIPTED, afresh=True))
    AGENT.replace("out/compacted.db")
    pipeline.run("out/compacted.db", "two", SCRIPTED)
    assert doors_after("two/consolidated.soar") == ["|shut|"]


def test_what_came_with_no_script_needs_no_ledger():
    door_day("open")
    pipeline.export(AGENT, "exported.db", to="soar")
    pipeline.run(AGENT, "quiet", NIGHT)
    pipeline.run(AGENT, "out", SCRIPTED)
    for source in ("exported.db", "quiet/compacted.db", "out/store"):
        summary = pipeline.run(source, "again", replace(SCRIPTED, archive=False), force=True)
        assert "ledger" not in summary and summary["consolidation"]["added"]


def test_last_nights_eviction_is_no_gap_to_warn_of():
    record_day()
    settings = Settings(evict_age=2, keep_every=5, report=False)
    pipeline.run(AGENT, "out", settings)
    hand_over()
    record_day()
    assert "missing_episodes" not in pipeline.run(AGENT, "out", settings, force=True)["notes"]
    assert "missing_episodes" in pipeline.run(AGENT, "new", replace(settings, afresh=True))["notes"]
