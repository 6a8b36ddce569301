"""Following every value that an agent's rules can move, until the picture of working memory stops growing.

Each rule is taken to fire on anything that its attributes lead to, whatever else it tests. So the picture holds all
that can happen, and more.
"""

from collections.abc import Container, Iterable, Iterator, Sequence

from .functions import COUNTING, PLAIN, hazard_of
from .memory import KEYS, SOAR, Node, Part, Reason, Slot, Value
from .parsing import ANY, Action, Call, Condition, Rule, Term, Test, Variable, parse_rules

# What the kernel puts in working memory, as rules. The variables that Flow names stand for its own nodes.
_ARCHITECTURE = f"""
sp {{|{SOAR}| (state <s> ^operator <o>) -->
    (<s> ^superstate <s> ^superstate nil ^type state ^item <o> ^non-numeric <o> ^epmem <epmem>
         ^impasse <any> ^attribute <any> ^choices <any> ^quiescence t ^item-count <any> ^non-numeric-count <any>
         ^io <outside> ^smem <outside> ^svs <outside> ^reward-link <outside>)
    (<epmem> ^command <command> ^result <result> ^present-id <any>)
    (<result> ^retrieved <episode> ^retrieved no-memory ^status bad-cmd ^memory-id <any> ^present-id <any>
         ^cue-size <any> ^match-cardinality <any> ^match-score <any> ^normalized-match-score <any>
         ^graph-match <any> ^mapping <mapping>)
    (<mapping> ^node <pair>)
    (<pair> ^retrieved <matched>)}}
sp {{|{SOAR}| (state <s> ^epmem <e>) (<e> ^command <c>) (<c> ^<< query neg-query next previous >> <q>) -->
    (<result> ^success <q> ^failure <q>) (<pair> ^cue <q>)}}
sp {{|{SOAR}| (state <s> ^epmem <e>) (<e> ^result <r>) (<r> ^mapping <m>) (<m> ^node <n>) (<n> ^cue <q>)
    (<q> ^<a> <v>) --> (<pair> ^cue <v>)}}
"""

_OWN = ("sepmem", "ssuperstate", "soperator")
"""Attributes of a state that a copy of the input, name by name, does not give it."""

Bindings = dict[str, set[Value]]


class TooManyWaysError(Exception):
    """The rules move values in more ways than can be followed in a moment."""


