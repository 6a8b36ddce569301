"""Ctrl-C, or a scheduler's request to stop, at any moment of a process that is epmill's own.

A KeyboardInterrupt can land in clean-up code, be swallowed by a finaliser, or come out of a library as another
error. So it is put off while clean-up runs, raised again until it is seen to unwind, and remembered.
"""

import gc
import signal
import sys
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any, TypeVar

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

STATUS = 130

_RETRY_SECONDS = 0.05
_protected: set[CodeType] = set()


def uninterrupted(function: F) -> F:
    """Let a function finish first. Of a context manager's generator, that is the entry and the exit only."""
    _protected.add(function.__code__)
    return function


def interruptibly(work: Callable[[], T]) -> T:
    """Do the work, or after a signal unwind it and exit quietly. Afterwards the signals are ignored."""
    signalled = raised = False

    def on_signal(_: int, frame: FrameType | None) -> None:
        nonlocal signalled, raised
        if not signalled:
            signalled = True
            sys.unraisablehook = lambda _: None
            signal.setitimer(signal.ITIMER_REAL, _RETRY_SECONDS, _RETRY_SECONDS)
        unwinding = raised and sys.exception() is not None
        if not unwinding and _may_interrupt(frame):
            raised = True
            raise KeyboardInterrupt

    # A shell ignores Ctrl-C for a job in the background, and that choice stands.
    numbers = [signal.SIGALRM, signal.SIGTERM]
    numbers += [signal.SIGINT] * (signal.getsignal(signal.SIGINT) != signal.SIG_IGN)
    for number in numbers:
        signal.signal(number, on_signal)
    try:
        result = _within(work)
    except BaseException:
        if not signalled:
            raise
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_IGN)
        signal.setitimer(signal.ITIMER_REAL, 0)
    if signalled:
        # A context manager that was cut off between its block and its exit cleans up when it is collected.
        gc.collect()
        sys.exit(STATUS)
    return result


def _within(work: Callable[[], T]) -> T:
    return work()


def _may_interrupt(frame: FrameType | None) -> bool:
    while frame and frame.f_code not in _protected:
        if frame.f_code is _within.__code__:
            return True
        frame = frame.f_back
    return False
