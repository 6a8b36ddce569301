"""Inclusions and exclusions, by the path rule."""

from collections.abc import Sequence

from ...core.history import History
from ...core.relation import Relation
from ...core.runner import Call
from ...core.scope import Scope
from ...text.patterns import Attribute, Pattern, automaton
from . import paths as new_paths
from .paths import led_to, moves_on
from .reach import reach


def filtered(history: History, include: Sequence[str], exclude: Sequence[str]) -> History:
    """What lies on a path that the filters allow. With no filter, that is all, reachable or not."""
    if not include and not exclude:
        return history
    history.workspace.step("Filtering paths")
    paths = moves_on(history, include, exclude)
    moves = paths["moves"]
    pieces = history.call(
        "history/allowed", moves=moves, led_to=led_to(history, moves), leading_on=_leading_on(history, paths)
    )["allowed_pieces"]
    # A filter keeps every episode, even one that it empties.
    origin = history.origin.after("filter", include=list(include), exclude=list(exclude))
    return history.cut_to(pieces, history.clock, origin)


def _leading_on(history: History, paths: Call) -> Relation:
    """When each vertex that has met no inclusion leads on to one."""
    back = history.call("history/filter", moves=paths["moves"], transitions=paths["transitions"])
    return reach(history.workspace, back["backward_arcs"], back["backward_seeds"])


def follow_paths(
    scope: Scope, include: Sequence[str], exclude: Sequence[str], *, below: bool = True
) -> Scope:
    """A scope with `moves`, and with `led_to(subject, lo, hi)`: when some allowed path leads to each vertex."""
    return followed(scope, lay_out_moves(scope, include, exclude, below=below))


def follow_to(scope: Scope, paths: Sequence[str], *, below: bool) -> Scope:
    """As `follow_paths`, but with only the moves that are on some paths or lead to them."""
    moves = lay_out_moves(scope, paths, [], below=below)
    return followed(scope, moves.given("leading", moves=moves["leading_moves"]))


def followed(scope: Scope, paths: Scope) -> Scope:
    return paths.given("followed", led_to=reach(scope, paths.new("forward_arcs"), paths["forward_seeds"]))


def lay_out_moves(
    scope: Scope, include: Sequence[str], exclude: Sequence[str], *, below: bool = True
) -> Scope:
    """A scope with `moves`: the WMEs that an allowed path may take, if they are there at the right time."""
    wanted = [Pattern.parse(text) for text in include]
    banned = [Pattern.parse(text) for text in exclude]
    named = attributes_named(scope, set[str]().union(*(each.names for each in wanted + banned)))
    transitions = automaton(wanted, banned, [None, *named.values()], below=below)
    return scope.given("filter", attributes=list(named), automaton=[each._asdict() for each in transitions])


def attributes_named(scope: Scope, names: set[str]) -> dict[int, Attribute]:
    """The symbols that are attributes and have one of these names."""
    rows = scope.given("filter", names=sorted(names))["named_attributes"].rows()
    return {symbol: Attribute(text, is_string) for symbol, text, is_string in rows}


def note_unused(history: History, names: dict[str, set[str]], key: str = "unmatched_names") -> None:
    """Warn of each setting that names an attribute which the run never has: most likely a slip."""
    known = {
        each.text for each in new_paths.attributes_named(history, set[str]().union(*names.values())).values()
    }
    if known & {"operator", "operator*"}:
        known |= {"operator", "operator*"}
    unused = [text for text in names if not names[text] <= known]
    message = f"{history.origin.name} has no attribute to match {', '.join(map(repr, unused))}."
    history.workspace.note(key, len(unused), message)
