"""Jobs that look inside a run."""

import duckdb
import polars as pl

from ..core.workspace import first_line
from ..errors import InputError, SettingsError
from ..settings import DEFAULTS, Settings
from ..stages.episode import rows_of
from ..text.encoding import carried
from ..writers.duckdb import public_schema
from .common import PathLike, opened

_COLUMNS = {
    "path": pl.String,
    "node": pl.Int64,
    "attribute": pl.String,
    "value": pl.String,
    "child": pl.Int64,
    "lti": pl.Int64,
}


def show(
    source: PathLike,
    episode: int,
    settings: Settings = DEFAULTS,
    *,
    path: str | None = None,
    depth: int | None = None,
) -> pl.DataFrame:
    """The WMEs of one episode, or those at `path`, to `depth` levels. Symbols are as Soar spells them."""
    if depth is not None and depth < 1:
        raise SettingsError(f"--depth {depth}: out of range. Give 1 or more.")
    with opened(source, settings) as history:
        return pl.DataFrame(rows_of(history, episode, path, depth), schema=_COLUMNS, orient="row")


def diff(
    source: PathLike, first: int, second: int, settings: Settings = DEFAULTS, *, path: str | None = None
) -> pl.DataFrame:
    """The WMEs that one episode has and the other lacks, as `removed` from the first or `added` to it."""
    with opened(source, settings) as history:
        before, after = ({row[1:]: row for row in rows_of(history, each, path)} for each in (first, second))
    rows = [("removed", *row) for wme, row in before.items() if wme not in after]
    rows += [("added", *row) for wme, row in after.items() if wme not in before]
    changes = pl.DataFrame(rows, schema={"change": pl.String, **_COLUMNS}, orient="row")
    return changes.sort("path", "node", maintain_order=True, nulls_last=True)


def sql(source: PathLike, query: str, settings: Settings = DEFAULTS) -> pl.DataFrame:
    """The result of a DuckDB query over the tables and views that docs/queries.md describes."""
    with opened(source, settings) as history, public_schema(history) as session:
        try:
            result = session.connection.sql(carried(query))
            return pl.DataFrame(None if result is None else result.pl())
        except (duckdb.Error, pl.exceptions.PolarsError) as error:
            raise InputError(
                f"The query failed: {first_line(error)}. SHOW TABLES lists what it can use."
            ) from error
