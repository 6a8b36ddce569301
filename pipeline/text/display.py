"""Text for people to read."""

import re

from rich.filesize import decimal

from .encoding import escaped

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(value: object) -> str:
    """One line of text that cannot steer a terminal."""
    return _CONTROL.sub(_spelt, escaped(str(value)))


def _spelt(found: re.Match[str]) -> str:
    """A byte that is not UTF-8 is shown as such, and not as the surrogate that stands for it."""
    return found[0].encode("unicode_escape").decode().replace("\\udc", "\\x")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def size(count: float) -> str:
    return decimal(round(count))


def path_of(steps: str) -> str:
    """A path like .a.b as a filter reads it. One of one step keeps its dot, which tells it from a bare name."""
    return steps[1:] if steps.startswith(".") and "." in steps[1:] else steps
