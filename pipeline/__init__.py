"""epmill as a library: one function for each command, and the settings that they take.

The names in `__all__` are the public interface. The modules below this one are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import EpmillError, InputError, OutputError, SettingsError

if TYPE_CHECKING:
    from .jobs.check import check
    from .jobs.consolidate import consolidate, windows
    from .jobs.convert import export, filter, ingest
    from .jobs.inspect import diff, show, sql, table
    from .jobs.recall import cues, recall
    from .jobs.record import record
    from .jobs.report import Report, report
    from .jobs.retain import evict, plan, restore
    from .jobs.run import run
    from .jobs.sweep import run_many
    from .jobs.twin import twin
    from .settings import Settings

# All loads on first use: DuckDB alone takes longer to import than `epmill --help` may.
_JOBS = {
    "Report": "report",
    "check": "check",
    "consolidate": "consolidate",
    "cues": "recall",
    "diff": "inspect",
    "evict": "retain",
    "export": "convert",
    "filter": "convert",
    "ingest": "convert",
    "plan": "retain",
    "recall": "recall",
    "record": "record",
    "report": "report",
    "restore": "retain",
    "run": "run",
    "run_many": "sweep",
    "show": "inspect",
    "sql": "inspect",
    "table": "inspect",
    "twin": "twin",
    "windows": "consolidate",
}

__all__ = [
    "EpmillError",
    "InputError",
    "OutputError",
    "Report",
    "Settings",
    "SettingsError",
    "check",
    "consolidate",
    "cues",
    "diff",
    "evict",
    "export",
    "filter",
    "ingest",
    "plan",
    "recall",
    "record",
    "report",
    "restore",
    "run",
    "run_many",
    "show",
    "sql",
    "table",
    "twin",
    "windows",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        found = getattr(
            import_module(f".jobs.{_JOBS[name]}" if name in _JOBS else ".settings", __name__), name
        )
        if not isinstance(found, type):
            from .faults import with_plain_errors

            found = with_plain_errors(found)
            found.__module__ = __name__  # Where pickle looks for it.
        globals()[name] = found
        return found
