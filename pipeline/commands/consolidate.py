"""The commands about what stayed present."""

from pathlib import Path
from typing import Annotated

import typer

from ... import pipeline
from ..results import ConsolidationCounts
from ..settings import Consolidation, Filters, Reading, Resources, Settings
from ..text.display import counted
from .options import Force, Input, Inputs, Output, TableFormat, with_settings
from .progress import watching
from .render import print_frame, say

_TABLE_ROWS = 50
OUTRANKS = "If the agent has LTIs of its own, see the script's heading for how to load it."
_NAMED = 5


@with_settings(Consolidation, Filters, Reading, Resources, main="threshold key smem")
def consolidate(
    sources: Inputs,
    output: Output,
    ledger_out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also list what was written, for the next --ledger.")
    ] = None,
    force: Force = False,
    *,
    settings: Settings,
) -> None:
    """Write what lasted as an smem script.

    Example: epmill consolidate agent.db -o facts.soar --threshold 100
    """
    with watching():
        counts = pipeline.consolidate(sources, output, settings, ledger_out=ledger_out, force=force)
    say(f"Wrote {output}: {account_of(counts)}.", *details_of(counts), OUTRANKS)


def details_of(counts: ConsolidationCounts) -> list[str]:
    """How things were told apart, and where most facts came from. A summary of version 1 says neither."""
    kinds = [each for each in counts.get("kinds", ()) if each["objects"]]
    keyed = [
        f"{each['objects']:,} {each['kind']} by {' + '.join(each['key'])}" for each in kinds if each["key"]
    ]
    keyless = [f"{each['objects']:,} {each['kind']}" for each in kinds if not each["key"]]
    subtrees = [
        f"{each['path']} {each['share']:.0%}" for each in counts.get("subtrees", ()) if each["share"] >= 0.05
    ]
    return [
        f"{label:<10}{', '.join(items[:_NAMED])}{f' and {len(items) - _NAMED:,} more' * (len(items) > _NAMED)}{advice}"
        for label, items, advice in (
            ("Keys", keyed, ""),
            ("No key", keyless, "; these are written only with what holds them, unless you give --key"),
            ("Mostly", subtrees, ""),
        )
        if items
    ]


def account_of(counts: ConsolidationCounts) -> str:
    parts = [f"{counted(counts['facts'], 'fact')} on {counted(counts['objects'], 'object')}"]
    if counts["removed"] or counts["added"] != counts["facts"]:
        parts.append(f"{counts['added']:,} added and {counts['removed']:,} removed")
    if counts["superseded"]:
        parts.append(f"{counts['superseded']:,} no longer true")
    if counts["skipped"]:
        parts.append(f"{sum(counts['skipped'].values()):,} skipped")
    return "; ".join(parts)


@with_settings(Consolidation, Filters, Reading, Resources, idle="dialect afresh")
def windows(
    source: Input,
    path: Annotated[
        list[str] | None,
        typer.Option("--path", metavar="PATH", help="Only at or below this path. Repeatable."),
    ] = None,
    min_length: Annotated[int, typer.Option(metavar="N", help="Only windows at least this long.")] = 1,
    max_length: Annotated[
        int | None, typer.Option(metavar="N", help="Only windows at most this long.")
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(metavar="N", help=f"Only the N longest. Default: {_TABLE_ROWS} in a table, else all."),
    ] = None,
    form: TableFormat = "table",
    *,
    settings: Settings,
) -> None:
    """Say why a fact is in the smem script, or is not.

    Each row is a window: a stretch of episodes in which one WME was present.

    Example: epmill windows agent.db --path map.room.door --min-length 5
    """
    if limit is None and form == "table":
        limit = _TABLE_ROWS
    with watching():
        found = pipeline.windows(
            source, settings, paths=path or (), min_length=min_length, max_length=max_length, limit=limit
        )
    print_frame(found, form)
