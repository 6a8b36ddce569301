"""The job that looks for damage."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb

from ..core.history import History
from ..core.store import literal_path, open_on_trust, read_manifest
from ..core.workspace import Workspace, workspace
from ..errors import InputError, SettingsError
from ..kernel.agent import require_kernel
from ..settings import DEFAULTS, Settings
from ..stages.history.episodes import numbered_back
from ..stages.history.filter import filtered
from ..stages.history.trials import of_trials
from ..stages.inspect.compare import Problem, differences, shortfalls, under_recorded_filters
from ..stages.read import read
from ..stages.read.audit import audit, fragments
from ..stages.retain.archive import MAP
from ..stages.retain.fade import note_faded
from ..text.habits import Habits
from .agents import with_agent
from .common import PathLike, habits_of

if TYPE_CHECKING:
    import polars


def check(
    source: PathLike, settings: Settings = DEFAULTS, *, against: PathLike | None = None
) -> "polars.DataFrame":
    """One row for each kind of fault, with a count, an example and what it is `about`. A sound input gives no rows.

    With `against`, every episode must also equal that original's, under the filters that were applied and those
    of the settings, and a fault that the original has too is none.
    With `settings.cues` too, each cue that the kernel answers otherwise than on the original is a row.
    With `settings.agent`, so is anything of the original that its rules can get or read, and that the input lacks.

    The column `about` is `soundness`, `episodes`, `agent` or `cues`. Against text, episodes need only be equal
    under some pairing of their nodes, which is slower and stops at the first that differs. A cue that Soar can
    answer in several ways is asked 12 more times, and is a row only if the two memories share no answer.

    Reading repairs most faults: it drops the intervals of missing WMEs, joins those that overlap, keeps inverted
    ones only where Soar shows them, and takes a string with no value for `root`. Export builds the interval tree
    and the ends of links anew. Fragments and repeated WMEs stay. Other dangling symbols, unreadable tables and
    changed stores are refused.
    """
    import polars

    if settings.cues is not None:
        if against is None:
            raise SettingsError(
                "--cues compares the answers of two memories. Give the original with --against."
            )
        require_kernel("check --cues")
    if settings.agent and against is None:
        raise SettingsError("--agent looks for what a memory has lost. Give the original with --against.")
    settings, agent = with_agent(settings)
    with workspace(settings) as space:
        habits = habits_of(space, replace(settings, cues=None), agent)
        found = _problems(space, Path(source), None if against is None else Path(against), settings, habits)
    schema = {
        "problem": polars.String,
        "count": polars.Int64,
        "example": polars.String,
        "about": polars.String,
    }
    rows = [(*problem, about) for about, problems in found.items() for problem in problems]
    return polars.DataFrame(rows, schema=schema, orient="row")


def _problems(
    space: Workspace, source: Path, against: Path | None, settings: Settings, habits: Habits
) -> dict[str, list[Problem]]:
    retrievals = []
    if settings.cues:
        # PyArrow, which the text readers need, is slow to import.
        from ..stages.read.cues import read_retrievals

        retrievals = read_retrievals(space, settings.cues, settings)
    faults = audit(space, source)
    try:
        if [kind for kind, _, _ in faults] == ["changed files"]:
            history = open_on_trust(space, source, read_manifest(source))
        else:
            history = read(space, source, settings)
    except InputError as error:
        if not faults:
            raise
        unread = [("not compared", 1, str(error))]
        return {
            "soundness": faults,
            "episodes": unread if against else [],
            "agent": unread if settings.agent else [],
            "cues": unread if retrievals else [],
        }
    loose = fragments(history)
    if against is None:
        return {"soundness": faults + loose}
    original = read(space, against, settings)
    found = {"soundness": _not_inherited(faults, loose, against, original)}
    note_faded(history, "these need only hold nothing false, and all of the paths that were kept in them")
    as_numbered = _in_numbers_of(original, history, source)
    compared = filtered(of_trials(as_numbered, settings.trials), settings.include, settings.exclude)
    found["episodes"] = differences(compared, under_recorded_filters(original, compared))
    found["agent"] = shortfalls(as_numbered, original, settings, habits)
    if retrievals:
        from .answers import Memory, changed_answers

        new, old = Memory(source, history, as_numbered), Memory(against, original, original)
        found["cues"] = changed_answers(new, old, retrievals, settings)
    return found


def _not_inherited(
    faults: list[Problem], loose: list[Problem], against: Path, original: History
) -> list[Problem]:
    """The faults and the fragments that the original does not have too."""
    inherited = set(faults).intersection(audit(original.workspace, against)) if faults else set()
    # A copy may have only some of the fragments. One of its own would also show as a difference in an episode.
    if loose and any(count >= loose[0][1] for _, count, _ in fragments(original)):
        inherited.update(loose)
    for kind, count, example in sorted(inherited):
        message = f"{against} has {kind} too, so these are no fault of the copy ({count:,}): {example}."
        original.workspace.note("inherited_faults", count, message)
    return [each for each in faults + loose if each not in inherited]


def _in_numbers_of(original: History, history: History, source: Path) -> History:
    if history.origin.numbering == original.origin.numbering:
        return history
    for folder in (source, source.parent):
        if (folder / MAP).is_file():
            try:
                return numbered_back(history, literal_path(folder / MAP), original.origin.numbering)
            except (duckdb.ProgrammingError, duckdb.DataError) as error:
                raise InputError(f"{folder / MAP}: damaged. Restore it from a copy.") from error
    raise InputError(f"{source} was renumbered, so it can be compared only with its {MAP} beside it.")
