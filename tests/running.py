"""The command line, as a user runs it."""

import hashlib
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, chdir
from unittest.mock import patch

import pytest

from epmill.pipeline.commands.application import start

COMMAND = [sys.executable, "-m", "epmill.cli"]


def epmill(*arguments, status=0, process=False, cwd=".", input="", **options):
    """Run a command in this process, which spares its start-up, unless the `process` or `options` need another."""
    arguments = list(map(str, arguments))
    if process or options:
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options}
        result = subprocess.run([*COMMAND, *arguments], cwd=cwd, input=input, timeout=300, **options)
    else:
        with chdir(cwd):
            result = _here(arguments, input)
    assert "Traceback" not in (result.stderr or ""), result.stderr
    assert result.returncode == status, result.stderr
    return result


def _here(arguments, text):
    with ExitStack() as files:
        streams = [
            files.enter_context(tempfile.TemporaryFile("w+", errors="surrogateescape")) for _ in range(3)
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


def started(*arguments, command=COMMAND, **options):
    """A job in a process group of its own, as a shell would start it."""
    if sys.platform == "win32":
        options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
    else:
        options |= {"process_group": 0, "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    return subprocess.Popen(
        [*command, *map(str, arguments)],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        **options,
    )


def interrupt(job):
    """Press Ctrl-C. Windows can aim only Ctrl-Break at one group."""
    if sys.platform == "win32":
        job.send_signal(signal.CTRL_BREAK_EVENT)
    else:
        os.killpg(job.pid, signal.SIGINT)


def wait_until(condition, job=None):
    deadline = time.monotonic() + 300
    while not (found := condition()):
        assert time.monotonic() < deadline and (job is None or job.poll() is None)
        time.sleep(0.002)
    return found


def hashes(path):
    """Every file at or under a path, hidden ones too."""
    files = sorted(path.rglob("*")) if path.is_dir() else [path]
    return {
        str(f.relative_to(path)): hashlib.sha256(f.read_bytes()).hexdigest() for f in files if f.is_file()
    }
