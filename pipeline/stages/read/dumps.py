"""Dumps of working memory in a log: what `print --tree` gave, one WME a line."""

import sys
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ...errors import InputError
from ...text.printed import Triple
from .events import DUMPED, check_numbers, phase_of
from .follower import Follower
from .job import Job


class _Line(NamedTuple):
    triple: Triple
    after_gap: bool
    """Whether a blank line or other text comes before it."""


def read_dumps(job: Job, follower: Follower) -> None:
    """Read the dumps that come before the first change. One is where a trace starts. Of several, each is an episode."""
    held: dict[Triple, None] = {}
    phases: list[str] = []
    repeated = changes = False
    for found in _dumps_and_phases(job):
        if found is None:
            changes = True
        elif isinstance(found, str):
            phases.append(found)
        # A print of something other than the top state is no dump.
        elif found and (not held or any(line.triple[0] == follower.memory.top for line in found)):
            if held:
                _store(job, follower)
                repeated = True
            dump = dict.fromkeys(line.triple for line in found)
            follower.replace(held, dump)
            held = dump
            phases.clear()
    if repeated and not changes:
        _store(job, follower)
    else:
        for phase in phases:
            follower.at_phase(phase)


def _dumps_and_phases(job: Job) -> Iterator[list[_Line] | str | None]:
    """And None if they end at a change."""
    lines: list[_Line] = []
    marked: int | None = None
    for match in job.scanner.matches(DUMPED):
        if match.lastgroup == "change":
            job.scanner.rewind(match)
            yield None
            break
        if match.lastgroup == "no_break":
            raise job.scanner.place(match.start()).error(
                "this WME has a no-break space. Make it a plain one."
            )
        if match.lastgroup == "cut":
            lines = []
        elif match.lastgroup == "phase":
            yield lines
            yield sys.intern(phase_of(match))
            lines, marked = [], None
        else:
            triple: Triple = match.groups()[:4]  # type: ignore[assignment]
            try:
                check_numbers(triple)
            except OverflowError as error:
                raise job.scanner.place(match.start()).error(str(error)) from None
            before = match.string[max(match.start() - 80, 0) : match.start()]
            lines.append(_Line(triple, after_gap=not before.removesuffix("\n").rstrip(" \t\r").endswith(")")))
            if triple[1:3] == ("superstate", "nil") and (marked is None or triple == lines[marked].triple):
                if marked is not None:
                    start = _start_of_next(lines, marked)
                    yield lines[:start]
                    lines = lines[start:]
                marked = len(lines) - 1
    yield lines


def _start_of_next(lines: list[_Line], marked: int) -> int:
    """Where a second dump begins, between the two lines that have the top state's ^superstate.

    Soar prints the top state's attributes in order, and a prompt or a blank line often parts two dumps.
    """
    top = [index for index in range(marked, len(lines)) if lines[index].triple[0] == lines[marked].triple[0]]

    def signs(pair: tuple[int, int]) -> int:
        previous, line = lines[pair[0]], lines[pair[1]]
        name = line.triple[1]
        return line.after_gap + (name < previous.triple[1]) + (name == lines[0].triple[1])

    return max(pairwise(top), key=signs)[1]


def _store(job: Job, follower: Follower) -> None:
    if job.settings.trigger not in (None, "dc"):
        raise InputError(
            f"{job.scanner.name}: a log of repeated dumps does not show when --trigger {job.settings.trigger} "
            "would fire. Give --trigger dc, which takes each dump as an episode."
        )
    follower.memory.store(deliberate=False)
