"""The step that every reader ends with: from rows as recorded to a sound history."""

from ...core.clock import Clock
from ...core.history import History, Origin, joined
from ...core.relation import Relation
from ...text.display import counted


def settle(origin: Origin, clock: Clock, dated_intervals: Relation, **tables: Relation) -> History:
    """Clip intervals to the episodes that exist, and join those that touch."""
    workspace = clock.workspace
    workspace.step("Joining intervals")
    intervals, overlapping = joined(workspace, clock.clip(dated_intervals))
    workspace.note(
        "overlapping_intervals",
        overlapping,
        f"{origin.name}: joined {counted(overlapping, 'interval')} that overlapped another of the same WME.",
    )
    return History(origin, clock, intervals=intervals, **tables)
