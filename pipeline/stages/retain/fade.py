"""Fading: episodes that still exist, but hold only what the agent uses and what lasted into a kept episode.

An interval stays, whole, if it touches a kept episode or lies on a path of --fade, --keep-latest or a cue. Whatever
the top state then no longer reaches goes too, since Soar can crash on such a fragment. Where graph match is in
doubt or the balance is below 1, the links that lead to a WME on a cue's path stay instead.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from ...core.clock import Clock
from ...core.history import History, Origin
from ...core.relation import Relation
from ...core.runner import Call
from ...text.cues import path_text
from ...text.display import counted
from ...text.habits import Habits, Paths
from ...text.patterns import Pattern
from ..history.reach import reach
from .cues import CuePaths


class Spared(NamedTuple):
    """The paths that a faded episode still holds."""

    named: frozenset[str] = frozenset()
    """Those that the user wrote, with all below them."""
    used: Paths = Paths()
    """Those that the agent is known to ask by or to read."""
    holds_reads: bool = True
    """Whether fading was told what the agent reads. An older epmill also faded by cues alone."""

    def record(self) -> dict[str, Any]:
        return {
            "paths": sorted(self.named),
            "cue_paths": sorted(map(list, self.used.ends)),
            "subtrees": sorted(map(list, self.used.subtrees)),
            "holds_reads": self.holds_reads,
        }

    @classmethod
    def by(cls, stages: Iterable[dict[str, Any]]) -> "Spared":
        """What every fading among some stages spared."""
        fades = [stage for stage in stages if stage["stage"] == "fade"]
        if not fades:
            return cls()
        ends, subtrees = (
            frozenset.intersection(*(frozenset(map(tuple, each.get(key, ()))) for each in fades))
            for key in ("cue_paths", "subtrees")
        )
        return cls(
            frozenset.intersection(*(frozenset(each["paths"]) for each in fades)),
            Paths(ends, subtrees),
            all(each.get("holds_reads", "fade" in each) for each in fades),
        )

    def covers(self, path: str | None, *, below: bool) -> bool:
        """Whether a path that a user wrote is surely whole in a faded episode, with all `below` it or not."""
        if path is None:
            return False
        steps = Pattern.parse(path).steps
        named = [Pattern.parse(text).steps for text in self.named]
        # In a user's path, `operator` takes in the proposals too.
        ends, subtrees = (
            [Pattern.parse(path_text(each)).steps for each in paths if "soperator" not in each]
            for paths in self.used
        )
        return any(steps[: len(each)] == each for each in named + subtrees) or (steps in ends and not below)

    def paths(self, history: History) -> list[CuePaths]:
        named = [CuePaths.under(history, sorted(self.named))] if self.named else []
        return [CuePaths.along(history, self.used), *named]

    def pieces(self, history: History) -> Relation:
        """When each WME is on one of these paths."""
        return history.workspace.union(*(each.pieces() for each in self.paths(history)))


class Fading:
    """Fades the episodes of a history to some paths."""

    def __init__(self, history: History, named: Iterable[str], habits: Habits, balance: float) -> None:
        self._history, space = history, history.workspace
        self.spared = Spared(frozenset(named), habits.used)
        used, *named_paths = self.spared.paths(history)
        self.spared_wmes = space.union(*(each.moves.select("wme") for each in (used, *named_paths)))
        asked = [
            *named_paths,
            *(CuePaths.of(history, each) for each in habits.usages if each.command == "query"),
        ]
        # Where an answer depends on every interval, even those out of reach, none may be cut.
        watched = [each.moves.select("wme") for each in asked if each.unsteadiness(balance)]
        self._watched_wmes = space.union(*watched) if watched else None

    def all_but(self, kept: Clock, origin: Origin) -> History:
        """Every episode. Those that `kept` lacks lose what nothing spares, and what only that led to."""
        history, space, old = self._history, self._history.workspace, self._history.clock
        clock = old.marked(space.union(old["faded_spans"], old.without(kept["spans"])))
        kept_spans = old.clip(kept["spans"].select("first_episode, last_episode"))
        whole_spans = old.clip(clock.without(clock["faded_spans"]))
        fade = history.call("retain/fade", spared_wmes=self.spared_wmes, kept_spans=kept_spans)
        cut = self._cut(fade["unfaded_intervals"], whole_spans)
        if lifelines := self._lifelines(cut):
            cut = self._cut(space.union(fade["unfaded_intervals"], lifelines), whole_spans)
        return history.cut_to(cut["reached_pieces"], clock, origin)

    def _cut(self, unfaded: Relation, whole_spans: Relation) -> Call:
        history = self._history
        arcs = unfaded.select("parent as subject, child as target, lo, hi", "child != 0")
        presence = reach(history.workspace, arcs, history.call("history/links")["top_state_seed"])
        return history.call(
            "retain/fragments",
            unfaded_intervals=unfaded,
            presence=presence,
            whole_spans=whole_spans,
            watched_wmes=self._watched_wmes,
        )

    def _lifelines(self, cut: Call) -> Relation | None:
        """The intervals of the links by which the top state reached the watched WMEs that it no longer does."""
        if not self._watched_wmes or not cut["stranded_nodes"].count():
            return None
        space = self._history.workspace
        needed = reach(space, cut["upward_arcs"], cut["stranded_nodes"])
        return space.call("retain/lifelines", upward_arcs=cut["upward_arcs"], needed=needed)["lifelines"]


def note_faded(history: History, consequence: str) -> None:
    count = history.clock.faded
    history.workspace.note(
        "faded", count, f"{history.origin.name} has {counted(count, 'faded episode')}: {consequence}."
    )
