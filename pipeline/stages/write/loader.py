"""load.soar: the commands that make an agent use a run's outputs, whatever it has set up before."""

import os
from pathlib import Path

from ...core.history import Engine, History
from ...errors import OutputError
from ...settings import Settings
from ...text.paths import is_foreign, quoted
from ..consolidate.naming import Naming
from .script import CHANGE, COMPLETE, avoid_marks

_HEADING = """\
# Source this after the agent's rules and before it runs. It changes what the agent retrieves.
# Opening a database erases it unless append is on, so that comes before the path."""


def require_loadable(folder: Path) -> None:
    if "\\" in folder.resolve().as_posix():
        raise OutputError(
            f"{folder.resolve()}: Soar reads a backslash as a slash, so it could not source load.soar there. "
            "Choose another -o."
        )


def write_loader(
    history: History,
    file: Path,
    folder: Path,
    database: str | None,
    naming: Naming | None,
    settings: Settings,
) -> None:
    """Write the loader of what will lie in `folder`: the `database`, and with `naming` the scripts."""
    engine, folder = history.origin.engine, folder.resolve()
    lines = [_HEADING]
    if database:
        lines += _open_epmem(engine, folder / database)
    if naming:
        smem = _smem_to_open(history, settings.smem)
        lines += ["smem --set learning on", *_open_smem(engine, folder, smem), *avoid_marks(naming)]
        if naming.form == "aliases":
            # Soar 9.6.3 writes the same database as 9.6.4, so only the engine itself can tell.
            lines.append(
                'echo "epmill: aliases need Soar 9.6.4. For an older one, run with --dialect portable."'
            )
        lines += [f"source {_reached_from(folder, folder / script)}" for script in _scripts(naming, settings)]
    file.write_text("\n".join(lines) + "\n", encoding="utf-8", errors="surrogateescape", newline="")


def _scripts(naming: Naming, settings: Settings) -> list[str]:
    if not settings.ledger:
        return [CHANGE]
    if naming.form == "variables":
        return [CHANGE if settings.smem else COMPLETE]
    # The agent's smem may have kept the earlier scripts or not. The change retracts, and the other fills in.
    return [CHANGE, COMPLETE]


def _smem_to_open(history: History, smem: Path | None) -> Path | None:
    if smem is None:
        return None
    # epmill also reads a compressed smem, and one of another engine.
    with smem.open("rb") as stream:
        if history.origin.engine == "soar" and stream.read(6) == b"SQLite":
            return smem
    message = (
        f"load.soar does not open {smem}, as the engine that recorded {history.origin.name} cannot read it as it is. "
        "Have the agent open that smem first: the script leaves out what it holds."
    )
    history.workspace.note("smem_not_opened", 1, message)
    return None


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
    return [*setup, f"epmem --set path {quoted(path)}", "epmem --set learning on"]


def _open_smem(engine: Engine, folder: Path, smem: Path | None) -> list[str]:
    if engine == "jsoar":
        return ["smem --set append-database on"]
    if smem:
        path = quoted(smem.resolve())
        return ["smem --set append on", "smem --set database file", f"smem --set path {path}", "smem --init"]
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
