"""Which stays of nodes are one object. docs/identity.md has the method."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from itertools import permutations
from typing import NamedTuple

from ...core.scope import Relation, Scope, Use
from ...text.display import counted, path_of
from ..history.reach import node_presence
from .candidate_keys import Kind, Trial
from .given_keys import features_named
from .keys import Sample

_NO_KEY = "no feature tells them apart"


@dataclass(frozen=True, kw_only=True)
class Key:
    """How the objects of a kind are told apart. A role has no such record, and a set with no key has no features."""

    kind: str
    steps: str
    evidence: str
    features: Sequence[str] = ()
    is_set: bool = True
    is_named: bool = False
    is_number: bool = False
    by_reference: bool = False
    population: str | None = None
    """Kinds of one population share their things, which keep their identity from parent to parent."""
    is_fixed: bool = False
    """Whether no parent was seen to gain or lose one. Two that have the same then each have their own."""
    is_borrowed: bool = False


Keys = dict[str, Key]


class Identified(NamedTuple):
    scope: Scope
    """Has `sightings`, `kind_rules`, and the `fleeting_stays`, which have no sightings."""
    keys: Keys


def homes_of(history: Scope) -> Scope:
    return history.given("homes", presence=node_presence(history))


class Identifier:
    """Learns the keys of one history. `salt` is for the identities of objects that have none.

    Objects that cannot last `threshold` episodes need not be told apart.
    """

    def __init__(self, homes: Scope, salt: str, *, architecture: bool, threshold: int = 1) -> None:
        self._homes, self._salt, self._threshold = homes, salt, threshold
        kinds = (Kind(*row) for row in homes["kinds"].rows())
        self._kinds = {each.kind: each for each in kinds if architecture or not _is_operator(each)}
        self.unmatched: list[str] = []
        """The paths of --key that no kind has."""

    def identified(self, known: Keys, wanted: Sequence[str] = ()) -> Identified:
        """The keys that are `known` from a ledger stand, but for those that the user `wanted` otherwise."""
        fixed = self._with_wanted(known, wanted)
        stays = self._homes["unjoined_stays"]
        open_kinds = [
            each
            for each in self._kinds.values()
            if each.kind not in fixed and (each.is_set or each.is_chain or each.naming)
        ]
        learnt, referring = self._learn(open_kinds, stays)
        plain = self._by_constants(fixed | learnt, known)
        # Now that parents and the targets of references are known, the keys that rest on them are chosen afresh.
        cut = tuple(f"{key.steps}." for key in plain.keys.values() if key.features)
        again = [
            each
            for each in open_kinds
            if (each.steps.startswith(cut) and (each.has_several_parents or not _is_named(learnt, each)))
            or (each.kind in referring and not _is_named(learnt, each))
        ]
        better = {name: key for name, key in learnt.items() if self._kinds[name] not in again}
        better |= self._learn(again, plain.scope["sightings"])[0]
        if _constant_keys(better) != _constant_keys(learnt):
            plain = self._by_constants(fixed | better, known)
        # Evidence is the second look's, and references are keys only from here on.
        keys = {
            name: key
            if key.is_borrowed or name not in better
            else replace(better[name], population=key.population)
            for name, key in (better | plain.keys).items()
            if name in better or name not in learnt or key.is_borrowed
        }
        if not any(key.by_reference and name in self._kinds for name, key in keys.items()):
            return Identified(plain.scope, keys)
        return Identified(self._sightings(self._values(keys, plain.scope["sightings"]), keys), keys)

    def _with_wanted(self, known: Keys, wanted: Sequence[str]) -> Keys:
        given, self.unmatched = features_named(wanted, self._kinds)
        keys = dict(known)
        for name, features in given.items():
            if name not in known or sorted(features) != list(known[name].features):
                by_reference = any(features.values())
                keys[name] = self._key(
                    name, "given by --key", sorted(features), not by_reference, by_reference
                )
        return keys

    def _key(
        self,
        name: str,
        evidence: str,
        features: Sequence[str] = (),
        named: bool = False,
        by_reference: bool = False,
    ) -> Key:
        kind = self._kinds[name]
        return Key(
            kind=name,
            steps=kind.steps,
            evidence=evidence,
            features=features,
            is_set=kind.is_set,
            is_named=named,
            by_reference=by_reference,
        )

    def _learn(self, kinds: Sequence[Kind], targets: Relation) -> tuple[Keys, set[str]]:
        """The keys of some kinds, and the kinds that have references."""
        sample = Sample(self._homes, kinds, targets)
        keys = {each.kind: self._key(each.kind, _NO_KEY) for each in kinds if each.is_set}
        for name, trial in sample.best_keys().items():
            features = trial.features
            by_reference = any(each.is_reference for each in features)
            key = self._key(
                name, _evidence(trial), [each.steps for each in features], trial.is_a_name, by_reference
            )
            keys[name] = replace(
                key, is_number=all(each.is_number for each in features), is_fixed=trial.is_fixed
            )
        return keys, {each.kind for each in sample.features if each.is_reference}

    def _by_constants(self, keys: Keys, known: Keys) -> Identified:
        """The objects as far as keys without references tell. Those are the targets of the others."""
        settled = {name for name, key in keys.items() if known.get(name) is key}
        tried = keys | self._borrowed(keys, settled)
        values = self._values(_without_references(tried), self._homes["unjoined_stays"])
        populations = self._populations(values, _without_references(tried), settled)
        for name, key in tried.items():
            if name in populations and name not in settled:
                keys[name] = replace(key, population=populations[name])
            elif key.is_borrowed and name in keys.keys() - settled:
                keys[name] = replace(self._key(name, _NO_KEY), is_borrowed=True)
        return Identified(self._sightings(values, _without_references(keys)), keys)

    def _borrowed(self, keys: Keys, settled: set[str]) -> Keys:
        """A hand, or the head of a list, may hold the things of another kind, and so tries that kind's key.

        Holding one at a time, it has too little evidence for a key of its own, unless that is a name.
        """
        named = {name for name, key in keys.items() if key.is_named}
        borrowers = [
            each
            for name, each in self._kinds.items()
            if name not in settled | named and not each.has_siblings and not (each.is_chain and name in keys)
        ]
        lenders = [
            self._kinds[name]
            for name, key in keys.items()
            if name in self._kinds and key.features and not key.by_reference
        ]
        borrowed = self._lent(keys, [each for each in lenders if each not in borrowers], borrowers)
        # Where it has found a key all the same, and no better is on offer, it lends that to those with none.
        weak = [each for each in lenders if each in borrowers and each.kind not in borrowed]
        return self._lent(keys, weak, [each for each in borrowers if each not in lenders]) | borrowed

    def _lent(self, keys: Keys, lenders: Sequence[Kind], borrowers: Sequence[Kind]) -> Keys:
        borrowed = {}
        for lender in lenders:
            key = keys[lender.kind]
            for kind in borrowers:
                # Any two places may have the same coordinates, so numbers alone need a thing that was carried.
                carried = kind.moves or lender.moves or lender.is_chain
                if kind.is_like(lender) and (carried or key.is_named or not key.is_number):
                    own = self._key(
                        kind.kind, f"it holds things of {path_of(key.steps)}", key.features, key.is_named
                    )
                    borrowed[kind.kind] = replace(own, is_borrowed=True)
        return borrowed

    def _populations(self, values: Scope, keys: Keys, settled: set[str]) -> dict[str, str]:
        """The kinds whose key tells things apart wherever they are, each with its population."""
        keyed = {name: key for name, key in keys.items() if key.features and name in self._kinds}
        reach = {name: (clashes, side_by_side) for name, clashes, side_by_side in values["key_reach"].rows()}
        unique = {
            name: key
            for name, key in keyed.items()
            if (key.population if name in settled else not reach.get(name, (False,))[0])
        }
        groups = {name: {name} for name in unique}
        alike = [
            name
            for name, key in unique.items()
            if any(other is not key and other.features == key.features for other in unique.values())
        ]
        handovers = values.given("handovers", kinds=alike)["key_handovers"].rows() if alike else []
        clashing = [{one, another} for one, another, clashes in handovers if clashes]
        # What goes on from the head of a list down its links keeps its stay, so no handover shows it.
        listed = [
            (head, link)
            for head, link in permutations(alike, 2)
            if unique[head].features == unique[link].features
            and _leads_into(self._kinds[head], self._kinds[link])
        ]
        for one, another, *_ in handovers + listed:
            both = groups[one] | groups[another]
            if self._kinds[one].is_like(self._kinds[another]) and not any(pair <= both for pair in clashing):
                groups.update(dict.fromkeys(both, both))
        found = {}
        for name, group in groups.items():
            kind = self._kinds[name]
            side_by_side = reach.get(name, (False, False))[1]
            travels = kind.is_chain or kind.moves or (side_by_side and not keys[name].is_fixed)
            if len(group) > 1 or (travels and not keys[name].is_borrowed):
                found[name] = min([keys[each].population or each for each in group & settled] or group)
        return found

    def _values(self, keys: Keys, targets: Relation) -> Scope:
        candidates = [
            {"candidate": 0, "kind": name, "features": list(key.features)}
            for name, key in keys.items()
            if key.features
        ]
        objects = self._homes.given("objects", candidates=candidates, threshold=self._threshold)
        return objects.given(
            "values",
            told_apart=Use("unfleeting_stays" if objects["fleeting_stays"].count() else "homes"),
            targets=targets,
            examined=Use("keyed_stays"),
            asked=Use("asked_features"),
            examined_intervals=Use("intervals"),
        )

    def _sightings(self, values: Scope, keys: Keys) -> Scope:
        fields = ("kind", "is_set", "is_named", "by_reference", "population")
        listed = [
            {"is_keyed": bool(key.features), **{name: asdict(key)[name] for name in fields}}
            for key in keys.values()
        ]
        rules = values.given("rules", keys=listed, salt=self._salt)
        attempt = rules.given("sightings", strays=Use("no_stays"), kept_apart=Use("no_stays"))
        joined = attempt["identified_sightings"]
        # No object is on two nodes at once. A copy that lingers away from home gives way, and then all that clash.
        if attempt["clashing_sightings"].count() and attempt["clashing_movers"].count():
            attempt = attempt.given("strays", strays=attempt["clashing_movers"])
        if attempt["clashing_sightings"].count():
            attempt = attempt.given("apart", kept_apart=attempt["clashing_sightings"])
        # Only these outlive the work that made them.
        return self._homes.given(
            "identified",
            sightings=attempt["identified_sightings"],
            joined_sightings=joined,
            kind_rules=rules["kind_rules"],
            fleeting_stays=values["fleeting_stays"],
        )


def _is_operator(kind: Kind) -> bool:
    return f"{kind.steps}.".startswith((".operator.", ".|operator*|."))


def _without_references(keys: Keys) -> Keys:
    return {name: replace(key, features=()) if key.by_reference else key for name, key in keys.items()}


def _is_named(keys: Keys, kind: Kind) -> bool:
    return kind.is_set and keys[kind.kind].is_named


def _constant_keys(keys: Keys) -> dict[str, tuple[Sequence[str], bool]]:
    return {
        name: (key.features, key.is_fixed)
        for name, key in keys.items()
        if key.features and not key.by_reference
    }


def _leads_into(head: Kind, links: Kind) -> bool:
    return links.is_chain and links.steps.startswith(f"{head.steps}.")


def _evidence(trial: Trial) -> str:
    changed = f"changed {counted(trial.changes, 'time')}" if trial.changes else "never changed"
    shared = f"shared it {counted(trial.clashes, 'time')}" if trial.clashes else "never shared it"
    return f"in {counted(trial.sightings, 'sighting')}, siblings {shared}, and it {changed} on a node that stayed"
