"""Writes reference.md beside itself, from the rows that --help prints and the docstrings of the library."""

import inspect
import re
from collections import Counter
from pathlib import Path

import typer

from epmill import pipeline
from epmill.cli import app
from epmill.pipeline.commands.help import MAIN, Rows, overview_of, sections_of, usage_of

HEADING = """\
# Commands, flags and functions

`make reference` writes this page from the program, and `epmill COMMAND --help` prints the same.
[The glossary](glossary.md) defines the words, and [Formats](formats.md) has the syntax of paths and files.
"""
PYTHON = """
## Python

These are the public names of `epmill.pipeline`. A function that writes returns a dictionary of counts, and one that
looks returns a Polars frame. `run_many` is `run` on several inputs, and `plan` is `--dry-run`. Progress and warnings go
to the logger `epmill`.
"""


def page() -> str:
    program = typer.main.get_command(app)
    sections = {name: sections_of(command) for name, command in program.commands.items()}
    uses = Counter(title for each in sections.values() for title in each if title not in ("Arguments", MAIN))
    shared: dict[str, dict[str, str]] = {title: {} for title, count in uses.items() if count > 1}
    parts = [HEADING, "| command | does |\n|---|---|"]
    parts += [f"| {_link(name)} | {text} |" for rows in overview_of(program).values() for name, text in rows]
    for name, command in program.commands.items():
        parts += [f"\n## {name}\n", f"```\nepmill {name} {' '.join(usage_of(command))}\n```\n"]
        parts.append(re.sub(r"Example: (.*)", r"Example: `\1`", inspect.cleandoc(command.help)) + "\n")
        parts.append(
            _table([row for title, rows in sections[name].items() if title not in shared for row in rows])
        )
        for title, rows in sections[name].items():
            if title in shared:
                shared[title].update(rows)
                parts.append(f"- {_link(title)}: " + ", ".join(f"`{term.split()[0]}`" for term, _ in rows))
    parts.append("\n## Flags that several commands take")
    parts += [f"\n### {title}\n\n{_table(list(rows.items()))}" for title, rows in shared.items()]
    parts += [PYTHON, *map(_described, sorted(pipeline.__all__, key=str.swapcase))]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(parts))


def _described(name: str) -> str:
    member = getattr(pipeline, name)
    text = f"### pipeline.{name}\n\n"
    if not isinstance(member, type):
        parameters = inspect.signature(member).parameters.values()
        bare = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
        text += f"`{name}{str(bare).replace(repr(pipeline.Settings()), 'Settings()')}`\n\n"
    text += f"{inspect.getdoc(member)}\n"
    if member is pipeline.Settings:
        text += f"\n`Settings.load(agent=None, config=None, rules=None, **given)`: {inspect.getdoc(member.load)}\n"
    return text


def _link(title: str) -> str:
    return f"[{title}](#{title.lower().replace(',', '').replace(' ', '-')})"


def _table(rows: Rows) -> str:
    cells = ([cell.replace("|", r"\|") for cell in row] for row in rows)
    return "| write | means |\n|---|---|\n" + "".join(f"| `{term}` | {text} |\n" for term, text in cells)


if __name__ == "__main__":
    Path(__file__).with_name("reference.md").write_text(page(), encoding="utf-8", newline="\n")
