"""The command that gives working memory as a time series."""

import os
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ... import pipeline
from ..errors import SettingsError
from ..settings import Filters, Reading, Resources, Settings
from ..text.display import counted
from .options import Force, OptionalOutput, one_or_many, with_settings
from .progress import watching
from .render import csv_of, print_frame, say

if TYPE_CHECKING:
    import polars

_FILES = ("csv", "json", "parquet")


@with_settings(Filters, Reading, Resources)
def table(
    words: Annotated[
        list[str],
        typer.Argument(metavar="INPUT... PATH...", help="Stores or recordings, and a path for each column."),
    ],
    changes: Annotated[
        bool, typer.Option("--changes", help="Only the episodes in which a value changed.")
    ] = False,
    output: OptionalOutput = None,
    form: Annotated[
        Literal["table", "csv", "json", "parquet"] | None,
        typer.Option(
            "--format",
            metavar="FORMAT",
            help="table, csv, json or parquet. Default: by the ending of -o, or table.",
        ),
    ] = None,
    force: Force = False,
    *,
    settings: Settings,
) -> None:
    """Give the values at some paths, with a row for each episode.

    Example: epmill table agent.db sensors.battery --changes -o battery.csv
    """
    from ..core.publish import publish

    inputs = next((index for index, word in enumerate(words) if index and not _is_input(word)), len(words))
    sources, paths = [Path(word) for word in words[:inputs]], words[inputs:]
    chosen = form or (output.suffix[1:].lower() if output else "table")
    if chosen not in _FILES if output else chosen == "parquet":
        raise SettingsError("Give -o a file that ends in .csv, .json or .parquet, or name one with --format.")
    with publish(output, force=force, inputs=sources) if output else nullcontext() as draft:
        with watching():
            rows = pipeline.table(one_or_many(sources), paths, settings, changes=changes)
        if draft is None:
            print_frame(rows if chosen == "json" else _flat(rows), chosen)
        elif chosen == "csv":
            draft.write_text(csv_of(_flat(rows)), encoding="utf-8", newline="")
        else:
            (rows.write_json if chosen == "json" else rows.write_parquet)(draft)
    if output:
        say(f"Wrote {output}: {counted(rows.height, 'row')}.")


def _is_input(word: str) -> bool:
    """A folder that merely has an attribute's name, as `map` may, is no run."""
    from ..jobs.inputs import RECORDING, matching

    has_folder = "/" in word or os.sep in word
    # A star is also a step of a path, so only a word that looks like files is a glob.
    paths = matching(Path(word)) if has_folder or RECORDING.search(word) else [Path(word)]
    return any(
        path.is_file() or (path / "manifest.json").is_file() or (has_folder and path.exists())
        for path in paths
    )


def _flat(rows: "polars.DataFrame") -> "polars.DataFrame":
    """Lists as JSON text."""
    import polars as pl

    return pl.DataFrame(
        column.alias("v").to_frame().to_struct(column.name).struct.json_encode().str.slice(5).str.head(-1)
        if column.dtype.is_nested()
        else column
        for column in rows
    )
