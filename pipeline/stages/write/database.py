"""An epmem database that an engine opens, retrieves from and records on into."""

import errno
import json
from pathlib import Path
from string import ascii_uppercase
from typing import Any

import adbc_driver_manager as adbc

from ...core import sqlite
from ...core.history import Engine, History, Layout
from ...core.layouts import FADED_TABLE, LINEAGE_VARIABLE, NEXT_NODE_VARIABLE, indexes_of, tables_of
from ...core.relation import Relation
from ...core.runner import Call
from ...core.snapshots import uri_of
from ...core.workspace import first_line
from ...text.display import counted
from ...text.encoding import CARRIED, to_bytes

_PRAGMAS = ("page_size = 8192", "journal_mode = off", "synchronous = off", "cache_size = -32000")


def write(history: History, file: Path, engine: Engine) -> None:
    layout: Layout = "soar" if engine == "soar" else "jsoar"
    history.workspace.step("Writing the database")
    rows = history.call("write/database", widened=_widened(history, layout), pattern=CARRIED)
    try:
        with sqlite.connect(uri_of(file)) as database:
            _note_lost_ltis(history, rows["lti_losses"].record(), layout)
            for pragma in _PRAGMAS:
                sqlite.execute(database, f"pragma {pragma}")
            sqlite.execute(database, f"pragma temp_store_directory = {_quoted(history.workspace.folder)}")
            sqlite.execute(database, "begin")
            _fill(rows, database, layout)
            _fill_small_tables(history, database)
            _restore_bytes(rows["matching_strings"], database)
            # Indexes come last: sorting once is several times quicker than inserting in order.
            for index in indexes_of(engine):
                sqlite.execute(database, index)
            sqlite.execute(database, "commit")
    except adbc.Error as error:
        raise OSError(errno.EIO, first_line(error)) from error


def _widened(history: History, layout: Layout) -> Relation:
    """The intervals that a layout has, each from the episode before it. JSoar's have no LTI marks."""
    intervals = history["intervals"] if layout == "soar" else history["windows"].select("*, 0 as lti")
    split = history.call("write/split", intervals=intervals)["split_intervals"]
    return history.clock.dated(split.select("wme, lo - 1 as lo, hi, lti"))


def _large_tables(rows: Call, layout: Layout) -> dict[str, Relation]:
    """Each has the columns of either layout."""
    symbols, intervals = rows["typed_symbols"], rows["filed_intervals"]
    return {
        "epmem_episodes": rows["listed_episodes"],
        "epmem_nodes": rows["marked_nodes" if layout == "soar" else "plain_nodes"],
        "epmem_symbols_type": symbols,
        **{
            f"epmem_symbols_{kind}": symbols.select(
                f"s_id, {kind} as symbol_value", f"symbol_type = {number}"
            )
            for kind, number in (("string", 2), ("integer", 3), ("float", 4))
        },
        "epmem_wmes_constant": rows["constant_wmes"],
        "epmem_wmes_identifier": rows["links"],
        **{
            f"epmem_wmes_{kind}_{shape}": intervals.select("*", f"wme {sign} 0 and shape = '{shape}'")
            for kind, sign in (("constant", ">"), ("identifier", "<"))
            for shape in ("now", "point", "range")
        },
        **({"epmem_lti": rows["named_ltis"]} if layout == "jsoar" else {}),
    }


def _fill(rows: Call, database: adbc.AdbcConnection, layout: Layout) -> None:
    large = _large_tables(rows, layout)
    for table, columns in tables_of(layout).items():
        sqlite.execute(database, f"CREATE TABLE {table} ({columns})")
        if table in large:
            names = [column.split()[0] for column in columns.split(",")]
            with large[table].opened() as found:
                sqlite.insert(database, table, found.select(*names))


def _fill_small_tables(history: History, database: adbc.AdbcConnection) -> None:
    # Each interval tree has offset 0, left root 0, a right root that spans the run, and least step 1.
    tree = [0, 0, 1 << (history.last_episode.bit_length() - 1), 1]
    variables: dict[int, object] = dict(enumerate(tree * 2))
    variables[NEXT_NODE_VARIABLE] = history.origin.next_node
    past = {
        name: getattr(history.origin, name) for name in ("lineage", "numbering", "applied", "consolidated_to")
    }
    past["trial_starts"] = [row[:2] for row in history["trial_spans"].rows()]
    past["last_episode"] = history.last_episode
    if faded := history.clock.faded_marks:
        past["faded"] = True
        sqlite.execute(
            database, f"CREATE TABLE {FADED_TABLE} (first_episode INTEGER PRIMARY KEY, last_episode INTEGER)"
        )
        with faded.opened() as rows:
            sqlite.insert(database, FADED_TABLE, rows.select("first_episode", "last_episode"))
    variables[LINEAGE_VARIABLE] = _quoted(json.dumps(past, separators=(",", ":")))
    small_tables = {
        "versions": ["('epmem_schema', '2.0')"],
        "epmem_ascii": [f"({ord(letter)}, '{letter}')" for letter in ascii_uppercase],
        "epmem_persistent_variables": [f"({number}, {value})" for number, value in variables.items()],
    }
    for table, values in small_tables.items():
        sqlite.execute(database, f"insert into {table} values {', '.join(values)}")


def _restore_bytes(carriers: Relation, database: adbc.AdbcConnection) -> None:
    """Strings that are not UTF-8 can reach SQLite only as blobs."""
    for rows in carriers.batches(2**15):
        import pyarrow

        strings = pyarrow.table({"bytes": [to_bytes(row[0]) for row in rows], "id": [row[1] for row in rows]})
        update = "update epmem_symbols_string set symbol_value = cast(? as text) where s_id = ?"
        sqlite.execute(database, update, strings.__arrow_c_stream__())


def _note_lost_ltis(history: History, found: dict[str, Any], layout: Layout) -> None:
    if layout == "soar":
        history.workspace.note(
            "lti_names_lost",
            found["named"],
            f"Soar 9.6 numbers its LTIs, so it loses {counted(found['named'], 'name')} ({found['example']}). "
            "The numbers are not those of any smem database; a store keeps the pairs in ltis.parquet.",
        )
    else:
        history.workspace.note(
            "lti_numbers_lost",
            found["numbered"],
            f"JSoar names its LTIs, so {counted(found['numbered'], 'LTI')} such as @7 became @L7. It has one LTI to "
            "a node and one node to an LTI, for good: only the first such pairing of each is kept.",
        )


def _quoted(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"
