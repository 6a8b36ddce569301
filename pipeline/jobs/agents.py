"""Learning from an agent's rules what it asks of its episodic memory, and what it reads."""

import tempfile
from pathlib import Path

from ..core.workspace import Workspace
from ..errors import InputError
from ..kernel.agent import require_kernel
from ..kernel.child import CrashError, call_in_child
from ..kernel.rules import Sourced, sourced


def read_agent(space: Workspace, file: Path) -> Sourced:
    require_kernel("Reading an agent's rules")
    if not file.is_file():
        raise InputError(f"{file}: no such file. Give the file that sources the agent.")
    space.step(f"Reading the rules of {file}")
    with tempfile.TemporaryDirectory(dir=space.folder) as scratch:
        try:
            agent = call_in_child(sourced, file, Path(scratch).resolve())
        except CrashError as error:
            raise InputError(f"{file}: {error} Check that Soar 9.6 can source it.") from None
    # Taken as an agent that never retrieves, the wrong file would let every episode go.
    if not agent.rules:
        raise InputError(f"{file} leaves Soar with no rules. Give the file that sources the whole agent.")
    for message in agent.skipped:
        space.note("skipped_commands", 1, message)
    return agent
