"""The hashes by which epmill knows its own outputs, so that --force replaces nothing else."""

import hashlib
import json
import os
import stat
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ..errors import OutputError

# A folder lists its files in one of these. A single file has a hidden receipt beside it.
SUMMARY, MANIFEST = LISTINGS = ("summary.json", "manifest.json")
WORK_SUFFIX = ".epmill-work"
SWEEP_FORMAT = "epmill-sweep"


def sha256(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def files_in(folder: Path) -> dict[str, Path]:
    found = sorted(path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return {path.relative_to(folder).as_posix(): path for path in found}


def write_listing(
    file: Path, content: Mapping[str, object], known: Mapping[str, str] | None = None
) -> dict[str, str]:
    """Write a manifest or a summary, with the hash of every other file in its folder. Returns the hashes."""
    others = {name: path for name, path in files_in(file.parent).items() if path != file}
    hashes = {name: (known or {}).get(name) or sha256(path) for name, path in others.items()}
    listing = {**{key: value for key, value in content.items() if key != "files"}, "files": hashes}
    file.write_text(json.dumps(listing, indent=2) + "\n", encoding="utf-8", newline="")
    return hashes


def read_listing(file: Path) -> dict[str, Any] | None:
    """A manifest or summary that epmill wrote, or None."""
    try:
        listing = json.loads(file.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError, RecursionError):
        return None
    ours = isinstance(listing, dict) and str(listing.get("format")).startswith("epmill-")
    if not ours or not isinstance(files := listing.get("files"), dict):
        return None
    return (
        listing if all(isinstance(each, str) and "\0" not in name for name, each in files.items()) else None
    )


def changed_files(folder: Path, listing: dict[str, Any], names: Iterable[str]) -> list[Path]:
    """Those of a folder's files that are missing, or differ from its listing."""
    files = {name: folder / name for name in names}
    return [
        file
        for name, file in files.items()
        if not file.is_file() or sha256(file) != listing["files"].get(name)
    ]


def receipt_of(file: Path) -> Path:
    return file.with_name(f".{file.name}.epmill")


def listed_hashes(file: Path) -> list[str]:
    """The hashes that a file may have, by its receipt or else the summary beside it."""
    if (receipt := receipt_of(file)).is_file():
        return receipt.read_text(encoding="ascii", errors="replace").split()
    listed = (read_listing(file.with_name(SUMMARY)) or {}).get("files", {})
    return [listed[file.name]] if file.name in listed else []


def archives_in(output: Path) -> list[Path]:
    """The archives at or below a path."""
    manifests = sorted(output.rglob(MANIFEST))
    return [file.parent for file in manifests if "archive" in (read_listing(file) or ())]


def require_no_archive(output: Path) -> None:
    for folder in archives_in(output):
        if (folder / "episodes.parquet").exists():
            raise OutputError(
                f"{folder} is an archive, which may be the only copy of its episodes, so --force will not remove it. "
                "Move it, or choose another name."
            )


def is_output(folder: Path) -> bool:
    """Whether a folder is the work of one job, and not just a place where some lie."""
    return any(read_listing(folder / name) for name in LISTINGS)


def require_ours(output: Path) -> None:
    """Refuse unless all of an output is as epmill wrote it, and may be removed."""
    try:
        if output.is_dir():
            _require_listed(output)
        else:
            _require_hash(output, listed_hashes(output) if receipt_of(output).is_file() else [])
    except PermissionError as error:
        raise OutputError(
            f"{error.filename}: cannot read it ({error.strerror}), so --force cannot tell that epmill wrote it. "
            "Check its permissions, or choose another name."
        ) from error
    for path in (output, *output.rglob("*")):
        if any(name.endswith(WORK_SUFFIX) for name in path.relative_to(output).parts):
            continue  # It is a live job's, and may be gone in a moment.
        if not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
            raise OutputError(
                f"{path} is write-protected, so --force will not remove it. "
                "Lift the protection, or choose another name."
            )


def _require_listed(folder: Path, known: dict[Path, str] | None = None) -> None:
    """Every file must be in the listing at the top. Only the runs of a sweep answer for themselves."""
    paths, is_sweep = set(folder.iterdir()), False
    if known is None:
        known = {}
        for name in LISTINGS:
            if listing := read_listing(folder / name):
                known |= {folder / each: digest for each, digest in listing["files"].items()}
                is_sweep = listing["format"] == SWEEP_FORMAT
                paths.remove(folder / name)
    for path in sorted(paths):
        if path.is_symlink() or not path.is_dir():
            _require_hash(path, [known[path]] if path in known else [])
        elif is_sweep:
            if not path.name.endswith(WORK_SUFFIX):
                _require_listed(path)
        elif is_output(path) and known.keys().isdisjoint(path / name for name in LISTINGS):
            raise OutputError(
                f"{path} is the output of another job, so --force will not remove it. Move it, or choose another name."
            )
        else:
            _require_listed(path, known)


def _require_hash(file: Path, hashes: list[str]) -> None:
    if not hashes or file.is_symlink() or not file.is_file():
        raise OutputError(
            f"{file}: epmill did not write this, so --force will not remove it. Move it, or choose another name."
        )
    if sha256(file) not in hashes:
        raise OutputError(
            f"{file} has changed since epmill wrote it; an agent may have recorded into it, "
            "so --force will not replace it. Move it, or choose another name."
        )
