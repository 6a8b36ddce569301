"""Consolidation: each input adds its evidence to a ledger, which is then judged as a whole."""

from collections import Counter

from ...core.history import History
from ...core.relation import Relation
from ...results import ConsolidationCounts
from ...settings.consolidation import Consolidation, is_dated
from ...text.display import counted
from ..history.episodes import evidence
from . import contexts, graph, scan
from .account import kinds_of, largest_subtrees
from .ledger import Ledger


def observe(ledger: Ledger, recorded: History, history: History, settings: Consolidation) -> graph.Explain:
    """Add one input to the ledger, as recorded and as filtered. The work is held for as long as the result is."""
    history = evidence(history)
    coverage = ledger.meet(recorded, history)
    new_numbers = history.last_episode - max(coverage.last_covered, history.first_episode - 1)
    if (gaps := new_numbers - (history.episodes - coverage.covered)) > 0:
        history.workspace.note(
            "missing_episodes",
            gaps,
            f"{history.origin.name} has gaps: it lacks {counted(gaps, 'episode')}. "
            "Windows run on across them, and count only the episodes that exist.",
        )
    method = scan if settings.mode == "scan" else contexts if settings.by else graph
    explain: graph.Explain = method.observe(ledger, history, settings, coverage)
    return explain


def judge(ledger: Ledger, settings: Consolidation) -> ConsolidationCounts:
    """Give each fact its state, in `ledger.judged`, and return the counts."""
    space = ledger.workspace
    space.step("Choosing what to write")
    judged = ledger.judged = space.call(
        "consolidate/changes",
        known_objects=ledger.tables["known_objects"],
        verdicts=_verdicts(ledger, settings),
        run_names=ledger.run_names,
    )
    counts: Counter[str] = Counter()
    skipped: Counter[str] = Counter()
    for state, reason, change, facts in judged["facts_by_state"].rows():
        counts.update({state: facts, change: facts})
        if state == "skipped":
            skipped[reason] += facts
    for reason in ("empty string", "no spelling in Soar"):
        message = f"Skipped {counted(skipped[reason], 'fact')} ({reason}); see the ledger."
        space.note(f"skipped_{reason.split()[0]}_{reason.split()[1]}", skipped[reason], message)
    runs = len({run.family for run in ledger.runs})
    message = f"Nothing can qualify in --min-runs {settings.min_runs} runs, as there are only {runs}."
    space.note("too_few_runs", int(runs < settings.min_runs), message)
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


def _verdicts(ledger: Ledger, settings: Consolidation) -> Relation:
    known = {**ledger.tables, **ledger.naming.smem.take("smem_facts")}
    if settings.mode == "scan":
        return ledger.workspace.call("consolidate/scan_verdicts", **known)["verdicts"]
    return ledger.workspace.call(
        "consolidate/verdicts",
        **known,
        architecture=settings.architecture,
        unchanging=settings.unchanging,
        min_runs=settings.min_runs,
        dated=is_dated(settings),
    )["verdicts"]
