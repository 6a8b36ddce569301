"""Decodes line after line of JSON, but not the members that are spelt as they were in the line before."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, repeat
from typing import Any, NamedTuple

Members = tuple[tuple[str, Any], ...]
"""An object, which may repeat a key."""

# The hooks are built in, so parsing never comes back to Python. A number stays bytes, as 1, 1.0 and true are equal.
_DECODER = json.JSONDecoder(
    object_pairs_hook=tuple, parse_int=str.encode, parse_float=str.encode, parse_constant=str.encode
)
_KEY = re.compile(r'[ \t]*("(?:[^"\\]|\\.)*")[ \t]*:[ \t]*')
_SPACE = re.compile(r"[ \t]*")
_AFTER = {"{": re.compile(r"[ \t]*[,}]"), "[": re.compile(r"[ \t]*[,\]]")}
# A shorter value is decoded whole sooner than part by part.
_LONG = 1000
_DEEPEST = 6


class _Part(NamedTuple):
    """A member of an object, or an item of an array."""

    text: str
    """Up to and with its comma or closing bracket."""
    decoded: Any
    bracket: str
    """How its value opens."""
    within: Sequence["_Part"]


class LineDecoder:
    """What is unchanged is the very same object, so to compare it with the former costs nothing either."""

    def __init__(self) -> None:
        self._former: Sequence[_Part] = ()

    def decode(self, text: str) -> Any:
        if len(text) >= _LONG and text[0] == "{":
            with suppress(ValueError):
                members, self._former, end = _compound(text, 0, self._former, 1)
                if not text[end:].strip(" \t\r"):
                    return members
        # Whatever is wrong with a line, this is what names it.
        return _DECODER.decode(text)


def _compound(text: str, start: int, formers: Sequence[_Part], depth: int) -> tuple[Any, list[_Part], int]:
    """The object or array that opens at `start` and is not empty, its parts, and where it ends."""
    bracket, at = text[start], start + 1
    parts: list[_Part] = []
    for part in chain(formers, repeat(None)):
        if part is None or not text.startswith(part.text, at):
            part = _part(text, at, bracket, part, depth)
        parts.append(part)
        at += len(part.text)
        if text[at - 1] != ",":
            break
    decoded = [each.decoded for each in parts]
    return tuple(decoded) if bracket == "{" else decoded, parts, at


def _part(text: str, at: int, inside: str, former: _Part | None, depth: int) -> _Part:
    opening = _expect(_KEY if inside == "{" else _SPACE, text, at)
    start = opening.end()
    bracket = text[start : start + 2]
    if former and len(former.text) >= _LONG and depth < _DEEPEST and bracket in ('{"', "[{"):
        value, within, end = _compound(
            text, start, former.within if former.bracket == bracket else (), depth + 1
        )
    else:
        (value, end), within = _DECODER.raw_decode(text, start), []
    decoded = (_DECODER.raw_decode(opening[1])[0], value) if inside == "{" else value
    return _Part(text[at : _expect(_AFTER[inside], text, end).end()], decoded, bracket, within)


def _expect(pattern: re.Pattern[str], text: str, at: int) -> re.Match[str]:
    if found := pattern.match(text, at):
        return found
    raise ValueError
