"""Every way in. An input is a store or a recording, told apart by its content."""

import os
from dataclasses import replace
from pathlib import Path

from ...core.history import History
from ...core.snapshots import holds_database, snapshot
from ...core.store import open_store
from ...core.workspace import Workspace
from ...errors import InputError
from ...settings.reading import Reading
from ...text.encoding import carried
from ...text.streams import opened
from . import database


def read(workspace: Workspace, source: Path, settings: Reading) -> History:
    """The history in a store or a recording. `-` is standard input."""
    workspace.step(f"Reading {source}")
    history = _read(workspace, source, settings)
    # The name goes into SQL, and a file's name need not be UTF-8.
    history.origin = replace(history.origin, name=carried(history.origin.name))
    return history


def _read(workspace: Workspace, source: Path, settings: Reading) -> History:
    if source.is_dir() and not os.access(source, os.X_OK):
        raise InputError(f"{source}: cannot read it (Permission denied). Check its permissions.")
    if source.is_dir() or settings.input_format == "store":
        return open_store(workspace, source)
    with opened(source, workspace.step) as stream:
        if not stream.data.peek():
            raise InputError(
                f"{stream.name} is empty. An agent's database can stay so until it closes: "
                "stop the agent with `epmem --close`, or use `epmem --backup`."
            )
        if holds_database(stream) or settings.input_format in ("soar", "jsoar"):
            with snapshot(workspace, stream) as found:
                return database.read(workspace, found)
        # PyArrow, which the text readers need, is slow to import.
        from . import text

        return text.read(workspace, stream, settings)


def is_database(source: Path) -> bool:
    """Whether a file is one. A pipe is not looked into, as that would use it up."""
    if str(source) == "-" or not source.is_file():
        return False
    with opened(source) as stream:
        return holds_database(stream)
