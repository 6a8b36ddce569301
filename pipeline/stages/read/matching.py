"""Node identity for text that has none: an object keeps the node that it had in the previous episode.

Under each attribute of a parent that kept its node, the unchanged objects are paired first, then those that share
the most constants, then the rest. A shared node, or one in a ring or a list, may also pair with a node elsewhere
that alone has one of its constants, if that keeps more WMEs in all.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from functools import cached_property

from ...text.graphs import Graph, Numbers
from .following import Change, DoubtError, Links, links_into
from .recorder import Nodes, Recorder, Wme

# How far a node's signature sees into a cycle.
_CYCLE_ROUNDS = 3
# A constant that more siblings than this share says nothing about which is which.
_TELLING = 8

Offer = tuple[float, int, int]
"""A doubt, a node, and the node of the previous episode that it may be."""


class Snapshot:
    """An episode, less what the top state does not reach, with what the matching compares."""

    def __init__(self, graph: Graph, unrecorded: frozenset[str] = frozenset()) -> None:
        self.constants: dict[int, frozenset[tuple[str, str]]] = {}
        self.links: dict[int, dict[str, list[int]]] = {}
        self.nodes: dict[int, int] = {}
        incoming: dict[int, list[tuple[str, int]]] = {0: []}
        order = [0]
        kept = 0
        for node in order:
            constants, links = [], self.links.setdefault(node, {})
            for attribute, value in dict.fromkeys(graph[node]):
                if attribute in unrecorded:
                    continue
                kept += 1
                if isinstance(value, str):
                    constants.append((attribute, value))
                    continue
                links.setdefault(attribute, []).append(value)
                if value not in incoming:
                    order.append(value)
                incoming.setdefault(value, []).append((attribute, node))
            self.constants[node] = frozenset(constants)
        self.dropped = sum(len(set(wmes)) for wmes in graph) - kept
        self.movable = {
            node
            for node, links in incoming.items()
            if len(links) > 1 or any(attribute in self.links[node] for attribute, _ in links)
        }
        """What the route from the top state may not identify: shared nodes, and those of lists and cycles."""
        shallow = {node: hash((self.constants[node], frozenset(self.links[node]))) for node in order}
        deep = self._deep_signatures(shallow, incoming)
        placed = {
            node: hash((deep[node], *sorted((a, shallow[p]) for a, p in incoming[node]))) for node in order
        }
        self.signatures = (placed, deep, shallow)

    def _deep_signatures(
        self, shallow: dict[int, int], incoming: dict[int, list[tuple[str, int]]]
    ) -> dict[int, int]:
        """A hash of all that hangs below each node, whatever the order of siblings."""
        deep = dict(shallow)

        def refined(node: int) -> int:
            below = sorted(
                (name, deep[child]) for name, children in self.links[node].items() for child in children
            )
            return hash((shallow[node], *below))

        waiting = {node: sum(map(len, links.values())) for node, links in self.links.items()}
        ready = [node for node, count in waiting.items() if not count]
        for node in ready:
            deep[node] = refined(node)
            for _, parent in incoming[node]:
                waiting[parent] -= 1
                if not waiting[parent]:
                    ready.append(parent)
        cyclic = [node for node, count in waiting.items() if count]
        self.movable.update(cyclic)
        for _ in range(_CYCLE_ROUNDS):
            deep.update({node: refined(node) for node in cyclic})
        return deep

    @cached_property
    def wmes(self) -> set[Wme]:
        nodes = self.nodes
        found: set[Wme] = {(nodes[n], *pair) for n, constants in self.constants.items() for pair in constants}
        for node, links in self.links.items():
            found.update(
                (nodes[node], name, nodes[child]) for name, children in links.items() for child in children
            )
        return found


def match(new: Snapshot, old: Snapshot) -> dict[int, int]:
    """Pair the objects of two episodes.

    A pointer that moves along a ring or a list looks, from the top state, like a change to every object in
    it. So where constants turn up on other nodes, the pairing that follows them wins if it keeps more WMEs.
    """
    pairs = _top_down(new, old, [])
    if moves := _moves(new, old, pairs):
        return max(pairs, _top_down(new, old, moves), key=lambda each: _kept(new, old, each))
    return pairs


def _moves(new: Snapshot, old: Snapshot, pairs: dict[int, int]) -> list[Offer]:
    """Offers to pair nodes that are not paired, and that share a constant which tells them from the rest."""
    if not (new.movable or old.movable):
        return []
    same = {node: former for node, former in pairs.items() if new.constants[node] == old.constants[former]}
    ours, theirs = (
        _grouped(
            [(each, node) for node in side.constants.keys() - {0, *settled} for each in side.constants[node]]
        )
        for side, settled in ((new, same.keys()), (old, same.values()))
    )
    found = {
        (*ours[each], *theirs[each])
        for each in ours.keys() & theirs.keys()
        if len(ours[each] + theirs[each]) == 2
    }
    offers = []
    for node, former in found:
        if pairs.get(node) != former and (node in new.movable or former in old.movable):
            mine, other = new.constants[node], old.constants[former]
            # As doubtful as siblings that are equally alike, and a little more.
            offers.append((5.001 - len(mine & other) / len(mine | other), node, former))
    return offers


def _kept(new: Snapshot, old: Snapshot, pairs: dict[int, int]) -> int:
    """How many WMEs a pairing carries from one episode to the next."""
    count = 0
    for node, former in pairs.items():
        count += len(new.constants[node] & old.constants[former])
        for attribute, children in new.links[node].items():
            count += len({*map(pairs.get, children)}.intersection(old.links[former].get(attribute, ())))
    return count


def _top_down(new: Snapshot, old: Snapshot, moves: list[Offer]) -> dict[int, int]:
    """The surest pairs first. But for `moves`, objects pair only under the same attribute of paired parents."""
    pairs: dict[int, int] = {}
    taken: set[int] = set()
    offers = [(0.0, 0, 0), *sorted(moves)]
    while offers:
        _, node, former = heapq.heappop(offers)
        if node in pairs or former in taken:
            continue
        pairs[node] = former
        taken.add(former)
        for attribute, children in new.links[node].items():
            fresh = [child for child in children if child not in pairs]
            if fresh and (
                free := [child for child in old.links[former].get(attribute, ()) if child not in taken]
            ):
                for offer in _offers(new, fresh, old, free):
                    heapq.heappush(offers, offer)
    return pairs


def _offers(new: Snapshot, fresh: list[int], old: Snapshot, free: list[int]) -> list[Offer]:
    """Pairs among siblings, each with its doubt: the unchanged, then the alike, then whatever is left."""
    offers: list[Offer] = []
    for doubt, (ours, theirs) in enumerate(zip(new.signatures, old.signatures, strict=True)):
        twins = _grouped([(theirs[former], former) for former in reversed(free)])
        unmatched = []
        for node in fresh:
            if candidates := twins.get(ours[node]):
                offers.append((doubt + 1 - 1 / len(candidates), node, candidates.pop()))
            else:
                unmatched.append(node)
        fresh, free = unmatched, [former for formers in twins.values() for former in formers]
        if not (fresh and free):
            return offers
    holders = _grouped([(constant, former) for former in free for constant in old.constants[former]])
    for node in fresh:
        telling = (holders.get(constant, []) for constant in new.constants[node])
        shared = Counter(former for formers in telling if len(formers) <= _TELLING for former in formers)
        for former, count in shared.items():
            offers.append((5 - count / len(new.constants[node] | old.constants[former]), node, former))
    return offers + [(6, node, former) for node, former in zip(fresh, free, strict=False)]


def _grouped(pairs: Sequence[tuple[Hashable, int]]) -> dict[Hashable, list[int]]:
    groups = defaultdict(list)
    for key, node in pairs:
        groups[key].append(node)
    return groups


def number_nodes(new: Snapshot, old: Snapshot, nodes: Nodes) -> None:
    new.nodes = {node: old.nodes[former] for node, former in match(new, old).items()}
    in_use = {*old.nodes.values()}
    for parent, links in new.links.items():
        for attribute, children in links.items():
            for child in children:
                if child not in new.nodes:
                    new.nodes[child] = nodes.take(new.nodes[parent], attribute, in_use)
                    in_use.add(new.nodes[child])


class Episodes:
    """Records whole episodes, one after another. A graph must not change once it is given."""

    def __init__(self, recorder: Recorder) -> None:
        self.dropped = 0
        self._recorder = recorder
        self._graph: Graph = [[]]
        self._nodes = {0: 0}
        self._in_use = {0}
        self._snapshot: Snapshot | None = None
        self._change: Change | None = None
        self._incoming: Links | None = None
        """None if the previous episode held more than it recorded."""

    def store(self, numbers: Numbers, graph: Graph, unrecorded: frozenset[str] = frozenset()) -> None:
        try:
            old, new = self._follow(graph, unrecorded)
        except DoubtError:
            old, new = self._match(graph, unrecorded)
        # In order, so that which free node is taken next does not depend on Python's hashing.
        for wme in sorted(old - new, key=repr):
            self._recorder.remove(wme)
        for wme in new - old:
            self._recorder.add(wme)
        self._recorder.store(*numbers)
        self._graph = graph

    def _follow(self, graph: Graph, unrecorded: frozenset[str]) -> tuple[set[Wme], set[Wme]]:
        """The WMEs of what changed, before and after."""
        if self._incoming is None:
            raise DoubtError
        last, self._change = self._change, None
        change, nodes = Change(self._graph, graph, self._incoming, unrecorded, last), self._nodes
        old = change.wmes(change.before, nodes)
        freed = {node: nodes.pop(node) for node in change.before}
        nodes.update({node: freed.pop(former) for node, former in change.pairs.items()})
        for parent, attribute, node in change.newcomers(nodes):
            nodes[node] = self._recorder.nodes.take(nodes[parent], attribute, self._in_use)
            self._in_use.add(nodes[node])
        self._in_use.difference_update(freed.values())
        self._snapshot, self._change = None, change
        return old, change.wmes(change.after, nodes)

    def _match(self, graph: Graph, unrecorded: frozenset[str]) -> tuple[set[Wme], set[Wme]]:
        """All WMEs, before and after."""
        previous, snapshot = self._snapshot or Snapshot(self._graph), Snapshot(graph, unrecorded)
        previous.nodes = self._nodes
        number_nodes(snapshot, previous, self._recorder.nodes)
        self._snapshot, self._nodes, self._in_use = snapshot, snapshot.nodes, {*snapshot.nodes.values()}
        self._incoming = None if snapshot.dropped else links_into(graph)
        self.dropped += snapshot.dropped
        return previous.wmes, snapshot.wmes
