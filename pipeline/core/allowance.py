"""How much memory a job takes. docs/how-it-works.md has the rule."""

import threading

import duckdb

from ..settings.option import size_in_bytes
from ..settings.resources import LEAST_MEMORY

# Python, SQLite's caches and the Arrow batches in flight lie outside DuckDB's own accounts.
_DUCKDB_SHARE = 0.65
_OUTSIDE_DUCKDB = 120_000_000
# DuckDB starts with this share of the machine, the container or the Slurm job.
_DUCKDB_DEFAULT = 0.8
_MODEST, _MODEST_A_THREAD = 2_500_000_000, 500_000_000


class Allowance:
    """A limit that the user gave, or else a modest one, which grows for a query that cannot spill."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, given: str | int | None, threads: int) -> None:
        self._connection = connection.cursor()
        self._lock = threading.Lock()
        self._most = _usable_memory(connection) if given is None else size_in_bytes(given, "--memory-limit")
        self._allow(modest_memory(threads) if given is None else self._most)

    def grow(self) -> bool:
        """Double the limit, and say whether there was any more to take."""
        with self._lock:
            if self._bytes == self._most:
                return False
            self._allow(2 * self._bytes)
            return True

    def has_room_for(self, size: int) -> bool:
        return size <= self._bytes

    def take_all(self) -> None:
        with self._lock:
            self._allow(self._most)

    def _allow(self, wanted: int) -> None:
        self._bytes = min(wanted, self._most)
        share = int(max(self._bytes - _OUTSIDE_DUCKDB, _OUTSIDE_DUCKDB) * _DUCKDB_SHARE)
        self._connection.execute(f"set memory_limit = '{share}B'")


def modest_memory(threads: int) -> int:
    return _MODEST + _MODEST_A_THREAD * threads


def memory_for_each(jobs: int, threads: int) -> int | None:
    """The limit for each of several processes, if their modest ones would not fit side by side."""
    with duckdb.connect() as connection:
        share = _usable_memory(connection) // jobs
    return max(share, LEAST_MEMORY) if share < modest_memory(threads) else None


def _usable_memory(connection: duckdb.DuckDBPyConnection) -> int:
    """What the machine, the container or the Slurm job has, by a connection whose limit is not yet set."""
    ((default,),) = connection.execute(
        "select parse_formatted_bytes(current_setting('memory_limit'))"
    ).fetchall()
    return int(default / _DUCKDB_DEFAULT)
