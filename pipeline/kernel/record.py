"""Running an agent with its episodic memory on. This is the child's side of `record`."""

import os
import re
import signal
import time
from collections.abc import Iterator
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path

from ..interrupts import STOP_SIGNALS
from .agent import Agent, soar
from .sourcing import Sourcing

TRACE = "trace.log"
STOP = "stop"
"""Files in the scratch folder. The parent makes the second to end the run early."""

_STEP_SECONDS = 0.1


@dataclass(frozen=True)
class Plan:
    agent: Path
    database: Path
    scratch: Path
    decisions: int
    trials: int
    seed: int | None
    trigger: str | None
    phase: str | None
    traced: bool


@dataclass(frozen=True)
class Progress:
    trial: int
    decisions: int
    """Those of this trial so far."""
    halted: bool


def recording(plan: Plan) -> Iterator[Progress | str]:
    """Progress several times a second, and warnings."""
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    with soar() as agent:
        tracing = ["trace --wmes", "trace --phases"] if plan.traced else []
        if plan.traced:
            # `soar init` prints the first WMEs. It comes before the agent's files, as it can clear an smem.
            with chdir(plan.scratch):
                agent(*tracing, f"output log {TRACE}", "soar init")
        # The agent's own trigger wins over this one.
        agent("epmem --set trigger dc")
        files = Sourcing(agent, plan.scratch)
        files.source(plan.agent)
        yield from files.skipped
        agent("trace 0", "output enabled on", "output callbacks on", *tracing, "epmem --close")
        agent.use(plan.database)
        agent("epmem --set learning on")
        if plan.trigger:
            agent(f"epmem --set trigger {plan.trigger}")
        # A rule can run commands too. Any file that it names by a relative path is now one of ours.
        os.chdir(plan.scratch)
        if plan.phase:
            agent(f"epmem --set phase {plan.phase}")
        if plan.seed is not None:
            agent(f"srand {plan.seed}")
        for trial in range(1, plan.trials + 1):
            if (plan.scratch / STOP).exists():
                break
            if trial > 1:
                agent("soar init")
            yield from _trial(agent, trial, plan)
        if _is_out_of_substates(agent):
            yield f"{plan.agent} ran into Soar's limit on substates. Check that it needs no environment."
        agent("epmem --close", *["output log --close"] * plan.traced)


def _trial(agent: Agent, trial: int, plan: Plan) -> Iterator[Progress]:
    done, step, halted = 0, 1, False
    while done < plan.decisions and not halted and not (plan.scratch / STOP).exists():
        started, step = time.monotonic(), min(step, plan.decisions - done)
        halted = not agent.run(step)
        done = min(agent.sml.GetDecisionCycleCounter(), plan.decisions) if halted else done + step
        step = step * 2 if time.monotonic() - started < _STEP_SECONDS else max(step // 2, 1)
        yield Progress(trial, done, halted)


def _is_out_of_substates(agent: Agent) -> bool:
    """So ends an agent that has nothing to do, as when it waits for input."""
    limit = int(re.findall(r"\d+", agent("soar max-goal-depth"))[-1])
    return agent("print --stack").count("==>S") >= limit
