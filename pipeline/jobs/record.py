"""From an agent's source to a recording."""

import logging
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Literal

from ..core.publish import publish_new
from ..errors import InputError, OutputError, SettingsError
from ..interrupts import put_off
from ..kernel.agent import require_kernel
from ..kernel.child import stream_from_child
from ..kernel.record import STOP, TRACE, Plan, Progress, recording
from ..results import Recorded
from ..text.display import counted
from .common import PathLike

log = logging.getLogger("epmill")

# An agent that is caught inside one decision never sees the request to stop.
_PATIENCE_SECONDS = 30


def record(
    agent: PathLike,
    output: PathLike,
    *,
    decisions: int,
    trials: int = 1,
    seed: int | None = None,
    trigger: Literal["dc", "output"] | None = None,
    phase: Literal["output", "selection"] | None = None,
    trace: PathLike | None = None,
) -> Recorded:
    """Run an agent that needs no environment, for `decisions` in each trial or until it halts.

    After Ctrl-C the files hold what was recorded, and KeyboardInterrupt is raised.
    """
    _require_in_range("--decisions", decisions, 2)
    _require_in_range("--trials", trials, 1)
    _require_in_range("--seed", seed or 0, 0)
    if trigger not in (None, "dc", "output"):
        raise SettingsError(f"--trigger {trigger!r}: not allowed. Give dc or output.")
    if phase not in (None, "output", "selection"):
        raise SettingsError(f"--phase {phase!r}: not allowed. Give output or selection.")
    agent, output = Path(agent), Path(output)
    if trace is not None and Path(trace).resolve() == output.resolve():
        raise SettingsError("--trace and -o name the same file. Give each its own.")
    require_kernel("`record`")
    agent.open("rb").close()
    with ExitStack() as stack:
        outputs = stack.enter_context(ExitStack())
        trace_draft = outputs.enter_context(publish_new(Path(trace))) if trace is not None else None
        draft = outputs.enter_context(publish_new(output))
        scratch = draft.with_name("scratch")
        scratch.mkdir()
        plan = Plan(
            agent.absolute(), draft, scratch, decisions, trials, seed, trigger, phase, trace is not None
        )
        signals = stack.enter_context(put_off((scratch / STOP).touch, _PATIENCE_SECONDS))
        ends = _follow(stream_from_child(recording, plan), plan)
        if not (episodes := _episodes_in(draft, output)):
            remedy = "Check that it needs no environment" + ", or give --trigger dc" * (trigger != "dc")
            raise InputError(f"{agent}: it stored no episode. {remedy}.")
        made = Recorded(
            episodes=episodes,
            trials=len(ends),
            decisions=sum(end.decisions for end in ends),
            halted=sum(end.halted for end in ends),
            bytes=draft.stat().st_size,
        )
        if trace_draft:
            shutil.move(scratch / TRACE, trace_draft)
        outputs.close()
        if signals:
            log.warning(f"Interrupted. {output} keeps the {counted(episodes, 'episode')} so far.")
    return made


def _require_in_range(flag: str, value: int, least: int) -> None:
    if not isinstance(value, int) or not least <= value < 2**31:
        raise SettingsError(f"{flag} {value}: out of range. Give a number from {least} to {2**31 - 1}.")


def _follow(events: Iterator[Progress | str], plan: Plan) -> list[Progress]:
    """Pass on the child's warnings and progress, and give how each trial ended."""
    ends = {}
    for event in events:
        if isinstance(event, str):
            log.warning(event)
        else:
            ends[event.trial] = event
            share = (event.trial - 1 + event.decisions / plan.decisions) / plan.trials
            log.info(f"Recording: {int(share * 10) * 10}%", extra={"share": share})
    return list(ends.values())


def _episodes_in(draft: Path, output: Path) -> int:
    """Soar goes on after a failed write, so only the file can tell."""
    try:
        with closing(sqlite3.connect(draft)) as database:
            return int(database.execute("select count(*) from epmem_episodes").fetchone()[0])
    except sqlite3.Error as error:
        if draft.stat().st_size:
            raise OutputError(f"{output}: Soar could not write it ({error}). Free some room.") from error
        return 0  # Soar opens the file only to store its first episode.
