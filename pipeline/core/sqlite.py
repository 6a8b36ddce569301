"""SQLite in and out as Arrow streams.

This uses ADBC's low-level interface, because its DB-API module imports Polars and PyArrow, which
would cost a small job more time than its work.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

import adbc_driver_manager as adbc
import adbc_driver_sqlite
import duckdb

from ..errors import InputError
from ..text.encoding import from_file
from .snapshots import Snapshot
from .workspace import first_line

# One of DuckDB's row groups. It would copy smaller batches once more, to merge them.
_BATCH = 122_880
_TEXT_BATCH = 2**15
_ABREAST = 8
_PAST_ASCII = "'*[^' || char(1) || '-' || char(127) || ']*'"


@contextmanager
def reading(found: Snapshot) -> Iterator[sqlite3.Connection]:
    """Open a database for small queries. Any fault in the block is put down to the file."""
    try:
        with closing(sqlite3.connect(found.uri, uri=True)) as database:
            database.text_factory = lambda data: from_file(data.decode("utf-8", "surrogateescape"))
            yield database
    except (sqlite3.Error, adbc.Error, duckdb.DataError, duckdb.InvalidInputException) as error:
        raise InputError(f"{found.source}: {_diagnosis(error)}") from error


def _diagnosis(error: Exception) -> str:
    said = first_line(error)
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


def copy_out(
    found: Snapshot, query: str, append: Callable[[object], object], text: str | None = None
) -> None:
    """Stream the rows of a SQLite query to a table's `append`.

    `text` names a column of an agent's strings. Those past ASCII may not be UTF-8, and so go through Python.
    """
    if text:
        with reading(found) as database:
            cursor = database.execute(f"select * from ({query}) where {text} glob {_PAST_ASCII}")
            names = [column[0] for column in cursor.description]
            while rows := cursor.fetchmany(_TEXT_BATCH):
                import pyarrow

                append(pyarrow.table(list(zip(*rows, strict=True)), names))
        query = f"select * from ({query}) where ({text} glob {_PAST_ASCII}) is not true"
    with connect(found.uri) as connection, adbc.AdbcStatement(connection) as statement:
        size = _TEXT_BATCH if text else _BATCH
        statement.set_options(**{adbc_driver_sqlite.StatementOptions.BATCH_ROWS.value: str(size)})
        statement.set_sql_query(query)
        append(statement.execute_query()[0])


def execute(connection: adbc.AdbcConnection, sql: str, rows: object = None) -> None:
    """Run a statement, or run it once for each row of an Arrow C stream."""
    with adbc.AdbcStatement(connection) as statement:
        statement.set_sql_query(sql)
        if rows is not None:
            statement.bind_stream(rows)
        statement.execute_update()


def insert(connection: adbc.AdbcConnection, table: str, rows: duckdb.DuckDBPyRelation) -> None:
    """Add rows in their order. Their first column must have no null.

    To start a statement costs more than to add a row, so several rows go side by side, the last padded with nulls.
    """
    abreast = (
        f'lead("{name}", {n}) over () as "{name} {n}"' for n in range(_ABREAST) for name in rows.columns
    )
    wide = rows.select(f"{', '.join(abreast)}, row_number() over () as turn")
    values = ", ".join([f"({', '.join('?' * len(rows.columns))})"] * _ABREAST)
    execute(
        connection,
        f"insert into {table} select * from (values {values}) where column1 is not null",
        wide.filter(f"turn % {_ABREAST} = 1").select("* exclude (turn)").__arrow_c_stream__(),
    )
