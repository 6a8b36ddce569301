"""Archives: stores of what eviction removed, and their joining with what it kept."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...core import store
from ...core.history import History, Origin
from ...core.receipts import archives_in, changed_files
from ...errors import InputError
from ...text.display import counted
from ..history.episodes import numbered_back, outside, without
from ..history.merge import merged
from .evict import Retained

FOLDER = "archive"
EARLIER = "earlier"
MAP = "renumbering.csv"


def write_map(retained: Retained, folder: Path) -> None:
    retained.kept.call("history/numbers", file=None)["renumbering"].write(folder / MAP, "format csv")


def write_archive(retained: Retained, folder: Path, earlier: Sequence[Path]) -> None:
    """Write the episodes that were evicted or faded, as they were and under the numbers that they had.

    The `earlier` archives are copied in as they are, since each has the numbers and the filters of its own night.
    """
    whole = retained.whole
    whole.workspace.note(
        "archive_lacks_filtered",
        any(each["stage"] == "filter" for each in whole.origin.applied),
        "The archive holds the evicted episodes as the filters left them: filtered WMEs cannot be restored.",
    )
    folder.mkdir(parents=True)
    for night, each in enumerate(earlier, 1):
        shutil.copytree(each, folder / EARLIER / str(night), ignore=shutil.ignore_patterns(EARLIER))
    if retained.final is not retained.kept:
        write_map(retained, folder)
    extra = {"archive": {"kept_as": retained.final.origin.numbering}}
    evicted = outside(whole, retained.chosen["spans"], "archive") if retained.kept is not whole else None
    if evicted is None:
        store.write_manifest(folder, whole.origin, episodes=0, **extra)
    else:
        store.save(evicted, folder, **extra)


def restored(history: History, archives: Sequence[Path]) -> History:
    """A history with its archives' episodes back in it, under their original numbers."""
    workspace = history.workspace
    folders = [each for folder in archives for each in (folder, *archives_in(folder / EARLIER))]
    manifests = {folder: _manifest(history, folder) for folder in folders}

    def age(folder: Path) -> tuple[int, int]:
        source = manifests[folder]["source"]
        return len(source["lineage"]), sum(each["stage"] != "archive" for each in source["applied"])

    # Newest first, since each archive speaks in the numbers of its own night.
    for folder in sorted(manifests, key=age, reverse=True):
        workspace.step(f"Restoring {folder}")
        manifest = manifests[folder]
        numbering = manifest["source"]["numbering"]
        if history.origin.numbering != numbering:
            if history.origin.numbering != manifest["archive"]["kept_as"]:
                if _is_whole(history):
                    continue  # The run was restored once before, and has had this archive's episodes since.
                raise InputError(
                    f"{folder}: the run was renumbered since this archive was written. "
                    "Give the archive that was written with --renumber too."
                )
            if changed_files(folder, manifest, [MAP]):
                raise InputError(
                    f"{folder / MAP} is missing, or differs from the manifest. Restore it from a copy."
                )
            history = _numbered_back(history, folder / MAP, numbering)
        if manifest["episodes"]:
            history = _with_archive(history, store.open_store(workspace, folder))
    absent = history.last_episode - history.episodes
    workspace.note(
        "still_missing", absent, f"The store and these archives still lack {counted(absent, 'episode')}."
    )
    faded = history.clock.faded
    workspace.note(
        "still_faded", faded, f"The store and these archives leave {counted(faded, 'episode')} faded."
    )
    return history


def _is_whole(history: History) -> bool:
    as_recorded = history.origin.numbering == Origin.numbering
    return as_recorded and history.episodes == history.last_episode and not history.clock.faded


def _numbered_back(history: History, mapping: Path, numbering: str) -> History:
    back = numbered_back(history, store.literal_path(mapping), numbering)
    if covered := history.origin.consolidated_to:
        back.origin = replace(back.origin, consolidated_to=covered + back.last_episode - history.last_episode)
    return back


def _with_archive(history: History, archive: History) -> History:
    """An archive's episode takes the place of a faded one, which can only have lost more since."""
    marks = history.clock.faded_marks
    missing = outside(archive, history.clock.without(marks) if marks else history["spans"], "restore")
    if missing is None:
        return history
    rest = without(history, missing, "restore") if marks else history
    return merged(rest, missing, "restore", episodes=missing.episodes) if rest else missing


def _manifest(history: History, folder: Path) -> dict[str, Any]:
    manifest = store.read_manifest(folder)
    if "archive" not in manifest:
        raise InputError(
            f"{folder} is a store, not an archive. Give the {FOLDER}/ folder that --archive wrote."
        )
    theirs = store.origin_of(manifest)
    if history.origin.lineage[: len(theirs.lineage)] != theirs.lineage:
        raise InputError(
            f"{folder} is an archive of another run: {history.origin.name} did not grow from its {theirs.name} "
            f"(sha256 {theirs.sha256[:16]}). Give the archives of this run."
        )
    return manifest
