"""A history as what comes and goes at each episode, for the work that must see every one."""

from collections.abc import Generator, Iterator
from heapq import merge
from itertools import chain
from typing import Any

from ..core.history import History
from ..core.workspace import Session
from ..text.graphs import Value

Change = tuple[int, int, str, Value]
"""1 for an arrival or -1 for a departure, and the WME's node, attribute and value."""


def changes(history: History) -> Generator[tuple[int, list[Change]], None, None]:
    """Each episode's number, and how it differs from the one before, departures first."""
    batch: list[Change] = []
    with history.session() as session, history.session() as clock:
        session.run("export/changes")
        clock.execute("select position, 2, episode from episodes order by position")
        for _, kind, number, *wme in merge(_rows(session), _rows(clock), key=lambda row: row[:2]):
            if kind < 2:
                batch.append((1 if kind else -1, number, wme[0], wme[2] if wme[1] is None else wme[1]))
            else:
                yield number, batch
                batch = []


def _rows(session: Session) -> Iterator[tuple[Any, ...]]:
    return chain.from_iterable(iter(lambda: session.connection.fetchmany(2**12), []))
