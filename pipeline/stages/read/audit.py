"""Soundness: the faults in a database or a store as it stands, before reading repairs any."""

from pathlib import Path

import duckdb

from ...core import sqlite, store
from ...core.history import History
from ...core.receipts import changed_files
from ...core.runner import Call
from ...core.snapshots import Snapshot, snapshot
from ...core.workspace import Workspace, first_line
from ...text.streams import opened
from ..history.reach import node_presence
from ..inspect.compare import Problem
from . import database, is_database
from .copying import Query, copying


def audit(workspace: Workspace, source: Path) -> list[Problem]:
    """Text has no such faults: it either reads or does not."""
    workspace.step(f"Checking {source}")
    if source.is_dir():
        return _audit_store(workspace, source)
    if not is_database(source):
        return []
    with opened(source) as stream, snapshot(workspace, stream) as found:
        return _audit_database(workspace, found)


def fragments(history: History) -> list[Problem]:
    found = history.call("read/fragments", presence=node_presence(history))["unreachable_fragments"]
    count, example = found.aggregate("count(*), min(fault)")
    if count and history.clock.faded:
        example += "; if an earlier epmill faded it, run again with the same --fade"
    return [("unreachable fragments", count, example)] if count else []


def _audit_store(workspace: Workspace, folder: Path) -> list[Problem]:
    manifest = store.read_manifest(folder)
    problems: list[Problem] = []
    if changed := changed_files(folder, manifest, manifest["files"]):
        problems.append(
            ("changed files", len(changed), f"{changed[0].name} is missing or differs from the manifest")
        )
    if manifest.get("episodes") == 0:
        return problems
    raw = workspace.call("read/raw")
    try:
        stored = store.tables_in(workspace, folder)
        raw["raw_ranges"].append(stored["episodes"].select("episode as first_episode"))
        for table in ("symbols", "wmes"):
            raw[f"raw_{table}"].append(stored[table])
        raw["raw_spans"].append(stored["intervals"])
    except duckdb.Error as error:
        return [*problems, ("unreadable files", 1, first_line(error))]
    return problems + _faults_in_rows(workspace, raw)


def _audit_database(workspace: Workspace, found: Snapshot) -> list[Problem]:
    raw = workspace.call("read/raw")
    with sqlite.reading(found) as connection:
        layout = database.layout_of(found, connection)
        (verdict,) = connection.execute("pragma integrity_check(1)").fetchone()
        problems: list[Problem] = [] if verdict == "ok" else [("damaged pages or indexes", 1, verdict)]
        workspace.together(*copying(raw, found, connection, layout))
        Query("raw_link_ends", "select -wi_id as wme, last_episode_id from epmem_wmes_identifier").copy(
            found, raw
        )
        misfiled, start, _ = database.survey_trees(workspace, raw, connection).values()
    if misfiled:
        problems.append(("wrong interval tree", misfiled, f"Soar cannot find a range from episode {start}"))
    return problems + _faults_in_rows(workspace, raw)


def _faults_in_rows(workspace: Workspace, raw: Call) -> list[Problem]:
    rows = {name: raw[name] for name in ("raw_symbols", "raw_wmes", "raw_intervals", "raw_link_ends")}
    return workspace.call("read/faults", **rows)["faults"].rows()
