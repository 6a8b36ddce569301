"""A history on disk: a folder of Parquet files and a manifest. docs/store.md describes it."""

import re
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..errors import InputError
from .clock import Clock
from .history import History, Origin
from .receipts import MANIFEST, read_listing, sha256, write_listing
from .scope import Relation, Scope
from .workspace import Session, Workspace

FORMAT = "epmill-store"
VERSION = 1
TABLES = ("episodes", "symbols", "wmes", "intervals", "ltis")

# Sorted numbers differ little from row to row, which version 2's delta encoding makes nearly free.
_PARQUET = "format parquet, compression zstd, parquet_version v2"


def save(history: History, folder: Path, **extra: object) -> dict[str, int]:
    """Write a store, with any `extra` keys in its manifest, and return the history's size."""
    history.workspace.step("Writing the store")
    folder.mkdir(exist_ok=True)
    for table in TABLES:
        history.scope[f"saved_{table}"].write(folder / f"{table}.parquet", _PARQUET)
    size = history.size()
    write_manifest(folder, history.origin, **size, **extra)
    return size


def write_manifest(folder: Path, origin: Origin, **content: object) -> None:
    """The manifest lists every file that the folder holds, so it is written last."""
    write_listing(
        folder / MANIFEST, {"format": FORMAT, "version": VERSION, "source": asdict(origin), **content}
    )


def read_manifest(folder: Path) -> dict[str, Any]:
    manifest = read_listing(folder / MANIFEST)
    if manifest is None or manifest["format"] != FORMAT:
        if (folder / "store" / MANIFEST).is_file():
            raise InputError(f"{folder} is the output of a run. Give its store: {folder / 'store'}.")
        raise InputError(
            f"{folder}: not a store, as it has no readable {MANIFEST}. Give a store or a recording."
        )
    if manifest.get("version") != VERSION:
        raise InputError(
            f"{folder}: the store has format version {manifest.get('version')}, and this epmill reads "
            f"up to version {VERSION}. Upgrade epmill."
        )
    try:
        origin_of(manifest)
    except (KeyError, TypeError) as error:
        raise InputError(
            f"{folder / MANIFEST}: its source is damaged. Restore the store from a copy."
        ) from error
    return manifest


def origin_of(manifest: dict[str, Any]) -> Origin:
    source = manifest["source"]
    return Origin(**{**source, "lineage": tuple(source["lineage"]), "applied": tuple(source["applied"])})


def changed_files(folder: Path, manifest: dict[str, Any], names: Iterable[str]) -> list[Path]:
    """Those of a store's files that are missing, or differ from the manifest."""
    files = {name: folder / name for name in names}
    return [
        file
        for name, file in files.items()
        if not file.is_file() or sha256(file) != manifest["files"].get(name)
    ]


def open_store(workspace: Workspace, folder: Path) -> History:
    """A history that reads a store's files in place."""
    manifest = read_manifest(folder)
    if manifest.get("episodes") == 0:
        raise InputError(f"{folder} holds no episodes, as nothing was evicted. Give the store instead.")
    for file in changed_files(folder, manifest, (f"{table}.parquet" for table in TABLES)):
        raise InputError(f"{file} is missing, or differs from the manifest. Restore the store from a copy.")
    return open_on_trust(workspace, folder, manifest)


def open_on_trust(workspace: Workspace, folder: Path, manifest: dict[str, Any]) -> History:
    files = files_of(workspace, folder)
    clock = Clock(workspace, files["stored_ranges"])
    tables = {name: files[f"stored_{name}"] for name in ("deliberate", "symbols", "wmes", "ltis")}
    return History(origin_of(manifest), clock, intervals=clock.clip(files["stored_intervals"]), **tables)


def files_of(workspace: Workspace, folder: Path) -> Scope:
    """A scope in which the models of `sql/store/` read a store's files."""
    files = {f"{t}_file": parquet(workspace.scope, f"{t}_file", folder / f"{t}.parquet") for t in TABLES}
    return workspace.scope.given("store", **files)


def parquet(scope: Scope, name: str, file: Path) -> Relation:
    return scope.outside(name, lambda duck: duck.read_parquet(literal_path(file), hive_partitioning=False))


def view_parquet(session: Session, file: Path, view: str) -> None:
    session.connection.read_parquet(literal_path(file), hive_partitioning=False).create_view(view)


def literal_path(file: Path) -> str:
    """A path that DuckDB reads as one file, though it holds the characters of a glob."""
    return re.sub(r"([\[*?])", r"[\1]", str(file.resolve()))


def size_on_disk(path: Path) -> int:
    files = path.rglob("*") if path.is_dir() else [path]
    return sum(file.stat().st_size for file in files if file.is_file())
