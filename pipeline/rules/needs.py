"""What an agent asks by and reads, taken from the picture of its working memory."""

from collections import Counter, deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..text.cues import BOUNDS, NEGATIVE, Steps, path_text
from .flow import Flow, TooManyWaysError
from .memory import KEYS, SOAR, Node, Part, Reason, Slot, Value
from .outline import Outline
from .parsing import ANY, Rule

_BY_NUMBER = ("retrieve", "next", "previous")
_MOST_PATHS = 500
"""Of one cue. Past that, all below each open end counts."""


class Need(NamedTuple):
    """A path from the top state of an episode, and the rules that ask by it or read it."""

    steps: Steps
    rules: tuple[str, ...]
    whole: Reason | None = None
    """Why all below it counts too, if it does."""

    def __str__(self) -> str:
        if not self.whole:
            return path_text(self.steps)
        return f"{path_text(self.steps).lstrip('.')}.**" if self.steps else "**"


@dataclass(frozen=True)
class Retrieval:
    """A command that the rules can give. Each cue of a query has some of its paths, or their beginnings."""

    command: str
    rules: tuple[str, ...]
    paths: tuple[Need, ...] = ()
    chains: frozenset[Steps] = frozenset()
    """The beginnings of paths that lead to one leaf only, if a path that counts whole is taken for one."""
    bounded: bool = True
    negated: bool = False


@dataclass(frozen=True)
class Needs:
    asks: tuple[Retrieval, ...]
    reads: tuple[Need, ...]
    assumes: bool = False
    """Whether this rests on the assumption that no variable attribute carries a whole episode away."""

    @property
    def asked(self) -> list[Need]:
        return [need for each in self.asks for need in each.paths]

    @property
    def everything(self) -> Reason | None:
        """Why all of an episode is read or asked by, if it is."""
        return next((need.whole for need in (*self.reads, *self.asked) if not need.steps), None)


def needs_of(
    rules: Sequence[Rule], unrecorded: Collection[str], *, has_strangers: bool = False, spreads: bool = False
) -> Needs:
    """`unrecorded` is the agent's exclusions, as typed symbols, and `spreads` is smem's setting `spreading`."""
    try:
        flow = Flow(rules, has_strangers=has_strangers)
    except TooManyWaysError:
        flow = Outline(rules)
    if spreads:
        flow.episode.read_whole(Reason(SOAR, "spreads activation in smem from every LTI of an episode"))
    return needs_in(flow, unrecorded)


def needs_in(flow: Flow, unrecorded: Collection[str]) -> Needs:
    if flow.hazards:
        anything = Need((), (flow.hazards[0].rule,), flow.hazards[0])
        query = Retrieval("query", anything.rules, (anything,), negated=True)
        return Needs((query, *(Retrieval(command, anything.rules) for command in _BY_NUMBER)), (anything,))
    asks = tuple(_retrievals(flow))
    asked = [need for each in asks for need in each.paths]
    reads: list[Need] = []
    while asks:
        for need in _read(flow.matched):
            _read_through_mapping(flow, asked, need)
        for need in asked + reads:
            _read_when_recorded_again(flow, need, unrecorded)
        before, reads = reads, _read(flow.episode)
        if reads == before:
            break
    return Needs(asks, tuple(reads), isinstance(flow, Outline))


def _read(top: Part) -> list[Need]:
    """The paths that are read, in order, without those that only lead to one."""
    ends = (part for part in top.parts() if part.whole or (part.steps and not part.children))
    return sorted(Need(part.steps, _named(part.rules), part.whole) for part in ends)


def _named(rules: Collection[str]) -> tuple[str, ...]:
    return tuple(sorted(rule for rule in rules if rule != SOAR))


def _follow(flow: Flow, start: Value, need: Need, but: Collection[str] = ()) -> set[Value]:
    values = {start}
    for name in need.steps:
        if name in but:
            return set()
        names = (name, "soperator") if name == "soperator*" else (name,)
        values = {
            value
            for each in names
            for rule in need.rules or [SOAR]
            for value in flow.read(values, each, rule)
        }
    return values


def _read_through_mapping(flow: Flow, asked: Sequence[Need], need: Need) -> None:
    """^mapping points to the node that matched each identifier of the cue, so a read may start from any of those."""
    for start in {each.steps[:length] for each in asked for length in range(1, len(each.steps) + 1)}:
        found = _follow(flow, flow.episode, need._replace(steps=start + need.steps))
        if need.whole:
            flow.read_all_below(found, need.whole)


def _read_when_recorded_again(flow: Flow, need: Need, unrecorded: Collection[str]) -> None:
    """A later episode holds what the rules hung on the top state, so a path in it may run on into an older one."""
    found = _follow(flow, flow.state, need, unrecorded)
    if need.whole:
        reason = Reason(need.whole.rule, "can reach it in a later episode, which records it again")
        flow.read_all_below(found, reason, but=unrecorded)


