"""The `smem --add` scripts that an agent sources."""

from pathlib import Path

from ...core.scope import Scope
from ...settings.consolidation import Consolidation
from ...text.display import counted, path_of
from ...text.encoding import restore_bytes
from ..consolidate.account import kinds_of
from ..consolidate.ledger import Ledger
from ..consolidate.naming import Naming

CHANGE, COMPLETE = "consolidated.soar", "complete.soar"


def write_script(ledger: Ledger, file: Path, settings: Consolidation, *, complete: bool) -> None:
    """Write all that is to be held, or only the change from the ledger that was given."""
    space, naming = ledger.workspace, ledger.naming
    space.step("Writing the script")
    variables = naming.form == "variables"
    portable = variables and naming.is_portable(settings)
    if variables and naming.names_objects and settings.ledger and not complete:
        complete = True
        message = (
            "A script of variables cannot name the LTIs of an earlier one, so this is whole, and not the change. "
            "Load it into an smem that lacks the earlier scripts."
        )
        space.note("whole_script", 1, message)
    facts = ledger.judged.given(
        "script",
        complete=complete,
        variables=variables,
        letter=naming.letter or "o",
        lti_numbers=naming.numbers,
    )
    titles = _titles(facts)
    script = facts.given(
        "lines",
        heading="\n".join(_heading(naming, settings, complete=complete)),
        contents=[
            *_keys(ledger),
            *(["", "Contents", *(f"  {title}" for title in titles), ""] if titles else []),
        ],
        titles=titles,
        preamble="\n".join(_preamble(naming, portable=portable)) or None,
        portable=portable,
        run_names=ledger.run_names,
    )
    script["script"].write(file, "format csv, header false, quote '', escape '', compression none")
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
    flags = f"--mode {settings.mode} --threshold {settings.threshold}" + " --unchanging" * settings.unchanging
    lines = [
        f"# Semantic memory from epmill, {flags}.",
        "# These facts were present for long, which does not make them true. Read them before an agent does.",
    ]
    if naming.form == "variables":
        lines.append("# Each source of this file makes new LTIs.")
    if settings.ledger and not complete:
        lines.append("# This is the change since the ledger, for an smem that has the earlier scripts.")
    return lines


def _keys(ledger: Ledger) -> list[str]:
    lines = []
    for kind in kinds_of(ledger):
        if kind["objects"]:
            how = f"by {' + '.join(kind['key'])}" if kind["key"] else "with NO KEY, so none is known again"
            apart = (
                f", {kind['kept_apart']:,} of them kept apart" if kind["key"] and kind["kept_apart"] else ""
            )
            lines += [
                f"  {kind['path']}: {counted(kind['objects'], 'object')} {how}{apart}",
                f"    {kind['evidence']}",
            ]
    return (
        ["", "How objects were told apart. Any other kind has one object for each parent.", *lines]
        if lines
        else []
    )


def _titles(facts: Scope) -> list[str]:
    def title(section: int, kind: str, steps: str, objects: int, count: int) -> str:
        name = "the contexts" if kind == "context" else path_of(steps) or "the top state"
        return f"Section {section}, {name}: {counted(objects, 'object')}, {counted(count, 'fact')}"

    return [title(*row) for row in facts["script_sections"].rows()]


def _preamble(naming: Naming, *, portable: bool) -> list[str]:
    lines = avoid_marks(naming)
    if lines and portable:
        lines[-1] = (
            f"# JSoar lacks this setting, so in Soar 9.6 give it first, as load.soar does: {lines[-1]}"
        )
    return lines
