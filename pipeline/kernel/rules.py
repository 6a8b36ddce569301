"""Sourcing an agent to learn its rules and its settings. This is the child's side of --agent."""

import gc
from pathlib import Path
from typing import NamedTuple

from ..rules.needs import Needs, needs_of
from ..rules.parsing import parse_rules
from ..text.encoding import from_file
from .agent import Agent, soar
from .sourcing import Sourcing


class Sourced(NamedTuple):
    rules: int
    needs: Needs
    balance: float
    graph_match: bool
    has_smem: bool
    """Whether it brings semantic knowledge of its own."""
    skipped: list[str]
    """A warning for each command that was left out."""


def sourced(file: Path, scratch: Path) -> Sourced:
    # A large agent's rules are millions of small objects, and this process ends with them.
    gc.disable()
    with soar() as agent:
        untouched = _working_memory(agent)
        files = Sourcing(agent, scratch)
        files.source(file)
        agent("output enabled on", "output callbacks on")
        rules = parse_rules(from_file(agent("print --full --all")))
        unrecorded = {f"s{name}" for name in from_file(agent.setting("exclusions")).split(", ")}
        needs = needs_of(
            rules,
            unrecorded,
            has_strangers=_working_memory(agent) != untouched,
            spreads=_of_smem(agent, "spreading") == "on",
        )
        balance, graph_match = float(agent.setting("balance")), agent.setting("graph-match") == "on"
        has_smem = bool(_of_smem(agent, "path") or int(agent("smem --stats nodes")))
        return Sourced(len(rules), needs, balance, graph_match, has_smem, files.skipped)


def _of_smem(agent: Agent, setting: str) -> str:
    return agent(f"smem --get {setting}").partition(" is ")[2].strip()


def _working_memory(agent: Agent) -> int:
    """How many WMEs there are. Before a run, only `wm add` makes more."""
    return agent.print_below("<ts>").count("\n")
