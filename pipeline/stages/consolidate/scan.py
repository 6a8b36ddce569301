"""Scan mode: flat LTIs at intervals, as the in-kernel proposal makes them."""

from ...core.history import History
from ...core.scope import Scope, Use
from ...settings.consolidation import Consolidation
from ...text.display import counted
from .ledger import Coverage, Ledger


def observe(ledger: Ledger, history: History, settings: Consolidation, coverage: Coverage) -> Scope:
    history.workspace.step("Scanning")
    phase = coverage.covered - coverage.unscanned
    scans = history.scope.given(
        "scan",
        **ledger.tables,
        observed_facts=Use("scanned_facts"),
        phase=phase,
        interval=settings.interval,
        threshold=settings.threshold,
        run=coverage.run,
        family=coverage.family,
        covered=coverage.covered,
    )
    ledger.replace(scans["scanned_objects"], scans["accumulated_facts"])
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
    return scans
