"""Consolidation: each input adds its evidence to a ledger, which is then judged as a whole."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ...core.history import History
from ...core.scope import Relation, Scope, Use
from ...results import ConsolidationCounts
from ...settings.consolidation import Consolidation
from ...text.display import counted
from ..history.episodes import evidence
from . import contexts, graph, scan
from .account import kinds_of, largest_subtrees
from .ledger import Coverage, Ledger


class Method(NamedTuple):
    observe: Callable[[Ledger, History, Consolidation, Coverage], Scope]
    verdicts: str
    """The model that says which facts are written."""
    explanations: str
    """The model that says what became of a window."""
    names_objects: bool
    """Whether a later script can find an object of an earlier one."""


def method_of(settings: Consolidation, *, explaining: bool = False) -> Method:
    if settings.mode == "scan":
        return Method(scan.observe, "scan_verdicts", "scan_explanations", names_objects=False)
    observe = contexts.observe if settings.by else partial(graph.observe, explaining=explaining)
    return Method(observe, "graph_verdicts", "graph_explanations", names_objects=True)


def observe(
    ledger: Ledger, recorded: History, history: History, settings: Consolidation, *, explaining: bool = False
) -> Scope:
    """Add one input to the ledger, as recorded and as filtered. If `explaining`, the scope serves `explained`."""
    history = evidence(history)
    coverage = ledger.meet(recorded, history)
    if history.gaps and coverage.covered < history.episodes:
        history.workspace.note(
            "missing_episodes",
            history.gaps,
            f"{history.origin.name} has gaps: it lacks {counted(history.gaps, 'episode')}. "
            "Windows run on across them, and count only the episodes that exist.",
        )
    return method_of(settings, explaining=explaining).observe(ledger, history, settings, coverage)


def judge(ledger: Ledger, settings: Consolidation) -> ConsolidationCounts:
    """Give each fact its state, in `ledger.judged`, and return the counts."""
    ledger.workspace.step("Choosing what to write")
    verdicts = ledger.scope.given(
        "verdicts",
        verdicts=Use(method_of(settings).verdicts),
        min_runs=settings.min_runs,
        architecture=settings.architecture,
        unchanging=settings.unchanging,
    )
    judged = ledger.judged = ledger.scope.given("judged", ledger=verdicts["ledger"])
    counts: Counter[str] = Counter()
    skipped: Counter[str] = Counter()
    for state, reason, change, facts in judged["facts_by_state"].rows():
        counts.update({state: facts, change: facts})
        if state == "skipped":
            skipped[reason] += facts
    for reason in ("empty string", "no spelling in Soar"):
        message = f"Skipped {counted(skipped[reason], 'fact')} ({reason}); see the ledger."
        ledger.workspace.note(f"skipped_{reason.split()[0]}_{reason.split()[1]}", skipped[reason], message)
    runs = len({run.family for run in ledger.runs})
    message = f"Nothing can qualify in --min-runs {settings.min_runs} runs, as there are only {runs}."
    ledger.workspace.note("too_few_runs", int(runs < settings.min_runs), message)
    return {
        "mode": settings.mode,
        "objects": judged["written_objects"].count(),
        "facts": counts["written"],
        "added": counts["add"],
        "removed": counts["remove"],
        "superseded": counts["superseded"],
        "retracted": counts["retracted"],
        "skipped": dict(skipped),
        "kinds": kinds_of(ledger),
        "subtrees": largest_subtrees(ledger),
    }


def explained(ledger: Ledger, observed: Scope, windows: Relation, settings: Consolidation) -> Scope:
    """A scope with `explanations`: what a judged ledger made of some windows of the input that was observed."""
    return observed.given(
        "explained",
        chosen_windows=windows,
        owners=Use("sightings"),
        explanations=Use(method_of(settings).explanations),
        ledger=ledger.judged["ledger"],
        written_objects=ledger.judged["written_objects"],
        by_context=bool(settings.by),
    )
