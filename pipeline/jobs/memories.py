"""Any input as a memory that the kernel can open, and the kernel's answers from it."""

import shutil
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from ..core.history import History
from ..core.snapshots import snapshot
from ..core.workspace import Workspace
from ..kernel.child import CrashError
from ..kernel.recall import Answer, answers
from ..settings import Cues
from ..stages.read import database as database_reader
from ..stages.read import is_database
from ..stages.write import database
from ..text.cues import FILTER, Cue
from ..text.streams import opened

BALANCE = (
    "With a balance below 1, a cue's leaves weigh by their activation, which only the running agent knows. "
    "Use `epmill twin`, or give --balance 1 to weigh them alike."
)


def copy_for_soar(
    space: Workspace, source: Path, copy: Path, history: Callable[[], History], *, as_it_is: bool
) -> None:
    """Copy the source `as_it_is` if Soar 9.6 can use that, so that it gets the very rows, or else write its history."""
    if as_it_is and is_database(source):
        with opened(source, space.step) as stream, snapshot(space, stream) as found:
            if database_reader.suits_soar(found):
                shutil.copyfile(found.file, copy)
                return
    database.write(history(), copy, "soar")


def ask(
    space: Workspace,
    source: Path,
    asked: Sequence[Cue],
    history: Callable[[], History],
    settings: Cues,
    *,
    as_it_is: bool = True,
) -> list[Answer]:
    """Ask the kernel, on a scratch copy."""
    # Soar does not know JSoar's ^filter, which has no part in choosing the episode.
    cues = [cue.with_command(without=[FILTER]) for cue in asked]
    with tempfile.TemporaryDirectory(dir=space.folder) as folder:
        scratch = Path(folder) / "scratch.db"
        copy_for_soar(space, source, scratch, history, as_it_is=as_it_is)
        space.step(f"Asking Soar about {source}")
        given: list[Answer] = []
        while len(given) < len(cues):
            try:
                for answer in answers(scratch, cues[len(given) :], settings):
                    given.append(answer)
            except CrashError as error:
                # Soar's open transaction has no journal, but all that it wrote is the cues' own symbols.
                given.append(Answer("crash"))
                space.note("crashing_cues", 1, f"{source}, cue {len(given):,}: {error}")
        return given
