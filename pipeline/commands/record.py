"""The command that makes a recording."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from ... import pipeline
from ..text.display import counted, size
from .options import Output
from .progress import watching
from .render import say

_MORE = "What to record"

AgentFile = Annotated[
    Path, typer.Argument(metavar="AGENT", help="The file that sources the agent.", readable=False)
]
WorldFile = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", help="A Python file whose step(agent) plays the environment.", readable=False
    ),
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Seed the random choices of Soar and the world.")]


def record(
    agent: AgentFile,
    output: Output,
    decisions: Annotated[int, typer.Option(metavar="N", help="How long to run, in each trial.")],
    world: WorldFile = None,
    trials: Annotated[
        int, typer.Option(metavar="N", help="Run so many times, with `soar init` between.")
    ] = 1,
    seed: Seed = None,
    trigger: Annotated[
        Literal["dc", "output"] | None,
        typer.Option(
            metavar="WHEN",
            help="Store at every decision (dc) or at each output (output). Default: as the agent sets it, or dc.",
            rich_help_panel=_MORE,
        ),
    ] = None,
    phase: Annotated[
        Literal["output", "selection"] | None,
        typer.Option(
            metavar="PHASE",
            help="Store after the output phase (output) or the decision phase (selection). "
            "Default: as the agent sets it.",
            rich_help_panel=_MORE,
        ),
    ] = None,
    trace: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Also log all of working memory.", rich_help_panel=_MORE, readable=False
        ),
    ] = None,
    cue_log: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Also log each cue and its answer, for --cues.",
            rich_help_panel=_MORE,
            readable=False,
        ),
    ] = None,
) -> None:
    """Run an agent, and record its episodes.

    It needs epmill[soar]. It replaces no file, and Ctrl-C keeps what was recorded.

    Example: epmill record agent.soar --decisions 10000 -o agent.db
    """
    with watching():
        made = pipeline.record(
            agent,
            output,
            decisions=decisions,
            world=world,
            trials=trials,
            seed=seed,
            trigger=trigger,
            phase=phase,
            trace=trace,
            cue_log=cue_log,
        )
    in_trials = f" in {counted(made['trials'], 'trial')}" * (trials > 1)
    say(f"Wrote {output}: {counted(made['episodes'], 'episode')}{in_trials}, {size(made['bytes'])}.")
    for trials_ended, what in (
        (made["halted"], "The agent halted"),
        (made["ended_by_world"], "The world ended the run"),
    ):
        if trials_ended:
            when = counted(trials_ended, "trial") if trials > 1 else f"decision {made['decisions']:,}"
            say(f"{what} in {when}.")
