"""Soundness: the faults in a database or a store as it stands, before reading repairs any."""

from importlib import resources
from pathlib import Path

import duckdb

from ..core import sqlite, store
from ..core.history import History
from ..core.snapshots import Snapshot, snapshot
from ..core.workspace import Session, Workspace, first_line
from ..stages.compare import Problem
from ..stages.reach import reach
from ..text.streams import opened
from . import database, is_database


def audit(workspace: Workspace, source: Path) -> list[Problem]:
    """Text has no such faults: it either reads or does not."""
    workspace.step(f"Checking {source}")
    scratch = History(workspace)
    with scratch.session() as session:
        session.run("ingest/tables")
        if source.is_dir():
            problems = _audit_store(session, source)
        elif is_database(source):
            with opened(source) as stream, snapshot(workspace, stream) as found:
                problems = _audit_database(scratch, session, found)
        else:
            problems = []
    scratch.discard()
    return problems


def fragments(history: History) -> list[Problem]:
    with history.session() as session:
        session.run("check/links")
        reach(session, into="presence")
        return _found(session, "check/unreachable_fragments")


def _audit_store(session: Session, folder: Path) -> list[Problem]:
    manifest = store.read_manifest(folder)
    problems: list[Problem] = []
    if changed := store.changed_files(folder, manifest, manifest["files"]):
        problems.append(
            ("changed files", len(changed), f"{changed[0].name} is missing or differs from the manifest")
        )
    if manifest.get("episodes") == 0:
        return problems
    try:
        store.view_tables(session, folder)
        session.run("check/load_store")
    except duckdb.Error as error:
        return [*problems, ("unreadable files", 1, first_line(error))]
    return problems + _run_all(session, "rows")


def _audit_database(scratch: History, session: Session, found: Snapshot) -> list[Problem]:
    with sqlite.reading(found) as connection:
        layout = database.layout_of(found, connection)
        (verdict,) = connection.execute("pragma integrity_check(1)").fetchone()
        problems: list[Problem] = [] if verdict == "ok" else [("damaged pages or indexes", 1, verdict)]
        scratch.workspace.together(*database.copying(scratch, found, connection, layout))
        session.run("check/database_tables")
        sqlite.copy_out(
            found, "select -wi_id as wme, last_episode_id from epmem_wmes_identifier", session, "latest"
        )
    misfiled, start = database.misfiled_ranges(found)
    if misfiled:
        problems.append(("wrong interval tree", misfiled, f"Soar cannot find a range from episode {start}"))
    return problems + _run_all(session, "rows") + _run_all(session, "database")


def _run_all(session: Session, group: str) -> list[Problem]:
    """Run each query whose file is named `<group>_<fault>.sql`."""
    names = sorted(
        file.name.removesuffix(".sql") for file in resources.files("epmill.sql").joinpath("faults").iterdir()
    )
    return [
        problem
        for name in names
        if name.startswith(f"{group}_")
        for problem in _found(session, f"faults/{name}")
    ]


def _found(session: Session, name: str) -> list[Problem]:
    """A query of faults returns one row for each, as a sentence."""
    count, example = session.relation(name).aggregate("count(*), min(fault)").fetchall()[0]
    kind = name.split("/")[1].removeprefix("rows_").removeprefix("database_").replace("_", " ")
    return [(kind.replace("wmes", "WMEs"), count, example)] if count else []
