"""Outputs that appear whole or not at all."""

import ctypes
import errno
import logging
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import OutputError, SettingsError
from ..faults import remedy_for, require_utf8
from ..interrupts import uninterrupted
from .locks import claim, release
from .receipts import WORK_SUFFIX, files_in, is_output, receipt_of, require_no_archive, require_ours, sha256

_MISNAMED = (errno.EEXIST, errno.ENOENT, errno.ENOTDIR, errno.ENAMETOOLONG, errno.EINVAL)


@contextmanager
def publish(
    output: Path,
    *,
    force: bool,
    inputs: Iterable[Path | None] = (),
    folder: bool = False,
    minds_archives: bool = False,
) -> Iterator[Path]:
    """Yield a path at which to make a file, or a `folder`, and then rename it to `output`.

    An archive in the way is refused, unless the job `minds_archives` itself.
    """

    def require_free() -> None:
        if target.exists():
            _require_replaceable(output, force=force, folder=folder)
            if not minds_archives:
                require_no_archive(output)

    for source in inputs:
        keep_apart(source, output)
    target = _target_of(output)
    with holding(output) as work:
        new, old = work / "new", work / "old"
        require_free()
        yield new
        flush(new)
        # The job may have taken hours, and an agent may have opened the old output meanwhile.
        require_free()
        if folder:
            _move_in(new, target, old)
        else:
            _move_file_in(new, target, old)
        _sync(target.parent)


@contextmanager
def publish_new(output: Path) -> Iterator[Path]:
    """For a file that cannot be made again. It replaces nothing, and gets no receipt, so --force spares it."""

    def require_absent() -> None:
        if os.path.lexists(output):
            raise OutputError(
                f"{output} already exists, and a recording replaces nothing. Choose another name."
            )

    target = _target_of(output)
    with holding(output) as work:
        require_absent()
        yield work / "new"
        _sync(work / "new")
        require_absent()
        (work / "new").rename(target)
        _sync(target.parent)


def keep_apart(source: Path | None, output: Path) -> None:
    if source is None or str(source) == "-":
        return
    inside, target = Path(os.path.realpath(source)), _target_of(output)
    if inside.is_relative_to(target) or (os.path.isdir(source) and target.is_relative_to(inside)):  # noqa: PTH112
        raise OutputError(
            f"{output}: writing there would change the input {source}, which epmill never does. "
            "Choose another name, or move the input elsewhere first."
        )


def _target_of(output: Path) -> Path:
    if str(output) == "-":
        raise SettingsError(
            "Only `export -o -` writes to standard output. Give a name; for a file called -, give its whole path."
        )
    require_utf8(output, OutputError)
    target = Path(os.path.realpath(output))
    if any(os.path.islink(each) for each in (target, *target.parents)):  # noqa: PTH114
        raise OutputError(f"{output}: its links lead round in a loop. Mend them, or choose another name.")
    return target


@contextmanager
@uninterrupted
def holding(output: Path) -> Iterator[Path]:
    """Keep other jobs from an output, and yield an empty working folder beside it."""
    target = _target_of(output)
    work = _work_of(target)
    missing = []
    try:
        missing = [folder for folder in target.parents if not folder.exists()]
        target.parent.mkdir(parents=True, exist_ok=True)
        lock = claim(work)
        try:
            _clear(work, target)
            yield work
        finally:
            try:
                _clear(work, target)
            except OSError:
                os.close(lock)
                raise
            release(work, lock)
    except BlockingIOError as error:
        raise OutputError(f"{output}: another job is writing it. Wait, or choose another name.") from error
    except OSError as error:
        file = Path(os.path.realpath(error.filename or target))
        if not (file.is_relative_to(work) or file.is_relative_to(target) or file in target.parents):
            raise
        remedy = remedy_for(error, "Check the path" if error.errno in _MISNAMED else "Free some room")
        raise OutputError(
            f"{output}: cannot write it ({error.strerror or error}). {remedy}, or choose another name."
        ) from error
    finally:
        for folder in missing:
            with suppress(OSError):
                folder.rmdir()


def clear_up(output: Path) -> None:
    """Remove the working folder of a job that died, be it before or after its output appeared."""
    with suppress(OutputError):
        if os.path.lexists(_work_of(_target_of(output))):
            with holding(output):
                pass


def _work_of(target: Path) -> Path:
    return target.parent / f".{target.name}{WORK_SUFFIX}"


def _clear(work: Path, target: Path) -> None:
    """Undo what an unfinished job left. One that died between two renames left the old output here."""
    if (work / "old").exists() and not target.exists():
        (work / "old").rename(target)
    for path in work.iterdir():
        try:
            if path.is_dir():
                shutil.rmtree(path)
            elif path.name != "lock":
                path.unlink()
        except PermissionError as error:
            # In the working folder it would fail this job, whose output is in place, and every later one.
            aside = path.rename(target.with_name(f"{target.name}.left-{os.urandom(4).hex()}"))
            logging.getLogger("epmill").warning(
                f"Could not remove all that {target.name} replaced ({error.strerror}). The rest is in {aside}."
            )


def _require_replaceable(output: Path, *, force: bool, folder: bool) -> None:
    if output.is_dir() and not folder:
        raise OutputError(f"{output} is a folder, and this writes a file. Name a file, in it or elsewhere.")
    if output.is_dir() and files_in(output) and not is_output(output):
        raise OutputError(
            f"{output} already exists, and is not itself an output of epmill, so nothing replaces it. "
            "Name a new folder, in it or elsewhere."
        )
    if not force:
        raise OutputError(f"{output} already exists. Choose another name, or replace it with --force.")
    require_ours(output)


@uninterrupted
def _move_file_in(new: Path, target: Path, old: Path) -> None:
    # Until the rename the receipt vouches for both files, so a kill at any point leaves one that it knows.
    digest = sha256(new)
    draft = new.with_name("receipt")
    draft.write_text(f"{digest}\n{sha256(target) if target.is_file() else ''}", encoding="ascii", newline="")
    draft.replace(receipt_of(target))
    _move_in(new, target, old)


@uninterrupted
def _move_in(new: Path, target: Path, old: Path) -> None:
    if not target.exists() or (new.is_file() and target.is_file()):
        new.replace(target)
    elif not _exchange(new, target):
        if sys.platform == "win32":
            # This fails for a file that is open, and names it. It could not be removed after the swap.
            for file in files_in(target).values() if target.is_dir() else ():
                file.rename(file)
        target.rename(old)
        new.rename(target)


def _exchange(one: Path, other: Path) -> bool:
    """Swap two paths in one step, where the system can."""
    if sys.platform == "win32":
        return False
    libc = ctypes.CDLL(None)
    swap, here = 2, -100  # RENAME_EXCHANGE or RENAME_SWAP, and AT_FDCWD
    if sys.platform == "darwin":
        return bool(libc.renamex_np(bytes(one), bytes(other), swap) == 0)
    return hasattr(libc, "renameat2") and libc.renameat2(here, bytes(one), here, bytes(other), swap) == 0


def flush(path: Path) -> None:
    """Put a file, or a folder with all in it, on the disk."""
    files = list(files_in(path).values()) if path.is_dir() else []
    for each in {path, *files, *(file.parent for file in files)}:
        _sync(each)


def _sync(path: Path) -> None:
    # Windows syncs only what is open for writing, which a folder cannot be.
    if sys.platform == "win32" and path.is_dir():
        return
    descriptor = os.open(path, os.O_RDWR if sys.platform == "win32" else os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
