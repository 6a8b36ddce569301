"""The settings that say what an agent retrieves, and how Soar chooses the answer."""

from dataclasses import dataclass
from pathlib import Path

from ..errors import SettingsError
from .option import Group, option


@dataclass(frozen=True, kw_only=True)
class Agent(Group):
    title = "What the agent retrieves"

    agent: Path | None = option(
        None,
        "The file that sources the agent. Its rules show what it asks for and reads, and so what it needs.",
        metavar="FILE.soar",
    )


@dataclass(frozen=True, kw_only=True)
class Cues(Group):
    title = "What the agent retrieves"

    cues: Path | None = option(
        None,
        "Cues that the agent made: a cue log, a working-memory trace, or a file of cues. "
        "They do not show what it reads.",
        metavar="FILE",
    )
    balance: float = option(1.0, "The agent's `epmem --set balance`, if no file gives it.", metavar="B")
    graph_match: bool = option(True, "Ask with `epmem --set graph-match off`.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 <= self.balance <= 1:
            raise SettingsError(f"--balance {self.balance}: out of range. Give a number from 0 to 1.")
