"""A run as the stages see it: a schema of the workspace, and where it came from.

Stages count time in positions: 1 is the first episode that exists and 2 the next, whatever their
numbers. That makes a thinned run look like any other. `sql/core/history.sql` lists the relations.
"""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Any, Literal

from ..errors import InputError
from .workspace import Session, Workspace

Layout = Literal["soar", "jsoar"]
Engine = Literal["soar", "soar-9.5", "jsoar"]
"""Soar 9.6; Soar 9.3.4 to 9.5, which has JSoar's layout and Soar's commands; or JSoar."""

# Episodes, nodes, WMEs and symbols are numbered in 32 bits, with room for one past the end.
MAX_NUMBER = 2**31 - 2


@dataclass(frozen=True, kw_only=True)
class Origin:
    """What a store's manifest says of its run. A new field needs a default, for the stores that lack it."""

    name: str
    sha256: str
    bytes: int
    recording: str
    """The format that was read."""
    layout: Layout
    """The database layout to give back."""
    older_soar: bool = False
    """Whether it was Soar 9.3.4 to 9.5 that wrote JSoar's layout."""
    lineage: tuple[str, ...] = ()
    """The start of the hash of each recording that this one grew from, ending with its own."""
    numbering: str = "recorded"
    """Names the run's episode numbers, and changes when they do."""
    next_node: int
    """Above every node that the run ever had, so that an agent that records on reuses none."""
    applied: tuple[dict[str, Any], ...] = ()
    """Each stage that changed the run, with its settings, in order."""

    @property
    def run(self) -> str:
        """Names the run, however often it has been compacted and recorded on."""
        return self.lineage[0]

    @property
    def engine(self) -> Engine:
        return "soar-9.5" if self.older_soar else self.layout

    def descending_from(self, ancestors: Iterable[str]) -> "Origin":
        return replace(self, lineage=(*ancestors, self.sha256[:16]))

    def after(self, stage: str, **settings: Any) -> "Origin":
        return replace(self, applied=(*self.applied, {"stage": stage, **settings}))


class History:
    origin: Origin
    episodes: int
    first_episode: int
    last_episode: int

    def __init__(self, workspace: Workspace) -> None:
        """An empty history. Fill its tables, set `origin`, and call `set_episodes` and `finish`."""
        self.workspace = workspace
        self.schema = workspace.new_schema()

    def session(self) -> AbstractContextManager[Session]:
        return self.workspace.session(self.schema)

    @property
    def gaps(self) -> int:
        """How many episodes are missing between the first and the last."""
        return self.last_episode - self.first_episode + 1 - self.episodes

    def position_of(self, episode: int) -> int:
        """The position of an episode that a user named."""
        position = self._find(episode)
        if position is None:
            gaps = ", with gaps" if self.gaps else ""
            raise InputError(
                f"{self.origin.name} has no episode {episode}. "
                f"Choose one from {self.first_episode} to {self.last_episode}{gaps}."
            )
        return position

    def fingerprint(self, episode: int) -> str | None:
        """A hash of what an episode holds, if it exists."""
        position = self._find(episode)
        with self.session() as session:
            return None if position is None else str(session.value("core/fingerprint", position=position))

    def _find(self, episode: int) -> int | None:
        with self.session() as session:
            found = session.rows("core/position", episode=episode) if abs(episode) <= MAX_NUMBER else []
        return found[0][0] if found else None

    def derive(self, stage: str, **settings: Any) -> "History":
        """An empty history that sees this one's relations as `prior_intervals` and so on."""
        derived = History(self.workspace)
        derived.origin = self.origin.after(stage, **settings)
        derived.link(self, "prior")
        return derived

    def link(self, other: "History", prefix: str) -> None:
        """Show another history's relations here, under a prefix."""
        relations = (
            "spans",
            "deliberate",
            "symbols",
            "wmes",
            "ltis",
            "intervals",
            "dated_intervals",
            "windows",
        )
        with self.session() as session:
            for name in relations:
                session.execute(f"create or replace view {prefix}_{name} as from {other.schema}.{name}")

    def set_episodes(self, session: Session) -> None:
        """Take the episodes from `raw_spans(first_episode, last_episode)`, which may touch or overlap."""
        extent = session.record("core/episodes")
        self.episodes, self.first_episode, self.last_episode = extent.values()
        session.run("core/clock_thinned" if self.gaps else "core/clock_unbroken")

    def set_intervals(self, session: Session) -> int:
        """Make windows of `pieces(wme, lo, hi, lti)`, and return how many pieces overlapped another."""
        return int(session.value("core/join_pieces"))

    def finish(self, session: Session) -> None:
        session.run("core/history")

    def discard(self) -> None:
        """Free the memory of a history that nothing reads any more."""
        with self.workspace.session() as session:
            session.execute(f"drop schema {self.schema} cascade")

    def size(self) -> dict[str, int]:
        with self.session() as session:
            counts = {name: session.count(name) for name in ("symbols", "wmes", "intervals")}
        extent = {"first_episode": self.first_episode, "last_episode": self.last_episode}
        return {"episodes": self.episodes, **extent, **counts}
