"""Working memory as a time series: the values at some paths, episode by episode."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from ...core.history import History
from ...core.relation import Relation
from ..history.paths import follow


@dataclass(frozen=True)
class Series:
    """One run's part of a table, with each path as the rows of sql/inspect/table/path_states.sql."""

    episodes: pl.DataFrame
    states: list[pl.DataFrame]


def series_of(history: History, paths: Sequence[str]) -> Series:
    return Series(_frame(history["episodes"]).sort("position"), [_states(history, path) for path in paths])


def _states(history: History, path: str) -> pl.DataFrame:
    history.workspace.step(f"Following {path}")
    followed = follow(history, [path], below=False)._asdict()
    states = _frame(history.call("inspect/table", **followed)["path_states"])
    filled = [name for name in ("integer", "number", "text") if states[name].count()]
    message = f"{history.origin.name} never has a value at {path}, so that column is empty."
    history.workspace.note(f"empty_column {path}", not filled, message)
    return states.select("position", value=pl.col(filled[0]) if filled else pl.lit(None))


def _frame(relation: Relation) -> pl.DataFrame:
    with relation.opened() as rows:
        return pl.DataFrame(rows)


def tabulate(runs: Sequence[Series], paths: Sequence[str], *, changes: bool) -> list[pl.DataFrame]:
    """A frame for each run. A path has the same type in all of them."""
    by_path = [_alike([run.states[index] for run in runs]) for index in range(len(paths))]
    frames = []
    for run, *columns in zip(runs, *by_path, strict=True):
        rows = run.episodes
        if changes:
            rows = rows.filter(pl.col("position").is_in(pl.concat(c["position"] for c in columns).implode()))
        values = (
            each["value"].gather(each["position"].search_sorted(rows["position"], "right") - 1).alias(path)
            for path, each in zip(paths, columns, strict=True)
        )
        frames.append(pl.DataFrame([rows["episode"].cast(pl.Int64), *values]))
    return frames


def _alike(states: list[pl.DataFrame]) -> list[pl.DataFrame]:
    """One path's states in each run, with one row a position: of lists, if it ever has several values."""
    kind = pl.concat((each.clear() for each in states), how="vertical_relaxed")["value"].dtype
    typed = [each.cast({"value": pl.String if kind == pl.Null else kind}) for each in states]
    if all(each["position"].n_unique() == each.height for each in typed):
        return typed
    return [
        each.group_by("position", maintain_order=True).agg(pl.col("value").drop_nulls()) for each in typed
    ]
