"""The command that makes a recording."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from ... import pipeline
from ..text.display import counted, size
from .options import Output
from .progress import watching
from .render import say


def record(
    agent: Annotated[Path, typer.Argument(metavar="AGENT", help="The agent's .soar file.", readable=False)],
    output: Output,
    decisions: Annotated[int, typer.Option(metavar="N", help="How long to run, in each trial.")],
    trials: Annotated[
        int, typer.Option(metavar="N", help="Run so many times, with `soar init` between.")
    ] = 1,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Seed Soar's random choices.")] = None,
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
        typer.Option(metavar="FILE", help="Also log working memory, for --cues.", readable=False),
    ] = None,
) -> None:
    """Run an agent that needs no environment, and record its episodes.

    It needs epmill[soar]. It replaces no file, and Ctrl-C keeps what was recorded.

    Example: epmill record agent.soar --decisions 10000 -o agent.db
    """
    with watching():
        made = pipeline.record(
            agent,
            output,
            decisions=decisions,
            trials=trials,
            seed=seed,
            trigger=trigger,
            phase=phase,
            trace=trace,
        )
    in_trials = f" in {counted(made['trials'], 'trial')}" * (trials > 1)
    say(f"Wrote {output}: {counted(made['episodes'], 'episode')}{in_trials}, {size(made['bytes'])}.")
    if made["halted"]:
        when = (
            f"in {counted(made['halted'], 'trial')}" if trials > 1 else f"in decision {made['decisions']:,}"
        )
        say(f"The agent halted {when}.")
