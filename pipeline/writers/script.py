"""The `smem --add` scripts that an agent sources."""

from pathlib import Path

from ..settings.consolidation import Consolidation
from ..stages.ledger import Ledger
from ..stages.naming import Naming
from ..text.encoding import restore_bytes

CHANGE, COMPLETE = "consolidated.soar", "complete.soar"


def write_script(ledger: Ledger, file: Path, settings: Consolidation, *, complete: bool) -> None:
    """Write all that is to be held, or only the change from the ledger that was given."""
    space, naming = ledger.workspace, ledger.naming
    space.step("Writing the script")
    variables = naming.form == "variables"
    portable = variables and naming.is_portable(settings)
    if variables and settings.mode == "graph" and settings.ledger and not complete:
        complete = True
        message = (
            "A script of variables cannot name the LTIs of an earlier one, so this is whole, and not the change. "
            "Load it into an smem that lacks the earlier scripts."
        )
        space.note("whole_script", 1, message)
    with space.session() as session:
        session.run(
            "export/script",
            file=str(file),
            heading="\n".join(_heading(naming, settings, complete=complete)),
            preamble="\n".join(_preamble(naming, portable=portable)) or None,
            complete=complete,
            portable=portable,
            variables=variables,
            letter=naming.letter or "o",
            run_names=ledger.run_names,
        )
    restore_bytes(file)


def avoid_marks(naming: Naming) -> list[str]:
    """The lines that keep Soar 9.6 from giving a new LTI the number of a recorded one."""
    if naming.first_number is None:
        return []
    return [
        "# Recorded episodes mark LTIs by number, and a new LTI must not take one of those.",
        f"smem --set initial-variable-id {naming.first_number}",
    ]


def _heading(naming: Naming, settings: Consolidation, *, complete: bool) -> list[str]:
    lines = [
        f"# Semantic memory from epmill, --mode {settings.mode} --threshold {settings.threshold}.",
        "# These facts were present for long, which does not make them true. Read them before an agent does.",
    ]
    if naming.form == "variables":
        lines.append("# Each source of this file makes new LTIs.")
    if settings.ledger and not complete:
        lines.append("# This is the change since the ledger, for an smem that has the earlier scripts.")
    return lines


def _preamble(naming: Naming, *, portable: bool) -> list[str]:
    lines = avoid_marks(naming)
    if lines and portable:
        lines[-1] = (
            f"# JSoar lacks this setting, so in Soar 9.6 give it first, as load.soar does: {lines[-1]}"
        )
    return lines
