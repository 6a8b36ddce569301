"""A run as the stages see it: its relations, and where it came from.

Stages count time in positions: 1 is the first episode that exists and 2 the next, whatever their
numbers. That makes a thinned run look like any other.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal

from ..errors import InputError
from ..results import Counts
from .clock import RELATIONS as CLOCK_RELATIONS
from .clock import Clock, taken_by
from .relation import Relation
from .runner import Call
from .workspace import Workspace

Layout = Literal["soar", "jsoar"]
Engine = Literal["soar", "soar-9.5", "jsoar"]
"""Soar 9.6; Soar 9.3.4 to 9.5, which has JSoar's layout and Soar's commands; or JSoar."""

# Episodes, nodes, WMEs and symbols are numbered in 32 bits, with room for one past the end.
MAX_NUMBER = 2**31 - 2

TABLES = ("deliberate", "symbols", "wmes", "intervals", "ltis")
DERIVED = ("windows", "link_windows", "spellings", "weighted_links", "node_paths")
RELATIONS = (*TABLES, *CLOCK_RELATIONS, *DERIVED, "dated_intervals")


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
    page_size: int = 8192
    """Of the database that was read."""
    lineage: tuple[str, ...] = ()
    """The start of the hash of each recording that this one grew from, ending with its own."""
    numbering: str = "recorded"
    """Names the run's episode numbers, and changes when they do."""
    consolidated_to: int = 0
    """The last episode that the run's latest script covers, if epmill has written one for it."""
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
    """`history[name]` is a relation of its clock, an output of `sql/history/run`, `dated_intervals`, or a table:

    deliberate(episode)                          the episodes that a ^store command forced
    symbols(symbol, string, integer, float)      with one of the three values set
    wmes(wme, parent, attribute, value, child)   wme > 0 has a value symbol, wme < 0 a child node
    intervals(wme, lo, hi, lti)                  in positions; lti is 0 for none
    ltis(lti, node, name, promoted)              for LTIs that have names
    """

    def __init__(self, origin: Origin, clock: Clock, **tables: Relation) -> None:
        assert tables.keys() == set(TABLES)
        self.origin, self.clock, self.tables = origin, clock, tables
        self.workspace = clock.workspace
        self._derived = self.workspace.call(
            "history/run", **taken_by("history/run", TABLES, tables.__getitem__)
        )
        self.episodes, self.gaps = clock.episodes, clock.gaps
        self.first_episode, self.last_episode = clock.first_episode, clock.last_episode

    def __getitem__(self, name: str) -> Relation:
        assert name in RELATIONS, f"a history has no {name}"
        if name == "dated_intervals":
            return self.clock.dated(self.tables["intervals"])
        return (
            self.tables[name] if name in TABLES else (self._derived if name in DERIVED else self.clock)[name]
        )

    def call(self, stage: str, /, **given: object) -> Call:
        """Call a stage with what is `given`, and with those of this history's relations that it also takes."""
        return self.workspace.call(stage, **taken_by(stage, RELATIONS, self.__getitem__) | given)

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
        """A hash of what an episode holds, if it exists and is whole."""
        position = self._find(episode)
        if position is None or self.is_faded(episode):
            return None
        return str(self.call("history/episode", position=position)["episode_fingerprint"].value())

    def is_faded(self, episode: int) -> bool:
        return bool(self.clock.faded and self._find(episode, "faded_spans"))

    def _find(self, episode: int, among: str = "spans") -> int | None:
        if abs(episode) > MAX_NUMBER:
            return None
        span = self[among].select("first_episode, lo", f"{episode:d} between first_episode and last_episode")
        return next((lo + episode - first_episode for first_episode, lo in span.rows()), None)

    def cut_to(self, pieces: Relation, clock: Clock, origin: Origin) -> "History":
        """A history of some pieces of these intervals, with only the WMEs, symbols and LTIs that they use."""
        return self._with(joined(self.workspace, pieces)[0], clock, origin)

    def during(self, clock: Clock, origin: Origin) -> "History":
        """A history of some of these episodes, which `clock` has."""
        lo, hi = self.position_of(clock.first_episode), self.position_of(clock.last_episode)
        if hi - lo + 1 > clock.episodes:
            dated = self["dated_intervals"].select("wme, first_episode, last_episode, lti")
            return self.cut_to(clock.clip(dated), clock, origin)
        # With no episode missing between them, no two intervals have come to touch.
        return self._with(self.call("history/between", lo=lo, hi=hi)["intervals_between"], clock, origin)

    def _with(self, intervals: Relation, clock: Clock, origin: Origin) -> "History":
        rest = clock.call("history/used", **self.tables | {"intervals": intervals})
        used = {name: rest[f"used_{name}"] for name in TABLES if name != "intervals"}
        return History(origin, clock, intervals=intervals, **used)

    def size(self) -> Counts:
        return Counts(
            episodes=self.episodes,
            first_episode=self.first_episode,
            last_episode=self.last_episode,
            symbols=self.tables["symbols"].count(),
            wmes=self.tables["wmes"].count(),
            intervals=self.tables["intervals"].count(),
        )


def joined(workspace: Workspace, pieces: Relation) -> tuple[Relation, int]:
    """The intervals that `pieces(wme, lo, hi, lti)` make, and how many pieces overlapped another."""
    joining = workspace.call("history/pieces", pieces=pieces)
    (overlapping,) = joining["touching_wmes"].aggregate("sum(overlapping)")
    return (joining["sorted_pieces"], 0) if overlapping is None else (joining["joined_pieces"], overlapping)
