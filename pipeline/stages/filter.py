"""Inclusions and exclusions, by the path rule."""

from collections.abc import Sequence

from ..core.history import History
from ..core.patterns import Attribute, Pattern, automaton
from ..core.workspace import Session
from .reach import reach


def filtered(history: History, include: Sequence[str], exclude: Sequence[str]) -> History:
    """What lies on a path that the filters allow. With no filter, that is all, reachable or not."""
    if not include and not exclude:
        return history
    history.workspace.step("Filtering paths")
    result = history.derive("filter", include=list(include), exclude=list(exclude))
    with result.session() as session:
        session.run("filter/same_episodes")
        result.set_episodes(session)
        follow_paths(session, include, exclude)
        session.run("filter/backward")
        reach(session, into="leading_on")
        session.run("filter/kept")
        result.set_intervals(session)
        session.run("core/prune")
        result.finish(session)
    return result


def follow_paths(
    session: Session, include: Sequence[str], exclude: Sequence[str], *, below: bool = True
) -> None:
    """Make `moves`, and `led_to`: when some allowed path leads to each of their vertices."""
    lay_out_moves(session, include, exclude, below=below)
    session.run("filter/forward")
    reach(session, into="led_to")


def lay_out_moves(
    session: Session, include: Sequence[str], exclude: Sequence[str], *, below: bool = True
) -> None:
    """Make the table `moves` for the history that the session sees as `prior`."""
    wanted = [Pattern.parse(text) for text in include]
    banned = [Pattern.parse(text) for text in exclude]
    named = session.rows(
        "filter/named_attributes", names=sorted(set[str]().union(*(p.names for p in wanted + banned)))
    )
    letters = [None, *(Attribute(text, is_string) for _, text, is_string in named)]
    moves = [move._asdict() for move in automaton(wanted, banned, letters, below=below)]
    session.run("filter/moves", symbols=[symbol for symbol, _, _ in named], transitions=moves)


def note_unused(history: History, names: dict[str, set[str]]) -> None:
    """Warn of each setting that names an attribute which the run never has: most likely a slip."""
    with history.session() as session:
        rows = session.rows("filter/known_names", names=sorted(set[str]().union(*names.values())))
    known = {name for (name,) in rows}
    if known & {"operator", "operator*"}:
        known |= {"operator", "operator*"}
    unused = [text for text in names if not names[text] <= known]
    message = f"{history.origin.name} has no attribute to match {', '.join(map(repr, unused))}."
    history.workspace.note("unmatched_names", len(unused), message)
