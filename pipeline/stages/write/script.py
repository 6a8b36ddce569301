"""The `smem --add` scripts that an agent sources."""

import json
from pathlib import Path

from ...settings.consolidation import Consolidation, is_dated
from ...text.display import counted, path_of
from ...text.encoding import restore_bytes
from ..consolidate.ledger import Ledger
from ..consolidate.naming import FIRST_NUMBER, Naming

CHANGE, COMPLETE = "consolidated.soar", "complete.soar"

_LISTED_SECTIONS = 12
_OUTRANKS = (
    "# These LTIs outrank any that were added earlier. So if the agent has its own, source this before the agent, with",
    f"# `smem --set initial-variable-id {FIRST_NUMBER}` before it and the same with 1 after it, as a before.soar does.",
)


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
    sections = space.call(
        "consolidate/sections", **ledger.judged.take("ledger", "written_objects"), complete=complete
    )
    rows = sections["script_sections"].rows()
    titles = [_title(ledger, number, *row[1:]) for number, row in enumerate(rows, 1)]
    script = space.call(
        "consolidate/script",
        **sections.take("script_facts", "script_objects"),
        **ledger.judged.take("ledger"),
        numbers=json.dumps(naming.numbers),
        complete=complete,
        dated=is_dated(settings),
        variables=variables,
        letter=naming.letter or "o",
        portable=portable,
        heading="\n".join(_heading(naming, settings, complete=complete)),
        contents=_contents(titles, [facts for *_, facts in rows]),
        preamble="\n".join(_preamble(naming, portable=portable)) or None,
        titles=[{"turn": row[0], "title": title} for row, title in zip(rows, titles, strict=True)],
        run_names=ledger.run_names,
    )
    script["script"].write(file, "format csv, header false, quote '', escape '', compression none")
    restore_bytes(file)


def numbering_from(number: int | None) -> list[str]:
    return [] if number is None else [f"smem --set initial-variable-id {number}"]


def _heading(naming: Naming, settings: Consolidation, *, complete: bool) -> list[str]:
    flags = f"--mode {settings.mode} --threshold {settings.threshold}" + " --unchanging" * settings.unchanging
    lines = [
        f"# Semantic memory from epmill, {flags}.",
        "# These facts were present for long, which does not make them true. Read them before an agent does.",
    ]
    lines += _OUTRANKS
    if is_dated(settings):
        lines.append("# A thing that has left is as it was in the episode that its ^epmill-last-seen names.")
    if naming.form == "variables":
        lines.append("# Each source of this file makes new LTIs.")
    if settings.ledger and not complete:
        lines.append("# This is the change since the ledger, for an smem that has the earlier scripts.")
    return lines


def _title(ledger: Ledger, number: int, kind: str, steps: str, things: int, facts: int) -> str:
    name = "the contexts" if kind == "context" else path_of(steps) or "the top state"
    features = [each[1:] for each in ledger.keys[kind].features] if kind in ledger.keys else []
    keyed = f"{counted(things, 'thing')} by {' + '.join(features)}, " if features else ""
    return f"Section {number}, {name}: {keyed}{counted(facts, 'fact')}"


def _contents(titles: list[str], facts: list[int]) -> list[str]:
    largest = sorted(sorted(range(len(titles)), key=lambda index: -facts[index])[:_LISTED_SECTIONS])
    which = f"The largest of the {len(titles):,} sections" if len(largest) < len(titles) else "Contents"
    heading = f"{which}. Each is a kind of thing, with all that belongs to those."
    return ["", heading, *(f"  {titles[index]}" for index in largest), ""] if titles else []


def _preamble(naming: Naming, *, portable: bool) -> list[str]:
    lines = numbering_from(naming.first_number if naming.highest_mark else None)
    if lines and portable:
        lines = [f"# JSoar lacks this setting, so in Soar 9.6 give it first, as load.soar does: {lines[0]}"]
    return lines and [
        "# Recorded episodes mark LTIs by number, and a new LTI must not take one of those.",
        *lines,
    ]
