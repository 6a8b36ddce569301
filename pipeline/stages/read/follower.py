"""When working memory becomes an episode, as a trace goes by.

JSoar marks only the starts of phases, so one ends when the next begins, or with the log. An older log may mark only
the input phase, which then ends the previous cycle. A new ^store forces an episode: one that overlaps a trigger
gives one, and one that is left in place gives no more.
"""

from collections.abc import Collection

from ...text.printed import Triple
from .job import Job
from .memory import WorkingMemory

_NOTICED = frozenset({"store", "superstate", "present-id"})
_BEFORE_OUTPUT = ("decision", "end decision", "apply", "application")


class Follower:
    """Stores when the top state's ^present-id shows that the engine did, and otherwise by the engines' rules."""

    def __init__(self, job: Job, memory: WorkingMemory) -> None:
        self.memory = memory
        self.knows_top = self.running = False
        self.engines_phase = ""
        """In which the engine has been seen to store. With epmem off, it never is."""
        self.phases: set[str] = set()
        self.latest_phase = ""
        self._recorder, self._given = job.recorder, job.settings
        self._trigger = job.settings.trigger or "dc"
        self._phase: str = job.settings.phase or "output"
        self._follows_engine = self._deliberate = False
        self._commands: dict[str, tuple[str, ...]] = {}
        """The timetags last seen on each identifier that has had a ^store."""
        self._last_output = 0
        self._decisions_unstored = 0

    def restart(self) -> None:
        self.at_stop()
        self.memory.clear()
        self._recorder.restart()
        self._commands.clear()
        self.knows_top = self.running = False
        self._last_output = self._decisions_unstored = 0

    def add(self, added: list[tuple[Triple, str]]) -> None:
        """Add WMEs with their timetags, and empty the list."""
        if any(triple[1] == "present-id" for triple, _ in added):
            added.sort(key=lambda wme: int(wme[1]))
        for triple, timetag in added:
            if triple[1] in _NOTICED:
                self._notice(triple)
            self.memory.add(triple, timetag)
        added.clear()

    def replace(self, old: Collection[Triple], new: Collection[Triple]) -> None:
        """Go from one dump to the next. Their WMEs have no timetags."""
        for triple in old:
            if triple not in new:
                self.memory.remove(triple)
        for triple in new:
            if triple not in old:
                self.memory.add(triple, "0")
                if triple[1] == "superstate":
                    self._notice(triple)

    def at_phase(self, phase: str) -> None:
        # Where a trace marks no ends, a phase ends when the next begins.
        if self._phase == "output":
            ends = phase == "end output" or (
                phase == "input" and self.running and "end input" not in self.phases
            )
        else:
            ends = phase == "end decision" or (phase.startswith("appl") and "end decision" not in self.phases)
        if phase == "decision":
            self._decisions_unstored += 1
        self.phases.add(phase)
        self.latest_phase = phase
        self.running = True
        if ends and not self._follows_engine:
            self._consider_storing()

    def at_stop(self) -> None:
        """A run stops between phases, and before the engine has shown an episode that it just stored."""
        stored_after = "output" if self._phase == "output" else "decision"
        # Where a trace marks no ends, the last phase that began has ended.
        if self.latest_phase == ("end " * self.marks_ends) + stored_after and (
            self._decisions_unstored if self._follows_engine else not self.marks_ends
        ):
            self._consider_storing()
        self.latest_phase = ""

    @property
    def marks_ends(self) -> bool:
        return any(phase.startswith("end") for phase in self.phases)

    def _notice(self, triple: Triple) -> None:
        parent, attribute, value, _ = triple
        if attribute == "store":
            self._commands.setdefault(parent, ())
        elif attribute == "superstate":
            if value == "nil" and parent[0] == "S" and not (self.knows_top or self.running):
                self.memory.top, self.knows_top = parent, True
        elif value.isdecimal() and self._moves_on(parent):
            self._engine_has_stored(int(value) - 1)

    def _moves_on(self, link: str) -> bool:
        """Whether a ^present-id is the top state's, and not its first."""
        states = self.memory.parents(link, "epmem")
        is_top = self.memory.top in states if states else link == "E1"
        return is_top and (self.running or bool(self.memory.children(link, "present-id")))

    def _engine_has_stored(self, episode: int) -> None:
        is_first = not self.engines_phase
        # If nothing else changes in a decision, its episode shows only in the next input phase.
        if is_first or self.latest_phase in _BEFORE_OUTPUT:
            self.engines_phase = "selection" if self.latest_phase in _BEFORE_OUTPUT else "output"
        if is_first and self._given.trigger is None and self._given.phase in (None, self.engines_phase):
            self._follows_engine = True
            self.memory.forget_episodes()
        self.running = True
        if self._follows_engine:
            # The phase and the trigger serve only for an episode that is stored as the run stops.
            self._phase = self.engines_phase
            if self._decisions_unstored > 1:
                self._trigger = "output"
            self._has_new_output()
            # An engine with no database on disk counts from 1 again after `soar init`.
            number = max(episode, self._recorder.last_episode + 1)
            self.memory.store(number, deliberate=self._is_commanded() or self._deliberate)
            self._deliberate, self._decisions_unstored = False, 0

    def _consider_storing(self) -> None:
        self._deliberate = deliberate = self._is_commanded()
        if self._trigger == "dc" or (self._trigger == "output" and self._has_new_output()) or deliberate:
            self.memory.store(deliberate=deliberate)

    def _has_new_output(self) -> bool:
        memory, seen = self.memory, self._last_output
        for io in memory.children(memory.top, "io"):
            for link in memory.children(io, "output-link"):
                self._last_output = max([self._last_output, *map(int, memory.slots.get(link, {}).values())])
        return self._last_output > seen

    def _is_commanded(self) -> bool:
        """Whether some state's epmem command link has changed, and now holds a ^store and nothing else."""
        memory, commanded = self.memory, False
        for link, before in list(self._commands.items()):
            now = self._commands[link] = tuple(memory.slots.get(link, {}).values())
            if not memory.children(link, "store"):
                del self._commands[link]
            elif len(now) == 1 and now != before:
                commanded |= any(memory.parents(epmem, "epmem") for epmem in memory.parents(link, "command"))
        return commanded
