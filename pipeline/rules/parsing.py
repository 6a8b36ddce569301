"""Rules as the kernel's `print --full` gives them, reduced to what can move a value from one place to another.

The kernel has already expanded dot paths and `gp`, and put pipes round any string that could be misread.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import filterfalse, product
from typing import NamedTuple

from ..errors import EpmillError
from ..text.graphs import PIPED, symbol_of

_WORD = re.compile(rf'{PIPED}|"[^"\\]*+(?:\\.[^"\\]*+)*+"|[(){{}}^]|[^\s(){{}}^]+', re.DOTALL | re.ASCII)
_RELATIONS = frozenset(["<>", "<", ">", "<=", ">=", "<=>", "@", "!@"])
_LTI_TESTS = frozenset(["@+", "@-"])
_PREFERENCES = frozenset("+-!~><=@&")

ANY = "*"
"""In place of a typed symbol: any constant."""


class Variable(NamedTuple):
    name: str


class Call(NamedTuple):
    function: str
    arguments: tuple["Term", ...]


Term = str | Variable | Call
"""What an action may hold. A str is a typed symbol, or ANY."""


class Test(NamedTuple):
    """A test of an attribute or a value. A relation to another value narrows nothing that matters here."""

    variable: str | None = None
    constants: frozenset[str] | None = None
    binds: bool = False
    """Whether the variable gets its values here, and not from an earlier condition."""


class Condition(NamedTuple):
    holder: str
    attribute: Test
    value: Test


class Action(NamedTuple):
    holder: str
    attribute: Term
    value: Term


@dataclass(eq=False)
class Rule:
    name: str
    states: set[str] = field(default_factory=set)
    conditions: list[Condition] = field(default_factory=list)
    """Negated ones too, as they read the same WMEs. Each comes after the one that binds its holder."""
    bound: set[str] = field(default_factory=set)
    """The variables that the actions get from the conditions."""
    made: set[str] = field(default_factory=set)
    """The other variables of the actions, each a new identifier."""
    actions: list[Action] = field(default_factory=list)
    """Those that add a WME."""
    calls: list[Call] = field(default_factory=list)
    """Those whose result is not added to working memory."""
    unlinked: set[str] = field(default_factory=set)
    """The holders that hang from no state, and so may match any identifier."""


@dataclass
class _Block:
    """The conditions of a rule, or of one of its negations."""

    conditions: list[Condition] = field(default_factory=list)
    negations: list["_Block"] = field(default_factory=list)


def parse_rules(printed: str) -> list[Rule]:
    try:
        return list(_Parser(printed).rules())
    except IndexError:
        raise EpmillError(
            "Soar printed a rule that does not end. Please report this, with the agent."
        ) from None


class _Parser:
    def __init__(self, printed: str) -> None:
        self._words = _WORD.findall(printed)[::-1]
        self._take = self._words.pop
        self._used: set[str] = set()

    def _accept(self, word: str) -> bool:
        return self._words[-1] == word and bool(self._take())

    def _expect(self, word: str) -> None:
        if not self._accept(word):
            near = " ".join(self._words[:-20:-1])
            raise EpmillError(f"Cannot read a rule as Soar prints it, at: {near}. Please report this.")

    def rules(self) -> Iterator[Rule]:
        while self._words:
            self._expect("sp")
            self._expect("{")
            rule = Rule(_text_of(self._take()))
            while self._words[-1] not in ("(", "-"):
                self._take()
            rule.bound = _put_in_order(rule, self._block(rule, "-->"), rule.states)
            self._used = set()
            while not self._accept("}"):
                self._action(rule)
            rule.made = self._used - rule.bound
            yield rule

    def _block(self, rule: Rule, end: str) -> _Block:
        block = _Block()
        while not self._accept(end):
            if self._accept("-"):
                self._expect("{")
                block.negations.append(self._block(rule, "}"))
            else:
                self._conditions(rule, block)
        return block

    def _conditions(self, rule: Rule, block: _Block) -> None:
        self._expect("(")
        is_state = self._accept("state") or self._accept("impasse")
        holders = [test.variable or "" for test in self._tests()]
        if is_state:
            rule.states.update(holders)
        while not self._accept(")"):
            is_negated = self._accept("-")
            self._expect("^")
            attributes = self._tests()
            values = [Test()] if self._words[-1] in ("^", "-", ")", "+") else self._tests()
            self._accept("+")
            found = [Condition(*each) for each in product(holders, attributes, values)]
            if is_negated:
                block.negations.append(_Block(found))
            else:
                block.conditions += found

    def _tests(self) -> list[Test]:
        """A test for each variable that stands for the same thing."""
        variables: list[str | None] = []
        constants = None
        depth = 0
        while True:
            word = self._take()
            if word in ("{", "}"):
                depth += 1 if word == "{" else -1
            elif word in _RELATIONS:
                self._take()
            elif word == "<<":
                constants = frozenset(map(_constant, iter(self._take, ">>")))
            elif _is_variable(word):
                variables.append(word)
            elif word not in _LTI_TESTS:
                constants = frozenset([_constant(word)])
            if not depth:
                return [Test(variable, constants) for variable in variables or [None]]

    def _action(self, rule: Rule) -> None:
        self._expect("(")
        if not _is_variable(self._words[-1]):
            rule.calls.append(self._call())
            return
        self._used.add(holder := self._take())
        while not self._accept(")"):
            self._expect("^")
            attribute, value = self._term(), self._term()
            preference = self._take() if self._words[-1] in _PREFERENCES else "+"
            referent = ANY if self._words[-1] in ("^", ")") else self._term()
            if preference in "+!":
                rule.actions.append(Action(holder, attribute, value))
            else:
                # The choice of a WME to remove, or of an operator, depends on the result as a WME would.
                terms = (attribute, value, referent)
                rule.calls += [term for term in terms if isinstance(term, Call)]

    def _term(self) -> Term:
        word = self._take()
        if _is_variable(word):
            self._used.add(word)
            return Variable(word)
        return self._call() if word == "(" else _constant(word)

    def _call(self) -> Call:
        function, arguments = _text_of(self._take()), []
        while not self._accept(")"):
            arguments.append(self._term())
        return Call(function, tuple(arguments))


def _is_variable(word: str) -> bool:
    return word[0] == "<" and word[-1] == ">" and word not in _RELATIONS


@lru_cache(maxsize=4096)
def _constant(word: str) -> str:
    """Floats are printed to six decimals, so one may be any."""
    symbol = symbol_of(word)
    return ANY if symbol[0] == "f" else symbol


def _text_of(word: str) -> str:
    return symbol_of(word)[1:] if word[0] == "|" else word


def _put_in_order(rule: Rule, block: _Block, outer: set[str]) -> set[str]:
    """Give the rule a block's conditions, and return the variables that are then bound."""
    bound, waiting = set(outer), block.conditions

    def placed(test: Test) -> Test:
        if test.variable is None or test.variable in bound:
            return test
        bound.add(test.variable)
        return Test(test.variable, test.constants, binds=True)

    while waiting:
        ready = [each for each in waiting if each.holder in bound]
        # A variable attribute waits for any condition that can say which names it stands for.
        named = [each for each in ready if each.attribute.constants or each.attribute.variable in bound]
        if not (chosen := named or ready[:1]):
            rule.unlinked.add(waiting[0].holder)
            bound.add(waiting[0].holder)
        rule.conditions += [
            Condition(each.holder, placed(each.attribute), placed(each.value)) for each in chosen
        ]
        waiting = list(filterfalse(set(chosen).__contains__, waiting))
    for negation in block.negations:
        _put_in_order(rule, negation, bound)
    return bound
