"""What the nodes of a family of kinds held at some moments of a run, on which keys are tried."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .kinds import sounds_like_a_name


class Row(NamedTuple):
    """A row of the model `sampled_features`. Times are the numbers of moments."""

    family: int
    kind: str
    stay: int
    parent: int
    first: int
    last: int
    steps: list[str] | None
    is_number: bool
    changes: int
    spans: list[tuple[int, int, int]]
    """Each symbol, with the first and the last moment of a span in which it is there."""


class Node(NamedTuple):
    """A node at one moment."""

    kind: str
    parent: int
    values: dict[str, set[Hashable]]

    def value_of(self, features: Sequence[str]) -> Hashable:
        """None if it has none of them."""
        held = tuple(frozenset(self.values.get(each, ())) for each in features)
        return held if any(held) else None


@dataclass
class Feature:
    """A constant at or below a node, or a branch, which is all the constants below one of its attributes."""

    path: str
    depth: int
    is_branch: bool = False
    is_named: bool = False
    has_number: bool = False
    changes: int = 0
    """How often it changed on a node that stayed."""
    is_a_reading: bool = False
    """Whether it has a number that changed so, and that is not called a name."""


class Sample:
    def __init__(self, rows: Sequence[Row]) -> None:
        # A moment at which nothing has come shows nothing new.
        starts = sorted({row.first for row in rows} | {first for row in rows for _, first, _ in row.spans})
        nodes: list[dict[int, Node]] = [{} for _ in starts]
        self._features: defaultdict[str, dict[str, Feature]] = defaultdict(dict)

        def between(first: int, last: int) -> list[dict[int, Node]]:
            return nodes[bisect_left(starts, first) : bisect_right(starts, last)]

        for row in rows:
            for moment in between(row.first, row.last):
                if row.stay not in moment:
                    moment[row.stay] = Node(row.kind, row.parent, defaultdict(set))
            if not row.steps:
                continue
            for feature in self._counted(row, row.steps):
                for symbol, first, last in row.spans:
                    value = (*row.steps, symbol) if feature.is_branch else symbol
                    for moment in between(first, last):
                        moment[row.stay].values[feature.path].add(value)
        self._moments = [list(each.values()) for each in nodes]

    def _counted(self, row: Row, steps: list[str]) -> list[Feature]:
        """Count one stay's constant, as itself and as a part of its branch."""
        is_named = sounds_like_a_name(steps[-1][1:])
        found = [Feature("".join(steps), len(steps), is_named=is_named)]
        found += [Feature(steps[0], 1, is_branch=True)] * (len(steps) > 1)
        found = [self._features[row.kind].setdefault(each.path, each) for each in found]
        for each in found:
            each.has_number |= row.is_number
            each.changes += row.changes
            each.is_a_reading |= row.is_number and row.changes > 0 and not is_named
        return found

    def features(self, kinds: Iterable[str]) -> list[Feature]:
        """Each feature, over all of some kinds."""
        joined: dict[str, Feature] = {}
        for each in (feature for kind in kinds for feature in self._features[kind].values()):
            total = joined.setdefault(
                each.path, Feature(each.path, each.depth, each.is_branch, each.is_named)
            )
            total.has_number |= each.has_number
            total.changes += each.changes
            total.is_a_reading |= each.is_a_reading
        return list(joined.values())

    def moments(self, kinds: Collection[str]) -> Iterator[list[Node]]:
        """The nodes of some kinds that were there together."""
        return ([node for node in moment if node.kind in kinds] for moment in self._moments)

    def nodes(self, kinds: Collection[str]) -> list[Node]:
        return [node for moment in self.moments(kinds) for node in moment]

    def variety(self, kinds: Collection[str]) -> Counter[str]:
        """How many values each feature has, of which its absence is one."""
        nodes = self.nodes(kinds)
        paths = [each.path for each in self.features(kinds)]
        return Counter({path: len({node.value_of([path]) for node in nodes}) for path in paths})
