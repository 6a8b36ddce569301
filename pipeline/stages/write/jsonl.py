"""JSON Lines: an object for each episode. docs/formats.md has the spelling."""

import json
import re
from collections import Counter
from functools import lru_cache
from pathlib import Path
from typing import Any

from ...core.history import History
from ...text.encoding import CARRIED
from ...text.graphs import RESERVED_KEY, spelling_of
from .replay import Episode, replay

# An object that would nest deeper than this is listed under "@nodes" instead.
_DEEPEST = 50
_CARRIED = re.compile(CARRIED)


def write(history: History, file: Path) -> None:
    with file.open("wb") as text:
        for numbers, episode in replay(history):
            numbering = {f"@{name}": number for name, number in numbers.stated()}
            line = json.dumps({**numbering, **_nested(episode)}, ensure_ascii=False) + "\n"
            # JSON must be UTF-8, so a stray byte stays the character that carries it. Only an escape means that.
            text.write(_CARRIED.sub(lambda found: json.dumps(found[0])[1:-1], line).encode())


def _nested(episode: Episode) -> dict[str, Any]:
    """Each node is written where it is nearest to the top state, and is named by "@id" anywhere else."""
    links = Counter([0, *(value for wmes in episode.values() for _, value in wmes if isinstance(value, int))])
    objects: dict[int, dict[str, Any]] = {node: {"@id": node} if links[node] > 1 else {} for node in episode}
    depths = {0: 0}
    for node, wmes in episode.items():
        values: dict[str, list[Any]] = {}
        for attribute, value in wmes:
            if isinstance(value, str):
                item = _constant(value)
            elif value in depths:
                item = {"@id": value}
            elif depths[node] < _DEEPEST:
                item, depths[value] = objects[value], depths[node] + 1
            else:
                item, depths[value] = {"@id": value}, 0
                objects[value].update(item)
                objects[0].setdefault("@nodes", []).append(objects[value])
            values.setdefault(_key(attribute), []).append(item)
        objects[node].update((key, items if len(items) > 1 else items[0]) for key, items in values.items())
    return objects[0]


def _constant(symbol: str) -> Any:
    return {"s": str, "i": int, "f": float}[symbol[0]](symbol[1:])


@lru_cache(maxsize=2**12)
def _key(attribute: str) -> str:
    if attribute[0] != "s":
        return "@=" + spelling_of(attribute)
    return "@" * bool(RESERVED_KEY.match(attribute[1:])) + attribute[1:]
