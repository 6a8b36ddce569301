"""A picture of every working memory that an agent can have.

A Node stands for all the identifiers that one variable of one rule makes, and a Part for all the nodes at one path of
any retrieved episode. The picture only grows: nothing is ever removed from it.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..text.cues import Steps
from .parsing import Rule

SOAR = "Soar itself"
"""In place of a rule's name: what the kernel does."""


class Reason(NamedTuple):
    """Why all below some point counts."""

    rule: str
    does: str

    def __str__(self) -> str:
        return f"{SOAR} {self.does}" if self.rule == SOAR else f"the rule {self.rule} {self.does}"


@dataclass(eq=False, slots=True)
class Slot:
    """The WMEs with one attribute. Under the attribute ANY are those whose name the rules do not show."""

    values: set["Value"] = field(default_factory=set)
    makers: dict[str, None] = field(default_factory=dict)
    """The rules that add them, in order."""
    actions: set[object] = field(default_factory=set)
    """What adds them. One action that makes the node too gives it one value; any other may give it several."""


@dataclass(eq=False, slots=True)
class Node:
    slots: dict[str, Slot] = field(default_factory=dict)
    readers: defaultdict[str, dict[Rule, None]] = field(default_factory=lambda: defaultdict(dict))
    """The rules to follow again when a slot grows. Those under ANY read every slot."""
    is_lost: bool = False
    """Whether it has got outside, where anything may read or change it."""

    def values(self) -> Iterator["Value"]:
        for slot in list(self.slots.values()):
            yield from list(slot.values)


@dataclass(eq=False, slots=True)
class Part:
    steps: Steps = ()
    parent: "Part | None" = None
    children: dict[str, "Part"] = field(default_factory=dict)
    rules: dict[str, None] = field(default_factory=dict)
    """Those that read it, in order."""
    whole: Reason | None = None
    """Set if all below it is read. It then stands for all those nodes too."""

    def step(self, attribute: str, rule: str) -> "Part":
        """Note that a rule reads an attribute of this part, and give what it finds."""
        if covering := next((part for part in self.lineage() if part.whole), None):
            return covering
        if attribute not in self.children:
            self.children[attribute] = Part((*self.steps, attribute), self)
        child = self.children[attribute]
        child.rules[rule] = None
        # A list can be walked without end, and the paths must stay few.
        if self.steps.count(attribute) > 1:
            first = next(part for part in reversed([*self.lineage()]) if part.steps[-1:] == (attribute,))
            first.read_whole(Reason(rule, "follows a chain of any length"))
            return first
        return child

    def read_whole(self, reason: Reason) -> None:
        if not self.whole or self.whole.rule == SOAR:
            self.whole = reason
            self.rules[reason.rule] = None

    def lineage(self) -> Iterator["Part"]:
        part: Part | None = self
        while part:
            yield part
            part = part.parent

    def parts(self) -> Iterator["Part"]:
        """This and those below it, as far down as they are read one by one."""
        yield self
        if not self.whole:
            for child in list(self.children.values()):
                yield from child.parts()


Value = str | Node | Part
"""A str is a typed symbol, or ANY."""

KEYS = "keys"
"""In place of an attribute: the identifiers that are attributes of a node."""
