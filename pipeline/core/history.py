"""A run as the stages see it: a scope with its relations, and where it came from.

Stages count time in positions: 1 is the first episode that exists and 2 the next, whatever their
numbers. That makes a thinned run look like any other.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal

from ..errors import InputError
from ..results import Counts
from .clock import Clock
from .models import stage_named
from .runner import Call
from .scope import Relation, Scope

Layout = Literal["soar", "jsoar"]
Engine = Literal["soar", "soar-9.5", "jsoar"]
"""Soar 9.6; Soar 9.3.4 to 9.5, which has JSoar's layout and Soar's commands; or JSoar."""

# Episodes, nodes, WMEs and symbols are numbered in 32 bits, with room for one past the end.
MAX_NUMBER = 2**31 - 2

TABLES = ("deliberate", "symbols", "wmes", "intervals", "ltis")
RELATIONS = (*TABLES, "spans", "episodes", "windows", "link_windows", "spellings", "node_paths")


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
    """Its scope has its clock's names, the models of `sql/history/`, and these tables:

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
        self.scope = clock.scope.given("history", **tables)
        self.episodes, self.gaps = clock.episodes, clock.gaps
        self.first_episode, self.last_episode = clock.first_episode, clock.last_episode

    def __getitem__(self, name: str) -> Relation:
        assert name in RELATIONS, f"a history has no {name}"
        return self.scope[name]

    def call(self, stage: str, /, **given: object) -> Call:
        """Call a stage with what is `given`, and with those of this history's relations that it also takes."""
        own = {
            name: self[name] for name in stage_named(stage).inputs if name in RELATIONS and name not in given
        }
        return self.workspace.call(stage, **own, **given)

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
        return str(self.scope.given("episode", position=position)["episode_fingerprint"].value())

    def is_faded(self, episode: int) -> bool:
        marks = self.clock.faded_marks
        return bool(
            marks and self.scope.given("episode", spans=marks, episode=episode)["episode_position"].rows()
        )

    def _find(self, episode: int) -> int | None:
        if abs(episode) > MAX_NUMBER:
            return None
        found = self.scope.given("episode", episode=episode)["episode_position"].rows()
        return found[0][0] if found else None

    def cut_to(self, pieces: Relation, clock: Clock, origin: Origin) -> "History":
        """A history of some pieces of these intervals, with only the WMEs, symbols and LTIs that they use."""
        return self._with(joined(clock.scope, pieces)[0], clock, origin)

    def during(self, clock: Clock, origin: Origin) -> "History":
        """A history of some of these episodes, which `clock` has."""
        lo, hi = self.position_of(clock.first_episode), self.position_of(clock.last_episode)
        if hi - lo + 1 > clock.episodes:
            return self.cut_to(clock.clip(self.scope["dated_intervals"]), clock, origin)
        # With no episode missing between them, no two intervals have come to touch.
        return self._with(self.scope.given("pieces", lo=lo, hi=hi)["intervals_between"], clock, origin)

    def _with(self, intervals: Relation, clock: Clock, origin: Origin) -> "History":
        rest = clock.scope.given("pieces", **{**self.tables, "intervals": intervals})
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


def joined(scope: Scope, pieces: Relation) -> tuple[Relation, int]:
    """The intervals that `pieces(wme, lo, hi, lti)` make, and how many pieces overlapped another."""
    joining = scope.given("pieces", pieces=pieces)
    if not joining["touching_wmes"].count():
        return joining["sorted_pieces"], 0
    return joining["joined_pieces"], int(joining["overlap_count"].value())
