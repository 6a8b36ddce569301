"""The epmem databases of Soar 9.6 and its early builds, and of JSoar and Soar 9.3.4 to 9.5."""

import json
import sqlite3
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ...core import sqlite
from ...core.clock import Clock
from ...core.history import History, Layout, Origin
from ...core.layouts import FADED_TABLE, LINEAGE_VARIABLE, NEXT_NODE_VARIABLE, tables_of
from ...core.receipts import sha256
from ...core.relation import Relation
from ...core.runner import Call
from ...core.snapshots import Snapshot
from ...core.workspace import Workspace
from ...errors import InputError
from ...text.display import counted
from .copying import Query, copying, mark_of, nothing_committed
from .settle import settle

# Soar fails to intern the string `root` a second time, and leaves a string symbol with no value.
_SECOND_ROOTS = """
    select s_id from epmem_symbols_type
    where symbol_type = 2 and s_id not in (select s_id from epmem_symbols_string)
"""


# When one LTI replaces another on a link, Soar 9.6 writes a range that ends just before it starts. The
# interval tree files it under one of those two episodes, and if that is the end, Soar shows it there.
_VISIBLE_INVERTED = """
    select -wi_id as wme, end_episode_id as first_episode, {mark} as lti
    from epmem_wmes_identifier_range as interval
    where start_episode_id = end_episode_id + 1 and end_episode_id = rit_id + (
        select variable_value from epmem_persistent_variables where variable_id = 4)
"""


# Soar and JSoar name one index differently, and each adds its own to a file that it opens.
_LAST_ENGINE_WAS_SOAR = """
    select name = 'symbols_str_const' from sqlite_master where name like '%symbols_str_const' order by rowid desc
"""


def read(workspace: Workspace, found: Snapshot) -> History:
    raw, file = workspace.call("read/raw"), found.source
    with sqlite.reading(found) as database:
        layout = layout_of(found, database)
        digest, roots, *_ = workspace.together(
            partial(sha256, found.file), partial(_second_roots, found), *copying(raw, found, database, layout)
        )
        older_soar = layout == "jsoar" and database.execute(_LAST_ENGINE_WAS_SOAR).fetchone() == (1,)
        variables = dict(database.execute("select * from epmem_persistent_variables"))
        past = _past_of(file, variables.get(LINEAGE_VARIABLE))
        faded_marks = workspace.call("read/raw")["raw_ranges"] if past.faded else None
        if faded_marks:
            faded = Query("faded", f"select first_episode, last_episode from {FADED_TABLE}")
            faded.copy(found, {"faded": faded_marks})
        trees = survey_trees(workspace, raw, database)
        if layout == "soar" and trees["inverted"]:
            Query("raw_spans", _VISIBLE_INVERTED.format(mark=mark_of(database))).copy(found, raw)
    symbols, ltis = raw["raw_symbols"], raw["raw_ltis"]
    wmes, intervals = _repaired(workspace, raw, file, roots)
    misfiled = trees["misfiled"]
    message = f"{file.name}: read {counted(misfiled, 'range')} that its interval tree hides from Soar."
    workspace.note("misfiled_ranges", misfiled, message)
    (last_node,) = wmes.aggregate("greatest(max(parent), max(child), 0)")
    (last_named,) = ltis.aggregate("coalesce(max(node), 0)")
    stated = variables.get(NEXT_NODE_VARIABLE)
    origin = Origin(
        name=file.name,
        sha256=digest,
        bytes=found.file.stat().st_size,
        recording=layout,
        layout=layout,
        older_soar=older_soar,
        applied=past.applied,
        numbering=past.numbering,
        consolidated_to=past.consolidated_to,
        next_node=max(stated if isinstance(stated, int) else 0, last_node + 1, last_named + 1),
    ).descending_from(past.lineage)
    trials = workspace.call(
        "read/trials",
        raw_symbols=symbols,
        raw_wmes=wmes,
        raw_intervals=intervals,
        listed=json.dumps(past.trial_starts),
        listed_until=past.last_episode,
    )
    # The lineage goes by content, so a ledger knows a run again after it has been compressed.
    origin = replace(origin, sha256=found.given_sha256 or digest)
    clock = Clock(workspace, raw["raw_ranges"], trials["trial_starts"], faded_marks)
    return settle(
        origin, clock, intervals, deliberate=workspace.empty("episode"), symbols=symbols, wmes=wmes, ltis=ltis
    )


def suits_soar(found: Snapshot) -> bool:
    """Whether Soar 9.6 retrieves from a database as it is, and does not crash on it or change its episodes."""
    with sqlite.reading(found) as database:
        layout_of(found, database)
        return (
            "lti_id" in sqlite.table_columns(database)["epmem_wmes_identifier_now"]
            and database.execute("select 1 from epmem_episodes").fetchone() is not None
            and database.execute(_SECOND_ROOTS).fetchone() is None
        )


class _Past(NamedTuple):
    """What epmill noted in a database that it wrote."""

    lineage: tuple[str, ...] = ()
    numbering: str = Origin.numbering
    applied: tuple[dict[str, Any], ...] = ()
    trial_starts: tuple[tuple[int, int], ...] = ()
    last_episode: int = 0
    faded: bool = False
    consolidated_to: int = 0


