"""The job that looks for damage."""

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
from ..stages.inspect.compare import Problem, differences, under_recorded_filters
from ..stages.read import read
from ..stages.read.audit import audit, fragments
from ..stages.retain.archive import MAP
from ..stages.retain.fade import note_faded
from .common import PathLike, cues_of

if TYPE_CHECKING:
    import polars


def check(
    source: PathLike, settings: Settings = DEFAULTS, *, against: PathLike | None = None
) -> "polars.DataFrame":
    """One row for each kind of fault, with a count and an example. A sound input gives no rows.

    With `against`, every episode must also equal that original's, under the filters that were applied.
    With `settings.cues` too, each cue that the kernel answers otherwise than on the original is a row.
    """
    import polars

    if settings.cues is not None:
        if against is None:
            raise SettingsError(
                "--cues compares the answers of two memories. Give the original with --against."
            )
        require_kernel("check --cues")
    with workspace(settings) as space:
        problems = _problems(space, Path(source), against, settings)
    schema = {"problem": polars.String, "count": polars.Int64, "example": polars.String}
    return polars.DataFrame(problems, schema=schema, orient="row")


def _problems(space: Workspace, source: Path, against: PathLike | None, settings: Settings) -> list[Problem]:
    cues = cues_of(space, settings)
    problems = audit(space, source)
    try:
        if [kind for kind, _, _ in problems] == ["changed files"]:
            history = open_on_trust(space, source, read_manifest(source))
        else:
            history = read(space, source, settings)
    except InputError:
        if not problems:
            raise
        return problems
    problems += fragments(history)
    if against is not None:
        original = read(space, Path(against), settings)
        note_faded(history, "these need only hold nothing false, and all that fading spared")
        as_numbered = _in_numbers_of(original, history, source)
        problems += differences(as_numbered, under_recorded_filters(original, history))
        if cues:
            from .answers import Memory, changed_answers

            new, old = Memory(source, history, as_numbered), Memory(Path(against), original, original)
            problems += changed_answers(new, old, cues)
    return problems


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
