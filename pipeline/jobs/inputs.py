"""The runs that files, folders and globs name."""

import glob
import os
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ..core.receipts import MANIFEST, SUMMARY, read_listing
from ..core.workspace import log
from ..errors import InputError
from ..stages.read import is_database
from ..text.display import printable
from ..text.streams import COMPRESSED

RECORDING = re.compile(rf"(\.(db|sqlite3?|log|trace|jsonl|ndjson|epmem))({COMPRESSED})?$", re.IGNORECASE)


def is_one_run(sources: list[Path]) -> bool:
    """Whether the arguments name one run, and not a folder or a glob that happens to hold one."""
    return len(sources) == 1 and not _is_glob(sources[0]) and not _is_collection(sources[0])


def expand(sources: list[Path], skip: Path | None = None) -> list[Path]:
    """The stores and recordings that files, folders and globs name, each once."""
    found: dict[Path, Path] = {}
    for source in sources:
        runs = [run for match in matching(source) for run in _runs_in(match, skip)]
        if not runs:
            raise InputError(f"{source}: no store or recording is there. Check the path.")
        for each in runs:
            found.setdefault(Path(os.path.realpath(each)), each)
    return list(found.values())


def matching(source: Path) -> list[Path]:
    """What a glob matches, as a shell would give it. Those of Windows leave that to the program."""
    return sorted(set(_glob(source.parts))) if _is_glob(source) else [source]


def _glob(parts: tuple[str, ...]) -> Iterator[Path]:
    """Python's own `**` goes round each loop of links 40 times, which with two loops never ends."""
    if "**" not in parts:
        yield from map(Path, glob.glob(str(Path(*parts))))  # noqa: PTH207
        return
    place = parts.index("**")
    seen: set[str] = set()
    for top in _glob(parts[:place]):
        for folder in _folders(top, seen):
            yield from _glob((glob.escape(str(folder)), *(parts[place + 1 :] or ["*"])))


def _folders(folder: Path, seen: set[str]) -> Iterator[Path]:
    """A folder and all below it, through links too, each once."""
    if os.path.isdir(folder) and (real := os.path.realpath(folder)) not in seen:  # noqa: PTH112
        seen.add(real)
        yield folder
        for child in sorted(_glob((glob.escape(str(folder)), "*"))):
            yield from _folders(child, seen)


def expanded(sources: list[Path]) -> list[Path]:
    """In order, with each glob replaced by its matches. One that has none stays, for its reader to name."""
    return [path for source in sources for path in matching(source) or [source]]


def named_runs(sources: list[Path]) -> dict[str, Path]:
    """Each run under its file's name, or its whole path where two names are alike."""
    runs = expand(sources)
    alike = Counter(run.name for run in runs)
    return {printable(run.name if run.name and alike[run.name] == 1 else run): run for run in runs}


def _is_glob(source: Path) -> bool:
    return not os.path.lexists(source) and bool(re.search(r"[*?\[]", str(source)))


def _is_collection(source: Path) -> bool:
    """A folder that cannot be looked into counts as one run, which then fails alone."""
    if not os.access(source, os.R_OK | os.X_OK):
        return False
    return source.is_dir() and not (source / MANIFEST).exists() and read_listing(source / SUMMARY) is None


def _runs_in(source: Path, skip: Path | None) -> Iterator[Path]:
    if skip and os.path.realpath(source) == os.path.realpath(skip) and read_listing(source / SUMMARY):
        return
    if not _is_collection(source):
        yield source
        return
    for path in sorted(source.iterdir()):
        if path.name.startswith(".") or read_listing(path / SUMMARY):
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _runs_in(path, skip)
        elif RECORDING.search(path.name) or _shows_a_database(path):
            yield path
        elif path.is_dir() and not _overlap(path.resolve(), source.resolve()):
            log.warning(f"{path} is a link to a folder, which is not followed. Name it too for its runs.")


def _overlap(one: Path, other: Path) -> bool:
    return one.is_relative_to(other) or other.is_relative_to(one)


def _shows_a_database(path: Path) -> bool:
    try:
        return is_database(path)
    except (InputError, OSError):
        return False
