"""A history as what comes and goes at each episode, for the work that must see every one."""

from collections.abc import Generator
from contextlib import closing
from heapq import merge
from itertools import chain

from ...core.history import History
from ...text.graphs import Value

Change = tuple[int, int, str, Value]
"""1 for an arrival or -1 for a departure, and the WME's node, attribute and value."""


def changes(history: History) -> Generator[tuple[int, list[Change]], None, None]:
    """Each episode's number, and how it differs from the one before, departures first."""
    batch: list[Change] = []
    stage = history.call("history/changes")
    with closing(stage["wme_changes"].batches()) as wmes, closing(stage["episode_ends"].batches()) as ends:
        for _, kind, number, *wme in merge(*map(chain.from_iterable, (wmes, ends)), key=lambda row: row[:2]):
            if kind < 2:
                batch.append((1 if kind else -1, number, wme[0], wme[2] if wme[1] is None else wme[1]))
            else:
                yield number, batch
                batch = []
