"""Work in a child process, as the kernel can crash on a database or a cue.

`multiprocessing` would import the caller's main module again, and so demand a `__main__` guard of every script
that uses the library. The function, its arguments and its results must pickle.
"""

import os
import pickle
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from typing import Any, TypeVar

from ..errors import EpmillError
from ..interrupts import deaf_children

T = TypeVar("T")

_START = (
    f"import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); from {__name__} import serve; serve()"
)


class CrashError(EpmillError):
    """The child process died."""


def call_in_child(function: Callable[..., T], *arguments: object) -> T:
    """What a function returns or raises, or CrashError."""
    (result,) = stream_from_child(_once, function, *arguments)
    return result  # type: ignore[no-any-return]


def _once(function: Callable[..., Any], *arguments: object) -> list[Any]:
    return [function(*arguments)]


def stream_from_child(function: Callable[..., Iterable[T]], *arguments: object) -> Generator[T, None, None]:
    """What a generator yields, as it comes, and then what it raises, or CrashError. Closing this ends the child."""
    with tempfile.TemporaryFile() as task, tempfile.TemporaryFile() as said:
        pickle.dump(sys.path, task)
        pickle.dump((function, arguments), task)
        task.seek(0)
        command = [sys.executable, "-P", "-c", _START]
        # Twins' worlds must go through their sets in the same order.
        environment = {**os.environ, "PYTHONHASHSEED": "0"}
        with deaf_children():
            child = subprocess.Popen(
                command, stdin=task, stdout=subprocess.PIPE, stderr=said, env=environment
            )
        with child:
            assert child.stdout is not None
            try:
                while message := _next_message(child.stdout):
                    kind, content = message
                    if kind == "end":
                        return
                    if kind == "error":
                        raise content
                    yield content
                status = child.wait()
            finally:
                child.kill()
        said.seek(0)
        last_words = "".join(f": {line}" for line in said.read().decode(errors="replace").splitlines()[-1:])
    raise CrashError(f"Soar crashed (status {status}{last_words}).")


def _next_message(pipe: Any) -> tuple[str, Any] | None:
    with suppress(EOFError, pickle.UnpicklingError):
        return pickle.load(pipe)  # type: ignore[no-any-return]
    return None


def serve() -> None:
    """The child's side. The kernel prints to standard output, so the results leave by a copy of it."""
    with os.fdopen(os.dup(1), "wb") as pipe:
        os.dup2(2, 1)

        def send(kind: str, content: object) -> None:
            pipe.write(pickle.dumps((kind, content)))
            pipe.flush()

        try:
            function, arguments = pickle.load(sys.stdin.buffer)
            for result in function(*arguments):
                send("result", result)
        except Exception as error:
            if not isinstance(error, EpmillError):
                error.add_note(traceback.format_exc())
            send("error", error)
        else:
            send("end", None)
