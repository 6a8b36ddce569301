"""The scripts that an agent sources: `smem --add` commands, and the loader of a run's outputs."""

import re
from pathlib import Path

from ..core.history import Layout
from ..settings.consolidation import Consolidation
from ..stages.ledger import Ledger
from ..text.encoding import restore_bytes


def write_script(
    ledger: Ledger, file: Path, settings: Consolidation, layout: Layout, *, complete: bool
) -> None:
    """Write all that is to be held, or only the change from the ledger that was given."""
    ledger.workspace.step("Writing the script")
    named = settings.mode == "graph" and (settings.ledger or settings.smem)
    portable = settings.dialect == "portable" or (not settings.dialect and layout == "jsoar" and not named)
    variables = portable or settings.mode == "scan"
    heading = [
        f"# Semantic memory from epmill, --mode {settings.mode} --threshold {settings.threshold}.",
        "# These facts were present for long, which does not make them true. Read them before an agent does.",
    ]
    if variables:
        heading.append("# Each source of this file makes new LTIs.")
    if settings.ledger and not complete:
        heading.append("# This is the change since the ledger, for an smem that has the earlier scripts.")
    with ledger.workspace.session() as session:
        session.run(
            "export/script",
            file=str(file),
            heading="\n".join(heading),
            complete=complete,
            portable=portable,
            variables=variables,
            run_names=ledger.run_names,
        )
    restore_bytes(file)


def write_loader(file: Path, layout: Layout, *, database: Path | None, script: Path | None) -> None:
    """Write the commands that make an agent use a database and a script, from any folder."""
    # Each engine refuses the other's name for this setting, and so stops before it can harm the database.
    append = "append" if layout == "soar" else "append-database"
    lines = [
        "# Source this after the agent's rules and before it runs. It changes what the agent retrieves.",
        "# Opening a database erases it unless append is on, so that comes first.",
    ]
    if database:
        lines.append(f"epmem --set {append} on")
        if layout == "soar":
            lines.append("epmem --set database file")
        lines += [f"epmem --set path {_quoted(database)}", "epmem --set learning on"]
    if script:
        lines += [f"smem --set {append} on", "smem --set learning on", f"source {_quoted(script)}"]
    file.write_text("\n".join(lines) + "\n", encoding="utf-8", errors="surrogateescape")


def _quoted(path: Path) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", str(path.resolve())) + '"'
