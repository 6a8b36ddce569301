"""The habits of an agent whose rules are known, for eviction and in words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from ..results import AgentAccount
from ..text.cues import Usage, path_text
from ..text.display import counted
from ..text.habits import Habits, Paths
from .needs import Need, Needs, Retrieval

_ASSUMPTION = (
    "The rules move values in too many ways to follow each, so a variable attribute is taken not to carry a whole "
    "episode away; `epmill twin` checks that."
)
_LISTED = 4


@dataclass(frozen=True, kw_only=True)
class KnownHabits(Habits):
    flag = "--agent"
    needs: Needs

    @classmethod
    def from_rules(cls, name: str, needs: Needs, seen: Habits) -> "KnownHabits":
        """With any cues that were `seen`, which can only add to those of the rules."""
        usages = (*dict.fromkeys(map(_usage, needs.asks)), *seen.usages)
        is_open = needs.everything or (seen.usages and not needs.asks)
        return cls(name, usages, None if is_open else _paths(needs.reads), seen.filters, needs=needs)

    @property
    def assumption(self) -> str:
        return _ASSUMPTION if self.needs.assumes and self.reads is not None else ""

    def account(self) -> AgentAccount:
        asked = sorted({str(need) for need in self.needs.asked})
        reads = [str(need) for need in self.needs.reads]
        return AgentAccount(
            asks=asked, reads=reads, summary=[self._asks(), self._reads()][: 1 + bool(self.needs.asks)]
        )

    def _asks(self) -> str:
        needs = self.needs
        if not needs.asks:
            return f"No rule of {self.name} retrieves an episode."
        queries = [each for each in needs.asks if each.command == "query"]
        ways = [f"asks by {_in_words(needs.asked)}"] if queries else []
        ways += ["bounds cues by ^before, ^after or ^prohibit"] * any(each.bounded for each in queries)
        ways += [f"uses ^{each.command}" for each in needs.asks if each.command != "query"]
        return f"{self.name} {'; it '.join(ways)}."

    def _reads(self) -> str:
        if not self.needs.reads:
            return "It reads nothing from the episodes that it gets."
        return f"From an episode it reads {_in_words(self.needs.reads)}."


def _usage(retrieval: Retrieval) -> Usage:
    ends, subtrees = _paths(retrieval.paths)
    return Usage(
        retrieval.command, ends, retrieval.chains, retrieval.bounded, retrieval.negated, subtrees=subtrees
    )


def _paths(needs: Sequence[Need]) -> Paths:
    return Paths(
        frozenset(need.steps for need in needs if not need.whole),
        frozenset(need.steps for need in needs if need.whole),
    )


def _in_words(needs: Iterable[Need]) -> str:
    """The paths if they are few, and otherwise where they start."""
    by_steps = {need.steps: need for need in needs}
    if () in by_steps and (reason := by_steps[()].whole):
        return f"anything, as {reason}"
    paths = sorted(by_steps)
    words = []
    for first, group in groupby(paths, key=lambda steps: steps[:1]):
        under = list(group)
        if len(paths) > _LISTED and len(under) > 1:
            words.append(f"{counted(len(under), 'path')} under {path_text(first).lstrip('.')}")
        elif len(paths) > _LISTED and under == [first] and by_steps[first].whole:
            words.append(f"all of {path_text(first).lstrip('.')}")
        else:
            words += (path_text(steps).lstrip(".") for steps in under)
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]])) or "an empty cue"
