"""Jobs about what an agent retrieves."""

import shutil
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.history import History
from ..core.snapshots import snapshot
from ..core.workspace import Workspace, workspace
from ..errors import SettingsError
from ..kernel.agent import require_kernel
from ..kernel.child import CrashError
from ..kernel.recall import Answer, answers
from ..settings import DEFAULTS, Settings
from ..stages.read import database as database_reader
from ..stages.read import is_database
from ..stages.read.cues import read_cues
from ..stages.write import database
from ..text.cues import Cue, usages
from ..text.display import counted
from ..text.streams import opened
from .common import PathLike, load

if TYPE_CHECKING:
    import polars

REACTIVE_MILLISECONDS = 50
"""The longest that a decision may take, by Derbinsky, Li and Laird (2012)."""


def cues(source: PathLike, settings: Settings = DEFAULTS) -> "polars.DataFrame":
    """One row for each set of paths that the cues of a trace, or of a file of cues, use."""
    import polars as pl

    with workspace(settings) as space:
        found = usages(read_cues(space, Path(source), settings))
    schema = pl.Schema(
        {"command": pl.String(), "paths": pl.List(pl.String), "uses": pl.Int64(), "bounded": pl.Boolean()}
    )
    rows = [(each.command, each.texts, each.uses, each.bounded) for each in found]
    return pl.DataFrame(rows, schema=schema, orient="row").sort("uses", descending=True, maintain_order=True)


def recall(source: PathLike, settings: Settings = DEFAULTS) -> "polars.DataFrame":
    """The kernel's answer to each cue of `settings.cues`, in order."""
    import polars as pl

    if settings.cues is None:
        raise SettingsError("There is nothing to ask. Give --cues FILE.")
    require_kernel("recall")
    with workspace(settings) as space:
        asked = read_cues(space, settings.cues, settings)
        is_cut = settings.include or settings.exclude or settings.trials
        given = ask(space, Path(source), asked, lambda: load(space, source, settings)[1], as_it_is=not is_cut)
        slow = sum(answer.milliseconds > REACTIVE_MILLISECONDS for answer in given)
        space.note("slow_cues", slow, f"{counted(slow, 'cue')} took over {REACTIVE_MILLISECONDS} ms.")
    schema = {
        "cue": pl.String,
        "status": pl.String,
        "episode": pl.Int64,
        "cardinality": pl.Int64,
        "graph_match": pl.Boolean,
        "milliseconds": pl.Float64,
    }
    rows = [(str(cue), *answer) for cue, answer in zip(asked, given, strict=True)]
    return pl.DataFrame(rows, schema=schema, orient="row")


def ask(
    space: Workspace,
    source: Path,
    asked: Sequence[Cue],
    history: Callable[[], History],
    *,
    as_it_is: bool = True,
) -> list[Answer]:
    """Ask the kernel, on a scratch copy of the source `as_it_is` if Soar can use that, or else of its history."""
    with tempfile.TemporaryDirectory(dir=space.folder) as folder:
        scratch = Path(folder) / "scratch.db"
        if not (as_it_is and _copied(space, source, scratch)):
            database.write(history(), scratch, "soar")
        space.step(f"Asking Soar about {source}")
        given: list[Answer] = []
        clauses = [cue.clauses() for cue in asked]
        while len(given) < len(clauses):
            try:
                for answer in answers(scratch, clauses[len(given) :]):
                    given.append(answer)
            except CrashError as error:
                # Soar's open transaction has no journal, but all that it wrote is the cues' own symbols.
                given.append(Answer("crash", None, None, None, 0.0))
                space.note("crashing_cues", 1, f"{source}, cue {len(given):,}: {error}")
        return given


def _copied(space: Workspace, source: Path, scratch: Path) -> bool:
    """Copy a database that Soar 9.6 can use as it is, so that the answers are those of its very rows."""
    if not is_database(source):
        return False
    with opened(source, space.step) as stream, snapshot(space, stream) as found:
        if not database_reader.suits_soar(found):
            return False
        shutil.copyfile(found.file, scratch)
    return True
