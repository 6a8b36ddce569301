"""Working-memory traces: `trace --wmes` and `trace --phases`, from Soar 9.6 or older."""

import re

from ..errors import InputError
from ..text.display import counted
from ..text.graphs import PIPED, UNCLOSED_PIPED, symbol_of
from .job import Job
from .memory import Triple, WorkingMemory

LOOKS_LIKE = re.compile(
    r"^(?:[ \t]*--- (?:END )?\w+ phase ---|(?:=>|<=)WM: ?\()", re.MULTILINE | re.IGNORECASE
)

_SYMBOL = rf"(?:@(?=[A-Z][0-9]))?({PIPED}|[^\s()|]+)(?: \(@[0-9]+\))?"
# What follows the value is a proposal's +, and an activation in brackets.
_WME = rf"{_SYMBOL} \^{_SYMBOL} {_SYMBOL}(?: \[[^\]\n]*\])?( \+|)(?: \[[^\]\n]*\])?(?: :[a-zA-Z])? ?\)"
_EVENT = re.compile(
    rf"""(?:=>|<(=))WM: ?(?:\(([0-9]{{1,20}}): +{_WME}"""
    rf"""|(?P<unclosed>\([^\n|]*(?:{PIPED} )?{UNCLOSED_PIPED})|(?P<broken>))"""
    r"|--- (?P<phase>(?i:(?:END )?(?:input|output|decision|apply|application))) [Pp]hase ---",
    re.DOTALL,
)
_DUMPED = re.compile(
    rf"^[ \t]*\((?:[0-9]+: +)?{_WME}|(?P<change>(?:=>|<=)WM:|--- \w+ [Pp]hase ---)", re.MULTILINE | re.DOTALL
)

# The kernel makes a top state with these timetags, and never uses them again.
_FIRST_TIMETAGS = frozenset(map(str, range(1, 11)))


class _Follower:
    """Decides, by the engines' rules, when working memory becomes an episode."""

    def __init__(self, job: Job) -> None:
        self.memory = WorkingMemory(job.recorder, frozenset(job.settings.unrecorded))
        self.knows_top = self.running = False
        self.commands: dict[str, tuple[str, ...]] = {}
        """The timetags last seen on each identifier that has had a ^store."""
        self.phases: set[str] = set()
        self._trigger, self._phase = job.settings.trigger, job.settings.phase
        self._last_output = 0

    def restart(self) -> None:
        self.memory.clear()
        self.commands.clear()
        self.knows_top = self.running = False
        self._last_output = 0

    def notice(self, triple: Triple) -> None:
        """Take note of a ^store or a ^superstate."""
        if triple[1] == "store":
            self.commands.setdefault(triple[0], ())
        elif triple[2] == "nil" and triple[0][0] == "S" and not (self.knows_top or self.running):
            self.memory.top, self.knows_top = triple[0], True

    def at_phase(self, phase: str) -> None:
        # Where a trace marks no ends, a phase ends when the next begins.
        if self._phase == "output":
            ends = phase == "end output" or (
                phase == "input" and self.running and "end input" not in self.phases
            )
        else:
            ends = phase == "end decision" or (phase.startswith("appl") and "end decision" not in self.phases)
        self.phases.add(phase)
        self.running = True
        if ends:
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


def read(job: Job) -> None:
    follower = _Follower(job)
    _read_dump(job, follower)
    memory, unknown = follower.memory, 0
    try:
        for match in job.scanner.matches(_EVENT):
            if kind := match.lastgroup:
                if kind == "phase":
                    follower.at_phase(match[kind].lower())
                # A killed agent's log ends in mid-line, after its last episode.
                elif "\n" in match.string[match.end() :]:
                    raise job.scanner.place(match.end()).error(
                        "expected a WME such as (12: S1 ^name x). Mend the line."
                    )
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
            if len(triple[2]) > 18 or len(triple[1]) > 18:
                _check_integers(triple)
            memory.add(triple, timetag)
    except OverflowError as error:
        raise job.scanner.place(match.start()).error(str(error)) from None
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
    job.note(
        "rounded_floats",
        memory.rounded,
        f"the trace has only six decimals of {counted(memory.rounded, 'float')}.",
    )


def _read_dump(job: Job, follower: _Follower) -> None:
    """Read the working memory that may be printed before the first change."""
    for match in job.scanner.matches(_DUMPED):
        if match.lastgroup == "change":
            job.scanner.rewind(match)
            return
        triple: Triple = match.groups()[:4]  # type: ignore[assignment]
        try:
            _check_integers(triple)
        except OverflowError as error:
            raise job.scanner.place(match.start()).error(str(error)) from None
        if triple not in follower.memory.slots[triple[0]]:
            follower.memory.add(triple, "0")
        if triple[1] == "superstate":
            follower.notice(triple)


def _check_integers(triple: Triple) -> None:
    """Fail on an integer that overflows now, while its line is known."""
    symbol_of(triple[1])
    symbol_of(triple[2])
