"""load.soar: the commands that make an agent use a run's outputs, whatever it has set up before.

Of the LTIs that match a query equally, Soar gives the one that was added last. So that a script displaces none of the
agent's own, it is either sourced before them, by before.soar, or added to a copy of their database in which they rank
a little higher.
"""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from ...core.history import Engine, History
from ...core.snapshots import snapshot
from ...errors import OutputError
from ...settings import Settings
from ...text.paths import is_foreign, quoted
from ...text.streams import opened
from ..consolidate.naming import Naming
from .script import CHANGE, COMPLETE, numbering_from

LOADER, BEFORE, DATABASE, SMEM = "load.soar", "before.soar", "compacted.db", "smem.db"

_HEADING = """\
# Source this after the agent's rules and before it runs. It changes what the agent retrieves.
# Opening a database erases it unless append is on, so that comes before the path."""
_BEFORE_HEADING = f"""\
# Source this before the agent's rules, and {LOADER} after them. Of LTIs that match a query equally, Soar gives the one
# that was added last, so the agent's own must come after these."""
_LEFT_OUT = (
    f'echo "epmill: the agent has LTIs of its own, so {LOADER} adds none. It has the facts of {CHANGE} '
    f'only if {BEFORE} was sourced before its rules."'
)
# Soar 9.6.3 writes the same database as 9.6.4, so only the engine itself can tell.
_NEEDS_ALIASES = 'echo "epmill: aliases need Soar 9.6.4. For an older one, run with --dialect portable."'
# `smem --add` gives an activation of -1e9, and any retrieval one far above that.
_RAISE_UNUSED = (
    "update smem_augmentations set activation_value = activation_value + 1 where activation_value < -5e8"
)


def require_loadable(folder: Path) -> None:
    if "\\" in folder.resolve().as_posix():
        raise OutputError(
            f"{folder.resolve()}: Soar reads a backslash as a slash, so it could not source load.soar there. "
            "Choose another -o."
        )


def write_loader(
    history: History, draft: Path, folder: Path, naming: Naming | None, settings: Settings
) -> None:
    """Write in `draft` what loads the files that will lie in `folder`: any database, and with `naming` the scripts."""
    engine, folder = history.origin.engine, folder.resolve()
    # In a folder that was moved this stops. Soar would go on with an empty memory.
    lines = [_HEADING, f"pushd {_reached_from(folder, folder)}", "popd"]
    lines += _open_epmem(engine, folder / DATABASE) if settings.export else []
    if naming:
        first_number = naming.first_number if engine == "soar" else None
        adding = [*numbering_from(first_number), *[_NEEDS_ALIASES] * (naming.form == "aliases")]
        scripts = _scripts(naming, settings)
        sourcing = [*adding, *(f"source {_reached_from(folder, folder / script)}" for script in scripts)]
        lines.append("smem --set learning on")
        if settings.smem and engine == "soar":
            _copy_smem(history, settings.smem, draft / SMEM)
            lines += [*_open_smem(folder / SMEM), *sourcing]
        elif settings.smem or naming.agent_has_ltis:
            lines.append(_LEFT_OUT)
            restart = numbering_from(1 if first_number else None)
            _write(
                draft / BEFORE, [_BEFORE_HEADING, *adding, *(f"source {each}" for each in scripts), *restart]
            )
        else:
            lines += [*_keep_smem(engine, folder), *sourcing]
    _write(draft / LOADER, lines)


def _write(file: Path, lines: list[str]) -> None:
    file.write_text("\n".join(lines) + "\n", encoding="utf-8", errors="surrogateescape", newline="")


def _scripts(naming: Naming, settings: Settings) -> list[str]:
    if not settings.ledger:
        return [CHANGE]
    if naming.form == "variables":
        return [CHANGE if settings.smem else COMPLETE]
    # The agent's smem may have kept the earlier scripts or not. The change retracts, and the other fills in.
    return [CHANGE, COMPLETE]


def _copy_smem(history: History, smem: Path, copy: Path) -> None:
    with opened(smem) as stream, snapshot(history.workspace, stream) as found:
        shutil.copyfile(found.file, copy)
    with closing(sqlite3.connect(copy)) as database, database:
        database.execute(_RAISE_UNUSED)


def _open_epmem(engine: Engine, database: Path) -> list[str]:
    """A path alone does not switch a database that is open. The first line also stops the wrong engine."""
    if engine == "jsoar":
        # JSoar reads a path as a URL.
        path = database.as_posix().replace("%", "%25").replace("+", "%2B")
        setup = [
            "epmem --set append-database on",
            "# JSoar has no --close, and a database that --reinit opens is not ready to record into. So --reinit",
            "# gets a path that cannot open, which closes the old database. JSoar logs that failure, and goes on.",
            f"epmem --set path {quoted(path + '/none')}",
            "epmem --reinit",
        ]
    else:
        path = database.as_posix()
        setup = ["epmem --close", "epmem --set append on", "epmem --set database file"]
    return [
        *setup,
        f"epmem --set path {quoted(path)}",
        "epmem --set learning on",
        *_said("episodic", database),
    ]


def _open_smem(smem: Path) -> list[str]:
    settings = ("append on", "database file", f"path {quoted(smem)}")
    return [*(f"smem --set {each}" for each in settings), "smem --init", *_said("semantic", smem)]


def _said(memory: str, database: Path) -> list[str]:
    """Soar opens a relative path anew after `soar init`, and a file cannot ask where it lies. So this only tells."""
    return [f'echo "epmill: {memory} memory is now" {quoted(database)}']


def _keep_smem(engine: Engine, folder: Path) -> list[str]:
    if engine == "jsoar":
        return ["smem --set append-database on"]
    # `popd` would find the agent's folder for certain, but fails when this file is sourced by its bare name.
    home = Path.cwd() if Path.cwd() in folder.parents else folder.parent
    return [
        "smem --set append on",
        "# Soar opens smem at its first use, and a relative path from the folder that it is then in. If the agent's",
        "# smem has such a path and is not open yet, the next line must name the folder in which Soar runs.",
        f"pushd {_reached_from(folder, home)}",
        "smem --stats nodes",
        "popd",
    ]


def _reached_from(folder: Path, path: Path) -> str:
    """A word for `source` or `pushd`. Soar is in the loader's folder while it reads, so the way from there serves."""
    return quoted(Path(os.path.relpath(path, folder)) if is_foreign(path) else path)
