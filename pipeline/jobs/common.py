"""What the jobs share."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..core.history import History
from ..core.store import save, size_on_disk
from ..core.workspace import Workspace, workspace
from ..errors import SettingsError
from ..kernel.rules import Sourced
from ..results import Size
from ..rules.habits import KnownHabits
from ..settings import Settings
from ..stages.consolidate.ledger import Ledger
from ..stages.consolidate.naming import Naming
from ..stages.history.filter import filtered, note_unused
from ..stages.history.trials import of_trials
from ..stages.read import read
from ..stages.read.smem import read_smem
from ..text.cues import Cue
from ..text.encoding import carried
from ..text.habits import NO_HABITS, Habits
from ..text.patterns import Pattern
from .agents import note_skipped

PathLike = str | os.PathLike[str]


def paths_of(sources: PathLike | Iterable[PathLike]) -> list[Path]:
    paths = [Path(sources)] if isinstance(sources, str | os.PathLike) else [Path(each) for each in sources]
    if not paths:
        raise SettingsError("No input was given. Give a store or a recording.")
    return paths


def load(space: Workspace, source: PathLike, settings: Settings) -> tuple[History, History]:
    """An input as it was recorded, in the chosen trials, and as the filters leave it."""
    recorded = of_trials(read(space, Path(source), settings), settings.trials)
    if patterns := settings.include + settings.exclude:
        note_unused(recorded, {text: Pattern.parse(text).names for text in patterns})
    return recorded, filtered(recorded, settings.include, settings.exclude)


@contextmanager
def opened(source: PathLike, settings: Settings) -> Iterator[History]:
    """A filtered input, in a workspace of its own."""
    with workspace(settings) as space:
        yield load(space, source, settings)[1]


def cues_of(space: Workspace, settings: Settings) -> list[Cue]:
    """Those of `settings.cues`, if it is given."""
    if settings.cues is None:
        return []
    # PyArrow, which the text readers need, is slow to import.
    from ..stages.read.cues import read_cues

    return read_cues(space, settings.cues, settings)


def habits_of(space: Workspace, settings: Settings, agent: Sourced | None) -> Habits:
    """All that the rules of `agent` and the file of `settings.cues` show."""
    seen = Habits.of(carried(settings.cues.name), cues_of(space, settings)) if settings.cues else NO_HABITS
    if not (agent and settings.agent):
        return seen
    note_skipped(space, agent)
    return KnownHabits.from_rules(carried(settings.agent.name), agent.needs, seen)


def open_ledger(space: Workspace, settings: Settings) -> Ledger:
    """The ledger to consolidate into: empty, or that of `settings.ledger`, with what smem already knows."""
    tables = space.call("read/smem")
    smem = {name: tables[name] for name in ("smem_symbols", "smem_names", "smem_wmes")}
    naming = Naming(workspace=space, names_objects=settings.mode != "scan", smem_tables=smem)
    ledger = Ledger(space, settings, naming)
    if settings.smem:
        naming.smem_has_aliases = read_smem(space, settings.smem, smem)
    # What no script could be written for is refused before the work.
    naming.form_for(settings)
    return ledger


def saved(history: History, folder: Path) -> Size:
    """Write a store, and give its size."""
    size = save(history, folder)
    return {**size, "bytes": size_on_disk(folder)}