def _past_of(file: Path, variable: Any) -> _Past:
    if variable is None:
        return _Past()
    try:
        past = json.loads(variable)
        return _Past(
            tuple(past["lineage"]),
            str(past["numbering"]),
            tuple(past["applied"]),
            tuple((int(trial), int(first)) for trial, first in past.get("trial_starts", ())),
            int(past.get("last_episode", 0)),
            bool(past.get("faded")),
            # An older database does not say whether a script came with it, so one may have.
            int(past.get("consolidated_to", past.get("last_episode", 1))),
        )
    except (ValueError, TypeError, KeyError) as error:
        raise InputError(
            f"{file}: damaged, as epmill's own record in it is unreadable. Use a backup."
        ) from error


def layout_of(found: Snapshot, database: sqlite3.Connection) -> Layout:
    """Every layout since Soar 9.3.4 calls itself schema 2.0, so only the columns tell them apart."""
    file, tables = found.source, sqlite.table_columns(database)
    if found.unfinished and not tables:
        raise nothing_committed(file)
    if {"times", "node_unique", "edge_unique"} <= tables.keys():
        raise InputError(
            f"{file}: written by Soar 9.3.2 or older, whose layout cannot be read back exactly. "
            "Record again with a newer Soar, or give a working-memory trace of the run."
        )
    if "epmem_episodes" not in tables:
        kind = "an smem database; give that to --smem" if "smem_lti" in tables else "it has no epmem tables"
        raise InputError(
            f"{file}: not an epmem database ({kind}). Give the file that `epmem --set path` named."
        )
    marked = any("lti_id" in tables.get(table, ()) for table in ("epmem_nodes", "epmem_wmes_identifier_now"))
    layout: Layout = "soar" if marked else "jsoar"
    for table in tables_of(layout):
        if table not in tables:
            raise InputError(f"{file}: damaged, as the table {table} is missing. Use a backup of it.")
    return layout


def _second_roots(found: Snapshot) -> list[int]:
    with sqlite.reading(found) as database:
        return [symbol for (symbol,) in database.execute(_SECOND_ROOTS)]


def survey_trees(workspace: Workspace, raw: Call, database: sqlite3.Connection) -> dict[str, Any]:
    """The row of the model `tree_survey`."""
    variables = dict(database.execute("select * from epmem_persistent_variables"))
    trees = {"constant_shift": 0, "constant_root": 2, "link_shift": 4, "link_root": 6}
    given = {name: variables.get(number) for name, number in trees.items()}
    return workspace.call("read/trees", raw_spans=raw["raw_spans"], **given)["tree_survey"].record()


def _repaired(workspace: Workspace, raw: Call, file: Path, roots: list[int]) -> tuple[Relation, Relation]:
    """The WMEs and the intervals, with the damage mended that has one meaning. The rest is refused."""
    wmes, intervals = raw["raw_wmes"], raw["raw_intervals"]
    if roots:
        rooted = workspace.call("read/roots", raw_wmes=wmes, raw_intervals=intervals, second_roots=roots)
        wmes = rooted["rooted_wmes"].select("* exclude (survivor)", "wme is not distinct from survivor")
        intervals = rooted["intervals_of_survivors"]
        workspace.note(
            "root_symbols",
            len(roots),
            f"{file.name}: repaired the string `root`, which Soar stores without its value and then crashes on.",
        )
    survey = partial(
        workspace.call, "read/survey", raw_symbols=raw["raw_symbols"], raw_wmes=wmes, raw_ltis=raw["raw_ltis"]
    )
    as_read = survey(raw_intervals=intervals)
    found = as_read["damage_survey"].record()
    if found["incomplete"]:
        raise InputError(f"{file}: damaged, as some rows have empty columns. Use a backup of it.")
    if found["least_node"] < 0:
        raise InputError(
            f"{file}: damaged, as it has a node numbered {found['least_node']}, and Soar numbers them from 0. "
            "Use a backup of it."
        )
    if found["symbols_may_dangle"] and (dangling := as_read["wmes_lacking_symbols"].count()):
        raise InputError(
            f"{file}: damaged, as it lacks a symbol used by {counted(dangling, 'WME')}. "
            "`epmill check` lists them; use a backup of it."
        )
    if found["wmes_may_be_missing"]:
        known = as_read["intervals_of_known_wmes"]
        orphans, intervals = intervals.count() - known.count(), known
        message = (
            f"{file.name}: dropped {counted(orphans, 'interval')} of missing WMEs, which Soar ignores too."
        )
        workspace.note("intervals_of_missing_wmes", orphans, message)
    inverted = found["inverted"]
    message = (
        f"{file.name}: found {counted(inverted, 'inverted interval')}, as when one LTI replaces another. "
        "Each is kept only where Soar shows it."
    )
    workspace.note("inverted_intervals", inverted, message)
    if raw["raw_ltis"].count():
        intervals = survey(raw_intervals=intervals)["promoted_intervals"]
    return wmes, intervals
