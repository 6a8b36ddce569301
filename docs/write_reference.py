"""Writes reference.md beside itself, from the rows that --help prints."""

import inspect
import re
from collections import Counter
from pathlib import Path

import typer

from epmill.cli import app
from epmill.pipeline.commands.help import MAIN, Rows, overview_of, sections_of, usage_of

HEADING = """\
# Commands and flags

`make reference` writes this page from the program, and `epmill COMMAND --help` prints the same.
[The glossary](glossary.md) defines the words, and [Formats](formats.md) has the syntax of paths and files.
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
    return re.sub(r"\n{3,}", "\n\n", "\n".join(parts))


def _link(title: str) -> str:
    return f"[{title}](#{title.lower().replace(',', '').replace(' ', '-')})"


def _table(rows: Rows) -> str:
    cells = ([cell.replace("|", r"\|") for cell in row] for row in rows)
    return "| write | means |\n|---|---|\n" + "".join(f"| `{term}` | {text} |\n" for term, text in cells)


if __name__ == "__main__":
    Path(__file__).with_name("reference.md").write_text(page(), encoding="utf-8", newline="\n")
