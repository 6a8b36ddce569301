"""Working-memory traces: `trace --wmes` and `trace --phases`, from Soar 9.6 or older, or JSoar."""

import re

from ...errors import InputError
from ...text.display import counted
from ...text.printed import Triple
from .dumps import read_dumps
from .events import EVENT, check_numbers, phase_of
from .follower import Follower
from .job import Job
from .memory import WorkingMemory

_TOP_STATE = r"^\((?:[0-9]+: +)?S1 \^superstate nil\)"
LOOKS_LIKE = re.compile(
    r"^(?:[ \t]*--- (?:END )?\w+ phase ---|(?:=>|<=)WM: ?\()"
    rf"|\A(?>[^{{]*?{_TOP_STATE})[^{{]*?{_TOP_STATE}",
    re.MULTILINE | re.IGNORECASE,
)

# The kernel makes a top state with these timetags, and never uses them again.
_FIRST_TIMETAGS = frozenset(map(str, range(1, 11)))


def follow(job: Job, follower: Follower) -> int:
    """Read a whole trace. Returns how many WMEs it removes that it never added."""
    read_dumps(job, follower)
    memory, unknown = follower.memory, 0
    # Soar prints the ^present-id of an episode late, after WMEs that are newer. So additions wait here for it.
    added: list[tuple[Triple, str]] = []
    try:
        for match in job.scanner.matches(EVENT):
            if match.lastgroup is None and not match[1]:
                triple: Triple = match.group(3, 4, 5, 6)  # type: ignore[assignment]
                if match[2] in _FIRST_TIMETAGS and follower.running:
                    follower.add(added)
                    follower.restart()
                check_numbers(triple)
                added.append((triple, match[2]))
                continue
            if added:
                follower.add(added)
            if match.lastgroup is None:
                unknown += not memory.remove(match.group(3, 4, 5, 6))  # type: ignore[arg-type]
            elif match.lastgroup == "phase":
                follower.at_phase(phase_of(match))
            # A killed agent's log ends in mid-line, after its last episode.
            elif "\n" in match.string[match.end() :]:
                raise job.scanner.place(match.end()).error(
                    "expected a WME such as (12: S1 ^name x). Mend the line."
                )
            else:
                follower.latest_phase = ""
        follower.add(added)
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
