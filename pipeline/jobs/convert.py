"""Jobs that carry a run from one form to another."""

import shutil
import sys
from contextlib import nullcontext
from pathlib import Path

from ..core.publish import publish
from ..core.receipts import LISTINGS, MANIFEST, read_listing
from ..core.store import TABLES, open_store
from ..errors import OutputError, SettingsError
from ..results import Written
from ..settings import DEFAULTS, Settings
from ..stages.history.episodes import evidence
from ..stages.write import WRITERS
from ..text.display import printable
from .common import PathLike, opened, saved


def ingest(
    source: PathLike,
    output: PathLike,
    settings: Settings = DEFAULTS,
    *,
    append: bool = False,
    force: bool = False,
) -> Written:
    """Read a recording into a store, or with `append` onto the end of one, and return the store's counts.

    With `append`, the episodes are numbered on from the store's last, in a new trial. An object in both keeps its
    node.
    """
    store = Path(output)
    if append and not force:
        _require_standing_alone(store)
    with (
        publish(store, force=force or append, inputs=[Path(source)], folder=True) as draft,
        opened(source, settings) as history,
    ):
        if append and store.exists():
            from ..stages.read.append import appended

            history = appended(open_store(history.workspace, store), history)
            _require_only_tables(store)
        return {**saved(history, draft), "notes": history.workspace.notes}


def _require_standing_alone(store: Path) -> None:
    """A run's store and an archive are parts of a finished output, which lists their hashes."""
    folder = store.resolve()
    listings = [read_listing(folder.parent / name) or {} for name in LISTINGS]
    listed = any(f"{folder.name}/{MANIFEST}" in each.get("files", ()) for each in listings)
    if listed or "archive" in (read_listing(store / MANIFEST) or ()):
        raise OutputError(
            f"{store} is part of a finished output, which an append would alter. "
            f"Append to a copy (`epmill ingest {store} -o COPY`), or add --force."
        )


def _require_only_tables(store: Path) -> None:
    """An append replaces the folder, and must not take an archive or a map with it."""
    for extra in sorted(
        {path.name for path in store.iterdir()} - {MANIFEST, *(f"{t}.parquet" for t in TABLES)}
    ):
        raise OutputError(f"{store / extra} would be lost by an append. Move it out of the store first.")


def filter(
    source: PathLike, output: PathLike, settings: Settings = DEFAULTS, *, force: bool = False
) -> Written:
    """Write a store of what `settings.include` and `settings.exclude` leave, and return its counts."""
    return ingest(source, output, settings, force=force)


def export(
    source: PathLike, output: PathLike, settings: Settings = DEFAULTS, *, to: str, force: bool = False
) -> Written:
    """Write a run in the format `to`, and return its counts. The output `-` is standard output.

    `soar` gives each of JSoar's LTIs its node's number, which is not that of any smem. `jsoar` turns `@7` into
    `@L7`, and keeps only the first pairing of each node and LTI. `epmem` writes an empty episode as `{ }`, which
    JSoar cannot read.
    """
    if to not in WRITERS:
        raise SettingsError(f"--to {to}: no such format. Give one of {', '.join(WRITERS)}.")
    piped = str(output) == "-"
    if piped and sys.stdout.isatty() and to not in ("epmem", "jsonl"):
        raise SettingsError(
            f"--to {to} is not text, and standard output is a terminal. Redirect it, or give -o FILE."
        )
    with (
        nullcontext() if piped else publish(Path(output), force=force, inputs=[Path(source)]) as draft,
        opened(source, settings) as given,
    ):
        # Text cannot say that an episode is faded, so its reader would take it for whole.
        history = evidence(given) if to in ("epmem", "jsonl") else given
        file = draft or history.workspace.folder / "export"
        WRITERS[to](history, file)
        if piped:
            _print_file(file)
        return {**history.size(), "bytes": file.stat().st_size, "notes": history.workspace.notes}


def _print_file(file: Path) -> None:
    sys.stdout.flush()
    with file.open("rb") as content:
        if sys.stdout.isatty():
            for line in content:
                print(printable(line.decode(errors="surrogateescape").removesuffix("\n")))
        else:
            shutil.copyfileobj(content, sys.stdout.buffer)
    sys.stdout.flush()
