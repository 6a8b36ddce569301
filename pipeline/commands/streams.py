"""The standard streams as a shell may leave them: closed, full, or in any encoding."""

import errno
import io
import os
import sys
from typing import TYPE_CHECKING

from ..errors import OutputError

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class _Stream(io.FileIO):
    """A fault of standard output ends the command. One of standard error must not stop a job of hours."""

    _failed = False

    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            return len(memoryview(data)) if self._failed else super().write(data)
        except OSError as error:
            self._failed = True
            if self.fileno() != 1:
                return len(memoryview(data))
            if error.errno == (errno.EINVAL if sys.platform == "win32" else errno.EPIPE):
                sys.exit(1)  # The reader, such as `head`, has all that it wants.
            raise OutputError(
                f"Cannot write to standard output ({error.strerror}). Free some room, or send it elsewhere."
            ) from error


def take_over() -> None:
    for number, stream in enumerate((sys.stdin, sys.stdout, sys.stderr)):
        if stream is None:
            # Otherwise the next file to be opened would get its number. A write to this one still fails.
            os.dup2(os.open(os.devnull, os.O_RDONLY), number)
    sys.stdin = sys.stdin or open(0, closefd=False)  # noqa: SIM115
    # Results are data, and hold an agent's text, whatever the locale.
    sys.stdout = _text(1, "utf-8", line_buffering=os.isatty(1))
    sys.stderr = _text(2, getattr(sys.stderr, "encoding", None), line_buffering=True)


def _text(number: int, encoding: str | None, *, line_buffering: bool) -> io.TextIOWrapper:
    if sys.platform == "win32" and os.isatty(number):
        # For a console `open` writes Unicode, where bytes would be read in its code page.
        return open(number, "w", encoding="utf-8", errors="backslashreplace", closefd=False)
    stream = io.BufferedWriter(_Stream(number, "w", closefd=False))
    return io.TextIOWrapper(stream, encoding, "backslashreplace", "\n", line_buffering=line_buffering)
