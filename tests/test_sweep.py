import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from dataclasses import replace

import psutil
import pytest
from kernel import load_smem, record
from places import AGENTS, RECORDINGS
from recordings import read_database
from running import COMMAND, WINDOWS, epmill, hashes, wait_until

from epmill import pipeline
from epmill.pipeline import OutputError, Settings
from epmill.pipeline.core.publish import publish

ROVER = RECORDINGS / "rover-149.db"
QUICK = Settings(report=False, consolidate=False)
FLAGS = ["--evict-age", "10", "--no-report"]


def results(folder):
    """Every output but load.soar, which names its own folder, and the summaries, which hold its hash."""
    found = {
        name: digest
        for name, digest in hashes(folder).items()
        if not name.endswith(("load.soar", "summary.json"))
    }
    return found, json.loads((folder / "summary.json").read_text())["runs"]


@pytest.fixture(scope="module")
def four(tmp_path_factory):
    folder = tmp_path_factory.mktemp("four")
    (folder / "in").mkdir()
    for number in range(4):
        record(AGENTS / "rover.soar", folder / "in" / f"{number}.db", 20 + 10 * number)
    epmill("run", folder / "in", "-o", folder / "serial", *FLAGS)
    expected = results(folder / "serial")
    assert len(expected[1]) == 4
    return folder / "in", expected


def kill_partway(process, out):
    """Kill a worker that is in the middle of a run."""
    if WINDOWS:  # Wine does not tell what another process has open.
        wait_until(lambda: len(list(out.glob(".*.epmill-work"))) == 2)
    else:
        wait_until(lambda: any(".epmill-work/" in file.path for file in process.open_files()))
    os.kill(process.pid, 9)


