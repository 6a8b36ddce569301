"""Following paths from the top state, through time.

A vertex is a node, paired with how far along the paths a walk has come when it gets there. A move is a WME that a
path may take from a vertex: `moves(wme, subject, target, included)`.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...core.history import History
from ...core.relation import Relation
from ...core.runner import Call
from ...text.patterns import Attribute, Pattern, Transition, automaton
from .reach import reach


class Followed(NamedTuple):
    moves: Relation
    led_to: Relation


def follow(history: History, paths: Sequence[str], *, below: bool) -> Followed:
    """The moves that are on some paths, or `below` them, or lead to them, and when each can be taken."""
    moves = leading(history, moves_on(history, paths, below=below)["moves"])
    return Followed(moves, led_to(history, moves))


def moves_on(
    history: History, include: Sequence[str], exclude: Sequence[str] = (), *, below: bool = True
) -> Call:
    """The WMEs that an allowed path may take, if they are there at the right time."""
    wanted = [Pattern.parse(text) for text in include]
    banned = [Pattern.parse(text) for text in exclude]
    named = attributes_named(history, set[str]().union(*(each.names for each in wanted + banned)))
    return lay_out(history, named, automaton(wanted, banned, [None, *named.values()], below=below))


def lay_out(history: History, attributes: Iterable[int], transitions: Iterable[Transition]) -> Call:
    """The moves of an automaton whose letters, from 1, are these symbols."""
    rows = [each._asdict() for each in transitions]
    return history.call("history/moves", attributes=list(attributes), automaton=rows)


def leading(history: History, moves: Relation) -> Relation:
    return history.call("history/leading", moves=moves)["leading_moves"]


def led_to(history: History, moves: Relation) -> Relation:
    """One row (subject, lo, hi) for each vertex and longest span in which some moves lead to it."""
    forward = history.call("history/follow", moves=moves)
    return reach(history.workspace, forward["forward_arcs"], forward["forward_seeds"])


def attributes_named(history: History, names: set[str]) -> dict[int, Attribute]:
    """The symbols that are attributes and have one of these names."""
    rows = history.call("history/names", names=sorted(names))["named_attributes"].rows() if names else []
    return {symbol: Attribute(text, is_string) for symbol, text, is_string in rows}
