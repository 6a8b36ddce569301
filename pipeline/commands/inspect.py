"""The commands that look inside a run."""

from typing import Annotated, Literal

import typer

from ... import pipeline
from ..settings import Filters, Reading, Resources, Settings
from .options import Input, Inputs, TableFormat, one_or_many, with_settings
from .progress import watching
from .render import print_frame, print_graphviz

PathOption = Annotated[
    str | None, typer.Option("--path", metavar="PATH", help="Only what is at or below this.")
]


@with_settings(Filters, Reading, Resources)
def show(
    source: Input,
    episode: Annotated[int, typer.Argument(metavar="EPISODE", help="The episode's number.")],
    path: PathOption = None,
    depth: Annotated[int | None, typer.Option(metavar="N", help="Only N levels of WMEs.")] = None,
    form: Annotated[
        Literal["table", "csv", "json", "dot"],
        typer.Option("--format", metavar="FORMAT", help="Print as table, csv, json, or dot for Graphviz."),
    ] = "table",
    *,
    settings: Settings,
) -> None:
    """Print one episode.

    Example: epmill show agent.db 100 --path self --depth 2
    """
    with watching():
        wmes = pipeline.show(source, episode, settings, path=path, depth=depth)
    if form == "dot":
        print_graphviz(wmes)
    else:
        print_frame(wmes, form)


@with_settings(Filters, Reading, Resources)
def diff(
    source: Input,
    first: Annotated[int, typer.Argument(metavar="A", help="One episode's number.")],
    second: Annotated[int, typer.Argument(metavar="B", help="Another's.")],
    path: PathOption = None,
    form: TableFormat = "table",
    *,
    settings: Settings,
) -> None:
    """Print what changed between two episodes.

    Example: epmill diff agent.db 100 101
    """
    with watching():
        changes = pipeline.diff(source, first, second, settings, path=path)
    print_frame(changes, form)


@with_settings(Filters, Reading, Resources)
def sql(
    sources: Inputs,
    query: Annotated[
        str,
        typer.Argument(
            metavar="QUERY", help="A DuckDB query, over views such as triples, windows and trials."
        ),
    ],
    form: TableFormat = "table",
    *,
    settings: Settings,
) -> None:
    """Query one run or several with SQL.

    With several, every view has a column `run`.

    Example: epmill sql agent.db "select path, count(*) from windows group by 1"
    """
    with watching():
        result = pipeline.sql(one_or_many(sources), query, settings)
    print_frame(result, form)
