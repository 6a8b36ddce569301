"""Symbols and episodes as the text formats pass them around.

A symbol is a string that starts with its type: s, i or f. A node is an int. That keeps 42, 42.0 and |42|
apart in a set, and is quick to hash.
"""

import math
import re
from typing import NamedTuple

Value = str | int
Graph = list[list[tuple[str, Value]]]
"""An episode: the attributes and values of each node. Node 0 is the top state."""

ROOT = "sroot"
"""What the engines store for an attribute that is an identifier."""

RESERVED_KEY = re.compile(r"@+(?:(?:id|episode|trial|nodes)\Z|=)")
"""The keys of JSON Lines that are not plain attributes."""

PIPED = r"\|[^|\\]*+(?:\\.[^|\\]*+)*+\|"
UNCLOSED_PIPED = r"\|[^|\\]*+(?:\\.[^|\\]*+)*+\\?\Z"

_INTEGER = re.compile(r"[+-]?[0-9]+")
_FLOAT = re.compile(r"[+-]?(?:[0-9]+\.[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_NOT_ZERO = re.compile(r"[-+0.]*[1-9]")


class Numbers(NamedTuple):
    """What a text says of an episode's number and its trial's. One that it leaves out follows from the last."""

    episode: int | None = None
    trial: int | None = None

    def stated(self) -> list[tuple[str, int]]:
        return [(name, number) for name, number in self._asdict().items() if number is not None]


def integer_symbol(digits: str) -> str:
    """Raises OverflowError past 64 bits."""
    if len(digits.lstrip("+-0")) > 19 or len(digits) > 1000 or not -(2**63) <= int(digits) < 2**63:
        raise OverflowError(f"the integer {digits[:30]} does not fit in Soar's 64 bits. Make it a string.")
    return f"i{int(digits)}"


def float_symbol(text: str | float) -> str:
    """Raises OverflowError for digits that would silently become infinity or 0."""
    # An epmem database cannot tell -0.0 from 0.0.
    number = float(text) + 0.0
    if abs(number) in (0, math.inf) and isinstance(text, str) and _NOT_ZERO.match(text):
        raise OverflowError(f"the float {text[:30]} does not fit in Soar's 64 bits. Make it a string.")
    return f"f{number!r}"


def symbol_of(word: str) -> str:
    """The constant that Soar reads for a word, bare or in pipes."""
    if word[0] == "|":
        return "s" + unescaped(word[1:-1])
    if _INTEGER.fullmatch(word):
        return integer_symbol(word)
    return float_symbol(word) if _FLOAT.fullmatch(word) else "s" + word


def piped(text: str) -> str:
    return "|" + re.sub(r"[\\|]", r"\\\g<0>", text) + "|"


def unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text, flags=re.DOTALL) if "\\" in text else text


def spelling_of(symbol: str) -> str:
    """The word that `symbol_of` reads back."""
    if symbol[0] == "s":
        # An escaped line feed keeps a string's own CRLF from being taken for a line ending.
        return piped(symbol[1:]).replace("\r\n", "\r\\\n")
    return re.sub(r"^(-?[0-9]+)e", r"\1.0e", symbol[1:])
