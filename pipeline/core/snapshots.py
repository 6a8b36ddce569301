"""A SQLite file as it is found: compressed, in use, or left by a killed agent with a journal beside it.

SQLite is never let near the input but to read it as immutable. Otherwise it would make files beside it,
and its read lock would fail the writes of an agent, which does not wait.
"""

import os
import re
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError, OutputError
from ..text.streams import COMPRESSED, Stream, opened
from .workspace import Workspace

_MAGIC = b"SQLite format 3\x00"
# A writer locks this byte before it touches the file, and holds it for as long as the file is unfit to read.
_PENDING_BYTE = 2**30
_JOURNAL_HEADER = 28
_LOCK_VIOLATION = 33
_BACKUP = "Stop the agent with `epmem --close`, or read a copy made by `epmem --backup`."


@dataclass(frozen=True)
class Snapshot:
    source: Path
    """The input, as messages name it."""
    file: Path
    """What holds the committed rows: the input itself, or a working copy."""
    unfinished: bool
    """Whether a journal shows that the agent wrote more than it committed."""
    given_sha256: str | None = None
    """The hash of the input, if `file` is a copy."""

    @property
    def uri(self) -> str:
        return f"{uri_of(self.file)}?mode=ro&immutable=1"


def uri_of(file: Path) -> str:
    """SQLite refuses a URI with a host, so that of a Windows share goes in the path."""
    return re.sub("^file://(?!/)", "file:////", file.resolve().as_uri())


def holds_database(stream: Stream) -> bool:
    return stream.data.peek().startswith(_MAGIC)


@contextmanager
def snapshot(workspace: Workspace, stream: Stream) -> Iterator[Snapshot]:
    """The last committed state of the database in a stream that has not been read from."""
    source = stream.file
    on_disk = str(source) != "-" and source.is_file()
    stream.must_not_change &= not on_disk
    if on_disk and _is_locked(source):
        raise InputError(f"{source}: locked, most likely by a running agent. {_BACKUP}")
    pending = pending_journals(source) if on_disk else {}
    # A commit zeroes or removes the header.
    unfinished = on_disk and any(_start_of(_beside(source, "-journal"))[:_JOURNAL_HEADER])
    workspace.note(
        "uncommitted_writes",
        unfinished,
        f"{source}: its journal shows an agent that is still running, or was killed. All since its last "
        "commit is missing. `epmem --backup` makes a whole copy of a running agent's memory.",
    )
    if stream.is_plain_file and not pending:
        with _unchanging([source]):
            yield Snapshot(source, source, unfinished)
        return
    with tempfile.TemporaryDirectory(dir=workspace.folder) as folder:
        copy = Path(folder) / "copy.db"
        with _unchanging([source, *pending.values()] if on_disk else []):
            _copy(stream, copy)
            for ending, file in pending.items():
                with opened(file) as extra:
                    _copy(extra, copy.with_name(copy.name + ending))
        if pending:
            _recover(source, copy)
        yield Snapshot(Path(stream.name), copy, unfinished, stream.hash.hexdigest())


def pending_journals(source: Path) -> dict[str, Path]:
    """The files beside a database that bear on its rows, by their endings."""
    journal, wal = _beside(source, "-journal"), _beside(source, "-wal")
    # A journal's first byte is set once the database itself has been touched.
    pending = {"-journal": journal} if journal and any(_start_of(journal)[:1]) else {}
    return pending | ({"-wal": wal} if wal and _start_of(wal) else {})


def unpacked(workspace: Workspace, file: Path) -> Path:
    """A file for a reader that must seek: itself, or if it is compressed, a copy that lasts for the job."""
    with opened(file, workspace.step) as stream:
        if stream.is_plain_file:
            return file
        copy = Path(tempfile.mkdtemp(dir=workspace.folder)) / "unpacked"
        _copy(stream, copy)
    return copy


def _beside(source: Path, ending: str) -> Path | None:
    """A database's journal, which may have been compressed with it, or left as it was."""
    file = source.resolve()
    names = [f"{file}{ending}"]
    if re.fullmatch(COMPRESSED, file.suffix):
        plain = file.with_suffix("")
        names += [f"{plain}{ending}{file.suffix}", *([] if plain.exists() else [f"{plain}{ending}"])]
    # A name that is too long to exist makes Path.is_file raise.
    return next((Path(name) for name in names if os.path.isfile(name)), None)  # noqa: PTH113


def _start_of(file: Path | None) -> bytes:
    if file is None:
        return b""
    with opened(file) as stream:
        stream.must_not_change = False
        return stream.data.peek()


def _is_locked(file: Path) -> bool:
    # Some network file systems have no locks to ask about.
    with file.open("rb", buffering=0) as stream, suppress(OSError):
        if sys.platform == "win32":
            import ctypes
            import msvcrt

            # Windows can only tell by taking the lock. SQLite tries again for one that is held so briefly.
            system = ctypes.WinDLL("kernel32", use_last_error=True)
            byte = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno())), _PENDING_BYTE, 0, 1, 0
            if not system.LockFile(*byte):
                return ctypes.get_last_error() == _LOCK_VIOLATION
            system.UnlockFile(*byte)
        else:
            stream.seek(_PENDING_BYTE)
            try:
                os.lockf(stream.fileno(), os.F_TEST, 1)
            except (BlockingIOError, PermissionError):
                return True
    return False


@contextmanager
def _unchanging(files: list[Path]) -> Iterator[None]:
    """A change in mid-read is the cause of whatever else went wrong."""

    def stamps() -> list[tuple[int, int]]:
        return [(stat.st_size, stat.st_mtime_ns) for stat in (f.stat() for f in files if f.exists())]

    before = stamps()
    try:
        yield
    except InputError:
        if stamps() == before:
            raise
    else:
        if stamps() == before:
            return
    raise InputError(f"{files[0]} changed while it was read. {_BACKUP}")


def _copy(stream: Stream, copy: Path) -> None:
    try:
        with copy.open("wb") as target:
            shutil.copyfileobj(stream.data, target, 2**20)
    except OSError as error:
        raise OutputError(
            f"{stream.name}: cannot make a working copy of it ({error.strerror}). "
            "Free some room, or give another --temp-dir."
        ) from error


def _recover(source: Path, copy: Path) -> None:
    """Have SQLite roll a journal back, or fold a write-ahead log in."""
    try:
        with closing(sqlite3.connect(copy)) as database:
            database.execute("pragma journal_mode = delete")
    except sqlite3.Error as error:
        raise InputError(
            f"{source}: damaged, and its journal does not mend it ({error}). Use a backup of it."
        ) from error
