"""Progress and warnings on standard error, from the library's log."""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from ..text.display import printable

if TYPE_CHECKING:
    from rich.progress import Progress

# A log file gets the steps of a job only once it has proved to be long.
_QUIET_SECONDS = 2.0


class _Watcher(logging.Handler):
    def __init__(self, stack: ExitStack) -> None:
        super().__init__()
        self._stack = stack
        self._last = ""
        self._started = time.monotonic()
        self._spinner: Progress | None = None

    def emit(self, record: logging.LogRecord) -> None:
        text = printable(record.getMessage())
        elapsed = time.monotonic() - self._started
        share: float | None = getattr(record, "share", None)
        if record.levelno >= logging.WARNING:
            print(f"Warning: {text}", file=sys.stderr)
        elif sys.stderr.isatty():
            spinner = self._spinner = self._spinner or self._start_spinner(bar=share is not None)
            spinner.update(spinner.task_ids[0], description=text, completed=share or 0)
        elif elapsed > _QUIET_SECONDS and text != self._last:
            self._last = text
            print(f"[{elapsed:.0f} s] {text}", file=sys.stderr)

    def _start_spinner(self, *, bar: bool) -> "Progress":
        from rich.console import Console
        from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

        columns = (
            BarColumn() if bar else SpinnerColumn(),
            TimeElapsedColumn(),
            TextColumn("{task.description}", markup=False),
        )
        spinner = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
        spinner.add_task("", total=1 if bar else None)
        return self._stack.enter_context(spinner)


@contextmanager
def watching() -> Iterator[None]:
    """Show the steps and warnings of the library call in the block. Print its result after the block."""
    log = logging.getLogger("epmill")
    with ExitStack() as stack:
        watcher = _Watcher(stack)
        log.addHandler(watcher)
        stack.callback(log.removeHandler, watcher)
        log.setLevel(logging.INFO)
        yield
