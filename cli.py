"""The `epmill` command: arguments in, one library call, a rendering out."""

import signal
import sys
from collections.abc import Container

import typer

from .pipeline import EpmillError, SettingsError
from .pipeline.commands import consolidate, convert, inspect, report, retain, run
from .pipeline.commands.options import CommandWithBareNovel
from .pipeline.text.display import printable

__all__ = ["app", "main"]

_COMMANDS = {
    command.__name__: command
    for command in (
        run.run,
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
        inspect.sql,
        retain.check,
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


def main() -> None:
    if sys.argv[1:] == ["--version"]:
        from importlib.metadata import version

        print(f"epmill {version('epmill')}")
        return
    # A scheduler's request to stop gets the same clean-up as Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Results are data, and hold an agent's text, whatever the locale.
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    named = _COMMANDS.keys() & sys.argv[1:]
    try:
        _application(named, panels=bool(named))(prog_name="epmill")
    except EpmillError as error:
        print(f"Error: {printable(error)}", file=sys.stderr)
        sys.exit(2 if isinstance(error, SettingsError) else 1)


if __name__ == "__main__":
    main()
