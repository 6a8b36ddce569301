"""What is known of how an agent retrieves: what it asks, and what it reads from an answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from .cues import Cue, Steps, Usage, usages


class Paths(NamedTuple):
    """Paths from the top state, by their very attributes: ^operator is not a proposal, and there is no wildcard."""

    ends: frozenset[Steps] = frozenset()
    """Those of which only the WMEs along the way count."""
    subtrees: frozenset[Steps] = frozenset()
    """Those with all that lies below them, even beyond a link back to the top state."""

    @property
    def beginnings(self) -> frozenset[Steps]:
        """Each path, and each that leads to one."""
        return frozenset(
            steps[:length] for steps in self.ends | self.subtrees for length in range(1, len(steps) + 1)
        )

    def has_all_below(self, steps: Steps) -> bool:
        return any(steps[:length] in self.subtrees for length in range(len(steps) + 1))


EVERYTHING = Paths(subtrees=frozenset([()]))


@dataclass(frozen=True)
class Habits:
    flag: ClassVar[str] = "--cues"
    name: str = ""
    """The file that shows them. Without one, nothing is known."""
    usages: tuple[Usage, ...] = ()
    reads: Paths | None = None
    """What the agent reads from a retrieved episode. None if that is unknown, and so may be anything."""
    filters: frozenset[Steps] = frozenset()
    """What JSoar's ^filter names: read, with all below it, whatever else is."""

    @classmethod
    def of(cls, name: str, cues: Sequence[Cue]) -> "Habits":
        """All that some cues show."""
        return cls(name, tuple(usages(cues)), filters=frozenset(steps for cue in cues for steps in cue.reads))

    @property
    def never_retrieves(self) -> bool:
        return bool(self.name) and not self.usages

    @property
    def bounded(self) -> bool:
        """Whether the agent can get any episode, and not only the latest that is like its cue."""
        return any(each.bounded for each in self.usages)

    @property
    def used(self) -> Paths:
        """What is asked, and what is known to be read."""
        reads = self.reads or Paths()
        return Paths(
            reads.beginnings.union(*(each.paths for each in self.usages)),
            reads.subtrees.union(self.filters, *(each.subtrees for each in self.usages)),
        )

    @property
    def usable(self) -> Paths:
        """What is asked, and what may be read."""
        return EVERYTHING if self.reads is None else self.used


NO_HABITS = Habits()
