"""The content of an input, which may be compressed, and may be a pipe."""

import hashlib
import io
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from xopen import xopen

from ..errors import InputError
from ..faults import remedy_for

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

COMPRESSED = r"\.(?:gz|xz|zst|bz2)"
"""The endings of compressed files' names. Reading goes by content alone."""

_BUFFER = 2**18


class _Tapped(io.RawIOBase):
    """Shows a stream's bytes to `watch` as they pass, and turns its faults into an InputError."""

    def __init__(self, stream: Any, fault: str, watch: Callable[[memoryview], None] | None = None) -> None:
        self._stream, self._fault, self._watch = stream, fault, watch

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        try:
            count: int = self._stream.readinto(buffer)
        except InputError:
            raise
        except Exception as error:  # The decompressors' errors have no other class in common.
            raise InputError(self._fault.replace("{error}", str(error))) from error
        if self._watch:
            self._watch(memoryview(buffer)[:count])
        return count


class Stream:
    """`data` is the content. `hash` and `size` are of the bytes as given, since a pipe cannot be read twice."""

    def __init__(self, file: Path, given: io.BufferedReader, report: Callable[[str], None] | None) -> None:
        self.file = file
        self.name = "standard input" if str(file) == "-" else str(file)
        self.hash = hashlib.sha256()
        self.size = 0
        self.must_not_change = stat.S_ISREG(os.fstat(given.fileno()).st_mode)
        """A pipe cannot. A reader that watches the file in its own way sets this to False."""
        self._given, self._start = given, given.tell() if self.must_not_change else 0
        self._report = report
        fault = f"{self.name}: cannot read it ({{error}}). Check the disk."
        self.data = io.BufferedReader(_Tapped(given, fault, self._count), _BUFFER)
        content: object = xopen(self.data, "rb", threads=0)
        self.is_plain_file = content is self.data and str(file) != "-" and file.is_file()
        if content is not self.data:
            fault = f"{self.name}: the compressed file is truncated or damaged ({{error}}). Use a backup."
            self.data = io.BufferedReader(_Tapped(content, fault), _BUFFER)

    def is_as_read(self) -> bool:
        """Whether the file still starts with all that was read. It may have grown, as a running agent's log does."""
        file: Any = self._given.raw
        again, left = hashlib.sha256(), self.size
        file.seek(self._start)
        while block := file.read(min(left, _BUFFER)):
            again.update(block)
            left -= len(block)
        return again.digest() == self.hash.digest()

    def _count(self, block: memoryview) -> None:
        self.hash.update(block)
        before, self.size = self.size, self.size + len(block)
        if self._report and self.size >> 25 > before >> 25:
            self._report(f"Reading {self.name}: {self.size // 10**6:,} MB")


@contextmanager
def opened(file: Path, report: Callable[[str], None] | None = None) -> Iterator[Stream]:
    """`-` is standard input. A file that is rewritten meanwhile is refused, as it gave parts of two versions."""
    try:
        given = open(sys.stdin.fileno(), "rb", closefd=False) if str(file) == "-" else file.open("rb")  # noqa: SIM115
    except OSError as error:
        remedy = remedy_for(error, "Check the path")
        raise InputError(f"{file}: cannot read it ({error.strerror}). {remedy}.") from error
    with given:
        stream = Stream(file, given, report)
        try:
            yield stream
        except InputError:
            # A change in mid-read is the cause of whatever else went wrong.
            _refuse_if_rewritten(stream)
            raise
        _refuse_if_rewritten(stream)


def _refuse_if_rewritten(stream: Stream) -> None:
    if stream.must_not_change and not stream.is_as_read():
        raise InputError(f"{stream.name} changed while it was read. Try again once it has been written.")
