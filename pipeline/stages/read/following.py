"""Pairs the few objects that changed between two episodes, where that leaves no doubt.

A reader gives an object the place in its graph that it had before, as far as the text suggests one. That is only
a hint: whatever looks like a move is left to the matching of whole episodes. With that alone, JSON
Lines takes over four times as long to read.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from itertools import groupby, product, zip_longest
from operator import itemgetter

from ...text.graphs import Graph, Value

Links = defaultdict[int, set[tuple[str, int]]]
"""The attribute and parent of each link to a node other than the top state."""

# More pairs of changed siblings than this are not compared one by one.
_MOST_PAIRS = 400


class DoubtError(Exception):
    """The change is not plain."""


def links_into(graph: Graph) -> Links:
    incoming: Links = defaultdict(set)
    for node, wmes in enumerate(graph):
        for attribute, value in wmes:
            if isinstance(value, int) and value:
                incoming[value].add((attribute, node))
    return incoming


class _Node:
    __slots__ = ("constants", "links")

    def __init__(self, wmes: Iterable[tuple[str, Value]]) -> None:
        self.constants: set[tuple[str, Value]] = set()
        self.links: dict[str, dict[int, None]] = {}
        for wme in wmes:
            if isinstance(wme[1], str):
                self.constants.add(wme)
            else:
                self.links.setdefault(wme[0], {})[wme[1]] = None


class Change:
    """From `old`, all of which the top state reaches, to `new`. It spoils `incoming` if it raises DoubtError."""

    def __init__(
        self, old: Graph, new: Graph, incoming: Links, unrecorded: frozenset[str], last: "Change | None"
    ) -> None:
        """`last` is the change that led to `old`, if that is known. What changed then mostly changes again."""
        known = last.after if last else {}
        self.before: dict[int, _Node] = {}
        self.after: dict[int, _Node] = {}
        """Each node that changed, came or went, on the sides where it exists."""
        self.anchors: defaultdict[tuple[int, str], list[int]] = defaultdict(list)
        """Those that hang on each attribute of an unchanged node."""
        self.pairs: dict[int, int] = {}
        """The node in `before` that a node in `after` is."""
        self._incoming = incoming
        self._was_linked: dict[int, set[tuple[str, int]]] = {}
        for node, (was, now) in enumerate(zip_longest(old, new, fillvalue=())):
            if was is not now and (different := set(was).symmetric_difference(now)):
                self.before[node], self.after[node] = known.get(node) or _Node(was), _Node(now)
                self._relink(node, different, unrecorded)
        self._note_who_exists(new)
        self._pair()
        self._check_for_moves()

    def _relink(self, node: int, different: set[tuple[str, Value]], unrecorded: frozenset[str]) -> None:
        for attribute, value in different:
            if attribute in unrecorded:
                raise DoubtError
            if isinstance(value, int) and value:
                if value not in self._was_linked:
                    self._was_linked[value] = set(self._incoming[value])
                self._incoming[value] ^= {(attribute, node)}

    def _old_links(self, node: int) -> set[tuple[str, int]]:
        return self._was_linked.get(node, self._incoming[node])

    def _note_who_exists(self, new: Graph) -> None:
        reached = {0}
        for node in sorted((self._was_linked.keys() | self.after.keys()) - {0}):
            was, now = self._old_links(node), self._incoming[node]
            if not was:
                self.before.pop(node, None)
                self.after.setdefault(node, _Node(()))
            if not now:
                if node < len(new) and new[node]:
                    raise DoubtError
                self.after.pop(node, None)
                self.before.setdefault(node, _Node(()))
            elif not was or not was <= now:
                self._climb(node, reached)

    def _climb(self, node: int, reached: set[int]) -> None:
        found, seen = [node], {node}
        for each in found:
            for _, parent in self._incoming[each]:
                if parent in reached:
                    reached.add(node)
                    return
                if parent not in seen:
                    seen.add(parent)
                    found.append(parent)
        raise DoubtError

    def _pair(self) -> None:
        before, after = self.before, self.after
        for node in after:
            for attribute, parent in sorted(self._incoming[node]):
                if parent not in after:
                    self.anchors[parent, attribute].append(node)
        if 0 in after:
            self.pairs[0] = 0
        taken = {0}
        queue = list(self.pairs.items())
        for nodes in self.anchors.values():
            queue += self._pair_siblings(nodes, nodes, taken)
        for node, former in queue:
            formers = before[former].links
            for attribute, children in after[node].links.items():
                if attribute in formers:
                    queue += self._pair_siblings(children, formers[attribute], taken)

    def _pair_siblings(
        self, ours: Iterable[int], theirs: Iterable[int], taken: set[int]
    ) -> list[tuple[int, int]]:
        fresh = [node for node in ours if node in self.after and node not in self.pairs]
        free = [node for node in theirs if node in self.before and node not in taken] if fresh else []
        if not free:
            return []
        found = [(fresh[0], free[0])] if len(fresh) == len(free) == 1 else self._most_alike(fresh, free)
        self.pairs.update(found)
        taken.update(former for _, former in found)
        return found

    def _most_alike(self, fresh: Sequence[int], free: Sequence[int]) -> list[tuple[int, int]]:
        if len(fresh) * len(free) > _MOST_PAIRS:
            raise DoubtError
        offers = []
        for node, former in product(fresh, free):
            ours, theirs = self.after[node].constants, self.before[former].constants
            if not (ours and theirs):
                raise DoubtError
            if shared := len(ours & theirs):
                offers.append((shared / (len(ours) + len(theirs) - shared), node, former))
        found: dict[int, int] = {}
        taken: set[int] = set()
        for _, equals in groupby(sorted(offers, reverse=True), itemgetter(0)):
            best = [(node, former) for _, node, former in equals if node not in found and former not in taken]
            for node, former in best:
                if node in found or former in taken:
                    raise DoubtError
                found[node] = former
                taken.add(former)
        rest = zip((n for n in fresh if n not in found), (n for n in free if n not in taken), strict=False)
        return [*found.items(), *rest]

    def _check_for_moves(self) -> None:
        before, after, pairs = self.before, self.after, self.pairs
        # An unchanged node that keeps none of its links may be another's twin.
        changed_parents = (each.links.values() for node, each in after.items() if pairs.get(node) != node)
        suspects = {child for links in changed_parents for children in links for child in children}
        for node in suspects.union(self._was_linked):
            if node and node not in after and node not in before:
                was = self._old_links(node)
                if not any(
                    (name, pairs.get(p) if p in after else p) in was for name, p in self._incoming[node]
                ):
                    raise DoubtError
        heirs = {former: node for node, former in pairs.items()}
        lost = {
            constant: former
            for former, each in before.items()
            for constant in (
                each.constants - after[heirs[former]].constants if former in heirs else each.constants
            )
        }
        for node, each in after.items():
            for constant in lost.keys() & each.constants:
                if node in pairs and constant in before[pairs[node]].constants:
                    continue
                former = lost[constant]
                if (
                    (node not in pairs and former not in heirs)
                    or self._is_movable(each, self._incoming[node])
                    or self._is_movable(before[former], self._old_links(former))
                ):
                    raise DoubtError

    def _is_movable(self, node: _Node, links: set[tuple[str, int]]) -> bool:
        """Whether it is shared, in a list, or refers to what is shared: its route may then not identify it."""
        return (
            len(links) > 1
            or any(attribute in node.links for attribute, _ in links)
            or any(len(self._incoming[child]) > 1 for children in node.links.values() for child in children)
        )

    def wmes(self, side: dict[int, _Node], numbers: dict[int, int]) -> set[tuple[int, str, Value]]:
        """All that the change can touch, on one side of it."""
        found: set[tuple[int, str, Value]] = set()
        for node, each in side.items():
            number = numbers[node]
            found.update([(number, *constant) for constant in each.constants])
            for attribute, children in each.links.items():
                found.update([(number, attribute, numbers[child]) for child in children])
        for (parent, attribute), nodes in self.anchors.items():
            found.update([(numbers[parent], attribute, numbers[node]) for node in nodes])
        return found

    def newcomers(self, numbered: Container[int]) -> Iterable[tuple[int, str, int]]:
        """A link to each node that has no pair, from a parent that is `numbered` by the time it is given."""
        order = [node for node in self.after if node in numbered]
        for (parent, attribute), nodes in self.anchors.items():
            for node in nodes:
                if node not in numbered:
                    yield parent, attribute, node
                    order.append(node)
        for parent in order:
            for attribute, children in self.after[parent].links.items():
                for node in children:
                    if node not in numbered:
                        yield parent, attribute, node
                        order.append(node)
