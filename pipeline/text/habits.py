"""What is known of how an agent retrieves."""

from collections.abc import Sequence
from dataclasses import dataclass

from .cues import Cue, Steps, Usage, usages


@dataclass(frozen=True)
class Habits:
    """All that some cues show of how an agent retrieves."""

    name: str = ""
    usages: tuple[Usage, ...] = ()
    behind: int = 0
    ahead: int = 0
    """How far it has stepped from the answer to a query, with ^previous and with ^next."""

    @classmethod
    def of(cls, name: str, cues: Sequence[Cue]) -> "Habits":
        offset: int | None = None
        reached = {0}
        for cue in cues:
            if cue.command in ("query", "retrieve"):
                offset = 0 if cue.command == "query" else None
            elif offset is not None:
                offset += 1 if cue.command == "next" else -1
                reached.add(offset)
        return cls(name, tuple(usages(cues)), -min(reached), max(reached))

    @property
    def paths(self) -> frozenset[Steps]:
        return frozenset(steps for each in self.usages for steps in each.paths)

    @property
    def bounded(self) -> bool:
        return any(each.bounded for each in self.usages)


NO_HABITS = Habits()
