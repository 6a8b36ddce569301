"""Running an agent in its world, with its episodic memory on. `record` and `twin` do this in a child process."""

import os
import random
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from .agent import Agent
from .sourcing import Sourcing
from .world import World

_STRETCH_SECONDS = 0.1


@dataclass(frozen=True, kw_only=True)
class Setup:
    """All its paths are absolute."""

    agent: Path
    world: Path | None
    database: Path
    scratch: Path
    folder: Path
    """Where the user is."""
    seed: int | None
    trigger: str | None
    phase: str | None
    before: tuple[Path, ...] = ()
    after: tuple[Path, ...] = ()
    """Files to source around the agent's."""


class Progress(NamedTuple):
    decisions: int
    ended_by: Literal["agent", "world"] | None
    printed: str
    """What the world has printed since the last."""


def set_up(agent: Agent, setup: Setup) -> list[str]:
    """Source an agent and give it its memory. Returns warnings."""
    # The agent's own trigger wins over this one.
    agent("epmem --set trigger dc")
    files, warnings = Sourcing(agent, setup.scratch), []
    for file in (*setup.before, setup.agent, *setup.after):
        files.source(file)
        warnings += files.skipped * (file == setup.agent)
        files.skipped.clear()
    agent("trace 0", "output enabled on", "output callbacks on", "epmem --close")
    agent.use(setup.database)
    agent("epmem --set learning on")
    for name, value in (("trigger", setup.trigger), ("phase", setup.phase)):
        if value:
            agent(f"epmem --set {name} {value}")
    if setup.seed is not None:
        seed(agent, setup.seed)
    # A rule can run commands too. Any file that it names by a relative path is now one of ours.
    os.chdir(setup.scratch)
    return warnings


def seed(agent: Agent, number: int) -> None:
    """Seed the random choices of Soar, and those that a world makes with `random`."""
    agent(f"srand {number}")
    random.seed(number)


def run(agent: Agent, setup: Setup, decisions: int) -> Iterator[Progress]:
    """Run in a new world, and give progress several times a second."""
    world = World(setup.world, setup.folder, agent) if setup.world else None
    progress, stretch = Progress(0, None, ""), 1
    while progress.decisions < decisions and not progress.ended_by:
        started, until = time.monotonic(), min(progress.decisions + stretch, decisions)
        progress = (
            _in_world(agent, world, progress.decisions, until)
            if world
            else _alone(agent, progress.decisions, until)
        )
        stretch = stretch * 2 if time.monotonic() - started < _STRETCH_SECONDS else max(stretch // 2, 1)
        agent.raise_from_callbacks()
        yield progress


def _alone(agent: Agent, done: int, until: int) -> Progress:
    if agent.run(until - done):
        return Progress(until, None, "")
    return Progress(min(agent.sml.GetDecisionCycleCounter(), until), "agent", "")


def _in_world(agent: Agent, world: World, done: int, until: int) -> Progress:
    for decision in range(done + 1, until + 1):
        agent.sml.RunSelf(1)
        has_stopped = agent.has_stopped
        if not world.step() or has_stopped:
            return Progress(decision, "agent" if has_stopped else "world", world.take_printed())
        if agent.sml.IsCommitRequired():
            agent.sml.Commit()
    return Progress(until, None, world.take_printed())


def last_warnings(agent: Agent, setup: Setup) -> list[str]:
    """An agent that has nothing to do, as when it waits for input, ends at the limit on substates."""
    limit = int(re.findall(r"\d+", agent("soar max-goal-depth"))[-1])
    if len(agent.states()) < limit:
        return []
    remedy = (
        "Check that the world gives it what it waits for"
        if setup.world
        else "If it needs an environment, give --world"
    )
    return [f"{setup.agent} ran into Soar's limit on substates. {remedy}."]
