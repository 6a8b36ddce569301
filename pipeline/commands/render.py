"""Results on standard output. Whatever an agent wrote stays text there."""

import re
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ..errors import InputError
from ..text.display import counted, printable, size

if TYPE_CHECKING:
    import polars

_NUMBER = r"^[+-]?\d+(\.\d+)?([eE][+-]?\d+)?$"
# JSON must escape only the first 32 control characters.
_RAW_IN_JSON = re.compile(r"[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def say(*lines: str) -> None:
    for line in lines:
        print(printable(line))


def say_written(path: object, counts: Mapping[str, Any]) -> None:
    say(
        f"Wrote {path}: {counted(counts['episodes'], 'episode')}, {counted(counts['wmes'], 'WME')}, "
        f"{counted(counts['intervals'], 'interval')}, {size(counts['bytes'])}."
    )


def print_frame(frame: "polars.DataFrame", form: str) -> None:
    from polars.exceptions import PanicException

    try:
        _print_frame(frame, form)
    except PanicException as error:
        raise InputError(f"A column cannot be shown in this format ({error}). Cast it to varchar.") from error


def _print_frame(frame: "polars.DataFrame", form: str) -> None:
    if form == "json":
        print(_RAW_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", frame.write_json()))
    elif form == "csv":
        text = csv_of(frame)
        # A file or a program gets the agent's text as it is, and a terminal must not obey it.
        sys.stdout.write("\n".join(map(printable, text.split("\n"))) if sys.stdout.isatty() else text)
    else:
        _print_table(frame)


def csv_of(frame: "polars.DataFrame") -> str:
    """Flatten nested columns, and put a quote before text that a spreadsheet would run as a formula."""
    import polars as pl

    def cell(index: int, name: str) -> pl.Expr:
        # By its place, as Polars takes a name such as * for a pattern.
        column, kind = pl.nth(index), frame.schema[name]
        if kind.is_nested() or kind in (pl.Binary, pl.Duration):
            column = pl.lit(
                pl.Series(
                    [None if each is None else str(each) for each in frame.to_series(index).to_list()],
                    dtype=pl.String,
                )
            )
        elif kind not in (pl.String, pl.Categorical, pl.Enum):
            return column
        text = column.cast(pl.String)
        formula = text.str.contains(r"^[=+\-@\t\r]") & ~text.str.contains(_NUMBER)
        return pl.when(formula).then("'" + text).otherwise(text).alias(name)

    return frame.select(cell(index, name) for index, name in enumerate(frame.columns)).write_csv()


def _print_table(frame: "polars.DataFrame") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name, kind in frame.schema.items():
        table.add_column(
            Text(printable(name)), justify="right" if kind.is_numeric() else "left", overflow="fold"
        )
    for row in frame.iter_rows():
        table.add_row(*(Text("" if value is None else printable(value)) for value in row))
    # A pipe has no width to fit.
    Console(width=None if sys.stdout.isatty() else 10_000).print(table)


def print_graphviz(wmes: "polars.DataFrame") -> None:
    """An episode as a graph: a box for each node, with its constants inside."""

    def quoted(lines: list[str], end: str) -> str:
        escaped = (re.sub(r'["\\]', r"\\\g<0>", printable(line)).replace("&", "&amp;") for line in lines)
        return '"' + "".join(line + end for line in escaped) + '"'

    boxes: dict[int, list[str]] = {}
    arrows = []
    for node, attribute, value, child, lti in wmes.select(
        "node", "attribute", "value", "child", "lti"
    ).rows():
        boxes.setdefault(node, [f"node {node}"])
        if child is None:
            boxes[node].append(f"^{attribute} {value}")
        else:
            boxes.setdefault(child, [f"node {child}" + (f" (@{lti})" if lti else "")])
            arrows.append(f"  n{node} -> n{child} [label={quoted([attribute], '')}];")
    nodes = ["  n{} [label={}];".format(node, quoted(lines, r"\l")) for node, lines in boxes.items()]
    print("\n".join(["digraph episode {", "  rankdir=LR; node [shape=box];", *nodes, *arrows, "}"]))
