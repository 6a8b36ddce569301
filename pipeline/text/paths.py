"""Paths as Soar's command line takes them.

On Windows, Soar hands the name of a database to SQLite, which reads it as UTF-8, but opens every other file by a
name in the system's code page. Only ASCII means the same in both.
"""

import ctypes
import re
import sys
from os import PathLike
from pathlib import Path, PurePath


def quoted(path: PurePath | str) -> str:
    """One word of a command."""
    text = path if isinstance(path, str) else path.as_posix()
    return '"' + re.sub(r'(["\\])', r"\\\1", text) + '"'


def is_foreign(path: PurePath) -> bool:
    """Whether `source` would misread this path in UTF-8."""
    return sys.platform == "win32" and not str(path).isascii()


def sourceable(file: str | PathLike[str]) -> str:
    """A file or a folder that exists, as the word for `source` or `cd`, from any folder."""
    path = Path(file).resolve()
    if sys.platform == "win32" and is_foreign(path):
        short = ctypes.create_unicode_buffer(2**15)
        if ctypes.windll.kernel32.GetShortPathNameW(str(path), short, len(short)):
            path = Path(short.value)
    return quoted(path)
