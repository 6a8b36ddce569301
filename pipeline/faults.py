"""What the system can refuse any job, told by kind as an EpmillError."""

import errno
import os
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

from .errors import EpmillError, InputError, OutputError

P = ParamSpec("P")
T = TypeVar("T")

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def with_plain_errors(job: Callable[P, T]) -> Callable[P, T]:
    @wraps(job)
    def guarded(*arguments: P.args, **options: P.kwargs) -> T:
        try:
            return job(*arguments, **options)
        except (OSError, RuntimeError, MemoryError) as error:
            if plain := explained(error):
                raise plain from error
            raise

    return guarded


def explained(error: BaseException) -> EpmillError | None:
    """The error as a user should hear of it, or None if it is a fault of epmill's own."""
    if isinstance(error, RuntimeError) and isinstance(error.__context__, OSError):
        # This is how Path.resolve reports a loop of links before Python 3.13.
        return explained(error.__context__) if error.__context__.errno == errno.ELOOP else None
    if isinstance(error, MemoryError):
        return EpmillError("Out of memory. Give a --memory-limit that this machine can spare.")
    if not isinstance(error, OSError):
        return None
    if error.errno in _NO_ROOM:
        return OutputError(
            f"{error.filename or 'The disk'}: {error.strerror}. Free some room, or write elsewhere."
        )
    if error.filename is None:
        return EpmillError(
            f"The system refused: {error.strerror or error}. Check the paths and the current folder."
        )
    return InputError(
        f"{error.filename}: cannot read it ({error.strerror}). {remedy_for(error, 'Check the path')}."
    )


def remedy_for(error: OSError, otherwise: str) -> str:
    if sys.platform == "win32" and error.errno == errno.EACCES:
        return "Close any program that has it open, such as Soar, or check its permissions"
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return "Check its permissions"
    return "Mend the links, which lead round in a loop" if error.errno == errno.ELOOP else otherwise


def require_utf8(path: Path, error: type[EpmillError]) -> None:
    """DuckDB can name no other file."""
    try:
        os.path.realpath(path).encode()
    except UnicodeEncodeError:
        raise error(
            f"{os.path.realpath(path)}: the path is not UTF-8. Rename it, or use another folder."
        ) from None
