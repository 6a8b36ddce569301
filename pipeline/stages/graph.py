"""Graph mode: objects, the links between them, and what lasted. docs/consolidation.md has the rules."""

from dataclasses import asdict

from ..core.history import History
from ..core.scope import Relation
from ..core.workspace import Session
from ..settings.consolidation import Consolidation
from .ledger import Coverage
from .reach import reach as walk


def reach(history: History, session: Session, into: str) -> None:
    """Walk the tables `arcs` and `seeds` that a script has made."""
    (schema,) = session.execute("select current_schema()").fetchall()[0]

    def made(name: str) -> Relation:
        query = f"select * rename (key as subject) from {schema}.{name}"
        return history.scope.outside(name, lambda duck: duck.sql(query))

    found = walk(history.scope, made("arcs"), made("seeds"))
    session.execute(f"create temp table {into} as select subject as key, lo, hi from {found.address}")
    session.execute("drop table arcs; drop table seeds")


def observe(
    history: History, session: Session, settings: Consolidation, coverage: Coverage, namespace: str
) -> None:
    """Make the view `observed`, and add the run's objects to the ledger."""
    at = None if settings.at is None else history.position_of(settings.at)
    history.workspace.step("Finding object lifetimes")
    session.run("graph/recall", **asdict(coverage))
    session.run("graph/links", keys=list(settings.key))
    reach(history, session, into="presence")
    session.run("graph/breaks")
    reach(history, session, into="continuing")
    session.run("graph/lifetimes")

    history.workspace.step("Joining objects that return")
    session.run("graph/clues")
    while session.value("graph/kin") and (
        session.value("graph/returns") or session.value("graph/interleaved")
    ):
        while session.value("graph/shorten_chains"):
            pass
        session.run("graph/join")
    if settings.smem:
        session.run("graph/ltis")
        session.run("graph/join")

    history.workspace.step("Finding what lasted")
    evidence = {name: getattr(settings, name) for name in ("threshold", "max_gap", "min_support")}
    session.run("graph/facts", **evidence, **asdict(coverage), at=at, smem=settings.smem is not None)
    session.run("graph/crowds")
    session.run("graph/vocabulary")
    session.run("graph/names", namespace=namespace)
    session.run("graph/remember", run=coverage.run)
