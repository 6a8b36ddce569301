"""Jobs that carry a run from one form to another."""

from pathlib import Path

from ..core.publish import publish
from ..core.receipts import MANIFEST
from ..core.store import TABLES, open_store
from ..errors import OutputError, SettingsError
from ..settings import DEFAULTS, Settings
from ..writers import WRITERS
from .common import PathLike, Summary, opened, saved


def ingest(
    source: PathLike,
    output: PathLike,
    settings: Settings = DEFAULTS,
    *,
    append: bool = False,
    force: bool = False,
) -> Summary:
    """Read a recording into a store, or with `append` onto the end of one, and return the store's counts."""
    store = Path(output)
    with (
        publish(store, force=force or append, inputs=[Path(source)]) as draft,
        opened(source, settings) as history,
    ):
        if append and store.exists():
            from ..readers.append import appended

            history = appended(open_store(history.workspace, store), history)
            _require_only_tables(store)
        return {**saved(history, draft), "notes": history.workspace.notes}


def _require_only_tables(store: Path) -> None:
    """An append replaces the folder, and must not take an archive or a map with it."""
    for extra in sorted(
        {path.name for path in store.iterdir()} - {MANIFEST, *(f"{t}.parquet" for t in TABLES)}
    ):
        raise OutputError(f"{store / extra} would be lost by an append. Move it out of the store first.")


def filter(
    source: PathLike, output: PathLike, settings: Settings = DEFAULTS, *, force: bool = False
) -> Summary:
    """Write a store of what `settings.include` and `settings.exclude` leave, and return its counts."""
    return ingest(source, output, settings, force=force)


def export(
    source: PathLike, output: PathLike, settings: Settings = DEFAULTS, *, to: str, force: bool = False
) -> Summary:
    """Write a run in the format `to`, and return its counts."""
    if to not in WRITERS:
        raise SettingsError(f"--to {to}: no such format. Give one of {', '.join(WRITERS)}.")
    with (
        publish(Path(output), force=force, inputs=[Path(source)]) as draft,
        opened(source, settings) as history,
    ):
        WRITERS[to](history, draft)
        return {**history.size(), "bytes": draft.stat().st_size, "notes": history.workspace.notes}
