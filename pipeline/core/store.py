"""A history on disk: a folder of Parquet files and a manifest. docs/formats.md has the columns.

The keys of manifest.json:

- `format` is `epmill-store`. A newer `version` is refused, and so is a file that differs from its SHA-256 in
  `files`.
- `source` has the `name`, `sha256`, `bytes` and format (`recording`) of what was read; the database `layout` to
  give back, and `older_soar` if Soar 9.3.4 to 9.5 wrote it; each stage `applied` since, with its settings; the
  `lineage`, which is the start of the hash of each recording that this one grew from, ending with its own; the
  `numbering`, `recorded` or a hash that changes with each renumbering; and `next_node`, above every node that the
  run has had.
- `episodes`, `first_episode`, `last_episode`, `symbols`, `wmes`, `intervals` and `faded` are counts and bounds.
- `archive.kept_as`, in an archive, is the numbering of the store that was written beside it. An archive of no
  episodes is a manifest alone.

A `wme` is the database's `wc_id`, or minus its `wi_id`. Intervals are sorted by WME and time, and are as long as
they can be: two of one WME touch only where `lti` changes. Both ends exist. Lengths compress better than ends. A
NaN may be null. An old store without `trial` is one trial, and one without `faded` has none.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, fields
from functools import partial
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..faults import require_utf8
from ..results import Counts
from .clock import Clock
from .history import MAX_NUMBER, History, Origin
from .receipts import MANIFEST, changed_files, read_listing, write_listing
from .relation import Relation
from .workspace import Workspace

FORMAT = "epmill-store"
VERSION = 3
_READ_AS = {
    "episodes": "*",
    "symbols": "symbol, string, integer, float",
    "wmes": "wme, parent, attribute, value, child",
    "intervals": "wme, first_episode, first_episode + (length - 1) as last_episode, coalesce(lti, 0) as lti",
    "ltis": "lti, node, name, promoted",
}
TABLES = tuple(_READ_AS)

# Sorted numbers differ little from row to row, which version 2's delta encoding makes nearly free.
_PARQUET = "format parquet, compression zstd, parquet_version v2"


def save(history: History, folder: Path, **extra: object) -> Counts:
    """Write a store, with any `extra` keys in its manifest, and return the history's size."""
    history.workspace.step("Writing the store")
    folder.mkdir(exist_ok=True)
    saved = history.call("write/store")
    for table in TABLES:
        saved[f"saved_{table}"].write(folder / f"{table}.parquet", _PARQUET)
    size = history.size()
    write_manifest(folder, history.origin, **size, faded=history.clock.faded, **extra)
    return size


def write_manifest(folder: Path, origin: Origin, **content: object) -> None:
    """The manifest lists every file that the folder holds, so it is written last."""
    stated = {"format": FORMAT, "version": VERSION, "source": asdict(origin), "faded": 0}
    write_listing(folder / MANIFEST, stated | content)


def read_manifest(folder: Path) -> dict[str, Any]:
    manifest = read_listing(folder / MANIFEST)
    if manifest is None or manifest["format"] != FORMAT:
        if (folder / MANIFEST).is_file():
            (folder / MANIFEST).open("rb").close()  # If it may not be read, that is the cause to name.
            raise InputError(
                f"{folder / MANIFEST}: it is damaged, or not epmill's. Restore the store from a copy."
            )
        if (folder / "store" / MANIFEST).is_file():
            raise InputError(f"{folder} is the output of a run. Give its store: {folder / 'store'}.")
        raise InputError(
            f"{folder}: not a store, as it has no readable {MANIFEST}. Give a store or a recording."
        )
    if isinstance(manifest.get("version"), int) and manifest["version"] > VERSION:
        raise InputError(
            f"{folder}: the store has format version {manifest.get('version')}, and this epmill reads "
            f"up to version {VERSION}. Upgrade epmill."
        )
    if not _is_sound(manifest):
        raise InputError(f"{folder / MANIFEST}: it is damaged. Restore the store from a copy.")
    return manifest


