"""Jobs about what stayed present."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.history import MAX_NUMBER
from ..core.publish import publish
from ..core.workspace import workspace
from ..errors import SettingsError
from ..results import Consolidated
from ..settings import DEFAULTS, Settings
from ..stages.consolidate import consolidate as stage
from ..stages.history.episodes import evidence
from ..stages.history.filter import follow_to
from ..stages.write.script import write_script
from ..text.patterns import Pattern
from .common import PathLike, load, open_ledger, paths_of
from .inputs import expanded

if TYPE_CHECKING:
    import polars


def consolidate(
    sources: PathLike | Iterable[PathLike],
    output: PathLike,
    settings: Settings = DEFAULTS,
    *,
    ledger_out: PathLike | None = None,
    force: bool = False,
) -> Consolidated:
    """Write one smem script from one run or several, oldest first, and return its counts."""
    paths = expanded(paths_of(sources))
    for flag, given in (("--at", settings.at is not None), ("--by", settings.by)):
        if given and len(paths) > 1:
            raise SettingsError(f"{flag} is about the episodes of one run. Give one input, or leave it out.")
    if ledger_out is not None and Path(ledger_out).resolve() == Path(output).resolve():
        raise SettingsError("-o and --ledger-out are the same file. Give each its own.")
    inputs = [*paths, settings.ledger, settings.smem]
    with ExitStack() as stack:
        # The ledger appears last: one that came without its script would hide those facts from the next run.
        if ledger_out is not None:
            ledger_draft = stack.enter_context(publish(Path(ledger_out), force=force, inputs=inputs))
        draft = stack.enter_context(publish(Path(output), force=force, inputs=inputs))
        space = stack.enter_context(workspace(settings))
        ledger = open_ledger(space, settings)
        for path in paths:
            stage.observe(ledger, *load(space, path, settings), settings)
        counts = stage.judge(ledger, settings)
        ledger.naming.choose(ledger.scope, settings)
        write_script(ledger, draft, settings, complete=False)
        if ledger_out is not None:
            ledger.save(ledger_draft)
        return {**counts, "notes": space.notes}


def windows(
    source: PathLike,
    settings: Settings = DEFAULTS,
    *,
    paths: Sequence[str] = (),
    min_length: int = 1,
    max_length: int | None = None,
    limit: int | None = None,
) -> "polars.DataFrame":
    """The windows at or below `paths`, longest first, each with what consolidation makes of it and why."""
    for flag, number in (("--min-length", min_length), ("--max-length", max_length), ("--limit", limit)):
        if number is not None and not 1 <= number <= MAX_NUMBER:
            raise SettingsError(f"{flag} {number}: out of range. Give a number from 1 to {MAX_NUMBER}.")
    paths = [paths] if isinstance(paths, str) else paths
    names = [name for pattern in map(Pattern.parse, paths) if pattern.bare for name in pattern.names]
    with workspace(settings) as space:
        ledger = open_ledger(space, settings)
        recorded, history = load(space, source, settings)
        history = evidence(history)
        observed = stage.observe(ledger, recorded, history, settings, explaining=True)
        stage.judge(ledger, settings)
        lengths = {"min_length": min_length, "max_length": max_length or MAX_NUMBER}
        wanted = history.scope["windows"]
        if paths:
            wanted = follow_to(history.scope, paths, below=True).given("names", names=names)[
                "windows_on_paths"
            ]
        chosen = history.scope.given("windows", wanted_windows=wanted, limit=limit, **lengths)
        matching = chosen["matching_windows"].count()
        with stage.explained(ledger, observed, chosen["longest_matches"], settings)[
            "listed_windows"
        ].opened() as rows:
            frame: polars.DataFrame = rows.pl()
        message = f"These are the longest {frame.height:,} of {matching:,} windows. --limit shows more."
        space.note("windows_not_shown", matching - frame.height, message)
        return frame
