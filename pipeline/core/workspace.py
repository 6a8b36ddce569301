"""Where one job works: its database, its folder for spills, its threads and its warnings."""

import logging
import os
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import duckdb

from ..errors import EpmillError, OutputError
from ..faults import require_utf8
from ..interrupts import next_of, uninterrupted
from ..results import Note
from ..settings.resources import Resources
from .allowance import Allowance
from .locks import claim, release, sweep
from .relation import Relation
from .runner import Call
from .session import Database

log = logging.getLogger("epmill")


class Workspace(Database):
    """A job's database, its folder for spills and its warnings. Made by `workspace`."""

    def __init__(
        self, connection: duckdb.DuckDBPyConnection, folder: Path, threads: int, memory: Allowance
    ) -> None:
        super().__init__(connection, memory.grow)
        self.folder = folder
        self.threads, self.memory = threads, memory
        self.notes: dict[str, Note] = {}

    def call(self, stage: str, /, **given: object) -> Call:
        """Call a stage of `sql/`, such as consolidate/homes, with its inputs and parameters."""
        return Call(self, stage, **given)

    def empty(self, columns: str) -> Relation:
        """No rows, with columns such as "lo, hi, name varchar". One without a type is an integer."""
        typed = ((*column.split(maxsplit=1), "integer") for column in columns.split(", "))
        nulls = ", ".join(f"null::{kind} as {name}" for name, kind, *_ in typed)
        return Relation.glue(self, f"select {nulls} where false")

    def union(self, *relations: Relation) -> Relation:
        """A view of the rows of all, by the names of their columns."""
        selects = " union all by name ".join(f"from {each.address}" for each in relations)
        return Relation.glue(self, selects, *relations)

    def step(self, doing: str) -> None:
        """Tell whoever watches what the job does now."""
        log.info(doing)

    def note(self, key: str, count: int, message: str) -> None:
        """Count what was skipped, repaired or rounded, and give each message once. A count of 0 says nothing."""
        if count:
            note = self.notes.setdefault(key, {"count": 0, "messages": []})
            note["count"] += count
            if message not in note["messages"]:
                note["messages"].append(message)
                log.warning(message)

    def together(self, *tasks: Callable[[], Any]) -> list[Any]:
        """Run tasks side by side, within --threads. A failure or Ctrl-C stops the others."""
        with ThreadPoolExecutor(self.threads) as pool:
            futures: list[Future[Any]] = []
            try:
                futures += (pool.submit(task) for task in tasks)
                ended: SimpleQueue[Future[Any]] = SimpleQueue()
                for future in futures:
                    future.add_done_callback(ended.put)
                for _ in futures:
                    next_of(ended).result()
            except BaseException:
                pool.shutdown(wait=False, cancel_futures=True)
                while wait([future for future in futures if not future.cancelled()], timeout=0.02).not_done:
                    self.interrupt()
                raise
            return [future.result() for future in futures]


@contextmanager
def workspace(limits: Resources) -> Iterator[Workspace]:
    threads = limits.threads or usable_cores()
    with _spill_folder(limits.temp_dir or Path(tempfile.gettempdir())) as folder:
        config: dict[str, Any] = {
            "threads": threads,
            "temp_directory": str(folder / "spill"),
            # A database in memory has nothing to save, and each checkpoint would hold up every query.
            "checkpoint_threshold": "1000TB",
            # Where DuckDB expects few rows it would compare every pair, and its guess can be out by millions.
            "asof_loop_join_threshold": 0,
            "autoinstall_known_extensions": False,
            "python_enable_replacements": False,
        }
        with duckdb.connect(config=config) as connection, _plain_errors(folder):
            connection.execute("set enable_progress_bar = false")
            yield Workspace(connection, folder, threads, Allowance(connection, limits.memory_limit, threads))


def usable_cores() -> int:
    """The cores that this process may use, which under a batch scheduler are fewer than the machine's."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def first_line(error: BaseException) -> str:
    return str(error).strip().split("\n")[0].rstrip(".")


def clear_spills(temp_dir: Path | None) -> None:
    """Remove what dead jobs spilt."""
    sweep(temp_dir or Path(tempfile.gettempdir()), "epmill-spill-*")


@contextmanager
@uninterrupted
def _spill_folder(parent: Path) -> Iterator[Path]:
    require_utf8(parent, OutputError)
    try:
        parent.mkdir(parents=True, exist_ok=True)
        clear_spills(parent)
        lock = None
        while lock is None:
            folder = parent / f"epmill-spill-{os.urandom(8).hex()}"
            # Another job's sweep can take a folder for dead between its making and its locking.
            with suppress(BlockingIOError):
                lock = claim(folder, mode=0o700)
    except OSError as error:
        raise OutputError(
            f"{parent}: cannot work there ({error.strerror}). Give another --temp-dir."
        ) from error
    try:
        yield folder
    finally:
        release(folder, lock)


@contextmanager
def _plain_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except duckdb.OutOfMemoryException as error:
        raise EpmillError(
            f"Out of memory, or of room in {folder.parent}: {first_line(error)}. "
            "Raise --memory-limit, lower --threads, or give a larger --temp-dir."
        ) from error
    except (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
        raise OutputError(f"{first_line(error)}. Free some room, or write elsewhere.") from error
    except RuntimeError as error:
        # This is how DuckDB passes on a Ctrl-C that arrives during a query.
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            raise KeyboardInterrupt from None
        raise
