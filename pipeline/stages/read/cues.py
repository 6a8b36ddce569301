"""Cues, from a file of them or from what a working-memory trace shows under `^epmem.command`."""

import re
from contextlib import closing
from pathlib import Path

from ...core.snapshots import holds_database
from ...core.workspace import Workspace
from ...errors import InputError
from ...settings import Reading
from ...text import clauses
from ...text.cues import BOUNDS, NEGATIVE, RETRIEVALS, Cue
from ...text.graphs import ROOT, Graph, symbol_of
from ...text.scanner import Scanner
from ...text.streams import opened
from . import trace
from .job import Job
from .memory import Triple, WorkingMemory, is_identifier
from .recorder import Recorder

_COMMANDS = frozenset([*RETRIEVALS, *BOUNDS, NEGATIVE])
# By these, a result points back into its cue.
_ANSWERS = ("success", "failure", "cue")
_WANTED = "Give a file of cues, or a trace of the agent made with `trace --wmes`"


def read_cues(workspace: Workspace, source: Path, settings: Reading) -> list[Cue]:
    """Each retrieval, in order. There is at least one."""
    workspace.step(f"Reading the cues of {source}")
    if source.is_dir():
        raise InputError(f"{source}: a store holds no cues, as Soar leaves ^epmem out. {_WANTED}.")
    with opened(source, workspace.step) as stream:
        if holds_database(stream):
            raise InputError(f"{source}: a database holds no cues, as Soar leaves ^epmem out. {_WANTED}.")
        scanner = Scanner.of_bytes(stream.name, stream.data)
        try:
            if trace.LOOKS_LIKE.search(scanner.head):
                cues = _of_trace(workspace, scanner, Reading(phase=settings.phase))
            else:
                cues = _of_file(scanner)
        except OverflowError as error:
            raise scanner.place().error(str(error)) from None
    if not cues:
        raise InputError(f"{scanner.name} holds no cues. {_WANTED}, while it retrieves.")
    return cues


def _of_file(scanner: Scanner) -> list[Cue]:
    cues: list[Cue] = []
    for _, graph in clauses.episodes(scanner):
        cue = Cue.of(graph)
        strange = [name[1:] for name, _ in cue.nodes[0] if name not in _COMMANDS]
        if strange or not cue.command:
            raise InputError(
                f"{scanner.name}: cue {len(cues) + 1} "
                + (f"has ^{strange[0]}, which is no part of a retrieval" if strange else "asks for nothing")
                + ". The first clause is the command, as in { (<c> ^query.sensors.battery 80 ^before 900) }."
            )
        cues.append(cue)
    return cues


def _of_trace(workspace: Workspace, scanner: Scanner, settings: Reading) -> list[Cue]:
    with closing(Recorder(workspace)) as recorder:
        job = Job(scanner, Path(), settings, recorder, workspace)
        memory = _Commands(recorder, frozenset())
        follower = _Follower(job, memory)
        unknown = trace.follow(job, follower)
    if not follower.phases:
        memory.store(deliberate=False)
    job.note(
        "late_cue_trace",
        memory.may_lack_parts and (bool(unknown) or not follower.knows_top),
        "the trace began after the agent did, so a cue may lack a part that was built before. "
        "Start the log before `soar init`.",
    )
    # In case the agent's phase is not the one given: its cues may come and go between two such moments.
    known = set(map(_attributes, memory.cues))
    return memory.cues + [cue for cue in memory.glimpsed if _attributes(cue) not in known]


def _attributes(cue: Cue) -> frozenset[str]:
    return frozenset(name for wmes in cue.nodes for name, _ in wmes)


class _Commands(WorkingMemory):
    """Looks at the command links whenever epmem would, and takes a cue from each that has changed."""

    def __init__(self, recorder: Recorder, unrecorded: frozenset[str]) -> None:
        super().__init__(recorder, unrecorded)
        self.cues: list[Cue] = []
        self.glimpsed: dict[Cue, None] = {}
        self.has_phases = self._grew = self.may_lack_parts = False
        self._links: dict[str, frozenset[tuple[Triple, str]]] = {}
        self._distinct_cues: dict[Cue, Cue] = {}

    def add(self, triple: Triple, timetag: str) -> None:
        super().add(triple, timetag)
        self._grew = True
        if f"s{triple[1]}" in RETRIEVALS:
            self._links.setdefault(triple[0], frozenset())

    def remove(self, triple: Triple) -> bool:
        # Without phases, a cue is taken to be complete when working memory stops growing.
        if self._grew and not self.has_phases:
            self.store(deliberate=False)
        self._grew = False
        return super().remove(triple)

    def clear(self) -> None:
        super().clear()
        self._links.clear()

    def store(self, *, deliberate: bool) -> None:
        for link, before in list(self._links.items()):
            cue, self._links[link] = self._under(link)
            if cue is None:
                del self._links[link]
            elif self._links[link] != before:
                self.cues.append(cue)

    def glimpse(self) -> None:
        self.glimpsed.update((cue, None) for link in self._links if (cue := self._under(link)[0]))

    def _under(self, link: str) -> tuple[Cue | None, frozenset[tuple[Triple, str]]]:
        """The cue on a command link, and its WMEs with their timetags."""
        if not self._is_command(link):
            return None, frozenset()
        names, numbers = [link], {link: 0}
        graph: Graph = []
        for name in names:
            graph.append([])
            for _, attribute, value, _ in self.slots.get(name, ()):
                if is_identifier(value) and numbers.setdefault(value, len(names)) == len(names):
                    names.append(value)
                graph[-1].append(
                    (
                        ROOT if is_identifier(attribute) else symbol_of(attribute),
                        numbers[value] if is_identifier(value) else symbol_of(value),
                    )
                )
        cue = Cue.of(graph)
        links = (each for name in names[1:] for each in self._incoming[name])
        holders = {parent for parent, attribute, *_ in links if attribute not in _ANSWERS}
        is_open = self.top in numbers or not all(graph) or not holders <= numbers.keys()
        self.may_lack_parts |= cue.command == "query" and is_open
        cue = self._distinct_cues.setdefault(cue, cue)
        wmes = frozenset(wme for name in names for wme in self.slots.get(name, {}).items())
        return cue if cue.command else None, wmes

    def _is_command(self, link: str) -> bool:
        if holders := self.parents(link, "command"):
            return any(self.parents(holder, "epmem") for holder in holders)
        # A state that is older than the trace. The top state's command links are C1 for epmem and C2 for smem.
        return link not in self._incoming and link != "C2" and bool(re.fullmatch(r"C[0-9]+", link))


class _Follower(trace.Follower):
    memory: _Commands

    def at_phase(self, phase: str) -> None:
        self.memory.has_phases = True
        super().at_phase(phase)
        if phase in ("input", "apply", "application"):
            self.memory.glimpse()
