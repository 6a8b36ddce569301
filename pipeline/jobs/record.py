"""From an agent's source to a recording."""

import logging
import shutil
import sqlite3
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Literal

from ..core.publish import publish_new
from ..errors import InputError, OutputError, SettingsError
from ..interrupts import put_off
from ..kernel.agent import require_kernel
from ..kernel.child import stream_from_child
from ..kernel.record import CUE_LOG, STOP, TRACE, Plan, recording
from ..kernel.running import Progress
from ..kernel.world import WorldError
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
    world: PathLike | None = None,
    trials: int = 1,
    seed: int | None = None,
    trigger: Literal["dc", "output"] | None = None,
    phase: Literal["output", "selection"] | None = None,
    trace: PathLike | None = None,
    cue_log: PathLike | None = None,
) -> Recorded:
    """Run an agent for `decisions` in each trial, or until it halts or its `world` ends the run.

    After Ctrl-C or an error in the world, the files hold what was recorded, and the error is raised.
    """
    require_in_range("--decisions", decisions, 2)
    require_in_range("--trials", trials, 1)
    require_in_range("--seed", seed or 0, 0)
    if trigger not in (None, "dc", "output"):
        raise SettingsError(f"--trigger {trigger!r}: not allowed. Give dc or output.")
    if phase not in (None, "output", "selection"):
        raise SettingsError(f"--phase {phase!r}: not allowed. Give output or selection.")
    output = Path(output)
    logs = {name: Path(file) for name, file in ((TRACE, trace), (CUE_LOG, cue_log)) if file is not None}
    if len({file.resolve() for file in (output, *logs.values())}) <= len(logs):
        raise SettingsError("Two of -o, --trace and --cue-log name the same file. Give each its own.")
    require_kernel("`record`")
    rules, environment = readable(agent), None if world is None else readable(world)
    with ExitStack() as stack:
        outputs = stack.enter_context(ExitStack())
        log_drafts = {name: outputs.enter_context(publish_new(file)) for name, file in logs.items()}
        draft = outputs.enter_context(publish_new(output))
        scratch = draft.with_name("scratch")
        scratch.mkdir()
        plan = Plan(
            agent=rules,
            world=environment,
            database=draft,
            scratch=scratch,
            folder=Path.cwd(),
            seed=seed,
            trigger=trigger,
            phase=phase,
            decisions=decisions,
            trials=trials,
            traced=TRACE in logs,
            logs_cues=CUE_LOG in logs,
        )
        signals = stack.enter_context(put_off((scratch / STOP).touch, _PATIENCE_SECONDS))
        ends, failure = _follow(plan)
        if not (episodes := _episodes_in(draft, output)):
            remedy = "Check that it needs no --world" + ", or give --trigger dc" * (trigger != "dc")
            raise failure or InputError(f"{agent}: it stored no episode. {remedy}.")
        made = Recorded(
            episodes=episodes,
            trials=len(ends),
            decisions=sum(end.decisions for end in ends),
            halted=sum(end.ended_by == "agent" for end in ends),
            ended_by_world=sum(end.ended_by == "world" for end in ends),
            bytes=draft.stat().st_size,
        )
        for name, log_draft in log_drafts.items():
            shutil.move(scratch / name, log_draft)
        outputs.close()
        if signals or failure:
            log.warning(f"Interrupted. {output} keeps the {counted(episodes, 'episode')} so far.")
    if failure:
        raise failure
    return made


def require_in_range(flag: str, value: int, least: int) -> None:
    if not isinstance(value, int) or not least <= value < 2**31:
        raise SettingsError(f"{flag} {value}: out of range. Give a number from {least} to {2**31 - 1}.")


def readable(file: PathLike) -> Path:
    Path(file).open("rb").close()
    return Path(file).absolute()


def show_progress(doing: str, share: float, printed: str) -> None:
    """And what a world has printed."""
    sys.stderr.write(printed)
    log.info(f"{doing}: {int(share * 10) * 10}%", extra={"share": share})


def _follow(plan: Plan) -> tuple[list[Progress], WorldError | None]:
    """Pass on the child's warnings and progress, and give how each trial ended."""
    ends: dict[int, Progress] = {}
    try:
        for event in stream_from_child(recording, plan):
            if isinstance(event, str):
                log.warning(event)
            else:
                trial, ends[trial] = event
                share = (trial - 1 + ends[trial].decisions / plan.decisions) / plan.trials
                show_progress("Recording", share, ends[trial].printed)
    except WorldError as error:
        return list(ends.values()), error
    return list(ends.values()), None


def _episodes_in(draft: Path, output: Path) -> int:
    """Soar goes on after a failed write, so only the file can tell."""
    try:
        with closing(sqlite3.connect(draft)) as database:
            return int(database.execute("select count(*) from epmem_episodes").fetchone()[0])
    except sqlite3.Error as error:
        if draft.stat().st_size:
            raise OutputError(f"{output}: Soar could not write it ({error}). Free some room.") from error
        return 0  # Soar opens the file only to store its first episode.
