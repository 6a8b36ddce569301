"""A candidate key for a kind of object, and what a sample of the run says of it. docs/identity.md has the method."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

# A key must have a value for this share of its kind's time.
_COVERAGE = 0.9
_RARELY = 0.1
# Two kinds can hold the same things only if they share this much of their attributes.
_ALIKE = 0.5
# What shows that a node went to another thing, and not that a thing moved: a symbol changed too, this often, or
# this many other numbers did.
_SYMBOLIC_SHARE, _OTHER_NUMBERS = 0.1, 3
# Such as track-id. It may name some other thing, so it does not come first, but it is no coordinate.
_ENDS_AS_A_NAME = re.compile(r"[-_](id|uid|handle|serial|number)$|[a-z]I[dD]$")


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

    def is_like(self, other: "Kind") -> bool:
        """Whether the two could hold the same things."""
        ours, theirs = set(self.attributes), set(other.attributes)
        return bool(ours) and len(ours & theirs) >= _ALIKE * len(ours | theirs)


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
    def paths(self) -> frozenset[str]:
        return frozenset(each.steps for each in self.features)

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
        is_named = self.naming or any(_ENDS_AS_A_NAME.search(each.steps) for each in self.features)
        if is_named or self.symbolic >= _SYMBOLIC_SHARE * self.changes:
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

    def extends(self, other: "Trial") -> bool:
        """Whether it has all the features of another key, by themselves or within a branch."""
        branches = tuple(f"{each.steps}." for each in self.features if each.is_branch)
        return all(
            each in self.features or (each.steps.startswith(branches) and not each.is_reference)
            for each in other.features
        )

    @property
    def bulk(self) -> tuple[int, bool]:
        return len(self.features), any(each.is_reference or each.is_branch for each in self.features)

    @property
    def simplicity(self) -> tuple[Any, ...]:
        return len(self.features), sorted(
            (each.is_reference, each.is_branch, each.is_number, each.steps.count("."), each.steps)
            for each in self.features
        )
