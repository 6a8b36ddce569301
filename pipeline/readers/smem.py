"""An agent's semantic memory, as Soar 9.6 keeps it on disk."""

from pathlib import Path

from ..core import sqlite
from ..core.workspace import Workspace
from ..errors import InputError
from . import is_database
from .database import symbol_queries

_WMES = """
    select lti_id as lti, attribute_s_id as attribute,
        nullif(value_constant_s_id, 0) as value, nullif(value_lti_id, 0) as child
    from smem_augmentations
"""


def read_smem(workspace: Workspace, file: Path) -> None:
    """Fill the tables `smem_ltis` and `smem_facts`."""
    remedy = "Give the file that `smem --set path` named, or leave out --smem."
    if not is_database(file):
        raise InputError(f"{file}: missing, or not an smem database. {remedy}")
    with workspace.session() as session:
        with sqlite.reading(file) as database:
            tables = sqlite.table_columns(database)
            if "smem_lti" not in tables or "soar_letter" in tables["smem_lti"]:
                raise InputError(f"{file}: not an smem database of Soar 9.6. {remedy}")
            queries = [("smem_wmes", _WMES), *symbol_queries("smem", "smem_symbols")]
            queries.append(("smem_names", "select lti_id as lti, '@' || lti_id as name from smem_lti"))
            if "smem_lti_alias" in tables:
                queries.append(
                    ("smem_names", "select lti_id as lti, '@' || alias as name from smem_lti_alias")
                )
            session.run("ledger/smem_tables")
            for table, query in queries:
                sqlite.copy_out(file, query, session, table)
        session.run("ledger/smem")
