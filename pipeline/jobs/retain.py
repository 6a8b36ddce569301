"""Jobs that decide which episodes stay."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from ..core.history import History
from ..core.publish import publish
from ..core.workspace import workspace
from ..results import Evicted, Eviction, Plan, Promised, Written
from ..rules.habits import KnownHabits
from ..settings import DEFAULTS, Settings
from ..stages.consolidate import consolidate
from ..stages.history.episodes import evidence
from ..stages.read import read
from ..stages.retain import archive
from ..stages.retain.evict import Retained, retain
from ..stages.write import database
from .agents import with_agent
from .common import PathLike, habits_of, load, open_ledger, paths_of, saved
from .inputs import expanded
from .nights import archives_to_carry


def evict(
    source: PathLike, output: PathLike, settings: Settings = DEFAULTS, *, force: bool = False
) -> Evicted:
    """Write a store of the episodes that the keep rules choose, and return its counts."""
    source, output = Path(source), Path(output)
    settings, agent = with_agent(settings)
    inputs = [source, settings.cues, settings.agent]
    with (
        publish(output, force=force, inputs=inputs, folder=True, minds_archives=True) as draft,
        workspace(settings) as space,
    ):
        habits = habits_of(space, settings, agent)
        recorded, history = load(space, source, settings)
        earlier = archives_to_carry(output, source, recorded)
        retained = retain(history, settings, database_size, habits)
        draft.mkdir()
        eviction = write_archive_and_map(retained, earlier, draft, settings)
        return {**saved(retained.final, draft), **eviction, "notes": space.notes}


def write_archive_and_map(
    retained: Retained, earlier: Sequence[Path], folder: Path, settings: Settings
) -> Eviction:
    """Write any archive, with the `earlier` ones in it, and any map, and give an account of the eviction."""
    retained.whole.workspace.note(
        "archive_goes_on",
        bool(earlier) and not settings.archive,
        "The output had an archive of this run, so it goes on as with --archive. To end that, move it away.",
    )
    if settings.archive or earlier:
        archive.write_archive(retained, folder / archive.FOLDER, earlier)
    if settings.renumber:
        archive.write_map(retained, folder)
    return {
        "evicted": retained.whole.episodes - retained.kept.episodes,
        "rules": retained.rules,
        "earlier_archives": len(earlier),
        **_promised(retained),
    }


def _promised(retained: Retained) -> Promised:
    promised = Promised()
    if retained.kept.clock.faded:
        promised["faded"] = retained.kept.clock.faded
    if retained.promise:
        promised["promise"] = retained.promise
    if isinstance(retained.habits, KnownHabits):
        promised["agent"] = retained.habits.account()
    return promised


def database_size(history: History) -> int:
    file = history.workspace.folder / "trial.db"
    database.write(history, file, history.origin.engine)
    size = file.stat().st_size
    file.unlink()
    return size


def plan(source: PathLike, settings: Settings = DEFAULTS) -> Plan:
    """What `evict` or `run` would keep, and what that would lose. Writes no output."""
    settings, agent = with_agent(settings)
    with workspace(settings) as space:
        habits = habits_of(space, settings, agent)
        recorded, history = load(space, source, settings)
        retained = retain(history, settings, database_size, habits)
        whole = evidence(history)
        lost = whole.call(
            "consolidate/vanishing",
            windows=retained.mortal(whole),
            kept_spans=retained.chosen["spans"],
            threshold=settings.threshold,
        )["vanishing_windows"]
        vanishing = unwritten = lost.count()
        if settings.consolidate and vanishing:
            ledger = open_ledger(space, settings)
            explain = consolidate.observe(ledger, recorded, whole, settings)
            consolidate.judge(ledger, settings)
            (unwritten,) = explain(lost).aggregate("count(*) filter (where state != 'written')")
        return {
            "episodes": history.episodes,
            "kept": retained.kept.episodes,
            "rules": retained.rules,
            "bytes": database_size(retained.final),
            "long_windows_vanishing": vanishing,
            "long_windows_not_in_script": unwritten,
            **_promised(retained),
            "notes": space.notes,
        }


def restore(
    source: PathLike,
    archives: PathLike | Iterable[PathLike],
    output: PathLike,
    settings: Settings = DEFAULTS,
    *,
    force: bool = False,
) -> Written:
    """Write a store of a run joined with its archives, in any order, and return its counts."""
    folders = expanded(paths_of(archives))
    with (
        publish(Path(output), force=force, inputs=[Path(source), *folders], folder=True) as draft,
        workspace(settings) as space,
    ):
        history = archive.restored(read(space, Path(source), settings), folders)
        return {**saved(history, draft), "notes": space.notes}
