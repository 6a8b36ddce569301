"""Whether an agent does the same on two memories."""

import tempfile
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..core.history import History
from ..core.receipts import SUMMARY, read_listing
from ..core.workspace import Workspace, workspace
from ..errors import InputError
from ..kernel.agent import require_kernel
from ..kernel.child import CrashError, stream_from_child
from ..kernel.running import Progress
from ..kernel.twin import Plan, Stretch, living
from ..results import ActionDifference, Twins
from ..settings import DEFAULTS, Settings
from ..stages.history.filter import filtered, note_unused
from ..stages.inspect.twins import OLD, SIDES, Comparison
from ..stages.read import read
from ..stages.write.loader import BEFORE, DATABASE, LOADER
from ..stages.write.script import CHANGE
from ..text.encoding import carried
from ..text.graphs import piped
from ..text.patterns import Pattern
from .common import PathLike
from .memories import copy_for_soar
from .record import readable, require_in_range, show_progress

_EXTRA_DECISIONS = 100


class _Memory(NamedTuple):
    name: Path
    recording: Path
    history: Callable[[], History]
    before: tuple[Path, ...]
    after: tuple[Path, ...]
    exclude: tuple[str, ...]


def twin(
    agent: PathLike,
    old: PathLike,
    new: PathLike,
    settings: Settings = DEFAULTS,
    *,
    decisions: int,
    world: PathLike | None = None,
    seed: int | None = None,
    exclude: Iterable[str] = (),
) -> Twins:
    """Start an agent afresh on a copy of each memory, and compare what it does in `decisions`.

    A memory is a recording, or a folder that `run` wrote. The second twin excludes the attributes of `exclude`.

    The result has `same`; what was `compared`, and how many `actions`, `decisions`, `retrievals` and
    `old_retrievals`; and any `first_difference`. That has the `action`'s number, the `old` and `new` actions, the
    first `retrieval` and the `latest_retrieval` that differed, and the `cause`: `retrieval`, `order`, `smem`
    for a folder's script, or `agent` if it differs from itself. Actions are compared as graphs, with six decimals
    of a float, and their timing may drift a little. Without a `seed`, that is the agent's own, or else 0.
    """
    require_in_range("--decisions", decisions, 1)
    require_in_range("--seed", seed or 0, 0)
    require_kernel("`twin`")
    names = (exclude,) if isinstance(exclude, str) else tuple(exclude)
    with workspace(settings) as space:
        plan = Plan(
            agent=readable(agent),
            world=None if world is None else readable(world),
            database=Path(),
            scratch=Path(),
            folder=Path.cwd(),
            seed=seed,
            trigger=settings.trigger,
            phase=settings.phase,
            decisions=decisions,
            exclude=(),
        )
        first, second = _memory(space, Path(old), settings, ()), _memory(space, Path(new), settings, names)
        found = _compared(space, plan, (first, second), "Running the twins")
        if difference := found.difference:
            # Chance may not show at the same place twice, so this run is the longer.
            reached = 2 * max(difference["old_decision"], difference["new_decision"]) + _EXTRA_DECISIONS
            again = replace(plan, decisions=min(reached, decisions))
            difference = _with_cause(space, again, (first, second), difference)
        return Twins(
            same=not difference and found.actions > 0 and found.old_retrievals > 0,
            compared=found.compares,
            actions=found.actions,
            decisions=min(each.decisions for each in found.progress),
            retrievals=found.retrievals.count,
            old_retrievals=found.old_retrievals,
            first_difference=difference,
            notes=space.notes,
        )


def _with_cause(
    space: Workspace, plan: Plan, memories: tuple[_Memory, _Memory], difference: ActionDifference
) -> ActionDifference:
    """Run again, to see whether the agent itself, or a script, is to blame and not an episodic memory."""
    first, second = memories
    own = _compared(space, plan, (first, first), f"Running {first.name} against itself").difference
    if own and (own["action"] <= difference["action"] or not difference["retrieval"]):
        return {**own, "cause": "agent"}
    if (first.before, first.after) != (second.before, second.after):
        alike = second._replace(before=first.before, after=first.after)
        left = _compared(space, plan, (first, alike), "Running with the same semantic memory").difference
        if not left or left["action"] > difference["action"]:
            return {**difference, "cause": "smem", "retrieval": None, "latest_retrieval": None}
    return difference


def _memory(space: Workspace, source: Path, settings: Settings, exclude: tuple[str, ...]) -> _Memory:
    recording, before, after = source, [], []
    if read_listing(source / SUMMARY):
        held = [source / name for name in (DATABASE, "store") if (source / name).exists()]
        if not held:
            raise InputError(f"{source} holds no {DATABASE}. Give the folder of one run.")
        recording = held[0]
        if (source / CHANGE).exists():
            before, after = [source / BEFORE], [source / LOADER]
    elif not source.is_dir() and str(source) != "-":
        readable(source)

    @cache
    def history() -> History:
        recorded = read(space, recording, settings)
        # To Soar an exclusion is a name, whatever dots it has.
        patterns = [piped(carried(name)) for name in exclude]
        if patterns:
            note_unused(recorded, {text: Pattern.parse(text).names for text in patterns})
        return filtered(recorded, (), patterns)

    scripts = (tuple(file.absolute() for file in files if file.is_file()) for files in (before, after))
    return _Memory(source, recording, history, next(scripts), next(scripts), exclude)


def _compared(space: Workspace, plan: Plan, memories: tuple[_Memory, _Memory], doing: str) -> Comparison:
    comparison = Comparison(plan.decisions)
    with ExitStack() as stack:
        lives = {}
        for side, memory in zip(SIDES, memories, strict=True):
            scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=space.folder))).absolute()
            database = scratch / "epmem.db"
            copy_for_soar(space, memory.recording, database, memory.history, as_it_is=not memory.exclude)
            own = replace(
                plan,
                scratch=scratch,
                database=database,
                before=memory.before,
                after=memory.after,
                exclude=memory.exclude,
            )
            lives[side] = stack.enter_context(closing(_life(space, own, memory.name)))
        while lives and not comparison.is_decided:
            side = min(lives, key=lambda each: comparison.progress[each].decisions)
            if event := next(lives[side], None):
                comparison.add(side, *event)
                share = min(comparison.progress[each].decisions for each in lives) / plan.decisions
                show_progress(doing, share, event[1].printed * (side == OLD))
            else:
                del lives[side]
    comparison.end()
    return comparison


def _life(space: Workspace, plan: Plan, name: Path) -> Generator[tuple[Stretch, Progress], None, None]:
    decisions = 0
    try:
        with closing(stream_from_child(living, plan)) as events:
            for event in events:
                if isinstance(event, str):
                    space.note("agent", 1, event)
                else:
                    decisions = event[1].decisions
                    yield event
    except CrashError as error:
        raise CrashError(
            f"The twin on {name} ended after decision {decisions:,}: {error} Try `epmill check` on that memory."
        ) from error
