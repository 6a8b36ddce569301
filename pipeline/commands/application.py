"""The commands as one application, and the one place where a fault becomes a message and an exit status."""

import sys
from collections.abc import Callable, Container

import typer

from ..errors import EpmillError, SettingsError
from ..faults import with_plain_errors
from ..text.display import printable
from . import consolidate, convert, inspect, recall, record, report, retain, run, streams, table, twin
from .help import Commands
from .options import CommandWithBareNovel

_HEADINGS: dict[str, tuple[Callable[..., None], ...]] = {
    "Start here": (record.record, report.report, run.run, twin.twin),
    "Look inside": (
        *(recall.cues, recall.recall, inspect.show, inspect.diff),
        *(table.table, inspect.sql, consolidate.windows, retain.check),
    ),
    "One step at a time": (
        *(convert.ingest, convert.filter, consolidate.consolidate),
        *(retain.evict, retain.restore, convert.export),
    ),
}


def _application(wanted: Container[str] | None = None) -> typer.Typer:
    """Only the wanted commands get their flags, as building all of them would double the time to start."""
    application = typer.Typer(
        cls=Commands,
        help="Analyse, shrink and learn from the episodic memory of a Soar agent.",
        epilog="A recording is a Soar or JSoar database, a working-memory trace, `epmem --add` text or JSON Lines. "
        "A store is epmill's own compact copy of one, a folder of Parquet files.\n\n"
        "epmill COMMAND --help gives a command's flags, epmill --version the version.",
        options_metavar="",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for heading, commands in _HEADINGS.items():
        for command in commands:
            name = command.__name__
            add = application.command(
                name,
                cls=CommandWithBareNovel,
                help=command.__doc__,
                no_args_is_help=True,
                rich_help_panel=heading,
            )
            add(command if wanted is None or name in wanted else lambda: None)
    return application


app = _application()


def start() -> None:
    streams.take_over()
    try:
        _dispatch()
    except EpmillError as error:
        for note in getattr(error, "__notes__", ()):
            print(*map(printable, note.splitlines()), sep="\n", file=sys.stderr)
        print(f"Error: {printable(error)}", file=sys.stderr)
        sys.exit(2 if isinstance(error, SettingsError) else 1)


@with_plain_errors
def _dispatch() -> None:
    try:
        if sys.argv[1:] == ["--version"]:
            from importlib.metadata import version

            print(f"epmill {version('epmill')}")
        else:
            # On Windows, Typer would take the stars of a path or a query for a glob. The jobs expand inputs.
            _application(sys.argv[1:])(prog_name="epmill", windows_expand_args=False)
    finally:
        sys.stdout.flush()
