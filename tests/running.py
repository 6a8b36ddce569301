"""The command line, as a user runs it."""

import hashlib
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, chdir, contextmanager
from unittest.mock import patch

import pytest

from epmill.pipeline.commands.application import start

COMMAND = [sys.executable, "-m", "epmill.cli"]
WINDOWS = sys.platform == "win32"
KILLED = 1 if WINDOWS else -signal.SIGKILL
"""The status of a process after `Popen.kill`."""


def not_on_windows(reason):
    return pytest.mark.skipif(WINDOWS, reason=f"Windows {reason}")


def epmill(*arguments, status=0, process=False, cwd=".", input="", **options):
    """Run a command in this process, which spares its start-up, unless the `process` or `options` need another."""
    arguments = list(map(str, arguments))
    if process or options:
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8", **options}
        result = subprocess.run([*COMMAND, *arguments], cwd=cwd, input=input, timeout=300, **options)
    else:
        with chdir(cwd):
            result = _here(arguments, input)
    if result.stderr:
        # Progress shows only when the machine is slow.
        result.stderr = re.sub(r"(?m)^\[\d+ s\] .*\n", "", result.stderr)
    assert "Traceback" not in (result.stderr or ""), result.stderr
    assert result.returncode == status, result.stderr
    return result


def _here(arguments, text):
    with ExitStack() as files:
        streams = [
            files.enter_context(
                tempfile.TemporaryFile("w+", encoding="utf-8", errors="surrogateescape", newline="")
            )
            for _ in range(3)
        ]
        streams[0].write(text)
        streams[0].seek(0)
        with ExitStack() as stack:
            for number, stream in enumerate(streams):
                stack.callback(os.close, former := os.dup(number))
                stack.callback(os.dup2, former, number)
                os.dup2(stream.fileno(), number)
            stack.enter_context(
                patch.multiple(
                    sys, argv=["epmill", *arguments], stdin=streams[0], stdout=sys.stdout, stderr=sys.stderr
                )
            )
            with pytest.raises(SystemExit) as end:
                start()
                sys.exit(0)
        for stream in streams:
            stream.seek(0)
        return subprocess.CompletedProcess(arguments, end.value.code, streams[1].read(), streams[2].read())


# Windows sends Ctrl-C to all on a console, and only for a process that is on it too.
_KEYBOARD = """
import ctypes, sys
system = ctypes.windll.kernel32
system.SetConsoleCtrlHandler(None, True)
print("ready", flush=True)
while sys.stdin.buffer.read1():
    if system.AttachConsole(int(sys.argv[1])):
        system.GenerateConsoleCtrlEvent(0, 0)
        system.FreeConsole()
"""


@contextmanager
def started(*arguments, **options):
    """A job with a terminal of its own, as it were. Its `interrupt()` presses Ctrl-C there."""
    if WINDOWS:
        options["creationflags"] = subprocess.CREATE_NO_WINDOW
    else:
        options |= {"process_group": 0, "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    options |= {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(list(map(str, arguments)), text=True, **options) as job, ExitStack() as stack:
        stack.callback(job.kill)
        if WINDOWS:
            command = [sys.executable, "-S", "-c", _KEYBOARD, str(job.pid)]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
            keyboard = subprocess.Popen(
                command, bufsize=0, creationflags=subprocess.DETACHED_PROCESS, **pipes
            )
            stack.enter_context(keyboard)
            keyboard.stdout.readline()
            job.interrupt = lambda: keyboard.stdin.write(b".")
        else:
            job.interrupt = lambda: os.killpg(job.pid, signal.SIGINT)
        yield job


def wait_until(condition, job=None):
    deadline = time.monotonic() + 300
    while not (found := condition()):
        assert time.monotonic() < deadline and (job is None or job.poll() is None)
        time.sleep(0.005)
    return found


def hashes(path):
    """Every file at or under a path, hidden ones too."""
    files = sorted(path.rglob("*")) if path.is_dir() else [path]
    return {
        str(f.relative_to(path)): hashlib.sha256(f.read_bytes()).hexdigest() for f in files if f.is_file()
    }


def written(file, text):
    file.parent.mkdir(exist_ok=True)
    file.write_text(text, encoding="utf-8", newline="")
    return file
