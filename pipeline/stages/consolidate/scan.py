"""Scan mode: flat LTIs at intervals, as the in-kernel proposal makes them.

Each scan takes the constant WMEs whose window so far is long enough, but for those already taken and empty strings,
and adds one LTI for each parent. There is no scan at the end of a run that stops between intervals. With --smem it
leaves out a group that one LTI already holds whole.

Unlike the proposal, it reads `start <= current - threshold` with `current` as the episode about to be stored,
quotes strings rather than skip them, and lets a window run on across a reopening of the database.
"""

from ...core.history import History
from ...core.relation import Relation
from ...settings.consolidation import Consolidation
from ...text.display import counted
from .graph import Explain
from .ledger import Coverage, Ledger


def observe(ledger: Ledger, history: History, settings: Consolidation, coverage: Coverage) -> Explain:
    history.workspace.step("Scanning")
    phase = coverage.covered - coverage.unscanned
    scans = history.call(
        "consolidate/scan",
        known_facts=ledger.tables["known_facts"],
        phase=phase,
        interval=settings.interval,
        threshold=settings.threshold,
        run=coverage.run,
        family=coverage.family,
        covered=coverage.covered,
    )
    ledger.add(history, coverage, scans["scanned_objects"], scans["scanned_facts"])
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

    def explain(windows: Relation) -> Relation:
        given = {"chosen_windows": windows, "threshold": settings.threshold, "family": coverage.family}
        return history.call("consolidate/scan_reasons", **ledger.judged.take("ledger"), **given)["reasons"]

    return explain
