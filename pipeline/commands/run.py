"""The main command."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ... import pipeline
from ..errors import SettingsError
from ..settings import (
    Agent,
    Consolidation,
    Cues,
    Filters,
    Outputs,
    Reading,
    Reporting,
    Resources,
    Retention,
    Settings,
    Sweep,
)
from ..text.display import counted, printable, size
from ..text.paths import sourceable
from .consolidate import OUTRANKS, account_of, details_of
from .options import DryRun, Force, Inputs, OptionalOutput, with_settings
from .progress import watching
from .render import say
from .retain import faded_in, required, say_plan

if TYPE_CHECKING:
    from ..jobs.summaries import Summary, SweepSummary


@with_settings(
    Retention,
    Agent,
    Cues,
    Filters,
    Consolidation,
    Outputs,
    Reporting,
    Sweep,
    Reading,
    Resources,
    main="agent evict_age archive",
    idle="graph_match",
)
def run(
    sources: Inputs,
    output: OptionalOutput = None,
    dry_run: DryRun = False,
    force: Force = False,
    *,
    keep_work: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Save every intermediate table in this DuckDB file, outside -o.",
            rich_help_panel="Debugging",
            readable=False,
        ),
    ] = None,
    settings: Settings,
) -> None:
    """Write a smaller database, an smem script and a report.

    They go into the folder -o, with load.soar, which gives them to the agent. The input is never changed.

    Example: epmill run agent.db -o out --agent agent.soar --evict-age 1000
    """
    from ..jobs.inputs import expand, is_one_run

    if keep_work and (dry_run or settings.scheduler or not is_one_run(sources)):
        raise SettingsError("--keep-work is for one input. Give one, without --dry-run or --scheduler.")
    if dry_run:
        for source in expand(sources):
            say_plan(source, settings)
    elif is_one_run(sources) and not settings.scheduler:
        with watching():
            summary = pipeline.run(sources[0], required(output), settings, force=force, keep_work=keep_work)
        _say_run(summary, required(output))
        if summary["consolidation"] and not (
            settings.agent or settings.smem or "before.soar" in summary["files"]
        ):
            say(
                "If the agent has semantic knowledge of its own, give --agent or --smem, so that this displaces none."
            )
        if keep_work:
            say(
                "Work      not saved, as nothing was run"
                if summary.get("skipped")
                else f"Work      {keep_work}"
            )
    else:
        with watching():
            sweep = pipeline.run_many(sources, required(output), settings, force=force)
        _say_sweep(sweep, required(output))
        raise typer.Exit(1 if sweep["failed"] else 0)


def _say_run(summary: "Summary", output: Path) -> None:
    before, after, files = summary["before"], summary["after"], summary["files"]
    kept = "compacted.db" if "compacted.db" in files else "store"
    if summary.get("skipped"):
        say(f"{output} is finished already, from the same input and settings.")
    say(
        f"Episodes  {before['episodes']:,} -> {after['episodes']:,}{faded_in(summary['eviction'])}",
        f"Bytes     {size(before['bytes'])} -> {size(after['bytes'])} in {output / kept}",
    )
    if agent := summary["eviction"].get("agent"):
        say(f"Agent     {' '.join(agent['summary'])}")
        usable = summary["growth"].get("usable", []) if "growth" in summary else []
        if unused := [each for each in usable if not each["usable_bytes"] and each["share"] >= 0.01]:
            parts = (f"{each['path'].lstrip('.')} ({each['share']:.0%})" for each in unused[:5])
            say(f"Unused    {', '.join(parts)}")
    if promise := summary["eviction"].get("promise"):
        say(f"{'Kept' if agent else 'Cues'}      {promise}")
    if summary["consolidation"]:
        say(f"Facts     {account_of(summary['consolidation'])}, in {output / 'consolidated.soar'}")
        say(*details_of(summary["consolidation"]))
    if "ledger" in summary:
        say(f"Ledger    went on from {summary['ledger']}")
    if "archive/manifest.json" in files:
        earlier = summary["eviction"].get("earlier_archives")
        say(
            f"Archive   {output / 'archive'}"
            + (f", with {counted(earlier, 'earlier night')}" if earlier else "")
        )
    if "report.html" in files:
        say(f"Report    {output / 'report.html'}")
    if "load.soar" in files:
        first = f"source {sourceable(output / 'before.soar')}, then " * ("before.soar" in files)
        say(
            f"To load the results, {first}source the agent in Soar and then: source {sourceable(output / 'load.soar')}"
        )


def _say_sweep(summary: "SweepSummary", output: Path) -> None:
    for name, run in summary["runs"].items():
        if "error" in run:
            print(f"Error: {printable(run['error'])}", file=sys.stderr)
        else:
            before, after = run["before"], run["after"]
            say(
                f"{name}: {before['episodes']:,} -> {after['episodes']:,} episodes, "
                f"{size(before['bytes'])} -> {size(after['bytes'])}"
                + " (finished already)"
                * run.get("skipped", 0)
            )
    if "consolidation" in summary:
        say(f"Wrote {output / 'consolidated.soar'}: {account_of(summary['consolidation'])}.", OUTRANKS)
    done = len(summary["runs"]) - summary["failed"]
    say(f"{counted(done, 'run')} done and {summary['failed']:,} failed; see {output / 'summary.json'}.")
