"""An agent's semantic memory, as Soar 9.6 keeps it on disk."""

from pathlib import Path

from ...core import sqlite
from ...core.relation import Relation
from ...core.snapshots import holds_database, snapshot
from ...core.workspace import Workspace
from ...errors import InputError
from ...text.streams import opened
from .copying import Query, symbol_queries

_WMES = """
    select lti_id as lti, attribute_s_id as attribute,
        nullif(value_constant_s_id, 0) as value, nullif(value_lti_id, 0) as child
    from smem_augmentations
"""

# Early builds of Soar 9.6 lack some of these. A later Soar opens such a file, but then fails to add to it.
_LATER_COLUMNS = {
    "smem_lti": {"activation_base_level", "activation_spread", "lti_augmentations"},
    "smem_augmentations": {"edge_weight"},
    "smem_activation_history": {f"touch{number}" for number in range(1, 11)},
}


def read_smem(workspace: Workspace, file: Path, into: dict[str, Relation]) -> bool:
    """Fill the tables `smem_symbols`, `smem_names` and `smem_wmes`. Returns whether the file can keep aliases."""
    remedy = "Give the file that `smem --set path` named, or leave out --smem."
    if not file.exists():
        raise InputError(f"{file}: missing, or not an smem database. {remedy}")
    with opened(file) as stream:
        if not holds_database(stream):
            raise InputError(f"{file}: not an smem database. {remedy}")
        with snapshot(workspace, stream) as found, sqlite.reading(found) as database:
            tables = sqlite.table_columns(database)
            if "smem_lti" not in tables or "soar_letter" in tables["smem_lti"]:
                raise InputError(f"{file}: not an smem database of Soar 9.6. {remedy}")
            for table, columns in _LATER_COLUMNS.items():
                if lacking := sorted(columns.difference(tables.get(table, ()))):
                    raise InputError(
                        f"{file}: it has the layout of an early build of Soar 9.6, without {table}.{lacking[0]}. "
                        "No query would find what a script adds to it. Have today's Soar make the smem anew, "
                        "from the agent's `smem --add` commands or from an `smem --export` by that build."
                    )
            queries = [Query("smem_wmes", _WMES), *symbol_queries("smem", "smem_symbols")]
            queries.append(Query("smem_names", "select lti_id as lti, '@' || lti_id as name from smem_lti"))
            if "smem_lti_alias" in tables:
                aliases = "select lti_id as lti, '@' || alias as name from smem_lti_alias"
                queries.append(Query("smem_names", aliases, "name"))
            for query in queries:
                query.copy(found, into)
    return "smem_lti_alias" in tables
