"""A file that holds the hash of its own bytes, so that it can be checked wherever it is copied to.

The file is written with `BLANK` among the fields of a JSON object near its end. The hash is that of the file
as it was then, and takes the place of the zeros.
"""

import hashlib
import mmap
from pathlib import Path

_FIELD, _ZEROS = "epmill-sha256", b"0" * 64
_OPENING = f'"{_FIELD}": "'.encode()

BLANK = {_FIELD: _ZEROS.decode()}


def seal(file: Path) -> None:
    with file.open("r+b") as stream, mmap.mmap(stream.fileno(), 0) as content:
        start = content.rfind(_OPENING + _ZEROS) + len(_OPENING)
        content[start : start + len(_ZEROS)] = _digest(content, start)


def is_intact(file: Path) -> bool | None:
    """Whether a file is as it was sealed, or None if it has no seal."""
    if not file.stat().st_size:
        return None
    with file.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as content:
        found = content.rfind(_OPENING)
        start = found + len(_OPENING)
        return None if found < 0 else content[start : start + len(_ZEROS)] == _digest(content, start)


def _digest(content: mmap.mmap, start: int) -> bytes:
    digest = hashlib.sha256()
    with memoryview(content) as view:
        digest.update(view[:start])
        digest.update(_ZEROS)
        digest.update(view[start + len(_ZEROS) :])
    return digest.hexdigest().encode()
