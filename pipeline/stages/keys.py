"""The choice of a key for each kind of object, from a sample of the run. docs/identity.md has the method."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

from ..core.scope import Relation, Scope, Use

# A key must have a value for this share of its kind's time.
_COVERAGE = 0.9
_RARELY = 0.1
# Keys that change this much more often than the steadiest are still in the running. So are those that
# nodes lose this much more often, which is noisier, as Soar recycles nodes in no fixed order.
_STEADINESS, _LOSSES = 1.25, 2
# Features are combined from the few that come nearest to a key, and the few that change least.
_NEAREST, _STEADIEST, _LONGEST_KEY = 3, 4, 3
_FINALISTS = 16
# What shows that a node went to another thing, and not that a thing moved: a symbol changed too, this often, or
# this many other numbers did.
_SYMBOLIC_SHARE, _OTHER_NUMBERS = 0.1, 3


class Kind(NamedTuple):
    """A row of the model `kinds`."""

    kind: str
    step: str
    steps: str
    is_set: bool
    has_siblings: bool
    moves: bool
    has_several_parents: bool
    is_chain: bool
    attributes: list[str]
    constants: list[str]
    naming: int


class Feature(NamedTuple):
    """A row of the model `features`."""

    kind: str
    steps: str
    naming: int
    is_number: bool
    is_float: bool
    is_reference: bool
    is_branch: bool
    varies: bool


@dataclass(frozen=True)
class Trial:
    """A candidate key, with its row of the model `key_scores`."""

    features: tuple[Feature, ...]
    sightings: int
    clashes: int
    kind_clashes: int
    losses: int
    changes: int
    leaves: int
    symbolic: int
    very_symbolic: int
    coverage: float
    differs_under_a_parent: bool
    is_fixed: bool

    @property
    def kind(self) -> str:
        return self.features[0].kind

    @property
    def naming(self) -> int:
        return self.features[0].naming if len(self.features) == 1 else 0

    @property
    def is_a_name(self) -> bool:
        """Whether it is called a name and acts as one: it seldom changes, or some other symbol does with it."""
        others = self.symbolic if self.features[0].is_number else self.very_symbolic
        steady = self.changes <= _RARELY * self.sightings / 2
        return self.naming == 2 or (self.naming == 1 and (steady or others >= _SYMBOLIC_SHARE * self.changes))

    @property
    def is_a_reading(self) -> bool:
        """Whether it changes as the coordinates of a thing do. Such a key would leave a ghost at every stop."""
        if self.naming or self.symbolic >= _SYMBOLIC_SHARE * self.changes:
            return False
        few = self.leaves < (len(self.features) + _OTHER_NUMBERS) * self.changes
        return few or any(each.is_float for each in self.features)

    @property
    def is_possible(self) -> bool:
        return not self.clashes and self.coverage >= _COVERAGE and not self.is_a_reading

    @property
    def is_nearly_possible(self) -> bool:
        """Whether it is an id or a handle that few things share. Those few are then kept apart."""
        return self.naming == 2 and self.coverage >= _COVERAGE and self.clashes <= _RARELY * self.sightings

    @property
    def simplicity(self) -> tuple[Any, ...]:
        return len(self.features), sorted(
            (each.is_reference, each.is_branch, each.is_number, each.steps.count("."), each.steps)
            for each in self.features
        )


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
        return self._cheapest([_steadiest(trials) for trials in finalists.values() if trials])

    def _cheapest(self, groups: list[list[Trial]]) -> dict[str, Trial]:
        rivals = [each for group in groups if len(group) > 1 for each in group]
        costs: dict[Trial, int] = {}
        if rivals:
            kind_wide = [
                number for number, each in enumerate(rivals) if not (each.kind_clashes or each.is_fixed)
            ]
            rows = self._with([each.features for each in rivals], kind_wide=kind_wide)["key_costs"].rows()
            costs = {rivals[number]: cost for number, cost in rows}
        return {
            group[0].kind: min(group, key=lambda each: (costs.get(each, 0), each.simplicity))
            for group in groups
        }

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
