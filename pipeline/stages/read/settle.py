"""The step that every reader ends with: from rows as recorded to a sound history."""

from ...core.clock import Clock
from ...core.history import History, Origin, joined
from ...core.scope import Relation, Scope
from ...core.workspace import Workspace
from ...text.display import counted

RAW_TABLES = (
    "raw_ranges",
    "raw_deliberate",
    "raw_symbols",
    "raw_wmes",
    "raw_spans",
    "raw_points",
    "raw_ltis",
)


def raw_tables(workspace: Workspace) -> Scope:
    """A scope with the empty tables that a reader appends to."""
    return workspace.scope.given("ingest", **{name: workspace.scope.new(name) for name in RAW_TABLES})


def settle(
    workspace: Workspace,
    raw: Scope,
    origin: Origin,
    trial_starts: Relation,
    faded_marks: Relation | None = None,
) -> History:
    """Clip `raw_intervals` to the episodes of `raw_ranges`, and join those that touch."""
    workspace.step("Joining intervals")
    clock = Clock(workspace, raw["raw_ranges"], trial_starts, faded_marks)
    intervals, overlapping = joined(workspace, clock.clip(raw["ended_intervals"]))
    workspace.note(
        "overlapping_intervals",
        overlapping,
        f"{origin.name}: joined {counted(overlapping, 'interval')} that overlapped another of the same WME.",
    )
    tables = {name: raw[f"raw_{name}"] for name in ("deliberate", "symbols", "wmes", "ltis")}
    return History(origin, clock, intervals=intervals, **tables)
