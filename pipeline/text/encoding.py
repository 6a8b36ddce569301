"""Soar's strings are bytes in no stated encoding, while DuckDB, Arrow and Parquet hold only UTF-8.

So inside epmill a byte that is not UTF-8 is carried as a private-use character, U+10FE00 plus the byte.
Readers make such text, and writers give the bytes back.
"""

import re
from pathlib import Path

_BASE = 0x10FE00
CARRIED = f"[{chr(_BASE + 0x80)}-{chr(_BASE + 0xFF)}]"
"""Matches a carried byte, in Python and in DuckDB."""

_ESCAPED = re.compile("[\udc80-\udcff]")
_ESCAPED_OR_RESERVED = re.compile(f"[\udc80-\udcff{CARRIED[1:]}")
_CARRIED = re.compile(CARRIED)


def carried(text: str) -> str:
    """A name from a flag, in which Python has put a surrogate for each stray byte."""
    return _ESCAPED.sub(_carry, text)


def from_file(text: str) -> str:
    """Text decoded with `surrogateescape`. A reserved character in it is carried as its four bytes."""
    return text if text.isascii() else _ESCAPED_OR_RESERVED.sub(_carry, text)


def _carry(found: re.Match[str]) -> str:
    return "".join(chr(_BASE + byte) for byte in found[0].encode("utf-8", "surrogateescape"))


def escaped(text: str) -> str:
    """With a surrogate for each carried byte, as Python spells a file's name."""
    return text if text.isascii() else _CARRIED.sub(lambda found: chr(ord(found[0]) - _BASE + 0xDC00), text)


def to_bytes(text: str) -> bytes:
    return escaped(text).encode("utf-8", "surrogateescape")


def restore_bytes(file: Path) -> None:
    """Give back the carried bytes of a finished UTF-8 file, in place: the text can only get shorter."""
    with file.open(encoding="utf-8", newline="") as text, file.open("r+b") as restored:
        while block := text.read(2**20):
            restored.write(to_bytes(block))
        restored.truncate()