class Flow:
    """The exact picture, which assumes nothing."""

    most_work: float = 1_500_000
    """In values looked at. That is about a second."""
    losing = "hands it to the environment or to semantic memory"

    def __init__(self, rules: Sequence[Rule], *, has_strangers: bool = False) -> None:
        """`has_strangers` says that a state holds WMEs that neither Soar nor a rule made."""
        self.state, self.command, self.outside = Node(), Node(), Node(is_lost=True)
        """Every state; every state's epmem command link; and all that the environment or smem holds."""
        self.episode, self.matched = Part(), Part()
        """What is under ^retrieved; and the nodes that a graph match's ^mapping points to."""
        self.added = Node()
        """What rules add to any node of an episode. Two paths may lead to one node, so all have it."""
        self.hazards: list[Reason] = []
        """The rules that may do anything at all."""
        self.links: dict[str, Node | Part] = {
            "<command>": self.command,
            "<episode>": self.episode,
            **{name: Node() for name in ("<epmem>", "<result>", "<mapping>", "<pair>")},
        }
        self._handed: dict[Reason, set[Value]] = {}
        self._work = 0
        architecture = parse_rules(_ARCHITECTURE)
        given: dict[str, Value] = {
            **self.links,
            "<outside>": self.outside,
            "<matched>": self.matched,
            "<any>": ANY,
        }
        self._made: dict[tuple[Rule, str], Value] = {
            (rule, name): value for rule in architecture for name, value in given.items()
        }
        self._pending = dict.fromkeys([*architecture, *rules])
        self._begin(has_strangers)
        while self._pending:
            for rule in list(self._pending):
                del self._pending[rule]
                self._follow(rule)
        self.hazards += (Reason(rule.name, does) for rule in rules if (does := hazard_of(rule)))
        self._finish()

    def _begin(self, has_strangers: bool) -> None:
        if has_strangers:
            self._add(self.state, ANY, {self.outside, ANY}, SOAR)

    def _finish(self) -> None:
        for reason, values in self._handed.items():
            self.read_all_below(values, reason)

    def read_all_below(self, values: Iterable[Value], reason: Reason, *, but: Container[str] = ()) -> None:
        """Count as read every part of an episode that some values lead to, by any attribute `but` those."""
        pending = list(values)
        seen = set(pending)
        while pending:
            value = pending.pop()
            if isinstance(value, Part):
                value.read_whole(reason)
            for name, slot in self._slots_of(value).items():
                if name not in but:
                    pending += slot.values - seen
                    seen |= slot.values

    def _slots_of(self, value: Value) -> dict[str, Slot]:
        return {} if isinstance(value, str) else self.holder(value).slots

    def holder(self, value: Node | Part) -> Node:
        return self.added if isinstance(value, Part) else value

    def _follow(self, rule: Rule) -> None:
        bindings: Bindings = {variable: {self.state} for variable in rule.states}
        bindings |= {variable: self._anywhere(rule) for variable in rule.unlinked}
        for condition in rule.conditions:
            self._match(rule, condition, bindings)
        bindings |= {variable: {value} for variable, value in self._new(rule, bindings)}
        for action in rule.actions:
            self._act(rule, action, bindings)
        for call in rule.calls:
            self._result(rule, call, bindings)
        if self._work > self.most_work:
            raise TooManyWaysError

    def _anywhere(self, rule: Rule) -> set[Value]:
        """What a condition that hangs from no state can match."""
        self.hazards.append(Reason(rule.name, "has a condition that is linked to no state"))
        return set()

    def _match(self, rule: Rule, condition: Condition, bindings: Bindings) -> None:
        holders, attribute, value = bindings[condition.holder], condition.attribute, condition.value
        names = _names(attribute, bindings)
        found = self._read(rule, holders, names)
        if attribute.binds and attribute.variable:
            bindings[attribute.variable] = set(attribute.constants or self._attributes(holders))
        if value.binds and value.variable:
            bindings[value.variable] = set(value.constants) if value.constants else found

    def _read(self, rule: Rule, holders: set[Value], names: Iterable[str]) -> set[Value]:
        """The values under some attributes. The rule is followed again if there come to be more."""
        found: set[Value] = set()
        for name in names:
            for holder in holders:
                if not isinstance(holder, str):
                    self.holder(holder).readers[name][rule] = None
            found |= self.read(holders, name, rule.name)
        return found

    def read(self, holders: set[Value], name: str, rule: str) -> set[Value]:
        """The values under an attribute. What that takes from an episode counts as read."""
        found: set[Value] = set()
        for holder in holders:
            if isinstance(holder, Part):
                if name == ANY:
                    holder.read_whole(Reason(rule, "tests a variable attribute of it"))
                found |= {ANY, holder if name == ANY else holder.step(name, rule)}
            if not isinstance(holder, str):
                found |= (values := self._under(self.holder(holder), name))
                self._work += len(values)
        self._work += len(holders)
        return found

    def _under(self, node: Node, name: str) -> set[Value]:
        slots = node.slots.values() if name == ANY else filter(None, map(node.slots.get, (name, ANY)))
        found = set[Value]().union(*(slot.values for slot in slots))
        if node.is_lost:
            found.update([self.outside], [ANY])
        elif node is self.state and name in _OWN and self.outside not in node.slots.get(name, Slot()).values:
            found.discard(self.outside)
        return found

    def _attributes(self, holders: set[Value]) -> set[Value]:
        found: set[Value] = set()
        for holder in holders:
            if isinstance(holder, str):
                continue
            node = self.holder(holder)
            if isinstance(holder, Part) or node.is_lost:
                found |= {ANY, self.outside} if node.is_lost else {ANY}
            found |= node.slots.keys() - {KEYS} | (node.slots[KEYS].values if KEYS in node.slots else set())
        return found

    def _act(self, rule: Rule, action: Action, bindings: Bindings) -> None:
        holders = bindings[action.holder]
        attributes, values = (self._values(rule, term, bindings) for term in action[1:])
        copied = _copied_by(rule, action)
        for name in _as_names(attributes):
            # A copy puts under each name only what was under that name.
            under = self._read(rule, bindings[copied.holder], [name]) if copied else values
            self._put(rule, action, holders, name, under)
        if keys := {each for each in attributes if not isinstance(each, str)}:
            self._put(rule, action, holders, KEYS, {*keys})

    def _put(self, rule: Rule, action: Action, holders: set[Value], name: str, values: set[Value]) -> None:
        making = None if action.holder in rule.bound else (rule, action)
        for holder in holders:
            if not isinstance(holder, str):
                self._add(self.holder(holder), name, values, rule.name, making)

    def _add(self, node: Node, name: str, values: set[Value], rule: str, action: object = None) -> None:
        self._work += 1 + len(values)
        if node is self.outside:
            self._lose(values, rule)
            return
        slot = node.slots.get(name) or node.slots.setdefault(name, Slot())
        is_first, new = not slot.makers, values - slot.values
        slot.makers[rule] = None
        slot.actions.add(action)
        if new or is_first:
            slot.values |= new
            for readers in node.readers.values() if name == ANY else (node.readers[name], node.readers[ANY]):
                self._pending.update(readers)
            if node.is_lost:
                self._lose(new, rule)

    def _lose(self, values: Iterable[Value], rule: str) -> None:
        """Some values get outside, with all that they lead to, now or later."""
        pending = list(values)
        while pending:
            value = pending.pop()
            if isinstance(value, str) or not self._can_lose(value):
                continue
            if isinstance(value, Part):
                value.read_whole(Reason(rule, self.losing))
            if not (node := self.holder(value)).is_lost:
                node.is_lost = True
                if node is self.command:
                    self.hazards.append(Reason(rule, "hands on the command link, and so any cue may be made"))
                pending += node.values()
                for readers in node.readers.values():
                    self._pending.update(readers)

    def _can_lose(self, value: Node | Part) -> bool:
        return True

    def _values(self, rule: Rule, term: Term, bindings: Bindings) -> set[Value]:
        if isinstance(term, str):
            return {term}
        return self._result(rule, term, bindings) if isinstance(term, Call) else bindings[term.name]

    def _new(self, rule: Rule, bindings: Bindings) -> Iterator[tuple[str, Value]]:
        """The node for each identifier that a rule makes."""
        for variable in rule.made:
            if (rule, variable) not in self._made:
                self._made[rule, variable] = Node()
            yield variable, self._made[rule, variable]

    def _result(self, rule: Rule, call: Call, bindings: Bindings) -> set[Value]:
        given = set[Value]().union(*(self._values(rule, term, bindings) for term in call.arguments))
        if call.function in PLAIN:
            return {ANY}
        if call.function == "ifeq":
            return given
        if call.function == "cmd":
            # It only prints. What a lost node leads to counts already, as far as it is known.
            given = {value for value in given if not (isinstance(value, Node) and value.is_lost)}
        self._hand(Reason(rule.name, f"gives it to `{call.function}`"), given)
        if call.function == "deep-copy":
            # Whatever is true of the copy is then taken to be true of the original, and the other way round.
            return given
        if call.function in COUNTING:
            return {ANY}
        self._lose(given, rule.name)
        return {ANY, self.outside, *given}

    def _hand(self, reason: Reason, values: set[Value]) -> None:
        """All that some values lead to is read. What that is will be known only at the end."""
        self._handed.setdefault(reason, set()).update(values)


def _names(attribute: Test, bindings: Bindings) -> Iterable[str]:
    """The names that an attribute can have. ANY stands alone."""
    if attribute.constants:
        return (ANY,) if ANY in attribute.constants else attribute.constants
    if attribute.binds or not attribute.variable:
        return (ANY,)
    names = _as_names(bindings[attribute.variable])
    return (ANY,) if ANY in names else names


def _as_names(values: set[Value]) -> list[str]:
    return sorted({value if isinstance(value, str) else ANY for value in values})


def _copied_by(rule: Rule, action: Action) -> Condition | None:
    """The condition that found the very attribute and value that an action adds."""
    if isinstance(action.attribute, Variable) and isinstance(action.value, Variable):
        pair = action.attribute.name, action.value.name
        for each in rule.conditions if rule.bound.issuperset(pair) else ():
            if each.value.binds and (each.attribute.variable, each.value.variable) == pair:
                return each
    return None
