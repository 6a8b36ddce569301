"""The keys to try for a kind of thing, in their order.

Keys are tried on a sample of each kind's nodes, spread over the run.

- Kinds that mostly have the same constant attributes choose together, so a job keeps its key from ^waiting to
  ^running. A kind that holds copies of another's things chooses alone.
- A key is made of features: constants up to three steps down, through nodes that nothing else refers to
  (`tag.code`), or all the constants of such a branch (`property`).
- A node's own name comes first. In a set or a list any symbol may serve too, and any number that never changes on a
  node or is called like `track-id`.
- The key is a smallest set of features that nine nodes in ten have, and that no two share at once: anywhere, or
  else among siblings. Of several, the one that changes least wins.
- A symbol joins the key if it splits the key's values further, and each of its own values stays with one of them.
  So a plate tells apart the vehicles that a tracker gave one `id`.

A key that no two share anywhere holds wherever its thing goes. Otherwise it holds under one parent, so that every
cabinet has its own top drawer. Nodes that turn out to have one key at once are parts.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from .kinds import Kind, has_several
from .sample import Feature, Node, Sample

_LONGEST_KEY = 3
# Keys of several features are made from so many, those that change least.
_SHORTLIST = 12
# The share of nodes that may lack a key. As a last resort, so many may have the same name as another.
_FEW = 0.1


class Proposal(NamedTuple):
    kinds: Sequence[Kind]
    features: Sequence[str]
    anywhere: bool
    is_last_resort: bool = False

    @property
    def names(self) -> set[str]:
        return {each.kind for each in self.kinds}

    def identity_of(self, node: Node) -> Hashable:
        value = node.value_of(self.features)
        return value if self.anywhere or value is None else (node.parent, node.kind, value)

    def holds_in(self, sample: Sample) -> bool:
        """Whether nearly every node has the key, and no two have the same at once."""
        nodes = keyed = clashes = 0
        for moment in sample.moments(self.names):
            identities = [each for each in map(self.identity_of, moment) if each is not None]
            nodes, keyed = nodes + len(moment), keyed + len(identities)
            clashes += len(identities) - len(set(identities))
            if clashes and not self.is_last_resort:
                return False
        return clashes < _FEW * keyed and (self.is_last_resort or keyed >= (1 - _FEW) * nodes)


def best_proposal(kinds: Sequence[Kind], sample: Sample) -> Proposal | None:
    """The key of the first kind, which it may have chosen together with the others."""
    return next((each for each in _proposals(kinds, sample) if each.holds_in(sample)), None)


def _proposals(kinds: Sequence[Kind], sample: Sample) -> Iterator[Proposal]:
    """The best come first: its names, and then the smallest sets of features."""
    first = kinds[0]
    scopes = (True, False) if first.is_set else (True,)
    names = [Proposal([first], [name], anywhere) for name in first.names for anywhere in scopes]
    yield from names
    for company in (kinds, [first])[: len(kinds)]:
        paths = {each.kind for each in company}
        if not has_several(company) or all(len(moment) < 2 for moment in sample.moments(paths)):
            continue
        variety = sample.variety(paths)
        eligible = [
            each for each in sample.features(paths) if variety[each.path] > 1 and not each.is_a_reading
        ]
        eligible.sort(key=lambda each: (each.changes, -variety[each.path], *_plainness(each)))
        sets = [each for each in company if each.is_set]
        for size in range(1, _LONGEST_KEY + 1):
            keys = sorted(combinations(eligible if size == 1 else eligible[:_SHORTLIST], size), key=_rank)
            for anywhere in scopes:
                for key in keys:
                    yield Proposal(company if anywhere else sets, sorted(each.path for each in key), anywhere)
    yield from (each._replace(is_last_resort=True) for each in names)


def _plainness(feature: Feature) -> tuple[bool, bool, bool, int, str]:
    return not feature.is_named, feature.has_number, feature.is_branch, feature.depth, feature.path


def _rank(key: Sequence[Feature]) -> tuple[object, ...]:
    return sum(each.changes for each in key), sorted(map(_plainness, key))


def with_kin(proposal: Proposal, kinds: Sequence[Kind], sample: Sample) -> Proposal:
    """Like kinds share the things, unless one holds copies of them."""
    others = [each for each in kinds if proposal.anywhere and each not in proposal.kinds]
    return _widened(proposal, [k for k in others if proposal._replace(kinds=[k]).holds_in(sample)], sample)


def _widened(proposal: Proposal, kinds: Sequence[Kind], sample: Sample) -> Proposal:
    """With each kind in turn that clashes with none before it. A wide agent has hundreds, so they go by halves."""
    wider = proposal._replace(kinds=[*proposal.kinds, *kinds])
    if kinds and wider.holds_in(sample):
        return wider
    if half := len(kinds) // 2:
        return _widened(_widened(proposal, kinds[:half], sample), kinds[half:], sample)
    return proposal


def with_finer_symbols(proposal: Proposal, sample: Sample) -> Proposal:
    """A symbol joins the key if it splits the key's values further, and each of its own stays with one of them."""
    nodes = [(proposal.identity_of(node), node) for node in sample.nodes(proposal.names)]
    for feature in sample.features(proposal.names):
        # A name further down is that of another thing.
        if feature.has_number or feature.is_branch or (feature.is_named and feature.depth > 1):
            continue
        held = [
            (key, node.values[feature.path]) for key, node in nodes if key and feature.path in node.values
        ]
        keys_by_symbol = defaultdict(set)
        for key, symbols in held:
            keys_by_symbol[frozenset(symbols)].add(key)
        keys = {key for key, _ in held}
        is_single = all(len(symbols) == len(its_keys) == 1 for symbols, its_keys in keys_by_symbol.items())
        if is_single and len(keys_by_symbol) > len(keys) > 1:
            return proposal._replace(features=sorted([*proposal.features, feature.path]))
    return proposal
