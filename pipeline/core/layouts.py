"""The tables and indexes of an epmem database, as each engine declares them."""

from .history import Engine, Layout

NEXT_NODE_VARIABLE = 8

# Our own row of epmem_persistent_variables holds the run's lineage, as JSON. The engines ignore it,
# keep it while they record on, and erase it with the episodes when `append` is off.
LINEAGE_VARIABLE = 1000

# Our own table lists the runs of faded episodes. The engines never erase it, so it counts only if that row says so.
FADED_TABLE = "epmill_faded"


def tables_of(layout: Layout) -> dict[str, str]:
    lti = ", lti_id INTEGER" if layout == "soar" else ""
    span = "rit_id INTEGER,start_episode_id INTEGER,end_episode_id INTEGER"
    triple = "INTEGER PRIMARY KEY AUTOINCREMENT,parent_n_id INTEGER,attribute_s_id INTEGER"
    tables = {
        "versions": "system TEXT PRIMARY KEY,version_number TEXT",
        "epmem_persistent_variables": "variable_id INTEGER PRIMARY KEY,variable_value NONE",
        "epmem_rit_left_nodes": "rit_min INTEGER, rit_max INTEGER",
        "epmem_rit_right_nodes": "rit_id INTEGER",
        "epmem_symbols_type": "s_id INTEGER PRIMARY KEY, symbol_type INTEGER",
        "epmem_symbols_integer": "s_id INTEGER PRIMARY KEY, symbol_value INTEGER",
        "epmem_symbols_float": "s_id INTEGER PRIMARY KEY, symbol_value REAL",
        "epmem_symbols_string": "s_id INTEGER PRIMARY KEY, symbol_value TEXT",
        "epmem_nodes": f"n_id INTEGER{lti or ' PRIMARY KEY'}",
        "epmem_episodes": "episode_id INTEGER PRIMARY KEY",
        "epmem_wmes_constant_now": "wc_id INTEGER,start_episode_id INTEGER",
        "epmem_wmes_identifier_now": f"wi_id INTEGER,start_episode_id INTEGER{lti}",
        "epmem_wmes_constant_point": "wc_id INTEGER,episode_id INTEGER",
        "epmem_wmes_identifier_point": f"wi_id INTEGER,episode_id INTEGER{lti}",
        "epmem_wmes_constant_range": f"{span},wc_id INTEGER",
        "epmem_wmes_identifier_range": f"{span},wi_id INTEGER{lti}",
        "epmem_wmes_constant": f"wc_id {triple}, value_s_id INTEGER",
        "epmem_wmes_identifier": f"wi_id {triple},child_n_id INTEGER, last_episode_id INTEGER",
        "epmem_ascii": "ascii_num INTEGER PRIMARY KEY, ascii_chr TEXT",
    }
    if layout == "jsoar":
        tables["epmem_lti"] = (
            "n_id INTEGER PRIMARY KEY, soar_letter INTEGER, soar_number INTEGER, promotion_episode_id INTEGER"
        )
    return tables


def indexes_of(engine: Engine) -> list[str]:
    prefix = "epmem_" if engine == "jsoar" else ""
    indexes = [
        f"CREATE UNIQUE INDEX {prefix}symbols_{short}_const ON epmem_symbols_{kind} (symbol_value)"
        for short, kind in (("int", "integer"), ("float", "float"), ("str", "string"))
    ]
    if engine == "soar":
        indexes.append("CREATE UNIQUE INDEX epmem_node_lti ON epmem_nodes (n_id, lti_id)")
        indexes.append("CREATE INDEX epmem_lti ON epmem_nodes (lti_id)")
    else:
        indexes.append("CREATE UNIQUE INDEX epmem_lti_letter_num ON epmem_lti (soar_letter,soar_number)")

    def add(table: str, name: str, columns: str, unique: bool = False) -> None:
        kind = "UNIQUE INDEX" if unique else "INDEX"
        indexes.append(f"CREATE {kind} epmem_wmes_{table}_{name} ON epmem_wmes_{table} ({columns})")

    for kind, wme in (("constant", "wc_id"), ("identifier", "wi_id")):
        add(f"{kind}_now", "start", "start_episode_id")
        add(f"{kind}_now", "id_start", f"{wme},start_episode_id DESC", unique=True)
        add(f"{kind}_point", "id_start", f"{wme},episode_id DESC", unique=True)
        add(f"{kind}_point", "start", "episode_id")
        add(f"{kind}_range", "lower", "rit_id,start_episode_id")
        add(f"{kind}_range", "upper", "rit_id,end_episode_id")
        add(f"{kind}_range", "id_start", f"{wme},start_episode_id DESC", unique=True)
        add(f"{kind}_range", "id_end_start", f"{wme},end_episode_id DESC,start_episode_id", unique=True)
    add("constant", "parent_attribute_value", "parent_n_id,attribute_s_id,value_s_id", unique=True)
    add("identifier", "parent_attribute_last", "parent_n_id,attribute_s_id,last_episode_id")
    add("identifier", "parent_attribute_child", "parent_n_id,attribute_s_id,child_n_id", unique=True)
    return indexes
