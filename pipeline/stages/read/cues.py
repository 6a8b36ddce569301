"""Cues, from a file of them or from what a working-memory trace shows under `^epmem.command`."""

import re
from contextlib import closing
from pathlib import Path

from ...core.snapshots import holds_database
from ...core.workspace import Workspace
from ...errors import InputError
from ...settings import Reading
from ...text import clauses
from ...text.cues import BOUNDS, FILTER, NEGATIVE, RETRIEVALS, Cue, Retrieval
from ...text.printed import Triple, graph_below
from ...text.scanner import Scanner
from ...text.streams import opened
from . import trace
from .follower import Follower
from .job import Job
from .memory import WorkingMemory
from .recorder import Recorder

_COMMANDS = frozenset([*RETRIEVALS, *BOUNDS, NEGATIVE, FILTER])
# By these, a result points back into its cue.
_ANSWERS = ("success", "failure", "cue")
_OUTCOMES = ("success", "failure", "retrieved")
_WANTED = "Give a file of cues, such as `record --cue-log` writes, or a trace made with `trace --wmes`"


def read_cues(workspace: Workspace, source: Path, settings: Reading) -> list[Cue]:
    return [each.cue for each in read_retrievals(workspace, source, settings)]


def read_retrievals(workspace: Workspace, source: Path, settings: Reading) -> list[Retrieval]:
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
                cues = _of_trace(workspace, scanner, Reading(trigger="dc", phase=settings.phase))
            else:
                cues = _of_file(scanner)
        except OverflowError as error:
            raise scanner.place().error(str(error)) from None
    if not cues:
        raise InputError(f"{scanner.name} holds no cues. {_WANTED}, while it retrieves.")
    return cues


def _of_file(scanner: Scanner) -> list[Retrieval]:
    cues: list[Retrieval] = []
    for _, graph in clauses.episodes(scanner):
        retrieval = Retrieval.of(Cue.of(graph))
        cue = retrieval.cue
        strange = [name[1:] for name, _ in cue.nodes[0] if name not in _COMMANDS]
        if strange or not cue.command:
            raise InputError(
                f"{scanner.name}: cue {len(cues) + 1} "
                + (f"has ^{strange[0]}, which is no part of a retrieval" if strange else "asks for nothing")
                + ". The first clause is the command, as in { (<c> ^query.sensors.battery 80 ^before 900) }."
            )
        cues.append(retrieval)
    return cues


def _of_trace(workspace: Workspace, scanner: Scanner, settings: Reading) -> list[Retrieval]:
    with closing(Recorder(workspace)) as recorder:
        job = Job(scanner, Path(), settings, recorder, workspace)
        memory = _Commands(recorder, frozenset())
        follower = _Follower(job, memory)
        unknown = trace.follow(job, follower)
    memory.take_answers()
    if not follower.phases:
        memory.store(deliberate=False)
    if memory.may_lack_parts and (unknown or not follower.knows_top):
        raise InputError(
            f"{scanner.name} began after the agent did, so a cue may lack a part that was built before. "
            "Start the log before `soar init`, or use `record --cue-log`."
        )
    # In case the agent's phase is not the one given: its cues may come and go between two such moments.
    known = {_attributes(each.cue) for each in memory.cues}
    found = memory.cues + [each for cue, each in memory.glimpsed.items() if _attributes(cue) not in known]
    return found if follower.engines_phase or memory.was_answered else [_undated(each) for each in found]


def _undated(retrieval: Retrieval) -> Retrieval:
    """With epmem off, ^present-id stands still."""
    return retrieval._replace(asked_in=None)


def _attributes(cue: Cue) -> frozenset[str]:
    return frozenset(name for wmes in cue.nodes for name, _ in wmes)


