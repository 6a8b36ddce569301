"""Every way out. A format that `export` writes is one module, listed here."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ...core.history import History
from . import database, duckdb, epmem, jsonl

WRITERS: dict[str, Callable[[History, Path], None]] = {
    "soar": partial(database.write, engine="soar"),
    "jsoar": partial(database.write, engine="jsoar"),
    "epmem": epmem.write,
    "jsonl": jsonl.write,
    "duckdb": duckdb.write,
}
