"""The commands that carry a run from one form to another."""

from typing import Annotated

import typer

from ... import pipeline
from ..settings import Filters, Reading, Resources, Settings
from .options import Force, Input, Output, with_settings
from .progress import watching
from .render import say_written


@with_settings(Filters, Reading, Resources)
def ingest(
    source: Input,
    output: Output,
    append: Annotated[
        bool, typer.Option("--append", help="Add the episodes to the end of the store.")
    ] = False,
    force: Force = False,
    *,
    settings: Settings,
) -> None:
    """Read a recording into a store.

    Example: epmill ingest agent.db -o store
    """
    with watching():
        counts = pipeline.ingest(source, output, settings, append=append, force=force)
    say_written(output, counts)


@with_settings(Filters, Reading, Resources, main="include exclude")
def filter(source: Input, output: Output, force: Force = False, *, settings: Settings) -> None:
    """Write a store with only some of the paths.

    Example: epmill filter agent.db -o store --include map --exclude door
    """
    with watching():
        counts = pipeline.filter(source, output, settings, force=force)
    say_written(output, counts)


@with_settings(Filters, Reading, Resources)
def export(
    source: Input,
    output: Output,
    to: Annotated[str, typer.Option(metavar="FORMAT", help="soar, jsoar, epmem, jsonl or duckdb.")],
    force: Force = False,
    *,
    settings: Settings,
) -> None:
    """Write a run as a database, as text, or for DuckDB.

    With -o - it goes to standard output.

    Example: epmill export store --to soar -o agent.db
    """
    with watching():
        counts = pipeline.export(source, output, settings, to=to, force=force)
    if str(output) != "-":
        say_written(output, counts)
