"""The command that says what makes the memory grow."""

import json
import sys
from typing import Annotated

import typer

from ... import pipeline
from ..settings import Agent, Cues, Filters, Reading, Reporting, Resources, Settings
from ..text.display import printable
from .options import Force, Inputs, OptionalOutput, TableFormat, with_settings
from .progress import watching
from .render import print_frame, say


@with_settings(
    Reporting, Agent, Cues, Filters, Reading, Resources, main="agent budget", idle="balance graph_match"
)
def report(
    sources: Inputs,
    output: OptionalOutput = None,
    form: TableFormat = "table",
    fail_above: Annotated[
        float | None,
        typer.Option(metavar="BYTES", min=0, help="Exit 1 if a run grows by more bytes an episode."),
    ] = None,
    force: Force = False,
    *,
    settings: Settings,
) -> None:
    """Say what makes the memory grow, and what is safe to exclude.

    With -o it writes an HTML page. It advises exclusions only with --agent.

    Example: epmill report agent.db --agent agent.soar -o report.html
    """
    with watching():
        found = pipeline.report(sources, output, settings, force=force)
    if form == "json":
        print(json.dumps(found.to_dict(), indent=2))
    elif form == "csv":
        print_frame(found.paths, form)
    elif output:
        say(f"Wrote {output}.")
    else:
        say(*found.findings, "")
        _print_figures(found)
    rates = found.runs.select("run", "bytes_per_episode").rows()
    too_fast = [(name, rate) for name, rate in rates if fail_above is not None and rate > fail_above]
    for name, rate in too_fast:
        print(
            f"{printable(name)} grows by {rate:,.1f} bytes an episode, above {fail_above:g}.", file=sys.stderr
        )
    raise typer.Exit(1 if too_fast else 0)


def _print_figures(found: "pipeline.Report") -> None:
    import polars as pl

    if found.runs.height > 1:
        rates = pl.col("bytes_per_episode", "bytes_per_trial").round(1)
        print_frame(found.runs.select("run", "episodes", "trials", "bytes", "fixed_bytes", rates), "table")
        return
    percent = (pl.col("share") * 100).round(1).alias("percent")
    print_frame(
        found.subtrees.head(12).select(pl.col("path").alias("subtree"), "bytes", percent, "paths"), "table"
    )
    say("")
    print_frame(found.paths.head(8).select("path", "kind", "bytes", percent, "intervals"), "table")
    if found.operators.height:
        say("")
        print_frame(found.operators.head(12).drop("run"), "table")
    if found.usable.height:
        say("")
        usable = (pl.col("usable_share") * 100).round(1).alias("usable_percent")
        at_top = found.usable.filter(pl.col("parent").is_null()).head(12)
        print_frame(at_top.select(pl.col("path").alias("subtree"), "bytes", "usable_bytes", usable), "table")
    if found.savings.height:
        say("")
        others = pl.col("also_removes").list.len().alias("other_paths")
        names = found.savings.head(12).rename({"exclude": "name", "saved_bytes": "bytes"})
        columns = [pl.col("name", "bytes"), percent, pl.col("path").alias("largest_at"), others]
        if found.usable.height:
            advice = dict.fromkeys(found.recommendations["exclude"], "safe to exclude")
            advice |= {name: f"keep: {why}" for name, why in found.needed.select("exclude", "why").rows()}
            columns.append(
                pl.lit(pl.Series("advice", [advice.get(name, "unused") for name in names["name"]]))
            )
        print_frame(names.select(columns), "table")
