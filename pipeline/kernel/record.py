"""The child's side of `record`."""

import signal
from collections.abc import Iterator
from contextlib import chdir
from dataclasses import dataclass

from ..interrupts import STOP_SIGNALS
from ..text.encoding import to_bytes
from .agent import Agent, soar
from .retrievals import CueLog
from .running import Progress, Setup, last_warnings, run, set_up

TRACE, CUE_LOG = "trace.log", "cues.log"
STOP = "stop"
"""Files in the scratch folder. The parent makes the last to end the run early."""

_HEADING = (
    b"# Each cue, with the newest episode that there was (^asked-in), and the one that it got, or 0 (^got).\n"
)


@dataclass(frozen=True, kw_only=True)
class Plan(Setup):
    decisions: int
    trials: int
    traced: bool
    logs_cues: bool


def recording(plan: Plan) -> Iterator[tuple[int, Progress] | str]:
    """A trial's number and its progress several times a second, and warnings."""
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    with soar() as agent, (plan.scratch / CUE_LOG).open("wb") as file:
        tracing = ["trace --wmes", "trace --phases"] if plan.traced else []
        if plan.traced:
            # `soar init` prints the first WMEs. It comes before the agent's files, as it can clear an smem.
            with chdir(plan.scratch):
                agent(*tracing, f"output log {TRACE}", "soar init")
        yield from set_up(agent, plan)
        agent(*tracing)
        file.write(_HEADING)
        log = (
            CueLog(agent, plan.scratch, lambda line: file.write(to_bytes(f"{line}\n")))
            if plan.logs_cues
            else None
        )
        try:
            yield from _trials(agent, plan)
            yield from last_warnings(agent, plan)
        finally:
            if log:
                log.finish()
            agent("epmem --close", *["output log --close"] * plan.traced)


def _trials(agent: Agent, plan: Plan) -> Iterator[tuple[int, Progress]]:
    for trial in range(1, plan.trials + 1):
        if trial > 1:
            # The input of the last trial's world would outlast `soar init`.
            link = agent.sml.GetInputLink()
            while link.GetNumberChildren():
                link.GetChild(0).DestroyWME()
            agent("soar init")
        for progress in run(agent, plan, plan.decisions):
            yield trial, progress
            if (plan.scratch / STOP).exists():
                return
