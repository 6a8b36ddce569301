"""Consolidation: each input adds its evidence to a ledger, which is then judged as a whole."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from ..core.history import History
from ..core.workspace import Session
from ..settings.consolidation import Consolidation
from ..text.display import counted
from . import graph
from .filter import note_unused
from .ledger import Coverage, Ledger


def observe(
    ledger: Ledger, recorded: History, history: History, session: Session, settings: Consolidation
) -> Coverage:
    """Add one input to the ledger. The session is the filtered history's, and keeps the working tables."""
    coverage = ledger.meet(recorded, history)
    note_gaps(history, since=coverage.covered)
    session.execute(f"create view node_paths as from {history.scope['node_paths'].address}")
    if settings.mode == "graph":
        if settings.key:
            note_unused(history, {key: {key} for key in settings.key})
        graph.observe(history, session, settings, coverage, ledger.namespace)
    else:
        _scan(ledger, history, session, settings, coverage)
    session.run("ledger/add_evidence", **asdict(coverage))
    return coverage


def _scan(
    ledger: Ledger, history: History, session: Session, settings: Consolidation, coverage: Coverage
) -> None:
    history.workspace.step("Scanning")
    phase = coverage.covered - coverage.unscanned
    session.run(
        "scan/take", **asdict(coverage), phase=phase, interval=settings.interval, threshold=settings.threshold
    )
    unscanned = (history.episodes - phase) % settings.interval
    ledger.set_unscanned(coverage.run, unscanned)
    since = (
        "came after the last scan"
        if history.episodes - phase > unscanned
        else "made too short a run for a scan"
    )
    history.workspace.note(
        "unscanned_episodes",
        unscanned,
        f"{counted(unscanned, 'episode')} {since} (--interval {settings.interval}).",
    )


def note_gaps(history: History, since: int = 0) -> None:
    if history.gaps and since < history.episodes:
        history.workspace.note(
            "missing_episodes",
            history.gaps,
            f"{history.origin.name} has gaps: it lacks {counted(history.gaps, 'episode')}. "
            "Windows run on across them, and count only the episodes that exist.",
        )


def judge(ledger: Ledger, settings: Consolidation) -> dict[str, Any]:
    """Give each fact its state, and return the counts."""
    with ledger.workspace.session() as session:
        rules = {"min_runs": settings.min_runs, "architecture": settings.architecture}
        session.run(f"{settings.mode}/judge", **rules, at=settings.at is not None)
        counts: Counter[str] = Counter()
        skipped: Counter[str] = Counter()
        for state, reason, change, facts in session.rows("ledger/states"):
            counts.update({state: facts, change: facts})
            if state == "skipped":
                skipped[reason] += facts
        objects = session.value("ledger/count_objects")
    for reason in ("empty string", "no spelling in Soar"):
        message = f"Skipped {counted(skipped[reason], 'fact')} ({reason}); see the ledger."
        ledger.workspace.note(f"skipped_{reason.split()[0]}_{reason.split()[1]}", skipped[reason], message)
    runs = len({run.family for run in ledger.runs})
    message = f"Nothing can qualify in --min-runs {settings.min_runs} runs, as there are only {runs}."
    ledger.workspace.note("too_few_runs", int(runs < settings.min_runs), message)
    return {
        "mode": settings.mode,
        "objects": objects,
        "facts": counts["written"],
        "added": counts["add"],
        "removed": counts["remove"],
        "superseded": counts["superseded"],
        "retracted": counts["retracted"],
        "skipped": dict(skipped),
    }


def explain(session: Session, settings: Consolidation, coverage: Coverage) -> None:
    """Make `explained`: what became of each window in `selected`, in the session that observed them."""
    session.run(f"windows/explain_{settings.mode}", threshold=settings.threshold, family=coverage.family)
