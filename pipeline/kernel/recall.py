"""Putting cues to the kernel. Its matcher has quirks that no copy would keep."""

import re
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..text.encoding import to_bytes
from .agent import Agent, CommandError, soar
from .child import stream_from_child


class Answer(NamedTuple):
    status: str
    """success, failure, no-memory, or bad-cmd for a command that Soar refuses."""
    episode: int | None
    cardinality: int | None
    graph_match: bool | None
    milliseconds: float

    def __str__(self) -> str:
        """All that the agent learns of the match."""
        if self.episode is None:
            return self.status
        match = f" (cardinality {self.cardinality}{', graph match' * bool(self.graph_match)})"
        return f"episode {self.episode}{match * (self.cardinality is not None)}"


def answers(database: Path, cues: Sequence[str]) -> Iterator[Answer]:
    """The answer to each cue's clauses, in order, until the kernel crashes. Soar changes the database."""
    return stream_from_child(_answers, database, cues)


def _answers(database: Path, cues: Sequence[str]) -> Iterator[Answer]:
    with soar() as agent:
        agent.use(database)
        # The first decision opens the database, which is no part of a cue's time.
        agent("epmem --set trigger none", "epmem --set learning on", "soar wait-snc on", "run 2")
        # Where Soar cannot use a file, it says so and goes on with an empty memory.
        if "file" not in agent("epmem --get database"):
            raise CommandError("Soar would not open the database.")
        result = agent("print (e1 ^result *) -i").split()[-1].rstrip(")")
        for clauses in cues:
            yield _ask(agent, clauses, result, database.with_suffix(".soar"))


def _ask(agent: Agent, clauses: str, result: str, file: Path) -> Answer:
    # A file can hold strings that are not UTF-8, and a command cannot.
    file.write_bytes(to_bytes(f"sp {{ask (state <s> ^superstate nil ^epmem.command <c>) --> {clauses}}}\n"))
    agent.source(file)
    started = time.perf_counter()
    agent("run 1")
    milliseconds = round((time.perf_counter() - started) * 1000, 3)
    said = dict(re.findall(r"\^(\S+) ([^\s)]+)", agent(f"print {result}")))
    agent("production excise ask", "run 1")
    if "memory-id" not in said:
        status = "failure" if "failure" in said else said.get("retrieved") or said["status"]
        return Answer(status, None, None, None, milliseconds)
    cardinality = int(said["match-cardinality"]) if "match-cardinality" in said else None
    graph_match = said["graph-match"] == "1" if "graph-match" in said else None
    return Answer("success", int(said["memory-id"]), cardinality, graph_match, milliseconds)
