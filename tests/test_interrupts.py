"""Ctrl-C at any moment gives status 130, no traceback and no litter."""

import os
import random
import shutil
import sys
import time
from contextlib import ExitStack

import pytest
import running
from places import RECORDINGS
from running import COMMAND, not_on_windows, wait_until

ROVER = RECORDINGS / "rover-149.db"

# EPMILL_KILLS=100 is the full trial.
KILLS = int(os.environ.get("EPMILL_KILLS", "6"))


@pytest.fixture
def started():
    def start(command, folder):
        folder.mkdir(exist_ok=True)
        return stack.enter_context(running.started(*command, "-o", "new/out", "--temp-dir", ".", cwd=folder))

    with ExitStack() as stack:
        yield start


def wait_for(pattern, folder, job):
    wait_until(lambda: any(folder.glob(pattern)), job)


def assert_stopped(job, folder):
    said = job.communicate(timeout=120)[1]
    assert [line for line in said.splitlines() if not line.startswith(("[", "Warning: "))] == []
    assert job.returncode == 130
    assert list(folder.rglob("*epmill-*")) == []


# Sends the signal from the first call of a function whose name or module is given, or from a finaliser there.
AT_A_CALL = """
import os, signal, sys
from epmill.cli import main

name, swallowed = sys.argv.pop(1), sys.argv.pop(1) == "swallowed"

class Swallowing:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)

def watch(frame, event, _):
    if event == "call" and name in (frame.f_code.co_name, frame.f_globals.get("__name__")):
        sys.settrace(None)
        Swallowing() if swallowed else signal.raise_signal(signal.SIGINT)

sys.settrace(watch)
main()
"""


@pytest.mark.parametrize(
    "moment",
    ["typer -", "duckdb -", "archives_to_carry swallowed", "_lock -", "rmtree -", "_move_in -"],
    ids=str,
)
def test_an_interruption_while_starting_or_cleaning_up(moment, started, tmp_path):
    moment = moment.split()
    job = started([sys.executable, "-c", AT_A_CALL, *moment, "run", ROVER, "--no-report"], tmp_path)
    assert_stopped(job, tmp_path)
    assert moment[0] in ("rmtree", "_move_in") or list(tmp_path.iterdir()) == []


# Sends the signal just as the main thread has taken the lock of a future that is still running.
IN_A_LOCK = """
import signal, sys
from epmill.cli import main

def watch(frame, event, called):
    if event == "c_return" and called.__name__ == "__enter__" and frame.f_back.f_code.co_name == "add_done_callback":
        if frame.f_back.f_locals["self"]._state != "FINISHED":
            sys.setprofile(None)
            signal.raise_signal(signal.SIGINT)

sys.setprofile(watch)
main()
"""


@pytest.mark.parametrize(
    "sweep", [[], [RECORDINGS / "rover-restarted.db", "--jobs", 2]], ids=["run", "sweep"]
)
def test_an_interruption_leaves_no_lock_held(sweep, started, tmp_path):
    assert_stopped(started([sys.executable, "-c", IN_A_LOCK, "run", ROVER, *sweep], tmp_path), tmp_path)


@not_on_windows("does not end a read for Ctrl-C")
def test_an_interruption_that_had_to_wait_ends_a_wait_for_input(started, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    job = started([sys.executable, "-c", AT_A_CALL, "_spill_folder", "-", "ingest", "pipe"], tmp_path)
    assert_stopped(job, tmp_path)


@pytest.mark.parametrize(
    "stop", ["interrupt", pytest.param("terminate", marks=not_on_windows("has no SIGTERM"))]
)
def test_an_interruption_cleans_up_though_it_is_repeated(stop, rover, started, tmp_path):
    job = started([*COMMAND, "run", rover], tmp_path)
    wait_for("new/.out.epmill-work/new/compacted.db", tmp_path, job)
    deadline = time.monotonic() + 120
    while job.poll() is None and time.monotonic() < deadline:
        getattr(job, stop)()
        time.sleep(0.002)
    assert_stopped(job, tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_an_interruption_at_random(started, tmp_path):
    rng = random.Random(130)
    for trial in range(KILLS // 2):
        folder = tmp_path / str(trial)
        job = started([*COMMAND, "run", ROVER], folder)
        wait_for("new", folder, job)
        time.sleep(rng.uniform(0, 1.5))
        if job.poll() is None:
            job.interrupt()
        if job.wait(timeout=120) != 0:
            assert_stopped(job, folder)


@pytest.mark.parametrize(
    "moment", ["new/out/summary.json", "new/out/.*.epmill-work"], ids=["starting", "working"]
)
def test_an_interruption_stops_the_workers_of_a_sweep(moment, started, tmp_path):
    inputs = [shutil.copy(ROVER, tmp_path / f"{number}.db") for number in range(4)]
    job = started([*COMMAND, "run", *inputs, "--jobs", 2], tmp_path / "work")
    wait_for(moment, tmp_path / "work", job)
    time.sleep(0.1)
    job.interrupt()
    assert_stopped(job, tmp_path / "work")
    assert not list((tmp_path / "work").glob("new/out/[23]"))


def test_the_workers_of_a_sweep_end_when_it_is_killed(started, tmp_path):
    inputs = [shutil.copy(ROVER, tmp_path / f"{number}.db") for number in range(4)]
    job = started([*COMMAND, "run", *inputs, "--jobs", 2], tmp_path / "work")
    wait_for("new/out/.*.epmill-work", tmp_path / "work", job)
    job.kill()
    # They share its standard error, which so ends only when they all have.
    job.communicate(timeout=120)
    assert not list((tmp_path / "work").glob("new/out/[23]"))
