"""Ctrl-C, or a scheduler's request to stop, at any moment of a process that is epmill's own.

A KeyboardInterrupt can cut clean-up short, leave a lock held, be swallowed by a finaliser, or come out of a library
as another error. So the signal is remembered, and repeated until it falls at a safe moment and is seen to unwind.
"""

import _thread
import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from types import CodeType, FrameType
from typing import Any, TypeVar

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

STATUS = 130
HEED_SECONDS = 0.05

STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]

# These take locks in Python code. An exception just then leaves one held, and another thread stuck for ever.
_LOCKING = {"threading", "concurrent", "logging", "importlib", "_frozen_importlib"}
_protected: set[CodeType] = set()


def uninterrupted(function: F) -> F:
    """Let a function finish first. Of a context manager's generator, that is the entry and the exit only."""
    _protected.add(function.__code__)
    return function


def next_of(queue: SimpleQueue[T]) -> T:
    """The way to wait for another thread or process: Ctrl-C ends it, on Windows too."""
    while True:
        with suppress(Empty):
            return queue.get(timeout=HEED_SECONDS)


def interruptibly(work: Callable[[], T]) -> T:
    """Do the work, or after a signal unwind it and exit quietly. Afterwards the signals are ignored."""
    signalled = raised = False

    def on_signal(_: int, frame: FrameType | None) -> None:
        nonlocal signalled, raised
        if not signalled:
            signalled = True
            sys.unraisablehook = lambda _: None
            # `threading` takes locks, which the code that was interrupted may hold.
            _thread.start_new_thread(_repeat_signal, ())
        unwinding = raised and sys.exception() is not None
        if not unwinding and _is_safe(frame):
            raised = True
            raise KeyboardInterrupt

    # A shell ignores Ctrl-C for a job in the background, and that choice stands.
    numbers = [n for n in STOP_SIGNALS if (n, signal.getsignal(n)) != (signal.SIGINT, signal.SIG_IGN)]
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
    if signalled:
        # A context manager that was cut off between its block and its exit cleans up when it is collected.
        gc.collect()
        sys.exit(STATUS)
    return result


def _within(work: Callable[[], T]) -> T:
    return work()


def _is_safe(frame: FrameType | None) -> bool:
    """Whether the work is under way, and in nothing that must finish first."""
    while frame and frame.f_code is not _within.__code__:
        if frame.f_code in _protected or frame.f_globals.get("__name__", "").partition(".")[0] in _LOCKING:
            return False
        frame = frame.f_back
    return frame is not None


def _repeat_signal() -> None:
    while callable(signal.getsignal(signal.SIGTERM)):
        if sys.platform == "win32":
            _thread.interrupt_main(signal.SIGTERM)
        else:
            # Only a real signal ends a wait for input.
            os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(HEED_SECONDS)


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
