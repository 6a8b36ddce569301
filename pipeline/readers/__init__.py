"""Every way in. An input is a store or a recording, told apart by its content."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..core import sqlite
from ..core.history import History
from ..core.store import open_store
from ..core.workspace import Workspace
from ..errors import InputError
from ..settings.reading import Reading
from . import database


def read(workspace: Workspace, source: Path, settings: Reading) -> History:
    """The history in a store or a recording. `-` is standard input."""
    workspace.step(f"Reading {source}")
    if source.is_dir() or settings.input_format == "store":
        return open_store(workspace, source)
    with opened(source) as stream:
        if not stream.peek().startswith(sqlite.MAGIC) and settings.input_format not in ("soar", "jsoar"):
            # PyArrow, which the text readers need, is slow to import.
            from . import text

            return text.read(workspace, source, stream, settings)
    if str(source) == "-" or not source.is_file():
        raise InputError(f"{source}: a database cannot be read from a pipe. Give its file.")
    return database.read(workspace, source)


def is_database(source: Path) -> bool:
    if str(source) == "-" or not source.is_file():
        return False
    with opened(source) as stream:
        return stream.peek().startswith(sqlite.MAGIC)


@contextmanager
def opened(file: Path) -> Iterator[io.BufferedReader]:
    try:
        stream = open(sys.stdin.fileno(), "rb", closefd=False) if str(file) == "-" else file.open("rb")  # noqa: SIM115
    except OSError as error:
        raise InputError(f"{file}: cannot read it ({error.strerror}). Check the path.") from error
    with stream:
        if not stream.peek():
            raise InputError(
                f"{file} is empty. An agent's database can stay so until it closes: "
                "stop the agent with `epmem --close`, or use `epmem --backup`."
            )
        yield stream
