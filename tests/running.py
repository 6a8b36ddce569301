"""The command line, as a user runs it."""

import hashlib
import os
import subprocess
import sys
import tempfile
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


def hashes(path):
    """Every file at or under a path, hidden ones too."""
    files = sorted(path.rglob("*")) if path.is_dir() else [path]
    return {
        str(f.relative_to(path)): hashlib.sha256(f.read_bytes()).hexdigest() for f in files if f.is_file()
    }
