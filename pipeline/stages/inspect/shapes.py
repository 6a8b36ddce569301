"""Whether two recordings of a run hold the same episodes, though each numbers its nodes in its own way.

The proof is a pairing of nodes under which the WMEs are the same. It is carried from one episode to the
next, and found again only for the nodes that changed.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import closing
from typing import NamedTuple

from ...core.history import History
from ...text.graphs import Value, spelling_of
from ..history.changes import Change, changes

Wme = tuple[int, str, Value]


class Difference(NamedTuple):
    episode: int
    lacking: list[str]
    """What only the first history has there, each as `^attribute value`."""
    lost: list[str]
    """What only the second has. If both are empty, the same WMEs hang together differently."""


class _Memory:
    """One history's present episode."""

    def __init__(self, *, rounded: bool) -> None:
        self.touching: defaultdict[int, dict[Wme, int]] = defaultdict(dict)
        """The WMEs from or to each node. Rounding can make several of one."""
        self.names: dict[int, int] = {}
        """What a node and its partner in the other history are both called."""
        self._rounded = rounded

    def apply(self, batch: list[Change]) -> set[int]:
        """Returns the nodes that changed."""
        changed = set()
        for step, node, attribute, value in batch:
            if self._rounded:
                attribute = _six_decimals(attribute)
                value = _six_decimals(value) if isinstance(value, str) else value
            wme = (node, attribute, value)
            for end in {node, value} if isinstance(value, int) else (node,):
                changed.add(end)
                wmes = self.touching[end]
                wmes[wme] = wmes.get(wme, 0) + step
                if not wmes[wme]:
                    del wmes[wme]
                if not wmes:
                    del self.touching[end]
        return changed

    def around(self, nodes: Iterable[int]) -> set[Wme]:
        return {wme for node in nodes for wme in self.touching.get(node, ())}

    def reachable(self) -> set[Wme]:
        order, seen, found = [0], {0}, set()
        for node in order:
            for wme in self.touching.get(node, ()):
                if wme[0] == node:
                    found.add(wme)
                    if isinstance(wme[2], int) and wme[2] not in seen:
                        seen.add(wme[2])
                        order.append(wme[2])
        return found


def _six_decimals(symbol: str) -> str:
    return f"f{round(float(symbol[1:]), 6) + 0.0!r}" if symbol[0] == "f" else symbol


def first_difference(one: History, other: History, *, rounded: bool) -> Difference | None:
    """The histories must have the same episode numbers. `rounded` compares floats to six decimals."""
    pairing = _Pairing(_Memory(rounded=rounded), _Memory(rounded=rounded))
    with closing(changes(one)) as ours, closing(changes(other)) as theirs:
        for (episode, batch), (_, other_batch) in zip(ours, theirs, strict=True):
            if not pairing.follow(batch, other_batch):
                left, right = (Counter(map(_spelt, memory.reachable())) for memory in pairing.memories)
                return Difference(
                    episode, sorted((left - right).elements()), sorted((right - left).elements())
                )
    return None


def _spelt(wme: Wme) -> str:
    return f"^{spelling_of(wme[1])} {spelling_of(wme[2]) if isinstance(wme[2], str) else '<node>'}"


class _Pairing:
    def __init__(self, *memories: _Memory) -> None:
        self.memories = memories
        self._pairs: dict[int, tuple[int, int]] = {}
        self._named = 0
        self._whole = True
        """Whether the pairs account for every WME, and not only for those that the top state reaches."""

    def follow(self, *batches: list[Change]) -> bool:
        """Take the changes of the next episode, and say whether the two are still the same."""
        changed = [memory.apply(batch) for memory, batch in zip(self.memories, batches, strict=True)]
        if self._whole:
            for memory, nodes in zip(self.memories, changed, strict=True):
                for name in [memory.names[node] for node in nodes if node in memory.names]:
                    for each, loose, node in zip(self.memories, changed, self._pairs.pop(name), strict=True):
                        del each.names[node]
                        loose.add(node)
            if self._pair(
                [memory.around(nodes) for memory, nodes in zip(self.memories, changed, strict=True)]
            ):
                return True
        self._pairs.clear()
        for memory in self.memories:
            memory.names.clear()
        reached = [memory.reachable() for memory in self.memories]
        self._whole = reached == [memory.around(memory.touching) for memory in self.memories]
        return self._pair(reached)

    def _pair(self, sides: list[set[Wme]]) -> bool:
        """Pair the nodes of these WMEs that have no partner, so that the two sets are the same."""
        left, right = (_Side(wmes, each.names) for wmes, each in zip(sides, self.memories, strict=True))
        classes = 0
        while True:
            left.refine()
            right.refine()
            ours, theirs = left.ordered(), right.ordered()
            if [left.colours[node] for node in ours] != [right.colours[node] for node in theirs]:
                return False
            if left.renamed(ours) == right.renamed(theirs):
                break
            before, classes = classes, len({*left.colours.values()})
            if classes == before:
                # The colours have settled and leave twins. Any of them will do, once chosen.
                sizes = Counter(left.colours.values())
                twin = next((at for at, node in enumerate(ours) if sizes[left.colours[node]] > 1), None)
                if twin is None:
                    return False
                left.colours[ours[twin]] += 1
                right.colours[theirs[twin]] += 1
        for pair in zip(ours, theirs, strict=True):
            self._named += 1
            self._pairs[self._named] = pair
            for memory, node in zip(self.memories, pair, strict=True):
                memory.names[node] = self._named
        return True


class _Side:
    """Colour refinement: a node's colour comes to stand for all that lies round it."""

    def __init__(self, wmes: set[Wme], names: dict[int, int]) -> None:
        self._wmes, self._names = wmes, names
        nodes = {end for wme in wmes for end in (wme[0], wme[2]) if isinstance(end, int) and end not in names}
        self.colours = {node: -2 - (node == 0) for node in nodes}

    def refine(self) -> None:
        colours, names = self.colours, self._names
        around: dict[int, list[int]] = {node: [] for node in colours}
        for node, attribute, value in self._wmes:
            if node in colours:
                far = (
                    value if isinstance(value, str) else colours[value] if value in colours else names[value]
                )
                around[node].append(hash((True, attribute, far)))
            if isinstance(value, int) and value in colours:
                around[value].append(
                    hash((False, attribute, colours[node] if node in colours else names[node]))
                )
        self.colours = {node: hash((colours[node], *sorted(links))) for node, links in around.items()}

    def ordered(self) -> list[int]:
        return sorted(self.colours, key=lambda node: (node != 0, self.colours[node], node))

    def renamed(self, order: list[int]) -> set[Wme]:
        """The WMEs, with each unpaired node called by its place in an order, and the top state by 0."""
        places = {node: -place if node else 0 for place, node in enumerate(order, 1)}

        def name(node: int) -> int:
            return places[node] if node in places else self._names[node]

        return {(name(n), a, name(v) if isinstance(v, int) else v) for n, a, v in self._wmes}
