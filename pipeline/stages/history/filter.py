"""Inclusions and exclusions, by the path rule.

A path follows WMEs that are all present in one episode. It may revisit a node, but ends on returning to the top
state. A WME is kept in an episode when it lies on a path there that meets no exclusion and, if there is any
inclusion, meets one. As in the engines a bare name matches only a string, while a step of a longer path matches by
its text. JSoar's own inclusions can keep less on shared nodes, as its walk depends on their order.
"""

from collections.abc import Sequence

from ...core.history import History
from ...core.relation import Relation
from ...core.runner import Call
from .paths import attributes_named, led_to, moves_on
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


def note_unused(history: History, names: dict[str, set[str]], key: str = "unmatched_names") -> None:
    """Warn of each setting that names an attribute which the run never has: most likely a slip."""
    known = {each.text for each in attributes_named(history, set[str]().union(*names.values())).values()}
    if known & {"operator", "operator*"}:
        known |= {"operator", "operator*"}
    unused = [text for text in names if not names[text] <= known]
    message = f"{history.origin.name} has no attribute to match {', '.join(map(repr, unused))}."
    history.workspace.note(key, len(unused), message)
