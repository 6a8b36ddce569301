"""A history played back an episode at a time, for the formats that spell out every one."""

from collections.abc import Iterator
from heapq import merge
from itertools import chain
from typing import Any

from ..core.history import History
from ..core.workspace import Session
from ..text.display import counted
from ..text.graphs import Value

Episode = dict[int, list[tuple[str, Value]]]
"""The attributes and values of each node that the top state reaches, nearest first."""


def replay(history: History) -> Iterator[tuple[int | None, Episode]]:
    """Each episode, with its number unless that is one more than the last."""
    slots: dict[int, dict[tuple[str, Value], None]] = {}
    present = detached = previous = 0
    with history.session() as session, history.session() as clock:
        marks = session.value("export/count_marks")
        session.run("export/changes")
        clock.execute("select position, 2, episode from episodes order by position")
        for _, kind, number, *wme in merge(_rows(session), _rows(clock), key=lambda row: row[:2]):
            if kind < 2:
                pair = (wme[0], wme[2] if wme[1] is None else wme[1])
                present += 1 if kind else -1
                if kind:
                    slots.setdefault(number, {})[pair] = None
                else:
                    del slots[number][pair]
                continue
            episode = reachable(slots)
            detached += present - sum(map(len, episode.values()))
            if number % 2**16 == 0:
                history.workspace.step(f"Writing episode {number:,} of {history.last_episode:,}")
            yield None if number == previous + 1 else number, episode
            previous = number
    note = history.workspace.note
    note("lti_marks_lost", marks, f"Text has no place for LTIs, so {counted(marks, 'node')} lost that mark.")
    note(
        "detached_wmes",
        detached,
        f"Left out {counted(detached, 'WME')} that the episode's top state does not reach.",
    )


def reachable(slots: dict[int, dict[tuple[str, Value], None]]) -> Episode:
    episode: Episode = {0: []}
    order = [0]
    for node in order:
        episode[node] = list(slots.get(node, ()))
        for _, value in episode[node]:
            if isinstance(value, int) and value not in episode:
                episode[value] = []
                order.append(value)
    return episode


def _rows(session: Session) -> Iterator[tuple[Any, ...]]:
    return chain.from_iterable(iter(lambda: session.connection.fetchmany(2**12), []))
