"""Working-memory traces: `trace --wmes` and `trace --phases`, from Soar 9.6 or older, or JSoar."""

import re
import sys
from collections.abc import Collection

from ...errors import InputError
from ...text.display import counted
from .events import DUMPED, EVENT, check_integers, phase_of
from .job import Job
from .memory import Triple, WorkingMemory

LOOKS_LIKE = re.compile(
    r"^(?:[ \t]*--- (?:END )?\w+ phase ---|(?:=>|<=)WM: ?\()", re.MULTILINE | re.IGNORECASE
)

# The kernel makes a top state with these timetags, and never uses them again.
_FIRST_TIMETAGS = frozenset(map(str, range(1, 11)))


class Follower:
    """Decides, by the engines' rules, when working memory becomes an episode."""

    def __init__(self, job: Job, memory: WorkingMemory) -> None:
        self.memory = memory
        self.knows_top = self.running = False
        self.commands: dict[str, tuple[str, ...]] = {}
        """The timetags last seen on each identifier that has had a ^store."""
        self.phases: set[str] = set()
        self.latest_phase = ""
        self._recorder = job.recorder
        self._trigger, self._phase = job.settings.trigger, job.settings.phase
        self._last_output = 0

    def restart(self) -> None:
        self.at_stop()
        self.memory.clear()
        self._recorder.restart()
        self.commands.clear()
        self.knows_top = self.running = False
        self._last_output = 0

    def notice(self, triple: Triple) -> None:
        """Take note of a ^store or a ^superstate."""
        if triple[1] == "store":
            self.commands.setdefault(triple[0], ())
        elif triple[2] == "nil" and triple[0][0] == "S" and not (self.knows_top or self.running):
            self.memory.top, self.knows_top = triple[0], True

    def replace(self, old: Collection[Triple], new: Collection[Triple]) -> None:
        """Go from one dump to the next. Their WMEs have no timetags."""
        for triple in old:
            if triple not in new:
                self.memory.remove(triple)
        for triple in new:
            if triple not in old:
                self.memory.add(triple, "0")
                if triple[1] == "superstate":
                    self.notice(triple)

    def at_phase(self, phase: str) -> None:
        # Where a trace marks no ends, a phase ends when the next begins.
        if self._phase == "output":
            ends = phase == "end output" or (
                phase == "input" and self.running and "end input" not in self.phases
            )
        else:
            ends = phase == "end decision" or (phase.startswith("appl") and "end decision" not in self.phases)
        self.phases.add(phase)
        self.latest_phase = phase
        self.running = True
        if ends:
            self._consider_storing()

    def at_stop(self) -> None:
        """A run stops between phases. So where a trace marks no ends, the last phase that began has ended."""
        stored_after = "output" if self._phase == "output" else "decision"
        if self.latest_phase == stored_after and not self.marks_ends:
            self._consider_storing()
        self.latest_phase = ""

    @property
    def marks_ends(self) -> bool:
        return any(phase.startswith("end") for phase in self.phases)

    def _consider_storing(self) -> None:
        deliberate = bool(self.commands) and self._is_commanded()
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
        for link, before in list(self.commands.items()):
            now = self.commands[link] = tuple(memory.slots.get(link, {}).values())
            if not memory.children(link, "store"):
                del self.commands[link]
            elif len(now) == 1 and now != before:
                commanded |= any(memory.parents(epmem, "epmem") for epmem in memory.parents(link, "command"))
        return commanded


def follow(job: Job, follower: Follower) -> int:
    """Read a whole trace. Returns how many WMEs it removes that it never added."""
    _read_dumps(job, follower)
    memory, unknown = follower.memory, 0
    try:
        for match in job.scanner.matches(EVENT):
            if kind := match.lastgroup:
                if kind == "phase":
                    follower.at_phase(phase_of(match))
                # A killed agent's log ends in mid-line, after its last episode.
                elif "\n" in match.string[match.end() :]:
                    raise job.scanner.place(match.end()).error(
                        "expected a WME such as (12: S1 ^name x). Mend the line."
                    )
                else:
                    follower.latest_phase = ""
                continue
            triple: Triple = match.group(3, 4, 5, 6)  # type: ignore[assignment]
            if match[1]:
                unknown += not memory.remove(triple)
                continue
            timetag = match[2]
            if timetag in _FIRST_TIMETAGS and follower.running:
                follower.restart()
            if triple[1] in ("store", "superstate"):
                follower.notice(triple)
            check_integers(triple)
            memory.add(triple, timetag)
    except OverflowError as error:
        raise job.scanner.place(match.start()).error(str(error)) from None
    follower.at_stop()
    return unknown


def read(job: Job) -> None:
    memory = WorkingMemory(job.recorder, frozenset(job.settings.unrecorded))
    follower = Follower(job, memory)
    unknown = follow(job, follower)
    if not job.recorder.last_episode:
        cause = (
            "Check --trigger and --phase" if follower.phases else "Record it with `trace --phases` as well"
        )
        raise InputError(f"{job.scanner.name}: the trace gives no episodes. {cause}.")
    job.note(
        "late_trace",
        unknown or not follower.knows_top,
        "the trace began too late to know the whole state, so its episodes lack what was already there. "
        "Start the log before `soar init`, or with `print --depth 100 --tree s1`.",
    )
    # JSoar prints a float in full, and neither pads it nor marks the ends of phases.
    floats = memory.floats
    if not floats["other"] and (floats["padded"] or follower.marks_ends):
        count = floats.total()
        job.note("rounded_floats", count, f"the trace has only six decimals of {counted(count, 'float')}.")


def _read_dumps(job: Job, follower: Follower) -> None:
    """Read the dumps of working memory that come before the first change, with phases between them.

    One dump is where a trace starts. Of several, each is an episode.
    """
    held: dict[Triple, None] = {}
    dump: dict[Triple, None] = {}
    phases: list[str] = []
    repeated = False

    def finish_dump() -> None:
        nonlocal held, repeated
        # A print of something other than the top state is no dump.
        if dump and (not held or any(triple[0] == follower.memory.top for triple in dump)):
            if held:
                _store_dump(job, follower)
                repeated = True
            follower.replace(held, dump)
            held = dump.copy()
            phases.clear()
        dump.clear()

    changes = False
    for match in job.scanner.matches(DUMPED):
        if match.lastgroup == "change":
            job.scanner.rewind(match)
            changes = True
            break
        if match.lastgroup == "no_break":
            raise job.scanner.place(match.start()).error(
                "this WME has a no-break space. Make it a plain one."
            )
        if match.lastgroup == "cut":
            dump.clear()
        elif match.lastgroup == "phase":
            finish_dump()
            phases.append(sys.intern(phase_of(match)))
        else:
            triple: Triple = match.groups()[:4]  # type: ignore[assignment]
            try:
                check_integers(triple)
            except OverflowError as error:
                raise job.scanner.place(match.start()).error(str(error)) from None
            dump[triple] = None
    finish_dump()
    if repeated and not changes:
        _store_dump(job, follower)
    else:
        for phase in phases:
            follower.at_phase(phase)


def _store_dump(job: Job, follower: Follower) -> None:
    if job.settings.trigger != "dc":
        raise InputError(
            f"{job.scanner.name}: a log of repeated dumps does not show when --trigger {job.settings.trigger} "
            "would fire. Give --trigger dc, which takes each dump as an episode."
        )
    follower.memory.store(deliberate=False)
