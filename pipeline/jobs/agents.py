"""Learning from an agent's rules what it asks of its episodic memory, and what it reads."""

import hashlib
import tempfile
from dataclasses import replace
from pathlib import Path

from ..core.workspace import Workspace, workspace
from ..errors import InputError
from ..kernel.agent import require_kernel
from ..kernel.child import CrashError, call_in_child
from ..kernel.rules import Sourced, sourced
from ..settings import Settings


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
    return agent


def with_agent(settings: Settings) -> tuple[Settings, Sourced | None]:
    """The agent of `settings.agent`, if any, and the settings with its own balance and graph-match."""
    if settings.agent is None:
        return settings, None
    with workspace(settings) as space:
        agent = read_agent(space, settings.agent)
    balance, graph_match = min(settings.balance, agent.balance), settings.graph_match and agent.graph_match
    return replace(settings, balance=balance, graph_match=graph_match), agent


def note_skipped(space: Workspace, agent: Sourced) -> None:
    for message in agent.skipped:
        space.note("skipped_commands", 1, message)


def digest_of(agent: Sourced) -> str:
    """This changes with all that a run takes from the agent, in whichever of its files, and with nothing else."""
    asks = sorted(
        (each.command, list(map(str, each.paths)), sorted(each.chains), each.bounded, each.negated)
        for each in agent.needs.asks
    )
    return hashlib.sha256(
        ascii((asks, list(map(str, agent.needs.reads)), agent.has_smem)).encode()
    ).hexdigest()
