"""The child's side of `twin`: one run, and all that the agent did and retrieved in it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..text.comparing import form_of
from ..text.cues import Cue
from ..text.graphs import Graph
from ..text.paths import quoted
from ..text.printed import Printout, Triple, graph_below
from .agent import Agent, soar
from .recall import Answer
from .retrievals import Retrievals, Seen
from .running import Progress, Setup, last_warnings, run, seed, set_up

# By these an environment, or rules that play one, acknowledge a command.
_ACKNOWLEDGEMENTS = ("status", "error-code")
_OPERATOR_DEPTH = 2


@dataclass(frozen=True, kw_only=True)
class Plan(Setup):
    decisions: int
    exclude: tuple[str, ...]


class Action(NamedTuple):
    decision: int
    graph: Graph


class Retrieved(NamedTuple):
    decision: int
    cue: Cue
    answer: Answer
    episode: Graph
    is_old: bool
    """Whether the episode is one of the memory that was given."""


@dataclass
class Stretch:
    """What happened in some decisions."""

    commands: list[Action] = field(default_factory=list)
    operators: list[Action] = field(default_factory=list)
    """Those of the top state, until the first command."""
    retrievals: list[Retrieved] = field(default_factory=list)


def living(plan: Plan) -> Iterator[tuple[Stretch, Progress] | str]:
    """Stretches, several times a second, and warnings."""
    with soar() as agent:
        # The agent's own seed wins over this one.
        seed(agent, 0)
        yield from set_up(agent, plan)
        # Setting an exclusion toggles it.
        for name in set(plan.exclude).difference(agent.setting("exclusions").split(", ")):
            agent(f"epmem --set exclusions {quoted(name)}")
        agent("epmem --init")
        agent.require_on_disk()
        witness = _Witness(agent, has_world=plan.world is not None)
        for progress in run(agent, plan, plan.decisions):
            yield witness.take(), progress
        yield from last_warnings(agent, plan)


class _Witness:
    def __init__(self, agent: Agent, *, has_world: bool) -> None:
        self._agent, self._stretch = agent, Stretch()
        self._last_given = agent.last_episode()
        self._decision, self._has_commanded = 0, False
        self._restart()
        agent.after_init(self._restart)
        agent.on("AFTER_DECIDE_PHASE", self._decided)
        agent.on("AFTER_OUTPUT_PHASE", self._commanded)
        if has_world:
            agent.on("AFTER_INPUT_PHASE", self._answered_by_world)
        Retrievals(agent, self._retrieved)

    def take(self) -> Stretch:
        stretch, self._stretch = self._stretch, Stretch()
        return stretch

    def _restart(self) -> None:
        self._link = self._operator = self._output = ""
        self._newest = 0
        """The latest timetag that has been seen on the output link."""
        self._answered: set[str] = set()
        """The commands to which the world has added something."""
        self._remembered: set[str] = set()
        """The identifiers that came out of episodes."""

    def _retrieved(self, found: list[Seen]) -> None:
        for seen in found:
            episode: Graph = [[]]
            if seen.retrieved:
                episode, names = graph_below(seen.retrieved, self._agent.printed(seen.retrieved).wmes_of)
                self._remembered.update(() if self._has_commanded else names)
            is_old = 0 < (seen.answer.episode or 0) <= self._last_given
            self._stretch.retrievals.append(
                Retrieved(self._decision, seen.retrieval.cue, seen.answer, episode, is_old)
            )

    def _decided(self) -> None:
        self._decision += 1
        if self._has_commanded:
            return
        printed = Printout(self._agent.attempt(f"print --internal --depth {_OPERATOR_DEPTH} <to>")[1])
        operator = next((parent for parent, *_ in printed.timetags), "")
        if operator and operator != self._operator:
            # An operator may point at a state or into an episode, of which it uses only a part.
            graph, _ = graph_below(
                operator, lambda name: [] if name in self._remembered else _but_states(printed, name)
            )
            self._stretch.operators.append(Action(self._decision, graph))
        self._operator = operator

    def _commanded(self) -> None:
        """Take each command that is new, or to which the agent has added something."""
        since, printed = self._newest, self._changed_output()
        if printed is None:
            return
        commands = printed.wmes_of(self._link)
        self._answered &= {name for _, _, name, _ in commands}
        graphs = [graph for command in commands if (graph := self._if_newer(printed, command, since))]
        # The commands of one decision have no order.
        if len(graphs) > 1:
            graphs.sort(key=form_of)
        self._stretch.commands += (Action(self._decision, graph) for graph in graphs)
        self._has_commanded |= bool(graphs)

    def _if_newer(self, printed: Printout, command: Triple, since: int) -> Graph | None:
        graph, names = graph_below(
            self._link, lambda name: [command] if name == self._link else _but_states(printed, name)
        )
        own = printed.wmes_of(command[2])
        wmes = [command, *(wme for wme in own if wme[1] not in _ACKNOWLEDGEMENTS)]
        # A command that is done may linger, and point at things that go on changing.
        if command[2] not in self._answered and not any(wme[1] in _ACKNOWLEDGEMENTS for wme in own):
            wmes += (wme for name in names[2:] for wme in _but_states(printed, name))
        return graph if any(printed.timetags[wme] > since for wme in wmes) else None

    def _answered_by_world(self) -> None:
        """What the world adds to a command is no action."""
        since = self._newest
        if self._output and (printed := self._changed_output()):
            self._answered.update(wme[0] for wme, timetag in printed.timetags.items() if timetag > since)

    def _changed_output(self) -> Printout | None:
        if not self._link:
            io = self._agent.values_of(self._agent.states()[0])["io"]
            self._link = self._agent.values_of(io)["output-link"]
        before, self._output = self._output, self._agent.print_below(self._link)
        if self._output == before:
            return None
        printed = Printout(self._output)
        self._newest = max([self._newest, *printed.timetags.values()])
        return printed


def _but_states(printed: Printout, name: str) -> list[Triple]:
    wmes = printed.wmes_of(name)
    return [] if {"epmem", "superstate"} <= {wme[1] for wme in wmes} else wmes
