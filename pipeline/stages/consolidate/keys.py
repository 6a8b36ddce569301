"""The choice of a key for each kind of object, from a sample of the run. docs/identity.md has the method."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from math import prod
from typing import Any, NamedTuple

from ...core.scope import Relation, Scope, Use
from .candidate_keys import Feature, Kind, Trial

# Keys that change this much more often than the steadiest are still in the running. So are those that
# nodes lose this much more often, which is noisier, as Soar recycles nodes in no fixed order.
_STEADINESS, _LOSSES = 1.25, 2
# Features are combined from the few that come nearest to a key, and the few that change least.
_NEAREST, _STEADIEST, _LONGEST_KEY = 3, 4, 3
_FINALISTS = 16
# Among many combinations, one joins some things by chance. A shorter key that joins fewer may cost this much more.
_BY_CHANCE = 1.25
_UNLIKELY = 0.1

Entry = tuple[Trial, ...]
"""One key, as it was tried on each of the kinds that choose together."""


class Cost(NamedTuple):
    """A row of the model `key_costs`."""

    objects: int
    cost: int
    met: float


class Sample:
    """Some kinds, over a sample of the run. `targets` are the best sightings so far, for parents and references."""

    def __init__(self, homes: Scope, kinds: Iterable[Kind], targets: Relation) -> None:
        self._kinds = {each.kind: each for each in kinds}
        self._scope = homes.given(
            "keys",
            kinds=list(self._kinds),
            targets=targets,
            examined=Use("sampled_stays"),
            asked=Use("all_features"),
            examined_intervals=Use("intervals_near_examined"),
        )
        self.features = [Feature(*row) for row in self._scope["features"].rows()] if self._kinds else []

    def tried(self, candidates: Sequence[tuple[Feature, ...]]) -> list[Trial]:
        rows = self._with(candidates)["key_scores"].rows() if candidates else []
        return [Trial(candidates[number], *scores) for number, *scores in sorted(rows)]

    def best_keys(self) -> dict[str, Trial]:
        """The key of each kind that has one."""
        singles = _by_kind(self.tried([(each,) for each in self.features if each.varies]))
        finalists, open_kinds = {}, []
        for name, trials in singles.items():
            kind = self._kinds[name]
            names = [each for each in trials if each.is_possible and each.is_a_name]
            if kind.is_set or kind.is_chain:
                open_kinds += [] if names else [name]
            else:
                names = [each for each in names if each.differs_under_a_parent and _is_own(each.features[0])]
            finalists[name] = [each for each in names if each.naming == max(n.naming for n in names)]
        combined = _by_kind(self.tried([each for name in open_kinds for each in _combined(singles[name])]))
        for name in open_kinds:
            possible = [each for each in singles[name] + combined[name] if each.is_possible]
            finalists[name] = possible or [each for each in singles[name] if each.is_nearly_possible]
        return self._cheapest({name: _steadiest(trials) for name, trials in finalists.items() if trials})

    def _cheapest(self, finalists: dict[str, list[Trial]]) -> dict[str, Trial]:
        contests = [each for group in self._alike(finalists) for each in _contests(group)]
        rivals = [each for entries in contests if len(entries) > 1 for entry in entries for each in entry]
        costs: dict[Trial, Cost] = {}
        if rivals:
            kind_wide = [
                number for number, each in enumerate(rivals) if not (each.kind_clashes or each.is_fixed)
            ]
            rows = self._with([each.features for each in rivals], kind_wide=kind_wide)["key_costs"].rows()
            costs = {rivals[number]: Cost(*cost) for number, *cost in rows}
        winners = (_winner(entries, costs) if len(entries) > 1 else entries[0] for entries in contests)
        return {each.kind: each for entry in winners for each in entry}

    def _alike(self, finalists: dict[str, list[Trial]]) -> Iterable[list[list[Trial]]]:
        """The finalists of kinds that hold like things under one attribute, as queues do."""
        groups: dict[str, list[list[Trial]]] = {}
        for name, trials in finalists.items():
            kind = self._kinds[name]
            firsts = (self._kinds[each] for each in groups)
            first = next((each for each in firsts if each.step == kind.step and each.is_like(kind)), kind)
            groups.setdefault(first.kind, []).append(trials)
        return groups.values()

    def _with(self, candidates: Sequence[tuple[Feature, ...]], **more: object) -> Scope:
        listed = [
            {"candidate": number, "kind": features[0].kind, "features": [each.steps for each in features]}
            for number, features in enumerate(candidates)
        ]
        return self._scope.given("candidates", candidates=listed, **more)


def _is_own(feature: Feature) -> bool:
    return feature.steps.count(".") == 1


def _by_kind(trials: Iterable[Trial]) -> defaultdict[str, list[Trial]]:
    groups = defaultdict(list)
    for trial in trials:
        groups[trial.kind].append(trial)
    return groups


def _combined(singles: list[Trial]) -> list[tuple[Feature, ...]]:
    # A feature that is mostly missing hardly clashes or changes, so what it leaves out counts against it.
    def nearness(trial: Trial) -> tuple[Any, ...]:
        return 1 - trial.coverage * (1 - trial.clashes / trial.sightings), trial.changes, trial.simplicity

    nearest = sorted(singles, key=nearness)
    steadiest = sorted(nearest, key=lambda each: (each.coverage < 0.5, each.changes))
    shortlist = sorted({each.features[0] for each in nearest[:_NEAREST] + steadiest[:_STEADIEST]})
    found = [each for size in range(2, _LONGEST_KEY + 1) for each in combinations(shortlist, size)]
    if len(steadiest) >= _STEADIEST:
        found.append(tuple(sorted(each.features[0] for each in steadiest[:_STEADIEST])))
    return found


def _steadiest(trials: list[Trial]) -> list[Trial]:
    # By changes alone, a place in an order would win, as some sibling always takes it over.
    changes, losses = min(each.changes for each in trials), min(each.losses for each in trials)
    steady = [
        each for each in trials if each.changes <= _STEADINESS * changes or each.losses <= _LOSSES * losses
    ]
    return sorted(steady, key=lambda each: (len(each.features), each.changes, each.simplicity))[:_FINALISTS]


def _contests(group: list[list[Trial]]) -> list[list[Entry]]:
    """Kinds that are alike choose together, if any key would do for them all."""
    by_paths = [{each.paths: each for each in trials} for trials in group]
    common = [paths for paths in by_paths[0] if all(paths in trials for trials in by_paths)]
    if common:
        return [[tuple(trials[paths] for trials in by_paths) for paths in common]]
    return [[(each,) for each in trials] for trials in group]


def _winner(entries: list[Entry], costs: dict[Trial, Cost]) -> Entry:
    def cost(entry: Entry) -> int:
        return sum(costs[each].cost for each in entry)

    def objects(entry: Entry) -> int:
        return sum(costs[each].objects for each in entry)

    def is_padded(entry: Entry, part: Entry) -> bool:
        """Whether what a key adds to another is a state, which a long run describes more cheaply as two objects.

        The objects that it sets apart never met. Were they as free as any others, that would be too much of a chance.
        """
        chance = prod(
            (1 - costs[ours].met) ** max(costs[ours].objects - costs[theirs].objects, 0)
            for ours, theirs in zip(entry, part, strict=True)
        )
        return entry[0].extends(part[0]) and chance < _UNLIKELY

    lean = [each for each in entries if not any(is_padded(each, part) for part in entries)]
    cheapest = min(lean, key=lambda each: (cost(each), each[0].simplicity))
    close = [
        each
        for each in lean
        if cost(each) <= _BY_CHANCE * cost(cheapest) and objects(each) >= objects(cheapest)
    ]
    return min(close, key=lambda each: (each[0].bulk, cost(each), each[0].simplicity))
