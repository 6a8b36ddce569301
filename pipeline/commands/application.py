"""The commands as one application, and the one place where a fault becomes a message and an exit status."""

import sys
from collections.abc import Container

import typer

from ..errors import EpmillError, SettingsError
from ..faults import with_plain_errors
from ..text.display import printable
from . import consolidate, convert, inspect, recall, record, report, retain, run, streams, table, twin
from .options import CommandWithBareNovel

_COMMANDS = {
    command.__name__: command
    for command in (
        run.run,
        record.record,
        convert.ingest,
        convert.filter,
        consolidate.windows,
        consolidate.consolidate,
        retain.evict,
        retain.restore,
        convert.export,
        report.report,
        inspect.show,
        inspect.diff,
        table.table,
        inspect.sql,
        recall.cues,
        recall.recall,
        retain.check,
        twin.twin,
    )
}


def _application(wanted: Container[str], *, panels: bool = True) -> typer.Typer:
    """Only the wanted commands get their flags, as building all of them would double the time to start."""
    application = typer.Typer(
        help="Analyse, consolidate and compact the episodic memory that a Soar agent recorded.",
        epilog="epmill COMMAND --help gives a command's flags, and epmill --version the version.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode="markdown" if panels else None,
    )
    for name, command in _COMMANDS.items():
        add = application.command(name, cls=CommandWithBareNovel, help=command.__doc__, no_args_is_help=True)
        add(command if name in wanted else lambda: None)
    return application


app = _application(_COMMANDS)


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
            named = _COMMANDS.keys() & sys.argv[1:]
            # On Windows, Typer would take the stars of a path or a query for a glob. The jobs expand inputs.
            _application(named, panels=bool(named))(prog_name="epmill", windows_expand_args=False)
    finally:
        sys.stdout.flush()
