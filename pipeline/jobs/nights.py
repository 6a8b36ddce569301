"""The nightly loop: what a run takes over from the night before, whose output it may be replacing."""

import json
import shutil
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..core.history import History, Origin
from ..core.receipts import MANIFEST, SUMMARY, archives_in, read_listing
from ..core.store import open_store, origin_of, read_manifest
from ..errors import InputError, OutputError
from ..settings import Settings
from ..stages.inspect.compare import differences, under_recorded_filters
from ..stages.retain.archive import MAP
from ..stages.write.loader import DATABASE

LEDGER, PREVIOUS_LEDGER = "ledger.parquet", "previous-ledger.parquet"


def archives_to_carry(output: Path, source: Path, recorded: History) -> list[Path]:
    """The archives in an output that must outlive it. One of another run is refused, unless the input has it all."""
    origin, carried = recorded.origin, []
    for folder in archives_in(output):
        manifest = read_manifest(folder)
        theirs = origin_of(manifest).lineage
        is_ancestor = origin.lineage[: len(theirs)] == theirs
        if theirs == origin.lineage and not source.is_dir():
            continue  # It was made from this very recording.
        if not manifest["episodes"]:
            # It may still have a map, which leads back to the numbers of the archives before it.
            needed = is_ancestor and MAP in manifest["files"]
        else:
            needed = (is_ancestor and theirs != origin.lineage) or not _holds(recorded, folder)
        if needed and not is_ancestor:
            raise OutputError(
                f"{folder} is an archive of episodes that {origin.name} lacks, and did not grow from, "
                "so --force will not remove it. Move it, or choose another name."
            )
        if needed:
            carried.append(folder)
    return sorted(carried, key=lambda folder: len(read_manifest(folder)["source"]["lineage"]))


def _holds(recorded: History, folder: Path) -> bool:
    archive = open_store(recorded.workspace, folder)
    return archive.origin.numbering == recorded.origin.numbering and not differences(
        archive, under_recorded_filters(recorded, archive)
    )


def going_on(settings: Settings, source: Path, recorded: History, output: Path | None = None) -> Settings:
    """The settings, with the ledger of the script that epmill wrote for an input before, if it wrote one.

    An agent's smem may hold that script, and only its ledger can retract what is no longer so.
    """
    if settings.ledger or settings.by or not _has_ledger(settings, source, recorded):
        return settings
    if found := _find_ledger(source, recorded.origin, output):
        return replace(settings, ledger=found)
    raise InputError(
        f"epmill wrote {source} on an earlier night, and that night's {LEDGER} is not beside it"
        f"{f' or in {output}' if output else ''}. Name it with --ledger, so that the script can retract what is "
        "no longer so. If the agent's smem holds no earlier script, give --afresh."
    )


def keep_ledger(settings: Settings, source: Path, recorded: History, output: Path, draft: Path) -> None:
    """Put the ledger from before this night in the new output: to do the night again, or for a later night."""
    found = settings.ledger
    if not found and _has_ledger(settings, source, recorded):
        found = _find_ledger(source, recorded.origin, output)
    if found:
        shutil.copyfile(found, draft / PREVIOUS_LEDGER)


def _has_ledger(settings: Settings, source: Path, recorded: History) -> bool:
    # A run's own store is no later night: no agent records into it.
    since = recorded.origin.consolidated_to
    return bool(since) and not settings.afresh and not (source.is_dir() and recorded.last_episode <= since)


def _find_ledger(source: Path, origin: Origin, output: Path | None) -> Path | None:
    """The ledger that has seen most of the run, of those whose script the agent can have loaded."""
    files = [source.resolve().parent / name for name in (LEDGER, PREVIOUS_LEDGER)]
    if output:
        if _was_taken_up(output, origin):
            files.append(output / LEDGER)
        files.append(output / PREVIOUS_LEDGER)
    seen = {file: last for file in files if (last := _last_seen(file, origin)) >= origin.consolidated_to}
    return max(seen, key=seen.__getitem__, default=None)


def _was_taken_up(output: Path, origin: Origin) -> bool:
    """Whether an agent may have loaded an output's script before it recorded an input.

    It has not if the output is of that same input, or came with a database that the input did not grow from.
    """
    summary, store = read_listing(output / SUMMARY), read_listing(output / "store" / MANIFEST)
    if not (summary and store):
        return True
    lineage = tuple(store["source"]["lineage"])
    if lineage == origin.lineage:
        return False
    return DATABASE not in summary["files"] or origin.lineage[: len(lineage)] == lineage


def _last_seen(ledger: Path, origin: Origin) -> int:
    """The last episode of a run that a ledger covers: 0 if it is of other runs, or is no ledger to go on from."""
    # PyArrow is slow to import.
    from pyarrow import ArrowException, parquet

    try:
        with ledger.open("rb") as stream:
            header: dict[str, Any] = json.loads(parquet.read_metadata(stream).metadata[b"epmill"])
        ours = [
            run for run in header["runs"] if (run["run"], run["numbering"]) == (origin.run, origin.numbering)
        ]
        return 0 if header.get("by") else max((run["last_episode"] for run in ours), default=0)
    except (OSError, ArrowException, LookupError, TypeError, ValueError):
        return 0
