"""Working folders that a live job holds, and that the next job clears once their owner is dead."""

import fcntl
import os
import shutil
from contextlib import suppress
from pathlib import Path


def claim(folder: Path, mode: int = 0o777) -> int:
    """Make or take over a folder, and return the descriptor that holds its lock.

    The system drops the lock when its holder dies. Raises BlockingIOError while a live job holds it.
    """
    while True:
        folder.mkdir(mode, exist_ok=True)
        with suppress(FileNotFoundError):
            return _lock(folder)


def sweep(parent: Path, pattern: str) -> None:
    """Remove the folders of dead jobs."""
    for folder in parent.glob(pattern):
        with suppress(OSError):
            lock = _lock(folder)
            shutil.rmtree(folder, ignore_errors=True)
            os.close(lock)


def _lock(folder: Path) -> int:
    # A file, since NFS cannot lock a folder exclusively.
    file = folder / "lock"
    if folder.is_symlink():
        raise NotADirectoryError(0, "a link stands where a working folder should", str(folder))
    descriptor = os.open(file, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o666)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        if not os.path.samestat(os.fstat(descriptor), file.stat()):
            raise FileNotFoundError(file)  # Its last holder removed it while we waited.
    except OSError:
        os.close(descriptor)
        raise
    return descriptor
