"""The settings that say what an agent retrieves, and how Soar chooses the answer."""

from dataclasses import dataclass
from pathlib import Path

from ..errors import SettingsError
from .option import Group, option


@dataclass(frozen=True, kw_only=True)
class Agent(Group):
    agent: Path | None = option(
        None, "The file that sources the agent. Its rules show what it asks for and reads.", metavar="FILE"
    )


@dataclass(frozen=True, kw_only=True)
class Cues(Group):
    cues: Path | None = option(
        None, "What the agent retrieves: a file of cues, or a working-memory trace.", metavar="FILE"
    )
    balance: float = option(
        1.0, "The agent's `epmem --set balance`. Below 1, a cue's leaves weigh by activation.", metavar="B"
    )
    graph_match: bool = option(True, "The agent's `epmem --set graph-match`.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 <= self.balance <= 1:
            raise SettingsError(f"--balance {self.balance}: out of range. Give a number from 0 to 1.")
