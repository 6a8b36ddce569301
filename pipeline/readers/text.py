"""What the text formats share: opening a stream, telling its format, and making a history of it."""

import gzip
import hashlib
import io
import re
import zlib
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING, cast

from ..core.history import History, Origin
from ..core.workspace import Workspace
from ..errors import InputError
from ..settings.reading import Reading
from ..stages.filter import filtered
from ..text.scanner import Scanner
from . import epmem, jsonl, trace
from .job import Job
from .recorder import Recorder
from .settle import settle

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer


@dataclass(frozen=True)
class Format:
    looks_like: re.Pattern[str]
    read: Callable[[Job], None]


# Tried in this order.
FORMATS = {
    "jsonl": Format(jsonl.LOOKS_LIKE, jsonl.read),
    "trace": Format(trace.LOOKS_LIKE, trace.read),
    "epmem": Format(epmem.LOOKS_LIKE, epmem.read),
}

_PRINTED = re.compile(r"\A[^{(]*^\(<id\d+> \^", re.MULTILINE)
_GZIP = b"\x1f\x8b"


class _Hashed(io.RawIOBase):
    """A stream that is hashed as it is read, since a pipe cannot be read twice."""

    def __init__(self, stream: io.BufferedReader, report: Callable[[int], None]) -> None:
        self.hash = hashlib.sha256()
        self.size = 0
        self._stream = stream
        self._report = report

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        count = self._stream.readinto(buffer)
        self.hash.update(memoryview(buffer)[:count])
        if (self.size + count) >> 25 > self.size >> 25:
            self._report(self.size + count)
        self.size += count
        return count


def read(workspace: Workspace, source: Path, stream: io.BufferedReader, settings: Reading) -> History:
    name = "standard input" if str(source) == "-" else str(source)
    hashed = _Hashed(stream, lambda size: workspace.step(f"Reading {name}: {size // 10**6:,} MB"))
    data: IO[bytes] = io.BufferedReader(hashed, 2**18)
    if stream.peek(2).startswith(_GZIP):
        data = cast(IO[bytes], gzip.GzipFile(fileobj=data))
    history = History(workspace)
    with closing(Recorder(history)) as recorder:
        try:
            scanner = Scanner.of_bytes(name, data)
            form = settings.input_format or _format_of(scanner)
            job = Job(scanner, source.parent, settings, recorder, workspace)
            FORMATS[form].read(job)
        except (gzip.BadGzipFile, zlib.error, EOFError) as error:
            raise InputError(
                f"{name}: the gzip file is truncated or damaged ({error}). Use a backup."
            ) from error
        history.origin = Origin(
            name=Path(name).name,
            sha256=hashed.hash.hexdigest(),
            bytes=hashed.size,
            recording=form,
            layout="soar",
            next_node=recorder.nodes.next_node,
        ).descending_from(())
        with history.session() as session:
            recorder.load(session)
            settle(history, session)
    return filtered(history, job.include, job.exclude)


def _format_of(scanner: Scanner) -> str:
    if _PRINTED.search(scanner.head) and not trace.LOOKS_LIKE.search(scanner.head):
        raise InputError(
            f"{scanner.name}: this is `epmem --print` text, which loses the types of symbols and cannot be read "
            "back exactly. Give the database itself, which `epmem --backup FILE` writes."
        )
    for name, form in FORMATS.items():
        if form.looks_like.search(scanner.head):
            return name
    raise InputError(
        f"{scanner.name}: not an epmem database, a trace, `epmem --add` text or JSON Lines. "
        "If it is one of those, name it with --from."
    )
