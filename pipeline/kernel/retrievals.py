"""Watching a running agent's retrievals. `trace --epmem` shows neither cue nor answer."""

import re
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..text.cues import Cue, Retrieval, Steps, word_of
from ..text.encoding import to_bytes
from ..text.graphs import Graph, Value, float_symbol
from ..text.printed import graph_below
from .agent import Agent
from .recall import Answer

_COUNTS = re.compile(r"^(?:Retrievals|Queries|Nexts|Prevs): +(\d+)", re.MULTILINE)
_OUTCOMES = ("success", "failure", "retrieved")
# (string) gives 17 decimals, which are all of a float from 1 up. A smaller one is scaled first, which is exact.
_SCALE = 2.0**1000
_REMEMBERED_FLOATS = 10_000


class Seen(NamedTuple):
    retrieval: Retrieval
    answer: Answer
    graph: Graph
    names: list[str]
    """The command link as it was printed, and the identifier of each node."""
    retrieved: str | None
    """The identifier of the episode."""


@dataclass
class _State:
    command: str
    result: str
    place: int = 0
    """The episode from which it would step."""
    timetags: set[int] = field(default_factory=set)
    """Those of its latest cue and answer."""


class Retrievals:
    """Calls back with those of each decision, as soon as Soar has answered them."""

    def __init__(self, agent: Agent, heard: Callable[[list[Seen]], None]) -> None:
        self._agent, self._heard = agent, heard
        self._restart()
        agent.after_init(self._restart)
        agent.on(
            "AFTER_OUTPUT_PHASE" if agent.setting("phase") == "output" else "BEFORE_APPLY_PHASE", self.look
        )

    def _restart(self) -> None:
        self._counts: list[str] = []
        self._states: dict[str, _State] = {}

    def look(self) -> None:
        counts = _COUNTS.findall(self._agent("epmem --stats"))
        found = []
        if counts != self._counts:
            self._counts = counts
            # Soar answers the lowest state first.
            names = reversed(self._agent.states())
            self._states = {name: self._states.get(name) or self._new_state(name) for name in names}
            found = [seen for state in self._states.values() if (seen := self._answered(state))]
        self._heard(found)

    def _new_state(self, name: str) -> _State:
        epmem = self._agent.values_of(self._agent.values_of(name)["epmem"])
        return _State(epmem["command"], epmem["result"])

    def _answered(self, state: _State) -> Seen | None:
        agent = self._agent
        result = agent.printed(state.result, depth=1)
        said = result.values_of(state.result)
        if said.keys().isdisjoint(_OUTCOMES):
            return None
        # An answer that is as the last, such as a second failure, keeps its timetags.
        command = agent.printed(state.command)
        before, state.timetags = state.timetags, {*command.timetags.values(), *result.timetags.values()}
        if state.timetags == before:
            return None
        answer = Answer.of(said)
        graph, names = graph_below(state.command, command.wmes_of)
        cue, got = Cue.of(graph), answer.episode or 0
        place = state.place if cue.command in ("next", "previous") else None
        # A query that fails leaves the place as it was.
        if "retrieved" in said:
            state.place = got
        retrieval = Retrieval(cue, agent.last_episode(), got, place, rounded=bool(cue.floats))
        return Seen(retrieval, answer, graph, names, said["retrieved"] if got else None)


class CueLog:
    """Writes a line for each retrieval, with exact floats.

    Soar prints six decimals of a float, and only a rule can get at more. So each path of a cue that has a float gets a
    rule that tells its value and does nothing else. A new rule fires after its first cue, so lines wait a decision.
    """

    def __init__(self, agent: Agent, scratch: Path, write: Callable[[Retrieval], object]) -> None:
        self._agent, self._file, self._write = agent, scratch / "float.soar", write
        self._waiting: list[Seen] = []
        self._rules: dict[Steps, int] = {}
        self._exact: OrderedDict[tuple[int, str, str], str] = OrderedDict()
        """By rule, identifier and printed value."""
        agent.define("epmill-float", self._told)
        self._retrievals = Retrievals(agent, self._heard)

    def finish(self) -> None:
        self._retrievals.look()
        self._heard([])

    def _heard(self, found: list[Seen]) -> None:
        for seen in self._waiting:
            self._write(self._exactly(seen))
        self._waiting = []
        for seen in found:
            retrieval = self._exactly(seen)
            if retrieval.rounded or self._waiting:
                self._waiting.append(seen)
            else:
                self._write(retrieval)

    def _exactly(self, seen: Seen) -> Retrieval:
        """With the floats that are known by now."""
        paths: dict[Value, Steps] = {0: ()}
        graph: Graph = [[] for _ in seen.graph]
        rounded = False
        for node, wmes in enumerate(seen.graph):
            for name, to in wmes:
                if isinstance(to, int):
                    paths.setdefault(to, (*paths[node], name))
                elif to[0] == "f":
                    key = self._rule_for((*paths[node], name)), seen.names[node], to
                    rounded |= key not in self._exact
                    to = self._exact.get(key, to)
                graph[node].append((name, to))
        return seen.retrieval._replace(cue=Cue.of(graph), rounded=rounded)

    def _rule_for(self, steps: Steps) -> int:
        if steps not in self._rules:
            number = self._rules[steps] = len(self._rules)
            last = len(steps) - 1
            links = " ".join(f"(<n{n}> ^{word_of(name)} <n{n + 1}>)" for n, name in enumerate(steps[:-1]))
            told = f"{number} | | <n{last}> | | <f> | | (string <f>) | | (string (* <f> {_SCALE!r}))"
            rule = (
                f"sp {{epmill*float*{number} (state <s> ^epmem.command <n0>) {links} "
                f"(<n{last}> ^{word_of(steps[-1])} {{<f> <=> 0.0}}) --> (exec epmill-float {told})}}\n"
            )
            self._file.write_bytes(to_bytes(rule))
            self._agent.source(self._file)
        return self._rules[steps]

    def _told(self, text: str) -> None:
        rule, name, printed, plain, scaled = text.split()
        key = int(rule), name, float_symbol(printed)
        self._exact[key] = float_symbol(plain if abs(float(plain)) >= 1 else float(scaled) / _SCALE)
        self._exact.move_to_end(key)
        if len(self._exact) > _REMEMBERED_FLOATS:
            self._exact.popitem(last=False)