def _retrievals(flow: Flow) -> Iterator[Retrieval]:
    slots = flow.command.slots

    def given(name: str) -> list[Slot]:
        return [slots[each] for each in (name, ANY) if each in slots]

    def makers(*names: str) -> set[str]:
        return {rule for name in names for slot in given(name) for rule in slot.makers}

    def cues(name: str) -> list[_Cue]:
        roots = {value: slot for slot in given(name) for value in slot.values if not isinstance(value, str)}
        return [_Cue(flow, root, slot) for root, slot in roots.items()]

    # Which of these go with which query is not known, so each is taken to have them all.
    against = [need for cue in cues(NEGATIVE) for need in cue.paths]
    queries = (
        Retrieval(
            "query",
            _named(cue.rules | makers(NEGATIVE)),
            _fewest(cue.paths + against),
            frozenset() if against else cue.chains,
            bounded=bool(makers(*BOUNDS)),
            negated=bool(against),
        )
        for cue in cues("squery") or cues(NEGATIVE)
    )
    yield from sorted(set(queries), key=lambda each: (each.rules, [need.steps for need in each.paths]))
    for command in _BY_NUMBER:
        if rules := makers(f"s{command}"):
            yield Retrieval(command, _named(rules))


def _fewest(paths: list[Need]) -> tuple[Need, ...]:
    """Each path once, without those that lie below one that counts whole."""
    wholes = {need.steps: need for need in sorted(paths, key=lambda need: need.whole or ()) if need.whole}
    kept = {need.steps: need for need in sorted(paths, key=lambda need: need.rules)} | wholes
    return tuple(
        kept[steps]
        for steps in sorted(kept)
        if not any(steps[:length] in wholes for length in range(len(steps)))
    )


class _Cue:
    """The paths below one value of ^query or ^neg-query."""

    def __init__(self, flow: Flow, root: Node | Part, link: Slot) -> None:
        self.paths: list[Need] = []
        self.rules: set[str] = set()
        self._flow = flow
        self._leaves = Counter[Steps]()
        """How many leaves each path may have at once. 2 stands for any more than one."""
        self._met = Counter[Node]()
        self._pending = deque[tuple[Value, Steps, Slot, int, frozenset[Node]]](
            [(root, (), link, 1, frozenset())]
        )
        while self._pending:
            self._visit(*self._pending.popleft())

    @property
    def chains(self) -> frozenset[Steps]:
        is_tree = all(count == 1 for count in self._met.values())
        below = Counter(
            steps[: length + 1] for steps in self._leaves.elements() for length in range(len(steps))
        )
        return frozenset(steps for steps, count in below.items() if count == 1 and is_tree)

    def _visit(self, value: Value, steps: Steps, slot: Slot, ways: int, above: frozenset[Node]) -> None:
        makers = _named(slot.makers) or (SOAR,)
        if steps or len(slot.values) == 1 or not (isinstance(value, Node) and value.slots):
            self.rules.update(makers)
        if not isinstance(value, str) and (reason := self._hidden(value, makers[0], above)):
            self._flow.read_all_below([value], Reason(reason.rule, "makes a cue of it"))
            self.rules.add(reason.rule)
            self._end(Need(steps, makers, reason), ways)
        elif isinstance(value, Node) and value.slots:
            self._met[value] += 1
            for name, below in value.slots.items():
                many = 2 if None in below.actions else len(below.actions)
                onward = {ANY if isinstance(each, str) else each for each in below.values}
                self._pending += (
                    (each, (*steps, name), below, ways * many, above | {value}) for each in onward
                )
        elif steps:
            if isinstance(value, Node):
                self._met[value] += 1
            self._end(Need(steps, makers), ways)

    def _end(self, need: Need, leaves: int) -> None:
        self.paths.append(need)
        self._leaves[need.steps] = min(max(self._leaves[need.steps], leaves), 2)

    def _hidden(self, value: Node | Part, rule: str, above: frozenset[Node]) -> Reason | None:
        """Why the rules do not show what lies below an identifier of a cue, if they do not."""
        flow = self._flow
        if isinstance(value, Part):
            return Reason(rule, "links a cue to an episode that was retrieved")
        if value.is_lost or value is flow.state:
            return Reason(rule, "puts in a cue what it finds in working memory, which may be an identifier")
        if unnamed := value.slots.get(ANY) or value.slots.get(KEYS):
            return Reason(min(unnamed.makers), "gives a cue a variable attribute")
        if value in above or len(self.paths) + len(self._pending) > _MOST_PATHS:
            return Reason(rule, "can make a cue of any size")
        return None
