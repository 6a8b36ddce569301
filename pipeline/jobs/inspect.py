"""Jobs that look inside a run."""

import os
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

import duckdb
import polars as pl

from ..core.history import History
from ..core.session import Session
from ..core.workspace import Workspace, first_line, workspace
from ..errors import InputError, SettingsError
from ..settings import DEFAULTS, Settings
from ..stages.history.episodes import evidence
from ..stages.inspect.episode import rows_of
from ..stages.inspect.table import series_of, tabulate
from ..stages.retain.fade import Spared, note_faded
from ..stages.write.duckdb import joint_schema, public_schema
from ..text.encoding import carried
from ..text.patterns import Pattern
from .common import PathLike, load, opened, paths_of
from .inputs import is_one_run, named_runs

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
        rows = rows_of(history, episode, path, depth)
        _is_lacking(history, episode, path, "it may have held more")
        return pl.DataFrame(rows, schema=_COLUMNS, orient="row")


def _is_lacking(history: History, episode: int, path: str | None, consequence: str) -> bool:
    """Whether fading may have taken something from an episode at or below a path. If so, it warns."""
    lacking = history.is_faded(episode) and not Spared.by(history.origin.applied).covers(path, below=True)
    history.workspace.note("faded", lacking, f"Episode {episode} is faded, so {consequence}.")
    return lacking


def diff(
    source: PathLike, first: int, second: int, settings: Settings = DEFAULTS, *, path: str | None = None
) -> pl.DataFrame:
    """The WMEs that one episode has and the other lacks, as `removed` from the first or `added` to it."""
    with opened(source, settings) as history:
        before, after = ({row[1:]: row for row in rows_of(history, each, path)} for each in (first, second))
        rows = [
            (change, *row)
            for change, has, lacks, other in (
                ("removed", before, after, second),
                ("added", after, before, first),
            )
            if not _is_lacking(history, other, path, f"what it lacks is not listed as {change}")
            for wme, row in has.items()
            if wme not in lacks
        ]
    changes = pl.DataFrame(rows, schema={"change": pl.String, **_COLUMNS}, orient="row")
    return changes.sort("path", "node", maintain_order=True, nulls_last=True)


def sql(source: PathLike | Iterable[PathLike], query: str, settings: Settings = DEFAULTS) -> pl.DataFrame:
    """The result of a DuckDB query over the tables and views that docs/formats.md describes.

    With a list, a folder or a glob of runs, each of them has a column `run`.
    """
    with workspace(settings) as space, _schema_of(space, source, settings) as session:
        try:
            # A user's statements cannot be tried again, so they have all that there is from the start.
            space.memory.take_all()
            result = session.connection.sql(carried(query))
            return pl.DataFrame(None if result is None else result.pl())
        except (duckdb.Error, pl.exceptions.PolarsError) as error:
            raise InputError(
                f"The query failed: {first_line(error)}. SHOW TABLES lists what it can use."
            ) from error


def _schema_of(
    space: Workspace, source: PathLike | Iterable[PathLike], settings: Settings
) -> AbstractContextManager[Session]:
    def loaded(run: Path) -> History:
        history = load(space, run, settings)[1]
        note_faded(history, "a query finds only what they still hold; see episodes.faded")
        return history

    if one := _only_run(source):
        return public_schema(loaded(one))
    return joint_schema(space, {name: loaded(run) for name, run in named_runs(paths_of(source)).items()})


def _only_run(source: PathLike | Iterable[PathLike]) -> Path | None:
    """A list is several runs however short it is, so that a program gets the same columns from any."""
    return Path(source) if isinstance(source, str | os.PathLike) and is_one_run([Path(source)]) else None


def table(
    source: PathLike | Iterable[PathLike],
    paths: str | Sequence[str],
    settings: Settings = DEFAULTS,
    *,
    changes: bool = False,
) -> pl.DataFrame:
    """A row for each `episode`, or with `changes` for those in which a value changed, and a column for each path.

    A list, a folder or a glob of runs adds the column `run`.

    A column holds integers if all its values are, floats if all are numbers, and otherwise text. A node is `<n12>`.
    A path that ever has several values at once gives sorted lists. Where it has none, the cell is null or an empty
    list. A faded episode has a row only if it kept every column's path.
    """
    one = _only_run(source)
    columns = _columns(paths, taken=["episode"] if one else ["episode", "run"])
    runs = {"": one} if one else named_runs(paths_of(source))
    series = []
    for run in runs.values():
        with opened(run, settings) as history:
            spared = Spared.by(history.origin.applied)
            is_known = all(spared.covers(path, below=False) for path in columns)
            series.append(series_of(history if is_known else evidence(history), columns))
    frames = tabulate(series, columns, changes=changes)
    if one:
        return frames[0]
    return pl.concat(
        frame.insert_column(0, pl.repeat(name, frame.height, eager=True).alias("run"))
        for name, frame in zip(runs, frames, strict=True)
    )


def _columns(paths: str | Sequence[str], taken: list[str]) -> list[str]:
    columns = list(dict.fromkeys(map(carried, [paths] if isinstance(paths, str) else paths)))
    if not columns:
        raise SettingsError("No path was given. Name one for each column, such as sensors.battery.")
    for path in columns:
        Pattern.parse(path)
        if path in taken:
            raise SettingsError(
                f"The table has its own column {path}. Write the path as .{path} or '**.{path}'."
            )
    return columns
