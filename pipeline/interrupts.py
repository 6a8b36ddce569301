"""Ctrl-C, or a scheduler's request to stop, at any moment of a process that is epmill's own.

A KeyboardInterrupt can land in clean-up code, be swallowed by a finaliser, or come out of a library as another
error. So it is put off while clean-up runs, raised again until it is seen to unwind, and remembered.
"""

import _thread
import gc
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import CodeType, FrameType
from typing import Any, TypeVar

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

STATUS = 130

HEED_SECONDS = 0.1
"""How long to wait at a time, as on Windows Ctrl-C does not end a wait."""

_RETRY_SECONDS = 0.05
_protected: set[CodeType] = set()

if sys.platform == "win32":
    STOP_SIGNALS, _TIMERS = (signal.SIGINT, signal.SIGTERM, signal.SIGBREAK), ()
else:
    STOP_SIGNALS, _TIMERS = (signal.SIGINT, signal.SIGTERM), (signal.SIGALRM,)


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
            _keep_signalling(on_signal)
        unwinding = raised and sys.exception() is not None
        if not unwinding and _may_interrupt(frame):
            raised = True
            raise KeyboardInterrupt

    # A shell ignores Ctrl-C for a job in the background, and that choice stands.
    deaf = signal.getsignal(signal.SIGINT) == signal.SIG_IGN
    numbers = [number for number in (*STOP_SIGNALS, *_TIMERS) if not (deaf and number == signal.SIGINT)]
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
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_REAL, 0)
    if signalled:
        # A context manager that was cut off between its block and its exit cleans up when it is collected.
        gc.collect()
        sys.exit(STATUS)
    return result


def _keep_signalling(handler: object) -> None:
    def repeat() -> None:
        while signal.getsignal(signal.SIGTERM) is handler:
            _thread.interrupt_main(signal.SIGTERM)
            time.sleep(_RETRY_SECONDS)

    if sys.platform == "win32":
        # It has no timer. `threading` takes locks, which the code that was interrupted may hold.
        _thread.start_new_thread(repeat, ())
    else:
        signal.setitimer(signal.ITIMER_REAL, _RETRY_SECONDS, _RETRY_SECONDS)


@contextmanager
def put_off(wind_up: Callable[[], None], patience: float) -> Iterator[list[int]]:
    """Answer a signal with `wind_up`, and pass it on after the block. Yields the signals so far.

    One that comes more than `patience` seconds after the first interrupts at once.
    """
    heard: list[int] = []
    since = 0.0

    def on_signal(number: int, _: FrameType | None) -> None:
        nonlocal since
        heard.append(number)
        if len(heard) == 1:
            since = time.monotonic()
            with suppress(OSError):
                wind_up()
        elif since and time.monotonic() - since > patience:
            raise KeyboardInterrupt

    numbers = STOP_SIGNALS if threading.current_thread() is threading.main_thread() else ()
    former = {
        n: signal.signal(n, on_signal) for n in numbers if signal.getsignal(n) not in (signal.SIG_IGN, None)
    }
    try:
        yield heard
    finally:
        for number, handler in former.items():
            signal.signal(number, handler)
        if heard:
            signal.raise_signal(heard[0])


@contextmanager
def deaf_children() -> Iterator[None]:
    """A process that starts in the block never hears Ctrl-C, which it could not yet handle. Its parent stops it."""
    if sys.platform == "win32":
        from ctypes import windll

        windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _within(work: Callable[[], T]) -> T:
    return work()


def _may_interrupt(frame: FrameType | None) -> bool:
    while frame and frame.f_code not in _protected:
        if frame.f_code is _within.__code__:
            return True
        frame = frame.f_back
    return False
