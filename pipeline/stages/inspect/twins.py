"""Two runs of one agent side by side: the first action in which they differ, and the retrievals before it.

A command counts when it appears, and again when the agent adds anything below it. Once it has a ^status, or the
world has added to it, only its own attributes count so. The commands of one decision have no order. An operator
counts with two levels of what is below it, but not with what it points to in a state or a retrieved episode.

Timing may drift, so the longer list is cut to the shorter. But a twin differs if it ends with an action missing, or
falls silent well before the other: by the slack below, plus twice the largest drift so far.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from ...kernel.running import Progress
from ...kernel.twin import Action, Retrieved, Stretch
from ...results import ActionDifference, RetrievalDifference
from ...text.comparing import are_alike, lacking, outline

T = TypeVar("T")

OLD, NEW = SIDES = 0, 1

_RECENT = 256
_LEAST_SLACK, _SLACK_SHARE = 3, 0.01


class _Pairs(Generic[T]):
    """Pairs the two twins' items in order."""

    def __init__(self) -> None:
        self.waiting: tuple[deque[T], deque[T]] = deque(), deque()
        self.count = 0

    def add(self, side: int, items: Iterable[T]) -> Iterator[tuple[T, T]]:
        self.waiting[side].extend(items)
        while all(self.waiting):
            self.count += 1
            yield self.waiting[OLD].popleft(), self.waiting[NEW].popleft()


class _Differing(NamedTuple):
    number: int
    old: Retrieved
    new: Retrieved

    def described(self) -> RetrievalDifference:
        old, new = self.old, self.new
        both = old.answer.episode and new.answer.episode
        return RetrievalDifference(
            number=self.number,
            cue=str(old.cue),
            new_cue=None if _is_one_cue(old, new) else str(new.cue),
            old_answer=str(old.answer),
            new_answer=str(new.answer),
            old_episode=old.answer.episode,
            new_episode=new.answer.episode,
            only_old=lacking(old.episode, new.episode) if both else [],
            only_new=lacking(new.episode, old.episode) if both else [],
            same_content=are_alike(old.episode, new.episode),
        )


class Comparison:
    """Is given each twin's stretches as they come."""

    def __init__(self, decisions: int) -> None:
        self.progress = [Progress(0, None, ""), Progress(0, None, "")]
        self.retrievals: _Pairs[Retrieved] = _Pairs()
        self.old_retrievals = 0
        self.compares = "operators"
        self.difference: ActionDifference | None = None
        self._limit = decisions
        self._actions: _Pairs[Action] = _Pairs()
        self._drift = 0
        self._first: list[_Differing] = []
        self._recent: deque[_Differing] = deque(maxlen=_RECENT)

    @property
    def actions(self) -> int:
        """How many were equal."""
        return self.difference["action"] - 1 if self.difference else self._actions.count

    @property
    def is_decided(self) -> bool:
        """A difference in operators is none if the agent gives commands after all."""
        return self.difference is not None and self.compares == "commands"

    def add(self, side: int, stretch: Stretch, progress: Progress) -> None:
        self.progress[side] = progress
        for old, new in self.retrievals.add(side, stretch.retrievals):
            self.old_retrievals += old.is_old or new.is_old
            if not (
                old.answer == new.answer and _is_one_cue(old, new) and are_alike(old.episode, new.episode)
            ):
                self._recent.append(_Differing(self.retrievals.count, old, new))
                self._first = self._first or [self._recent[-1]]
        if stretch.commands and self.compares == "operators":
            self.compares, self.difference, self._actions, self._drift = "commands", None, _Pairs(), 0
        if self.difference:
            return
        for one, other in self._actions.add(side, getattr(stretch, self.compares)):
            if not are_alike(one.graph, other.graph):
                self._differ(self._actions.count, one, other)
                return
            self._drift = max(self._drift, abs(one.decision - other.decision))

    def end(self) -> None:
        """Both have run. Timing may drift, so the last few actions of one need not be the other's yet."""
        if self.difference:
            return
        slack = max(_LEAST_SLACK, self._limit * _SLACK_SHARE) + 2 * self._drift
        old, new = (waiting[0] if waiting else None for waiting in self._actions.waiting)
        behind = self.progress[NEW if old else OLD]
        unmatched = old or new
        is_silent = unmatched and (behind.ended_by or behind.decisions - unmatched.decision > slack)
        if is_silent or abs(self.progress[OLD].decisions - self.progress[NEW].decisions) > slack:
            self._differ(self._actions.count + 1, old, new)

    def _differ(self, number: int, old: Action | None, new: Action | None) -> None:
        old_at, new_at = (
            action.decision if action else run.decisions
            for action, run in zip((old, new), self.progress, strict=True)
        )
        # A twin that fell silent ran on to its end, so only the other's action marks the time.
        before = [
            each
            for each in (*self._first, *self._recent)
            if (not old or each.old.decision <= old_at) and (not new or each.new.decision <= new_at)
        ]
        self.difference = ActionDifference(
            action=number,
            old=outline(old.graph) if old else None,
            new=outline(new.graph) if new else None,
            only_old=lacking(old.graph, new.graph) if old and new else [],
            only_new=lacking(new.graph, old.graph) if old and new else [],
            old_decision=old_at,
            new_decision=new_at,
            cause="retrieval" if before else "order",
            retrieval=before[0].described() if before else None,
            latest_retrieval=before[-1].described() if before and before[-1] is not before[0] else None,
        )


def _is_one_cue(old: Retrieved, new: Retrieved) -> bool:
    return are_alike(old.cue.graph, new.cue.graph)
