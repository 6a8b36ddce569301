"""The setting that says what an agent retrieves."""

from dataclasses import dataclass
from pathlib import Path

from .option import Group, option


@dataclass(frozen=True, kw_only=True)
class Cues(Group):
    cues: Path | None = option(
        None, "What the agent retrieves: a file of cues, or a working-memory trace.", metavar="FILE"
    )
