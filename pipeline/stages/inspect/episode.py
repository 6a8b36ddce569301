"""One episode, laid out by the paths that lead through it."""

from collections import defaultdict
from typing import NamedTuple

from ...core.history import History
from ...text import patterns
from ...text.patterns import Attribute, Pattern


class Row(NamedTuple):
    path: str | None
    node: int
    attribute: str
    value: str | None
    child: int | None
    lti: int | None


class _Wme(NamedTuple):
    node: int
    attribute: str
    value: str | None
    child: int | None
    lti: int | None
    step: str
    text: str


def rows_of(history: History, episode: int, path: str | None = None, depth: int | None = None) -> list[Row]:
    """The WMEs at `path`, or else of the top state, and those below them, to `depth` levels in all.

    Each is given under its shortest path. The whole episode includes what no path leads to.
    """
    position = history.position_of(episode)
    wmes = [_Wme(*row) for row in history.call("history/episode", position=position)["episode_wmes"].rows()]
    slots = defaultdict(list)
    for wme in wmes:
        slots[wme.node].append(wme)
    level: dict[_Wme, tuple[str, ...]]
    level = _matching(slots, Pattern.parse(path)) if path else {wme: (wme.step,) for wme in slots[0]}
    found, entered, levels = dict(level), {0}, 1
    while level and levels != depth:
        above, levels = level, levels + 1
        level = {}
        for link, steps in above.items():
            if link.child is not None and link.child not in entered:
                entered.add(link.child)
                level.update((wme, (*steps, wme.step)) for wme in slots[link.child] if wme not in found)
        found.update(level)
    rows = [
        Row("." * (len(steps) == 1) + ".".join(steps), *wme[:5])
        for wme, steps in sorted(found.items(), key=lambda item: (item[1][:-1], item[0].node))
    ]
    return rows if path or depth else rows + [Row(None, *wme[:5]) for wme in wmes if wme not in found]


def _matching(slots: dict[int, list[_Wme]], pattern: Pattern) -> dict[_Wme, tuple[str, ...]]:
    """The WMEs at which some path through the episode completes the pattern."""
    found: dict[_Wme, tuple[str, ...]] = {}
    queue: list[tuple[int, patterns.Progress, tuple[str, ...]]] = [(0, patterns.begin([pattern]), ())]
    seen = set()
    for node, progress, steps in queue:
        for wme in slots[node]:
            after = patterns.advance(progress, Attribute(wme.text, wme.attribute.startswith("|")))
            if patterns.matched(after):
                found.setdefault(wme, (*steps, wme.step))
            if wme.child and after and (wme.child, after) not in seen:
                seen.add((wme.child, after))
                queue.append((wme.child, after, (*steps, wme.step)))
    return found
