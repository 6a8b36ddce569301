"""The command that makes a recording."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from ... import pipeline
from ..text.display import counted, size
from .options import Output
from .progress import watching
from .render import say

AgentFile = Annotated[Path, typer.Argument(metavar="AGENT", help="The agent's .soar file.", readable=False)]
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
            help="Store at every decision, or at each output. By default, as the agent sets it, or dc."
        ),
    ] = None,
    phase: Annotated[
        Literal["output", "selection"] | None,
        typer.Option(help="When in a decision to store it. By default, as the agent has it."),
    ] = None,
    trace: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also log all of working memory.", readable=False),
    ] = None,
    cue_log: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also log each cue and its answer, for --cues.", readable=False),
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
