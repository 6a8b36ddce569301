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
from ..stages.history.paths import follow
from ..stages.write.script import write_script
from ..text.patterns import Pattern
from .common import PathLike, load, open_ledger, paths_of
from .inputs import expanded
from .nights import going_on

if TYPE_CHECKING:
    import polars

_WINDOW_COLUMNS = (
    "path", "value", "node", "child", "first_episode", "last_episode", "length", "state", "why", "object",
)  # fmt: skip


def consolidate(
    sources: PathLike | Iterable[PathLike],
    output: PathLike,
    settings: Settings = DEFAULTS,
    *,
    ledger_out: PathLike | None = None,
    force: bool = False,
) -> Consolidated:
    """Write one smem script from one run or several, oldest first, and return its counts.

    With `min_runs`, a fact must have lasted, and still have held at the end, in so many runs. Of two such values
    the later wins, so an object's facts may come from different runs. The same input and settings give the same
    script, byte for byte. In the counts, `kinds` has the keys, and `subtrees` says where most facts came from.
    """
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
        recorded, history = load(space, paths[0], settings)
        settings = going_on(settings, paths[0], recorded)
        ledger = open_ledger(space, settings)
        stage.observe(ledger, recorded, history, settings)
        del recorded, history
        for path in paths[1:]:
            stage.observe(ledger, *load(space, path, settings), settings)
        counts = stage.judge(ledger, settings)
        ledger.naming.choose(ledger.tables["known_objects"], settings)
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
        explain = stage.observe(ledger, recorded, history, settings)
        stage.judge(ledger, settings)
        wanted = history["windows"]
        if paths:
            followed = follow(history, paths, below=True)._asdict()
            wanted = history.call("consolidate/windows_on_paths", **followed, names=names)["windows_on_paths"]
        lengths = {"min_length": min_length, "max_length": max_length or MAX_NUMBER}
        chosen = history.call("consolidate/windows", windows=wanted, limit=limit, **lengths)
        matching, longest = chosen["matching_windows"].count(), chosen["longest_matches"]
        with longest.opened() as rows, explain(longest).opened() as reasons:
            frame: polars.DataFrame = rows.pl().join(reasons.pl(), on=["wme", "lo"], maintain_order="left")
        frame = frame.drop("value").rename({"spelling": "value", "parent": "node"}).select(_WINDOW_COLUMNS)
        message = f"These are the longest {frame.height:,} of {matching:,} windows. --limit shows more."
        space.note("windows_not_shown", matching - frame.height, message)
        return frame
