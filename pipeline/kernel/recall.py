"""Putting cues to the kernel. Its matcher has quirks that no copy would keep."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..settings import Cues
from ..text.cues import Cue, Steps, path_text
from ..text.encoding import to_bytes
from ..text.graphs import spelling_of, symbol_of
from ..text.printed import is_identifier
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
        result = agent.printed("E1", depth=1).values_of("E1")["result"]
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
    said = agent.printed(result, depth=1).values_of(result)
    answer = Answer.of(said)._replace(milliseconds=milliseconds)
    if answer.cue_size is not None:
        is_whole = answer.cardinality == answer.cue_size
        answer = answer._replace(unmatched=[] if is_whole else _unmatched(agent, cue, said["retrieved"]))
    agent("production excise ask", "run 1")
    return answer


def _unmatched(agent: Agent, cue: Cue, top: str) -> list[str]:
    """The leaves of a query that no path of an episode leads to, each as PATH=VALUE or as a link's PATH."""
    episode = agent.printed(top)
    floats = {value: agent.holding(value) for _, value in cue.floats}
    paths: dict[int, Steps] = {
        to: () for name, to in cue.nodes[0] if name == "squery" and isinstance(to, int)
    }
    places = {node: {top} for node in paths}
    """The identifiers that each node of the cue can match."""
    pending, held = list(paths), {}
    for node in pending:
        for name, to in cue.nodes[node]:
            wmes = [
                wme for each in places[node] for wme in episode.wmes_of(each) if symbol_of(wme[1]) == name
            ]
            if isinstance(to, str):
                held[node, name, to] = any(
                    wme in floats[to]
                    if to in floats
                    else not is_identifier(wme[2]) and symbol_of(wme[2]) == to
                    for wme in wmes
                )
                continue
            children = {wme[2] for wme in wmes if is_identifier(wme[2])}
            if not cue.nodes[to]:
                held[node, name, f"{to}"] = bool(children)
            elif to not in places or not children <= places[to]:
                paths.setdefault(to, (*paths[node], name))
                places.setdefault(to, set()).update(children)
                pending.append(to)
    return sorted(
        path_text((*paths[node], name)) + ("" if to.isdigit() else f"={spelling_of(to)}")
        for (node, name, to), is_held in held.items()
        if not is_held
    )
