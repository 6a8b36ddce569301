"""Working memory as Soar prints it, one WME at a time."""

import re
from collections.abc import Callable, Iterable

from .encoding import from_file
from .graphs import PIPED, ROOT, Graph, symbol_of

_SYMBOL = rf"(?:@(?=[A-Z][0-9]))?({PIPED}|[^\s()|]+)(?: \(@[0-9]+\))?"
# What follows the value is a proposal's +, and an activation in brackets.
WME = rf"{_SYMBOL} \^{_SYMBOL} {_SYMBOL}(?: \[[^\]\n]*\] ?)?( \+|)(?: \[[^\]\n]*\])?(?: :[a-zA-Z])? ?\)"
"""Matches from a WME's identifier to its closing bracket. Its groups are a Triple."""
_LINE = re.compile(rf"\(([0-9]+): +{WME}", re.DOTALL)

Triple = tuple[str, str, str, str]
"""A WME in Soar's own words: id, attribute, value, and + for a proposal."""


def is_identifier(word: str) -> bool:
    """Soar puts a string that looks like an identifier in pipes."""
    return "A" <= word[0] <= "Z" and word[1:].isdigit()


def graph_below(root: str, wmes_of: Callable[[str], Iterable[Triple]]) -> tuple[Graph, list[str]]:
    """All that an identifier reaches, and the identifier of each node."""
    names, numbers = [root], {root: 0}
    graph: Graph = []
    for name in names:
        graph.append([])
        for _, attribute, value, _ in wmes_of(name):
            if is_identifier(value) and numbers.setdefault(value, len(names)) == len(names):
                names.append(value)
            graph[-1].append(
                (
                    ROOT if is_identifier(attribute) else symbol_of(attribute),
                    numbers[value] if is_identifier(value) else symbol_of(value),
                )
            )
    return graph, names


class Printout:
    """What `print --internal` gave."""

    def __init__(self, text: str) -> None:
        self.timetags: dict[Triple, int] = {}
        self._slots: dict[str, list[Triple]] = {}
        for timetag, parent, attribute, value, proposed in _LINE.findall(from_file(text)):
            if (triple := (parent, attribute, value, proposed)) not in self.timetags:
                self._slots.setdefault(parent, []).append(triple)
            self.timetags[triple] = int(timetag)

    def wmes_of(self, name: str) -> list[Triple]:
        return self._slots.get(name, [])

    def values_of(self, name: str) -> dict[str, str]:
        """A value of each of an identifier's attributes."""
        return {attribute: value for _, attribute, value, _ in self.wmes_of(name)}
