"""Text of any length, matched against regular expressions a block of lines at a time."""

import io
import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import IO, NamedTuple

from ..errors import InputError
from .encoding import from_file
from .graphs import PIPED

MAX_LINE = 2**25
"""Characters in a line, or in a quoted string."""

_BLOCK = 2**18


class Place(NamedTuple):
    """A position in a text. Its line and column are worked out only for an error."""

    name: str
    block: str
    first_line: int
    offset: int
    first_column: int = 1

    @property
    def line(self) -> int:
        return self.first_line + self.block.count("\n", 0, self.offset)

    @property
    def column(self) -> int:
        newline = self.block.rfind("\n", 0, self.offset)
        return self.offset - newline if newline >= 0 else self.offset + self.first_column

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.name}:{self.line}:{self.column}: {problem}")


class Scanner:
    def __init__(
        self, name: str, stream: IO[str], line: int = 1, column: int = 1, decoded: Callable[[str], str] = str
    ) -> None:
        self.name = name
        self._stream = stream
        self._decoded = decoded
        self._line, self._column = line, column
        self._block = ""
        self._offset = 0
        self._refill(0)

    @classmethod
    def of_bytes(cls, name: str, stream: IO[bytes]) -> "Scanner":
        text = io.TextIOWrapper(stream, encoding="utf-8-sig", errors="surrogateescape", newline="\n")
        scanner = cls(name, text, decoded=from_file)
        if "\n" not in scanner.head and "\r" in re.sub(PIPED, "", scanner.head).rstrip():
            raise InputError(
                f"{name}: its lines end in CR alone, so Soar sees one line. Save it with LF or CRLF."
            )
        return scanner

    @classmethod
    def within(cls, text: str, place: Place) -> "Scanner":
        """A scanner of the inside of a quoted string that starts at `place`."""
        return cls(place.name, io.StringIO(text, newline="\n"), place.line, place.column + 1)

    @classmethod
    def of_text(cls, text: str) -> "Scanner":
        """A scanner of text that another has given, whose line endings must not be changed again."""
        scanner = cls("", io.StringIO())
        scanner._block = text
        return scanner

    @property
    def head(self) -> str:
        """The first block, to tell the format by."""
        return self._block

    def place(self, offset: int | None = None) -> Place:
        """An offset in the block of the latest match; by default, the end of that match."""
        offset = self._offset if offset is None else offset
        return Place(self.name, self._block, self._line, offset, self._column)

    def rewind(self, match: re.Match[str]) -> None:
        """Leave the latest match for the next pattern to read."""
        self._offset = match.start()

    def ahead(self, closer: str) -> str | None:
        """The text from here to the next `closer`, if that is near. It is left unread."""
        end = self._block.find(closer, self._offset)
        if end < 0 and len(self._block) - self._offset < MAX_LINE and self._refill(self._offset):
            end = self._block.find(closer)
        return None if end < 0 else self._block[self._offset : end]

    def skip(self, count: int) -> None:
        self._offset += count

    def matches(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        """The matches from here on. Between two of them, the caller may read on with another pattern.

        A match of the group `unclosed` is a string that runs past the block, and is tried again with more.
        """
        while True:
            block, keep = self._block, len(self._block)
            for match in pattern.finditer(block, self._offset):
                if match.lastgroup == "unclosed":
                    keep = match.start()
                    break
                self._offset = end = match.end()
                yield match
                if self._offset != end or self._block is not block:
                    keep = -1
                    break
            if keep < 0:
                continue
            if len(block) - keep > MAX_LINE:
                raise self.place(keep).error(f"a string is longer than {MAX_LINE:,} characters. Close it.")
            if not self._refill(keep):
                if keep < len(block):
                    raise self.place(keep).error("a string is never closed. Close it.")
                self._offset = keep
                return

    def _refill(self, keep: int) -> bool:
        """Drop the block up to `keep`, and add more lines. Returns False at the end of the text."""
        # Doubling what is kept makes the retries of a long string linear in all.
        more = self._stream.read(max(_BLOCK, len(self._block) - keep))
        rest = self._stream.readline(MAX_LINE)
        if not more:
            return False
        more, nul, after = (more + rest).partition("\x00")
        start = self.place(keep)
        self._line, self._column = start.line, start.column
        self._block, self._offset = self._block[keep:] + self._decoded(more).replace("\r\n", "\n"), 0
        if nul:
            self._skip_padding(after)
        elif len(rest) == MAX_LINE:
            place = self.place(self._block.rfind("\n", 0, -1) + 1)
            raise place.error(f"the line is longer than {MAX_LINE:,} characters. Break it up.")
        return True

    def _skip_padding(self, text: str) -> None:
        """A crash can leave NUL bytes at the end of a file. Anywhere else they stand for something lost."""
        for block in chain([text], iter(lambda: self._stream.read(_BLOCK), "")):
            if block.strip("\x00\r\n"):
                raise self.place(len(self._block)).error(
                    "a NUL byte, so this is neither an epmem database nor UTF-8 text. If it is UTF-16, save it as "
                    "UTF-8. If a crash left a hole in it, cut it off here."
                )
