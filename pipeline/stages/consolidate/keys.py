"""The key of each kind of thing: the user's, the ledger's, or one that is learnt. A wrong one makes no script false."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...text.display import counted
from .kinds import Kind
from .proposals import Proposal, best_proposal, with_finer_symbols, with_kin
from .sample import Sample


@dataclass(frozen=True, kw_only=True)
class Key:
    """How the things of a kind are told apart. A set with no key has no features, and a role has no such record."""

    kind: str
    steps: str
    evidence: str
    features: Sequence[str] = ()
    population: str | None = None
    """Names the kinds that share their things, if the key holds anywhere and not only among siblings."""


Keys = dict[str, Key]


def keys_of(family: Sequence[Kind], sample: Sample, known: Keys, given: dict[str, list[str]]) -> Keys:
    """What the user has `given` comes first, then what is `known` from a ledger, and the rest is learnt."""
    standing = {name: key for name, key in known.items() if given.get(name, key.features) == key.features}
    left = sorted(family, key=lambda each: (each.kind not in given, each.kind not in standing))
    keys: Keys = {}
    while left:
        first = left[0]
        earlier, wanted = standing.get(first.kind), given.get(first.kind)
        if earlier:
            proposal: Proposal | None = _as_before(earlier, left, standing)
        elif wanted:
            proposal = Proposal([first], wanted, Proposal([first], wanted, anywhere=True).holds_in(sample))
        else:
            proposal = best_proposal(left, sample)
        if proposal is None:
            if first.is_set:
                keys[first.kind] = Key(
                    kind=first.kind, steps=first.steps, evidence="no feature tells them apart"
                )
            left.remove(first)
            continue
        free = [each for each in left if each.kind not in standing and given.get(each.kind) in (None, wanted)]
        proposal = with_kin(proposal, free, sample)
        if not wanted:
            proposal = with_finer_symbols(proposal, sample)
        population = earlier.population if earlier else _population(proposal, sample)
        evidence = "given by --key" if wanted else _evidence(proposal, sample, population)
        if earlier and earlier.features == proposal.features:
            evidence = earlier.evidence
        for kind in proposal.kinds:
            keys[kind.kind] = Key(
                kind=kind.kind,
                steps=kind.steps,
                evidence=evidence,
                features=proposal.features,
                population=population,
            )
        left = [each for each in left if each not in proposal.kinds]
    return keys


def _as_before(key: Key, kinds: Sequence[Kind], standing: Keys) -> Proposal:
    """A ledger's key, for all the kinds that share their things by it."""
    sharing = {
        name for name, each in standing.items() if key.population and each.population == key.population
    }
    members = [each for each in kinds if each.kind in sharing | {key.kind}]
    return Proposal(members, key.features, anywhere=key.population is not None)


def _population(proposal: Proposal, sample: Sample) -> str | None:
    """Where parents came one at a time, nothing shows that each did not have its own thing of that name."""
    side_by_side = proposal.kinds[0].is_under_a_set or any(
        len({node.parent for node in moment}) > 1 for moment in sample.moments(proposal.names)
    )
    return min(proposal.names) if proposal.anywhere and (side_by_side or len(proposal.kinds) > 1) else None


def _evidence(proposal: Proposal, sample: Sample, population: str | None) -> str:
    changes = sum(each.changes for each in sample.features(proposal.names) if each.path in proposal.features)
    who = f"{'few' if proposal.is_last_resort else 'no two'} {'of them' if population else 'siblings'}"
    return (
        f"in a sample of {len(sample.nodes(proposal.names)):,}, {who} shared it, "
        f"and it changed {counted(changes, 'time')} on a node"
    )
