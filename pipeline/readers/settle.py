"""The step that every reader ends with: from rows as recorded to a sound history."""

from ..core.history import History
from ..core.workspace import Session
from ..text.display import counted


def settle(history: History, session: Session) -> None:
    """Clip `raw_intervals` to the episodes of `raw_spans`, and join those that touch.

    `sql/ingest/tables.sql` says what a reader must have filled.
    """
    history.workspace.step("Joining intervals")
    history.set_episodes(session)
    session.run("core/clip")
    overlapping = history.set_intervals(session)
    history.workspace.note(
        "overlapping_intervals",
        overlapping,
        f"{history.origin.name}: joined {counted(overlapping, 'interval')} that overlapped another of the same WME.",
    )
    session.execute("drop view pieces")
    session.execute("drop table raw_intervals")
    history.finish(session)
