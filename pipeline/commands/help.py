"""What --help prints. docs/write_reference.py makes the reference from the same rows."""

from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

MAIN, FILES = "Main flags", "Flags from a file"

Rows = list[tuple[str, str]]


class Command(TyperCommand):
    """Typer's own layouts show a type and a --no- form on every switch, and leave the text a quarter of the screen."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return usage_of(self)

    def format_options(self, ctx: Any, formatter: Any) -> None:
        for title, rows in sections_of(self).items():
            with formatter.section(title):
                formatter.write_dl(rows, col_max=22)


class Commands(TyperGroup):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        for title, rows in overview_of(self).items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(11), text) for name, text in rows])


def overview_of(group: Any) -> dict[str, Rows]:
    """Each command with the first line of its help, under its heading."""
    sections: dict[str, Rows] = {}
    for name, command in group.commands.items():
        sections.setdefault(command.rich_help_panel, []).append((name, command.help.splitlines()[0]))
    return sections


def usage_of(command: Any) -> list[str]:
    return [_term(each).split(", ")[0] for each in command.params if each.required] + ["[FLAGS]"]


def sections_of(command: Any) -> dict[str, Rows]:
    sections: dict[str, Rows] = {"Arguments": [], MAIN: []}
    for each in command.params:
        if not each.hidden:
            title = "Arguments" if isinstance(each, TyperArgument) else each.rich_help_panel or MAIN
            sections.setdefault(title, []).append((_term(each), _text(each)))
    return {title: rows for title, rows in sections.items() if rows}


def _term(parameter: TyperArgument | TyperOption) -> str:
    if isinstance(parameter, TyperArgument):
        return parameter.metavar or ""
    if parameter.is_flag:
        return (parameter.secondary_opts if parameter.default else parameter.opts)[0]
    return f"{parameter.opts[0]} {parameter.metavar}"


def _text(parameter: TyperArgument | TyperOption) -> str:
    sentences = [parameter.help or ""]
    if isinstance(parameter, TyperOption):
        if parameter.default and not parameter.is_flag:
            sentences.append(f"Default: {parameter.default}.")
        sentences += [f"Also {other}." for other in parameter.opts[1:]]
    return " ".join(sentences)
