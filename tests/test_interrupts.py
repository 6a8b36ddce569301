"""Ctrl-C at any moment gives status 130, no traceback and no litter."""

import os
import random
import shutil
import signal
import subprocess
import sys
import time

import pytest
from places import RECORDINGS
from running import COMMAND

ROVER = RECORDINGS / "rover-149.db"

# EPMILL_KILLS=100 is the full trial.
KILLS = int(os.environ.get("EPMILL_KILLS", "6"))


def started(command, folder):
    def as_in_a_shell():
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        os.setpgrp()

    folder.mkdir(exist_ok=True)
    return subprocess.Popen(
        [*map(str, command), "-o", "new/out", "--temp-dir", "."],
        cwd=folder,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=as_in_a_shell,
    )


def wait_for(pattern, folder, job):
    while not any(folder.glob(pattern)):
        assert job.poll() is None
        time.sleep(0.002)


def assert_stopped(job, folder):
    said = job.communicate()[1]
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
    "moment", ["typer -", "duckdb -", "duckdb swallowed", "_lock -", "rmtree -", "_move_in -"], ids=str
)
def test_an_interruption_while_starting_or_cleaning_up(moment, tmp_path):
    moment = moment.split()
    job = started([sys.executable, "-c", AT_A_CALL, *moment, "run", ROVER, "--no-report"], tmp_path)
    assert_stopped(job, tmp_path)
    assert moment[0] in ("rmtree", "_move_in") or list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_cleans_up_though_it_is_repeated(number, rover, tmp_path):
    job = started([*COMMAND, "run", rover], tmp_path)
    wait_for("new/.out.epmill-work/new/compacted.db", tmp_path, job)
    while job.poll() is None:
        job.send_signal(number)
        time.sleep(0.002)
    assert_stopped(job, tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_an_interruption_at_random(tmp_path):
    rng = random.Random(130)
    for trial in range(KILLS // 2):
        folder = tmp_path / str(trial)
        job = started([*COMMAND, "run", ROVER], folder)
        wait_for("new", folder, job)
        time.sleep(rng.uniform(0, 2.5))
        job.send_signal(signal.SIGINT)
        if job.wait() != 0:
            assert_stopped(job, folder)


@pytest.mark.parametrize(
    "moment", ["new/out/summary.json", "new/out/.*.epmill-work"], ids=["starting", "working"]
)
def test_an_interruption_stops_the_workers_of_a_sweep(moment, tmp_path):
    inputs = [shutil.copy(ROVER, tmp_path / f"{number}.db") for number in range(4)]
    job = started([*COMMAND, "run", *inputs, "--jobs", 2], tmp_path / "work")
    wait_for(moment, tmp_path / "work", job)
    time.sleep(0.1)
    os.killpg(job.pid, signal.SIGINT)
    assert_stopped(job, tmp_path / "work")
    assert not list((tmp_path / "work").glob("new/out/[23]"))
