"""The commands that decide which episodes stay, and that check them."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ... import pipeline
from ..errors import SettingsError
from ..results import Promised
from ..settings import Agent, Cues, Filters, Reading, Resources, Retention, Settings
from ..text.display import counted, size
from .options import DryRun, Force, Input, OptionalOutput, Output, TableFormat, with_settings
from .progress import watching
from .render import print_frame, say, say_written


@with_settings(
    Retention, Agent, Cues, Filters, Reading, Resources, main="agent evict_age archive", idle="graph_match"
)
def evict(
    source: Input,
    output: OptionalOutput = None,
    dry_run: DryRun = False,
    force: Force = False,
    *,
    threshold: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help="Count the WMEs that held for N episodes and would vanish. Default: 10.",
            rich_help_panel="With --dry-run",
        ),
    ] = None,
    settings: Settings,
) -> None:
    """Write a store with only some of the episodes.

    Example: epmill evict agent.db -o store --evict-age 1000 --archive
    """
    if dry_run:
        say_plan(source, settings if threshold is None else replace(settings, threshold=threshold))
        return
    with watching():
        counts = pipeline.evict(source, required(output), settings, force=force)
    say_written(output, counts)
    say(
        f"Evicted {counted(counts['evicted'], 'episode')}"
        + (f" and faded {counts['faded']:,}" if "faded" in counts else "")
        + (f", into {output}/archive." if settings.archive or counts["earlier_archives"] else "."),
        *_promises(counts),
    )


def required(output: Path | None) -> Path:
    if output is None:
        raise SettingsError("There is nowhere to write. Give -o, or --dry-run.")
    return output


def say_plan(source: Path, settings: Settings) -> None:
    with watching():
        plan = pipeline.plan(source, settings)
    say(
        f"{source}: would keep {plan['kept']:,} of {counted(plan['episodes'], 'episode')}{faded_in(plan)}. "
        "Nothing was written.",
        *(f"  {count:>12,}  {rule}" for rule, count in plan["rules"].items()),
        f"compacted.db would take {size(plan['bytes'])} ({plan['bytes']:,} bytes).",
        f"{counted(plan['long_windows_vanishing'], 'window')} of {settings.threshold:,} episodes or more would vanish, "
        f"{plan['long_windows_not_in_script']:,} of them without being in the script.",
        *_promises(plan),
    )


def _promises(result: Promised) -> list[str]:
    about_agent = result["agent"]["summary"] if "agent" in result else []
    return [*about_agent, *filter(None, [result.get("promise")])]


def faded_in(result: Promised) -> str:
    return f", {result['faded']:,} of them faded" if "faded" in result else ""


@with_settings(Resources, idle="epmem_settings")
def restore(
    source: Annotated[Path, typer.Argument(metavar="STORE", help="The latest store or database of the run.")],
    archives: Annotated[list[Path], typer.Argument(metavar="ARCHIVE...", help="Its archives, in any order.")],
    output: Output,
    force: Force = False,
    *,
    settings: Settings,
) -> None:
    """Undo eviction: join a run with its archives, as a store.

    Example: epmill restore out/store out/archive -o whole
    """
    with watching():
        counts = pipeline.restore(source, archives, output, settings, force=force)
    say_written(output, counts)


@with_settings(Agent, Cues, Filters, Reading, Resources, main="agent cues")
def check(
    source: Input,
    against: Annotated[
        Path | None, typer.Option(metavar="ORIGINAL", help="Also prove that each episode equals this one's.")
    ] = None,
    form: TableFormat = "table",
    *,
    settings: Settings,
) -> None:
    """Look for damage, or for differences from the original.

    It exits 1 if it finds any. --agent and --cues need --against.

    Example: epmill check out/compacted.db --against agent.db
    """
    with watching():
        problems = pipeline.check(source, settings, against=against)
    if problems.height or form != "table":
        print_frame(problems, form)
    if form == "table":
        say(*_verdicts(source, against, settings, problems.select("about", "problem").rows()))
    raise typer.Exit(1 if problems.height else 0)


def _verdicts(
    source: Path, against: Path | None, settings: Settings, found: list[tuple[str, str]]
) -> list[str]:
    def verdict(about: str, good: str, bad: str, unknown: str = "") -> str:
        kinds = {kind for each, kind in found if each == about}
        return good if not kinds else unknown if kinds <= {"not compared", "faded answer"} else bad

    first = verdict("soundness", f"{source} is sound", f"{source} has faults")
    if against:
        first += verdict(
            "episodes",
            f", and each of its episodes equals that of {against}",
            f", and its episodes differ from those of {against}",
            f", and its episodes could not be compared with those of {against}",
        )
    said = [f"{first}."]
    if agent := settings.agent:
        good, bad = (
            f"It {verb} that the rules of {agent} can get and read." for verb in ("has all", "lacks some")
        )
        said.append(verdict("agent", good, bad, f"It is not shown to have what {agent} needs."))
    if cues := settings.cues:
        good = f"Every cue of {cues} gets the same answer from both."
        unknown = f"It is not shown that the cues of {cues} get what they got."
        said.append(verdict("cues", good, f"Some cues of {cues} get another answer.", unknown))
    return said
