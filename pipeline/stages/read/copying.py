"""An epmem database's rows as they stand, from SQLite's tables into the raw ones."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ...core import sqlite
from ...core.history import MAX_NUMBER, Layout
from ...core.relation import Relation
from ...core.runner import Call
from ...core.snapshots import Snapshot
from ...errors import InputError

_NO_FORK = -(2**31)

# Early builds of Soar 9.6 mark a node as an LTI for good, and have no marks on intervals.
_NODE_MARK = """(
    select lti_id from epmem_wmes_identifier as link join epmem_nodes on n_id = child_n_id
    where link.wi_id = interval.wi_id)"""

# SQLite keeps a fraction in a column of integers, and DuckDB would round it. Only a float symbol may have one.
_WHOLE = """(
    select if(
        typeof(columns(*)) = 'DOUBLE' and alias(columns(*)) != 'float', error('a number is not whole'), columns(*)
    ) from incoming)"""


class Query(NamedTuple):
    table: str
    """The one to fill."""
    rows: str
    text: str | None = None
    """The column of an agent's strings, if any."""
    columns: str = "*"
    """What DuckDB selects from the rows."""

    def copy(self, found: Snapshot, into: Call | dict[str, Relation]) -> None:
        append = partial(into[self.table].append, query=f"select {self.columns} from {_WHOLE}")
        sqlite.copy_out(found, self.rows, append, self.text)


def copying(
    raw: Call, found: Snapshot, database: sqlite3.Connection, layout: Layout
) -> list[Callable[[], None]]:
    """The tasks that fill the raw tables."""
    episodes = _episodes(found, database)
    queries = [*_queries(database, layout), episodes, *symbol_queries("epmem", "raw_symbols")]
    return [partial(query.copy, found, raw) for query in queries]


def symbol_queries(prefix: str, table: str) -> list[Query]:
    def rows(kind: str) -> str:
        return f'select s_id as symbol, symbol_value as "{kind}" from {prefix}_symbols_{kind}'

    # SQLite stores a NaN as null, and ADBC takes a column that starts with many nulls for one of integers.
    return [
        Query(table, rows("integer")),
        Query(table, f"{rows('float')} where symbol_value is not null"),
        Query(table, f"{rows('float')} where symbol_value is null"),
        Query(table, rows("string"), "string"),
    ]


def mark_of(database: sqlite3.Connection) -> str:
    """The LTI mark of a row of links' intervals, named `interval`, in a database of Soar 9.6."""
    on_intervals = "lti_id" in sqlite.table_columns(database)["epmem_wmes_identifier_now"]
    return f"coalesce({'lti_id' if on_intervals else _NODE_MARK}, 0)"


def nothing_committed(file: Path) -> InputError:
    return InputError(
        f"{file} holds no committed episodes: its journal shows an agent that is still running, or was killed. "
        "Read a copy made by `epmem --backup`. With `epmem --set lazy-commit off`, Soar commits as it goes."
    )


def _episodes(found: Snapshot, database: sqlite3.Connection) -> Query:
    count, first, last = database.execute(
        "select (select count(*) from epmem_episodes), "
        "(select min(episode_id) from epmem_episodes), (select max(episode_id) from epmem_episodes)"
    ).fetchone()
    file = found.source
    if not count and found.unfinished:
        raise nothing_committed(file)
    if not count:
        raise InputError(
            f"{file} holds no episodes. Record with `epmem --set learning on`, and check the trigger: "
            "`epmem --set trigger dc` stores every decision, while `output` stores only on new output."
        )
    if first < 1 or last > MAX_NUMBER:
        raise InputError(f"{file}: episodes must be numbered from 1 to {MAX_NUMBER:,}. Use a backup of it.")
    if count == last - first + 1:
        return Query("raw_ranges", f"select {first} as first_episode, {last} as last_episode")
    return Query(
        "raw_ranges", "select episode_id as first_episode, episode_id as last_episode from epmem_episodes"
    )


def _queries(database: sqlite3.Connection, layout: Layout) -> list[Query]:
    """Each table's query, with the largest first, so that the threads finish together."""
    lti = f", {mark_of(database)} as lti" if layout == "soar" else ""
    symbols = ", attribute_s_id as attribute, value_s_id as value"
    ends = ", start_episode_id as first_episode, end_episode_id as last_episode"
    # An open interval has no end yet. Clipping gives it the last episode's.
    still_open = f"start_episode_id as first_episode, {MAX_NUMBER} as last_episode"
    paired = partial(_paired, database)
    queries = [
        paired("raw_points", "epmem_wmes_constant_point", {"wme": "wc_id", "first_episode": "episode_id"}),
        paired("raw_wmes", "epmem_wmes_constant", {"wme": "wc_id", "parent": "parent_n_id"}, symbols),
        paired("raw_spans", "epmem_wmes_constant_range", {"wme": "wc_id", "fork": "rit_id"}, ends),
        paired("raw_spans", "epmem_wmes_identifier_range", {"wme": "-wi_id", "fork": "rit_id"}, ends + lti),
        Query("raw_spans", f"select wc_id as wme, {still_open} from epmem_wmes_constant_now"),
    ]
    for kind, span in (("point", "episode_id as first_episode"), ("now", still_open)):
        links = f"select -wi_id as wme, {span}{lti} from epmem_wmes_identifier_{kind} as interval"
        queries.append(Query("raw_spans", links))
    triple = "parent_n_id as parent, attribute_s_id as attribute, child_n_id as child"
    queries.append(Query("raw_wmes", f"select -wi_id as wme, {triple} from epmem_wmes_identifier"))
    if layout == "jsoar":
        # An LTI of JSoar has only a name, so it takes the number of its node.
        named = "n_id as lti, n_id as node, char(soar_letter) || soar_number as name, promotion_episode_id as promoted"
        queries.append(Query("raw_ltis", f"select {named} from epmem_lti"))
    return queries


def _paired(
    database: sqlite3.Connection, table: str, source: str, pair: dict[str, str], rest: str = ""
) -> Query:
    """Two columns, under their new names, and the `rest`. ADBC takes its time by the value, so the two go as one."""
    (high, first), (low, second) = pair.items()
    others = f"{rest} from {source} as interval"
    if not (_fits(database, source, first.removeprefix("-")) and _fits(database, source, second)):
        second = f"coalesce({second}, {_NO_FORK})" if low == "fork" else second
        return Query(table, f"select {first} as {high}, {second} as {low}{others}")
    # SQLite's shifts would drop a fraction, while its arithmetic makes a float of the pair.
    return Query(
        table,
        f"select {first} * 4294967296 + {second} as {high}{others}",
        columns=f"* replace ({high}::bigint >> 32 as {high}), {high}::bigint & 4294967295 as {low}",
    )


def _fits(database: sqlite3.Connection, table: str, column: str) -> bool:
    """Whether a column, which leads an index, has only numbers within the limit. Nulls sort first, and text last."""
    ends = [f"(select {column} from {table} order by {column} {way} limit 1)" for way in ("asc", "desc")]
    # The rows can be read though the index is damaged.
    with suppress(sqlite3.DatabaseError):
        found = database.execute(f"select {', '.join(ends)}").fetchone()
        return all(isinstance(each, int) and 0 <= each <= MAX_NUMBER for each in found)
    return False
