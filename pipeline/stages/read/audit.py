"""Soundness: the faults in a database or a store as it stands, before reading repairs any."""

from pathlib import Path

import duckdb

from ...core import sqlite, store
from ...core.history import History
from ...core.models import catalogue
from ...core.receipts import changed_files
from ...core.scope import Scope, Use
from ...core.snapshots import Snapshot, snapshot
from ...core.workspace import Workspace, first_line
from ...text.streams import opened
from ..history.episodes import unfaded
from ..history.reach import node_presence
from ..inspect.compare import Problem
from . import database, is_database
from .copying import Query, copying
from .settle import raw_tables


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
    """A faded episode may have some: an interval stays though the link above it goes."""
    whole = unfaded(history)
    if whole is None:
        return []
    return _found(whole.scope.given("check", presence=node_presence(whole.scope)), "unreachable_fragments")


def _audit_store(workspace: Workspace, folder: Path) -> list[Problem]:
    manifest = store.read_manifest(folder)
    problems: list[Problem] = []
    if changed := changed_files(folder, manifest, manifest["files"]):
        problems.append(
            ("changed files", len(changed), f"{changed[0].name} is missing or differs from the manifest")
        )
    if manifest.get("episodes") == 0:
        return problems
    raw = raw_tables(workspace)
    try:
        files = store.files_of(workspace, folder)
        raw["raw_ranges"].append(files["listed_ranges"])
        for table in ("symbols", "wmes"):
            raw[f"raw_{table}"].append(files[f"stored_{table}"])
        raw["raw_spans"].append(files["stored_intervals"])
    except duckdb.Error as error:
        return [*problems, ("unreadable files", 1, first_line(error))]
    return problems + _faults_in_rows(raw)


def _audit_database(workspace: Workspace, found: Snapshot) -> list[Problem]:
    raw, ends = raw_tables(workspace), workspace.scope.new("raw_link_ends")
    with sqlite.reading(found) as connection:
        layout = database.layout_of(found, connection)
        (verdict,) = connection.execute("pragma integrity_check(1)").fetchone()
        problems: list[Problem] = [] if verdict == "ok" else [("damaged pages or indexes", 1, verdict)]
        workspace.together(*copying(raw, found, connection, layout))
        stated = Query("ends", "select -wi_id as wme, last_episode_id from epmem_wmes_identifier")
        stated.copy(found, {"ends": ends})
        misfiled, start, _ = database.survey_trees(raw, connection).values()
    if misfiled:
        problems.append(("wrong interval tree", misfiled, f"Soar cannot find a range from episode {start}"))
    return problems + _faults_in_rows(raw) + _found(raw.given("check", raw_link_ends=ends), "stale_link_ends")


def _faults_in_rows(raw: Scope) -> list[Problem]:
    names = sorted(model.name for model in catalogue().values() if model.folder == "faults")
    return [problem for name in names for problem in _found(raw, name)]


def _found(scope: Scope, name: str) -> list[Problem]:
    """A model of faults has one row for each, as a sentence."""
    count, example = scope.given("summary", faults=Use(name))["fault_summary"].record().values()
    return [(name.replace("_", " ").replace("wmes", "WMEs"), count, example)] if count else []
