"""Kinds of node, and the families of kinds that could hold the same things.

A node's home is the link to it that lasts longest while it is in working memory. Of links that tie, a set
(`map.room`) comes before a pointer (`map.first`), and then the shortest way from the top state. Its kind is its
home's attribute, after that of the parent's home.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

# The attributes by which agents mostly name things: those that do nothing else, and then those that may.
_NAMES = (("id", "uid", "uuid", "guid", "handle", "serial"), ("name", "label", "tag", "code", "number"))
# Such as track-id. It may name some other thing, so it does not come first, but it is no coordinate.
_ENDS_AS_A_NAME = re.compile(r"[-_](id|uid|handle|serial|number)$|[a-z]I[dD]$")


class Kind(NamedTuple):
    """A row of the model `kinds`."""

    kind: str
    step: str
    steps: str
    is_set: bool
    is_under_a_set: bool
    has_siblings: bool
    constants: list[str]

    @property
    def names(self) -> list[str]:
        """Those of its own features that are called a name, the surest first."""
        return [f".{step}" for words in _NAMES for step in self.constants if step.lower() in words]

    @property
    def is_under_an_operator(self) -> bool:
        return f"{self.steps}.".startswith((".operator.", ".|operator*|."))

    def is_like(self, other: "Kind") -> bool:
        """Whether the two mostly have the same constant attributes. One in common is too little, unless it is all."""
        ours, theirs = set(self.constants), set(other.constants)
        return len(ours & theirs) >= max(len(ours | theirs) / 2, 1 if ours == theirs else 2)


def sounds_like_a_name(step: str) -> bool:
    return any(step.lower() in words for words in _NAMES) or bool(_ENDS_AS_A_NAME.search(step))


def families(kinds: Iterable[Kind]) -> list[list[Kind]]:
    """Each begins with the kind that has most to show: a set, or else the links of a list."""
    found: list[list[Kind]] = []
    for kind in sorted(kinds, key=lambda each: (not each.is_set, not has_several([each]))):
        if family := next((each for each in found if each[0].is_like(kind)), None):
            family.append(kind)
        else:
            found.append([kind])
    return found


def has_several(kinds: Sequence[Kind]) -> bool:
    """Whether some kinds make a collection: one is a set, or they hang on each other, as in a list."""
    steps = {each.step for each in kinds}
    return any(each.is_set or each.kind.removesuffix(f".{each.step}") in steps for each in kinds)