@contextmanager
def cluster(folder):
    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
        command += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", folder / "scheduler.json"]
        process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, cwd=folder))
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        start("scheduler", "--port", "0")
        wait_until(
            lambda: (
                (folder / "scheduler.json").exists() and (folder / "scheduler.json").read_text().endswith("}")
            )
        )
        workers = [start("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
        yield json.loads((folder / "scheduler.json").read_text())["address"], workers


def test_processes_give_what_one_process_does_though_a_worker_dies(four, tmp_path):
    inputs, expected = four
    with subprocess.Popen([*COMMAND, "run", inputs, "-o", tmp_path / "jobs", *FLAGS, "--jobs", "2"]) as job:
        workers = wait_until(
            lambda: [
                p for p in psutil.Process(job.pid).children() if WINDOWS or "spawn_main" in str(p.cmdline())
            ]
        )
        kill_partway(workers[0], tmp_path / "jobs")
    assert job.returncode == 0
    assert results(tmp_path / "jobs") == expected


@pytest.mark.skipif(WINDOWS, reason="Dask's scheduler does not start under Wine")
def test_a_cluster_gives_what_one_process_does_though_a_worker_dies(four, tmp_path):
    inputs, expected = four
    with cluster(tmp_path) as (address, workers):
        with subprocess.Popen(
            [*COMMAND, "run", inputs, "-o", tmp_path / "dask", *FLAGS, "--scheduler", address]
        ) as job:
            kill_partway(psutil.Process(workers[0].pid), tmp_path / "dask")
        assert job.returncode == 0
        assert abs(workers[0].wait()) == 9
    assert results(tmp_path / "dask") == expected


# A worker imports its parent's script again, so it too dies at the chosen step of the run named `one`.
DYING = """
import os, sys
from pathlib import Path
from epmill.pipeline.commands.application import start
from epmill.pipeline.core import publish

name, deaths = os.environ["STEP"], Path("deaths")
step = getattr(publish, name)

def dying(path, *rest):
    if ".one.epmill-work" in path.parts and len(deaths.read_text()) < int(os.environ["DEATHS"]):
        deaths.write_text(deaths.read_text() + "x")
        os._exit(9)
    return step(path, *rest)

setattr(publish, name, dying)
if __name__ == "__main__":
    start()
"""


@pytest.fixture
def dying(copy, tmp_path):
    """Runs a command beside one.db and two.db, and gives what it did and how many processes died."""
    copy(ROVER, "one.db"), copy(ROVER, "two.db")
    (tmp_path / "dying.py").write_text(DYING)

    def run(*arguments, step, deaths=1):
        (tmp_path / "deaths").write_text("")
        command = [sys.executable, "dying.py", "run", *arguments, "--no-report", "--no-consolidate"]
        environment = os.environ | {"STEP": step, "DEATHS": str(deaths)}
        said = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert (tmp_path / "deaths").read_text() == "x" * deaths
        return said

    return run


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize("step", ["_move_in", "release"], ids=["before publishing", "after publishing"])
def test_a_worker_that_dies_at_the_end_of_its_run_leaves_nothing(step, dying, tmp_path):
    said = dying("one.db", "two.db", "-o", "out", "--jobs", "2", step=step)
    assert said.returncode == 0, said.stderr
    assert names_in(tmp_path / "out") == ["one", "summary.json", "two"]


def test_a_run_whose_worker_keeps_dying_fails_alone(dying, tmp_path):
    said = dying("one.db", "two.db", "-o", "out", "--jobs", "2", step="_move_in", deaths=2)
    assert "its worker kept dying" in said.stderr
    assert "1 run done and 1 failed" in said.stdout
    assert names_in(tmp_path / "out") == ["summary.json", "two"]


def test_force_replaces_a_sweep_that_was_killed(dying, tmp_path):
    dying("one.db", "two.db", "-o", "out", step="_move_in")
    pipeline.run_many([tmp_path / "two.db"], tmp_path / "out", QUICK, force=True)
    assert names_in(tmp_path / "out") == ["summary.json", "two"]


def test_resume_clears_up_after_a_run_that_died_once_it_had_published(dying, tmp_path):
    dying("one.db", "-o", "out/one", step="release")
    assert names_in(tmp_path / "out") == [".one.epmill-work", "one"]
    assert pipeline.run(tmp_path / "one.db", tmp_path / "out" / "one", replace(QUICK, resume=True))["skipped"]
    assert names_in(tmp_path / "out") == ["one"]


def test_a_sweep_spares_the_work_of_a_live_job(tmp_path):
    pipeline.run_many([ROVER], tmp_path / "out", QUICK)
    with publish(tmp_path / "out" / "mine", force=False) as draft:
        draft.write_text("mine")
        pipeline.run_many([ROVER], tmp_path / "out", QUICK, force=True)
    assert (tmp_path / "out" / "mine").read_text() == "mine"


def test_a_bad_file_fails_alone_and_resume_does_only_what_is_left(tmp_path):
    for name in ("a/run.db", "b/run.db", "b/bad.db"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copyfile(ROVER, tmp_path / name)
    os.truncate(tmp_path / "b" / "bad.db", 5000)
    command = ["run", "a", "b/*.db", "-o", "out", "--no-consolidate", *FLAGS]
    said = epmill(*command, cwd=tmp_path, status=1)
    assert "bad.db: the database is truncated" in said.stderr
    assert "2 runs done and 1 failed" in said.stdout
    assert sorted(path.name[:6] for path in (tmp_path / "out").iterdir()) == ["a-run-", "b-run-", "summar"]
    assert "already exists" in epmill(*command, cwd=tmp_path, status=1).stderr

    shutil.copyfile(ROVER, tmp_path / "b" / "bad.db")
    shutil.copyfile(RECORDINGS / "rover-restarted.db", tmp_path / "a" / "run.db")
    assert "another input" in epmill(*command, "--resume", cwd=tmp_path, status=1).stderr
    lines = epmill(*command, "--resume", "--force", cwd=tmp_path).stdout.splitlines()
    assert [line[:5] for line in lines if "finished already" in line] == ["bad: ", "b-run"]
    again = epmill(*command, "--resume", "--force", "--keep-every", 2, cwd=tmp_path)
    assert "finished already" not in again.stdout


def test_force_replaces_a_sweep_unless_something_in_it_has_changed(copy, tmp_path):
    one, two, out = copy(ROVER, "one.db"), copy(ROVER, "two.db"), tmp_path / "out"
    pipeline.run_many([one, two], out, QUICK)
    pipeline.run_many([tmp_path / "o*.db"], out, QUICK, force=True)
    assert sorted(path.name for path in out.iterdir()) == ["one", "summary.json"]
    (out / "one" / "compacted.db").write_bytes(b"recorded into")
    with pytest.raises(OutputError, match=r"compacted.db has changed"):
        pipeline.run_many([two], out, QUICK, force=True)


def test_min_runs_gives_one_script_for_a_sweep(tmp_path):
    rover = record(AGENTS / "rover.soar", tmp_path / "longer.db", 300)
    summary = pipeline.run_many(
        [ROVER, rover], tmp_path / "out", Settings(min_runs=2, report=False, export=False)
    )
    smem = load_smem(tmp_path / "out" / "consolidated.soar")
    rooms = [slots for slots in smem.values() if "|next|" in slots]
    assert len(rooms) == 60

    def last_doors(database):
        wmes = max(read_database(database).items())[1]
        numbers = {node: value for node, attribute, value in wmes if attribute == "|number|"}
        return {(numbers[node], value) for node, attribute, value in wmes if attribute == "|door|"}

    doors = {(*room["|number|"], *room["|door|"]) for room in rooms if "|door|" in room}
    assert doors and doors <= last_doors(ROVER) & last_doors(rover)
    assert 0 < summary["consolidation"]["facts"] <= summary["runs"]["rover-149"]["consolidation"]["facts"]