def _is_sound(manifest: dict[str, Any]) -> bool:
    """Whether a manifest has all that version 1 has. What came later may be missing."""
    match manifest:
        case {
            "source": {
                "name": str(),
                "sha256": str(),
                "bytes": int(),
                "recording": str(),
                "layout": "soar" | "jsoar",
                "lineage": [_, *_] as lineage,
                "numbering": str(),
                "next_node": int(next_node),
                "applied": [*applied],
            } as source,
            "version": int(version),
            "episodes": int(episodes),
        }:
            archive = manifest.get("archive", {"kept_as": ""})
            return (
                source.keys() <= {field.name for field in fields(Origin)}
                and _are_strings(lineage)
                and 0 <= next_node <= MAX_NUMBER + 1
                and all(map(_is_stage, applied))
                and bool(episodes) == ("episodes.parquet" in manifest["files"])
                and (version > 1) == ("faded" in manifest)
                and isinstance(archive, dict)
                and "kept_as" in archive
            )
    return False


def _is_stage(stage: object) -> bool:
    match stage:
        case {"stage": "filter", "include": [*included], "exclude": [*excluded]}:
            return _are_strings(included + excluded)
        case {"stage": "fade", "paths": [*named], "cue_paths": [*cued]}:
            return _are_strings(named) and all(isinstance(each, list) and _are_strings(each) for each in cued)
        case {"stage": str(name)}:
            return name not in ("filter", "fade")
    return False


def _are_strings(items: Iterable[object]) -> bool:
    return all(isinstance(item, str) for item in items)


def origin_of(manifest: dict[str, Any]) -> Origin:
    source = manifest["source"]
    return Origin(**{**source, "lineage": tuple(source["lineage"]), "applied": tuple(source["applied"])})


def open_store(workspace: Workspace, folder: Path) -> History:
    """A history that reads a store's files in place."""
    workspace.guards.append(partial(_refuse_if_replaced, folder, _stamp(folder)))
    manifest = read_manifest(folder)
    if manifest.get("episodes") == 0:
        raise InputError(f"{folder} holds no episodes, as nothing was evicted. Give the store instead.")
    for file in changed_files(folder, manifest, (f"{table}.parquet" for table in TABLES)):
        raise InputError(f"{file} is missing, or differs from the manifest. Restore the store from a copy.")
    return open_on_trust(workspace, folder, manifest)


def _stamp(folder: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        stat = (folder / MANIFEST).stat()
        return stat.st_ino, stat.st_mtime_ns
    return None


def _refuse_if_replaced(folder: Path, stamp: tuple[int, int] | None) -> None:
    """Each query opens the files anew, and so would mix two stores. One that is gone cannot be read at all."""
    if _stamp(folder) not in (stamp, None):
        raise InputError(f"{folder} changed while it was read. Try again once it has been written.")


def open_on_trust(workspace: Workspace, folder: Path, manifest: dict[str, Any]) -> History:
    tables = tables_in(workspace, folder)
    episodes = tables.pop("episodes")
    listed = workspace.call("read/store", episodes_file=episodes)
    faded_marks = listed["stored_faded_marks"] if manifest.get("faded") else None
    clock = Clock(workspace, listed["stored_ranges"], listed["stored_trial_starts"], faded_marks)
    tables["intervals"] = clock.clip(tables["intervals"]).select("wme, lo, hi, lti")
    return History(origin_of(manifest), clock, deliberate=episodes.select("episode", "deliberate"), **tables)


def tables_in(workspace: Workspace, folder: Path) -> dict[str, Relation]:
    """A store's files, with the columns that a history has, but for intervals in episode numbers."""
    return {
        table: parquet(workspace, f"{table}_file", folder / f"{table}.parquet").select(columns)
        for table, columns in _READ_AS.items()
    }


def parquet(workspace: Workspace, name: str, file: Path) -> Relation:
    path = literal_path(file)
    return Relation.outside(workspace, name, lambda duck: duck.read_parquet(path, hive_partitioning=False))


def literal_path(file: Path) -> str:
    """A path that DuckDB reads as one file, though it holds the characters of a glob."""
    require_utf8(file, InputError)
    return re.sub(r"([\[*?])", r"[\1]", str(file.resolve()))


def size_on_disk(path: Path) -> int:
    files = path.rglob("*") if path.is_dir() else [path]
    return sum(file.stat().st_size for file in files if file.is_file())
