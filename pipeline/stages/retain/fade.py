"""Fading: episodes that still exist, but hold only what cues may read and what lasted into a kept episode."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from ...core.clock import Clock
from ...core.history import History, Origin
from ...core.scope import Relation
from ...text.cues import Steps, path_text
from ...text.display import counted
from ...text.patterns import Pattern
from .cues import on_steps, taken, under_patterns


class Spared(NamedTuple):
    """The paths that a faded episode still holds."""

    named: frozenset[str]
    """Those that the user wrote, with all below them."""
    cued: frozenset[Steps]

    def record(self) -> dict[str, Any]:
        return {"paths": sorted(self.named), "cue_paths": sorted(map(list, self.cued))}

    @classmethod
    def by(cls, stages: Iterable[dict[str, Any]]) -> "Spared":
        """What every fading among some stages spared."""
        fades = [stage for stage in stages if stage["stage"] == "fade"]
        if not fades:
            return cls(frozenset(), frozenset())
        return cls(
            frozenset.intersection(*(frozenset(each["paths"]) for each in fades)),
            frozenset.intersection(*(frozenset(map(tuple, each["cue_paths"])) for each in fades)),
        )

    def covers(self, path: str | None, *, below: bool) -> bool:
        """Whether a path that a user wrote is surely whole in a faded episode, with all `below` it or not."""
        if path is None:
            return False
        steps = Pattern.parse(path).steps
        named = [Pattern.parse(text).steps for text in self.named]
        cued = [Pattern.parse(path_text(each)).steps for each in self.cued]
        return any(steps[: len(each)] == each for each in named) or (steps in cued and not below)

    def wmes(self, history: History) -> Relation:
        """The WMEs that the kernel looks at for cues on these paths."""
        named, cued = under_patterns(history, sorted(self.named)), on_steps(history, self.cued)
        return history.scope.given("fade", named_moves=named["moves"], cued_moves=cued["moves"])[
            "unfading_wmes"
        ]

    def pieces(self, history: History) -> Relation:
        """When each WME is on one of these paths."""
        named, cued = under_patterns(history, sorted(self.named)), on_steps(history, self.cued)
        both = {"named_pieces": named, "cued_pieces": cued}
        pieces = {name: taken(history, paths)["taken_moves"] for name, paths in both.items()}
        return history.scope.given("fade", **pieces)["spared_pieces"]


def faded(history: History, kept: Clock, unfading_wmes: Relation, origin: Origin) -> History:
    """Every episode of a history. Those that `kept` lacks lose each interval that nothing spares."""
    dated = history.scope["dated_intervals"]
    left = kept.scope.given("fade", dated_intervals=dated, unfading_wmes=unfading_wmes)["unfaded_intervals"]
    marks = history.scope.given(
        "fade",
        first_marks=history.scope["faded_spans"],
        second_marks=history.clock.without(kept.scope["spans"]),
    )
    clock = history.clock.marked(marks["both_faded_marks"])
    return history.cut_to(clock.clip(left), clock, origin)


def note_faded(history: History, consequence: str) -> None:
    count = history.clock.faded
    history.workspace.note(
        "faded", count, f"{history.origin.name} has {counted(count, 'faded episode')}: {consequence}."
    )
