"""Working folders that a live job holds, and that the next job clears once their owner is dead."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from filelock import lock_descriptor


def claim(folder: Path, mode: int = 0o777) -> int:
    """Make or take over a folder, and return the descriptor that holds its lock.

    The system drops the lock when its holder dies. Raises BlockingIOError while a live job holds it.
    """
    while True:
        folder.mkdir(mode, exist_ok=True)
        with suppress(FileNotFoundError):
            return _lock(folder)


def release(folder: Path, lock: int) -> None:
    """Remove a folder that was claimed."""
    shutil.rmtree(folder, ignore_errors=True)
    os.close(lock)
    if sys.platform == "win32":
        # Windows removes no file that is open: not ours until now, and not one that the next job has opened since.
        with suppress(OSError):
            (folder / "lock").unlink()
            folder.rmdir()


def sweep(parent: Path, pattern: str) -> None:
    """Remove the folders of dead jobs."""
    for folder in parent.glob(pattern):
        with suppress(OSError):
            release(folder, _lock(folder))


def _lock(folder: Path) -> int:
    # A file, since NFS cannot lock a folder exclusively.
    file = folder / "lock"
    if folder.is_symlink() or file.is_symlink():
        raise NotADirectoryError(0, "a link stands where a working folder should", str(folder))
    descriptor = os.open(file, os.O_RDWR | os.O_CREAT | getattr(os, "O_NOFOLLOW", 0), 0o666)
    try:
        if not lock_descriptor(descriptor, blocking=False):
            raise BlockingIOError(file)
        if not os.path.samestat(os.fstat(descriptor), file.stat()):
            raise FileNotFoundError(file)  # Its last holder removed it while we waited.
    except OSError:
        os.close(descriptor)
        raise
    return descriptor