class _Commands(WorkingMemory):
    """Looks at the command links whenever epmem would, and takes a cue from each that has changed."""

    def __init__(self, recorder: Recorder, unrecorded: frozenset[str]) -> None:
        super().__init__(recorder, unrecorded)
        self.cues: list[Retrieval] = []
        self.glimpsed: dict[Cue, Retrieval] = {}
        self.has_phases = self._grew = self.may_lack_parts = self.was_answered = False
        self._links: dict[str, frozenset[tuple[Triple, str]]] = {}
        self._latest: dict[str, int] = {}
        """Where each link's latest cue is in `cues`."""
        self._places: dict[str, int] = {}
        """The episode from which each link would step."""
        self._answered: set[str] = set()
        self._distinct_cues: dict[Cue, Cue] = {}

    def add(self, triple: Triple, timetag: str) -> None:
        super().add(triple, timetag)
        self._grew = True
        if f"s{triple[1]}" in RETRIEVALS:
            self._links.setdefault(triple[0], frozenset())
        elif triple[1] in _OUTCOMES:
            self._answered.add(triple[0])

    def remove(self, triple: Triple) -> bool:
        # Without phases, a cue is taken to be complete when working memory stops growing.
        if self._grew and not self.has_phases:
            self.take_answers()
            self.store(deliberate=False)
        self._grew = False
        return super().remove(triple)

    def clear(self) -> None:
        super().clear()
        for each in (self._links, self._places, self._answered):
            each.clear()

    def store(self, number: int | None = None, *, deliberate: bool) -> None:
        for link in list(self._links):
            self._take(link)

    def glimpse(self) -> None:
        for link in self._links:
            if cue := self._under(link)[0]:
                self.glimpsed[cue] = self._retrieval(link, cue)

    def take_answers(self) -> None:
        """Add what Soar has just answered to each cue. That also shows a cue in whichever phase epmem works."""
        for result in sorted(self._answered):
            for epmem in self.parents(result, "result"):
                for link in self.children(epmem, "command"):
                    if link in self._links and (cue := self._take(link)):
                        got = self._number(result, "memory-id")
                        self.cues[self._latest[link]] = self._retrieval(link, cue, result)._replace(got=got)
                        self.was_answered = True
                        # A query that fails leaves the place as it was.
                        if self.children(result, "retrieved"):
                            self._places[link] = got
        self._answered.clear()

    def _take(self, link: str) -> Cue | None:
        before = self._links[link]
        cue, self._links[link] = self._under(link)
        if cue is None:
            del self._links[link]
        elif self._links[link] != before:
            self._latest[link] = len(self.cues)
            self.cues.append(self._retrieval(link, cue))
        return cue

    def _retrieval(self, link: str, cue: Cue, result: str = "") -> Retrieval:
        # A state's ^present-id is that of the next episode. Before the first is stored, only a result's is right.
        holders = [result, *self.parents(link, "command"), "E1"]
        present = max(self._number(holder, "present-id") for holder in holders)
        place = self._places.get(link, 0) if cue.command in ("next", "previous") else None
        # JSoar gives a float in full, and seldom with just six decimals.
        rounded = bool(cue.floats) and all(round(float(to[1:]), 6) == float(to[1:]) for _, to in cue.floats)
        return Retrieval(cue, present - 1 if present else None, stepped_from=place, rounded=rounded)

    def _number(self, parent: str, attribute: str) -> int:
        return max((int(word) for word in self.children(parent, attribute) if word.isdecimal()), default=0)

    def _under(self, link: str) -> tuple[Cue | None, frozenset[tuple[Triple, str]]]:
        """The cue on a command link, and its WMEs with their timetags."""
        if not self._is_command(link):
            return None, frozenset()
        graph, names = graph_below(link, lambda name: self.slots.get(name, ()))
        cue = Cue.of(graph)
        links = (each for name in names[1:] for each in self._incoming[name])
        holders = {parent for parent, attribute, *_ in links if attribute not in _ANSWERS}
        is_open = self.top in names or not all(graph) or not holders.issubset(names)
        self.may_lack_parts |= cue.command == "query" and is_open
        cue = self._distinct_cues.setdefault(cue, cue)
        wmes = frozenset(wme for name in names for wme in self.slots.get(name, {}).items())
        return cue if cue.command else None, wmes

    def _is_command(self, link: str) -> bool:
        if holders := self.parents(link, "command"):
            return any(self.parents(holder, "epmem") for holder in holders)
        # A state that is older than the trace. The top state's command links are C1 for epmem and C2 for smem.
        return link not in self._incoming and link != "C2" and bool(re.fullmatch(r"C[0-9]+", link))


class _Follower(Follower):
    memory: _Commands

    def at_phase(self, phase: str) -> None:
        self.memory.has_phases = True
        self._phase = self.engines_phase or self._phase
        self.memory.take_answers()
        super().at_phase(phase)
        if phase in ("input", "apply", "application"):
            self.memory.glimpse()
