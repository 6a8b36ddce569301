"""SQLite in and out as Arrow streams.

This uses ADBC's low-level interface, because its DB-API module imports Polars and PyArrow, which
would cost a small job more time than its work.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import adbc_driver_manager as adbc
import adbc_driver_sqlite
import duckdb

from ..errors import InputError
from .workspace import Session, first_line

MAGIC = b"SQLite format 3\x00"


def read_only_uri(file: Path) -> str:
    return f"{file.resolve().as_uri()}?mode=ro"


@contextmanager
def reading(file: Path) -> Iterator[sqlite3.Connection]:
    """Open a database read-only, for small queries. Any fault in the block is put down to the file."""
    before = file.stat()
    try:
        with closing(sqlite3.connect(read_only_uri(file), uri=True, timeout=0.2)) as database:
            yield database
    except (sqlite3.Error, adbc.Error, duckdb.DataError, duckdb.InvalidInputException) as error:
        raise InputError(f"{file}: {_diagnosis(error)}") from error
    after = file.stat()
    if (before.st_size, before.st_mtime_ns) != (after.st_size, after.st_mtime_ns):
        raise InputError(f"{file} changed while it was read. Stop the agent, or read an `epmem --backup`.")


def _diagnosis(error: Exception) -> str:
    said = first_line(error)
    if "locked" in said:
        return "locked, most likely by a running agent. Stop it, or read a copy made by `epmem --backup`."
    if "Invalid unicode" in said:
        return "it holds a string that is not UTF-8. Save the agent's files as UTF-8, and record again."
    if "out of range" in said:
        return f"a number is past epmill's limit of 2^31 - 2 ({said}). Check that Soar wrote this file."
    return (
        f"the database is truncated or damaged ({said}). A killed agent leaves such a file; "
        "use a copy made by `epmem --backup`."
    )


def table_columns(database: sqlite3.Connection) -> dict[str, set[str]]:
    tables: dict[str, set[str]] = {}
    query = "select t.name, c.name from sqlite_master t, pragma_table_info(t.name) c where t.type = 'table'"
    for table, column in database.execute(query):
        tables.setdefault(table, set()).add(column)
    return tables


@contextmanager
def connect(uri: str) -> Iterator[adbc.AdbcConnection]:
    with adbc_driver_sqlite.connect(uri) as database, adbc.AdbcConnection(database) as connection:
        yield connection


def copy_out(file: Path, query: str, session: Session, table: str) -> None:
    """Stream the rows of a SQLite query into a DuckDB table that exists."""
    with connect(read_only_uri(file)) as connection, adbc.AdbcStatement(connection) as statement:
        statement.set_options(**{adbc_driver_sqlite.StatementOptions.BATCH_ROWS.value: "32768"})
        statement.set_sql_query(query)
        session.connection.register("incoming", statement.execute_query()[0])
        session.execute(f"insert into {table} by name from incoming")
        session.connection.unregister("incoming")


def execute(connection: adbc.AdbcConnection, sql: str, rows: object = None) -> None:
    """Run a statement, or run it once for each row of an Arrow C stream."""
    with adbc.AdbcStatement(connection) as statement:
        statement.set_sql_query(sql)
        if rows is not None:
            statement.bind_stream(rows)
        statement.execute_update()
