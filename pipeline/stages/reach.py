"""Reachability over time: the fixpoint that filters and object lifetimes share."""

from ..core.workspace import Session

# A frontier with more spans than this to a vertex is worth a look for cycles.
_SPLINTERED = 20
# A walk that has taken this many steps is worth a look for chains.
_DEEP = 10


def reach(session: Session, into: str) -> None:
    """Follow `arcs(key, target, lo, hi)` from `seeds(key, lo, hi)`, all episodes at once.

    The temporary table `into` gets one row (key, lo, hi) for each longest span in which a vertex is reached.
    """
    session.run("reach/start")
    steps = splintered_steps = 0
    next_leap, next_look = _DEEP, 2
    while (ends := session.record("reach/step"))["spans"]:
        steps += 1
        splintered_steps += ends["spans"] > _SPLINTERED * ends["vertices"]
        # There may be no cycle or chain to find, so the tries grow rarer.
        if splintered_steps == next_look:
            session.run("reach/shortcuts")
            next_look += 1 + next_look // 4
        if steps == next_leap:
            _leap_along_chains(session)
            next_leap *= 2
    session.run("reach/finish")
    session.execute(f"drop table if exists temp.{into}")
    session.execute(f"alter table reached_spans rename to {into}")


def _leap_along_chains(session: Session) -> None:
    for upward in (True, False):
        session.run("reach/chains", upward=upward)
        while session.value("reach/leap"):
            pass
    session.execute("create or replace temp table frontier as from reached")
