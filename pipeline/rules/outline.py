"""A coarser picture, for an agent whose rules move values in too many ways to follow each.

Only the rules that handle a whole episode, or a link of epmem, make nodes of their own. All other working memory is
outside. A cue or a part of an episode that gets there is lost, so all below it counts. An episode or a link is followed
on by the names that it is put under, whatever holds it.

That is where this picture assumes something: that no rule gets at a whole episode by a step that it does not name. So
a state or an object that holds one is known for that only under the name that it was first given.
Such a step is a variable attribute, a condition linked to no state, or handing out what holds it under another name.
"""

from collections.abc import Iterator
from math import inf

from .flow import Bindings, Flow
from .memory import SOAR, Node, Part, Reason, Slot, Value
from .parsing import ANY, Action, Rule, Variable

_EXITS = ("soutput-link", "ssmem")


class Outline(Flow):
    most_work = inf
    losing = "puts it in working memory, where a variable attribute may reach it"

    def _begin(self, has_strangers: bool) -> None:
        # Any value from outside may be a state, so the two have the same WMEs.
        self.state.slots, self.state.readers = self.outside.slots, self.outside.readers
        self.state.is_lost = True
        self._exit = Node(is_lost=True)
        """What lies below the output link or smem's link."""
        self._links: set[Value] = {*self.links.values()}
        self._hidden: dict[tuple[Rule, Action], set[Value]] = {}
        """What actions put on objects that are not known."""

    def _finish(self) -> None:
        for (rule, _), values in self._hidden.items():
            self.read_all_below(values, Reason(rule.name, "puts it on an object that any rule may hand on"))
        super()._finish()

    def _anywhere(self, rule: Rule) -> set[Value]:
        return {self.outside}

    def _slots_of(self, value: Value) -> dict[str, Slot]:
        return {} if value is self.outside else super()._slots_of(value)

    def _under(self, node: Node, name: str) -> set[Value]:
        if not node.is_lost:
            return super()._under(node, name)
        slots = filter(None, map(node.slots.get, {name, ANY}))
        found = set[Value]().union(*(slot.values for slot in slots))
        if name == "sepmem" and found:
            return found
        if node is self._exit or name in _EXITS:
            found.add(self._exit)
        found.add(self.outside)
        found.add(ANY)
        return found

    def _attributes(self, holders: set[Value]) -> set[Value]:
        return {ANY, self.outside}

    def _put(self, rule: Rule, action: Action, holders: set[Value], name: str, values: set[Value]) -> None:
        variable = action.value.name if isinstance(action.value, Variable) else None
        known = values if variable in rule.made or variable in rule.states else values & self._links
        known = known - {self.outside}
        if self._exit in holders:
            self._hand(Reason(rule.name, Flow.losing), values)
        if self.state in holders:
            self._hidden.pop((rule, action), None)
        elif self.outside in holders:
            self._hidden.setdefault((rule, action), set()).update(known - {self.state})
        lost = {each for each in holders if not isinstance(each, str) and self.holder(each).is_lost}
        super()._put(rule, action, holders - lost, name, values)
        if lost:
            self._lose(values, rule.name)
        if known and (lost or (rule.name != SOAR and known & self._links)):
            super()._put(rule, action, {self.state, *lost}, name, known)

    def _can_lose(self, value: Node | Part) -> bool:
        return value not in self._links

    def _new(self, rule: Rule, bindings: Bindings) -> Iterator[tuple[str, Value]]:
        used = (term for action in rule.actions for term in (Variable(action.holder), action.value))
        names = rule.bound & {term.name for term in used if isinstance(term, Variable)}
        if rule.name == SOAR or any(self._links & bindings[name] for name in names):
            return super()._new(rule, bindings)
        return ((name, self.outside) for name in rule.made)
