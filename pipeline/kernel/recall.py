"""Putting cues to the kernel. Its matcher has quirks that no copy would keep."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..settings import Cues
from ..text.comparing import lacking
from ..text.cues import Cue
from ..text.encoding import to_bytes
from ..text.graphs import spelling_of, symbol_of
from ..text.printed import Triple, graph_below
from .agent import Agent, soar
from .child import stream_from_child


class Answer(NamedTuple):
    status: str
    """success, failure, no-memory, or bad-cmd for a command that Soar refuses."""
    episode: int | None = None
    cardinality: int | None = None
    graph_match: bool | None = None
    milliseconds: float = 0.0
    score: float | None = None
    cue_size: int | None = None
    unmatched: list[str] | None = None

    @classmethod
    def of(cls, said: dict[str, str]) -> "Answer":
        """From the attributes of a result link."""
        if "memory-id" not in said:
            return cls("failure" if "failure" in said else said.get("retrieved") or said["status"])
        if "match-cardinality" not in said:
            return cls("success", int(said["memory-id"]))
        return cls(
            "success",
            int(said["memory-id"]),
            int(said["match-cardinality"]),
            said["graph-match"] == "1" if "graph-match" in said else None,
            score=float(said["match-score"]),
            cue_size=int(said["cue-size"]),
        )

    def __str__(self) -> str:
        """All that the agent learns of the match."""
        if self.episode is None:
            return self.status
        match = f" (cardinality {self.cardinality}{', graph match' * bool(self.graph_match)})"
        return f"episode {self.episode}{match * (self.cardinality is not None)}"


def answers(database: Path, cues: Sequence[Cue], settings: Cues) -> Iterator[Answer]:
    """The answer to each cue, in order, until the kernel crashes. Soar changes the database."""
    return stream_from_child(_answers, database, cues, settings.graph_match)


def _answers(database: Path, cues: Sequence[Cue], graph_match: bool) -> Iterator[Answer]:
    with soar() as agent:
        agent.use(database)
        agent(f"epmem --set graph-match {'on' if graph_match else 'off'}")
        # The first decision opens the database, which is no part of a cue's time.
        agent("epmem --set trigger none", "epmem --set learning on", "soar wait-snc on", "run 2")
        agent.require_on_disk()
        result = agent.values_of("E1")["result"]
        for cue in cues:
            yield _ask(agent, cue, result, database.with_suffix(".soar"))


def _ask(agent: Agent, cue: Cue, result: str, file: Path) -> Answer:
    # A file can hold strings that are not UTF-8, and a command cannot.
    rule = f"sp {{ask (state <s> ^superstate nil ^epmem.command <c>) --> {cue.clauses()}}}\n"
    file.write_bytes(to_bytes(rule))
    agent.source(file)
    started = time.perf_counter()
    agent("run 1")
    milliseconds = round((time.perf_counter() - started) * 1000, 3)
    said = agent.values_of(result)
    answer = Answer.of(said)._replace(milliseconds=milliseconds)
    if answer.cue_size is not None:
        is_whole = answer.cardinality == answer.cue_size
        answer = answer._replace(unmatched=[] if is_whole else _unmatched(agent, cue, said["retrieved"]))
    elif answer.status == "failure" and cue.command == "query":
        answer = answer._replace(unmatched=lacking(cue.graph, [[]], _roots(cue), leaves=True))
    agent("production excise ask", "run 1")
    return answer


def _unmatched(agent: Agent, cue: Cue, top: str) -> list[str]:
    """The leaves of a query that no path of an episode leads to."""
    printed = agent.printed(top)
    floats = {to for _, to in cue.floats}
    exact = {wme: spelling_of(number) for number in floats for wme in agent.holding(number)}

    def wmes_of(name: str) -> Iterator[Triple]:
        for wme in printed.wmes_of(name):
            # A float may print as one of the cue's, and be another.
            if wme in exact or symbol_of(wme[2]) not in floats:
                yield (*wme[:2], exact.get(wme, wme[2]), wme[3])

    return lacking(cue.graph, graph_below(top, wmes_of)[0], _roots(cue), leaves=True)


def _roots(cue: Cue) -> list[int]:
    return [to for name, to in cue.nodes[0] if name == "squery" and isinstance(to, int)]
