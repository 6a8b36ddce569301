"""The main job on many runs: a folder for each, and a summary and a report of them all.

Inputs with the same name each get their parent's name and a hash as well. A folder's links to other folders are not
followed, though `**` follows them. A run whose worker dies is tried again. Without --force, the combined files are
written anew only if they still cover every run that they did.
"""

import hashlib
import logging
import os
import re
import shutil
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, cast

from ..core.publish import clear_up, holding, keep_apart, publish
from ..core.receipts import (
    SUMMARY,
    SWEEP_FORMAT,
    WORK_SUFFIX,
    changed_files,
    read_listing,
    require_no_archive,
    require_ours,
    write_listing,
)
from ..core.workspace import first_line, log
from ..errors import EpmillError, OutputError, SettingsError
from ..faults import with_plain_errors
from ..interrupts import uninterrupted
from ..kernel.rules import Sourced
from ..settings import DEFAULTS, Settings
from ..stages.report.growth import completed
from ..stages.report.page import write_comparison
from ..stages.retain.promise import UNKNOWN
from ..text.display import counted
from .agents import with_agent
from .common import PathLike, paths_of
from .consolidate import consolidate
from .inputs import RECORDING, expand
from .run import REPORT, run_for
from .summaries import SweepSummary, SweptRun
from .workers import map_tasks

_SCRIPT = "consolidated.soar"


def run_many(
    sources: PathLike | Iterable[PathLike],
    output: PathLike,
    settings: Settings = DEFAULTS,
    *,
    force: bool = False,
) -> SweepSummary:
    """`run` on files, folders and globs. Returns the combined summary, in which a failed run has an `error`.

    With `settings.jobs`, call it under `if __name__ == "__main__":`, as it starts processes.
    """
    output = Path(output)
    inputs = _named(expand(paths_of(sources), skip=output))
    for source in (*inputs.values(), settings.ledger, settings.smem, settings.cues, settings.agent):
        keep_apart(source, output)
    settings, agent = with_agent(settings)
    if not _is_sweep(output):
        with publish(output, force=force, folder=True) as draft:
            draft.mkdir()
            write_listing(draft / SUMMARY, {"format": SWEEP_FORMAT, "runs": {}})
    elif not (force or settings.resume):
        raise OutputError(f"{output} already exists. Choose another -o, go on with --resume, or use --force.")
    with holding(output) as work, _warning_once(UNKNOWN):
        if not settings.resume:
            require_ours(output)
            _other_runs(output, inputs)
        # Paths are absolute, since a cluster's workers start elsewhere.
        files = {
            name: path.resolve()
            for name in ("ledger", "smem", "cues", "temp_dir")
            if (path := getattr(settings, name))
        }
        # A run is tried again after its worker dies, and may have been finished by then.
        each = replace(settings, min_runs=1, resume=settings.resume or not force, **files)
        tasks = {name: (_real(source), output.resolve() / name) for name, source in inputs.items()}
        runs: dict[str, SweptRun] = {}
        for name, result in map_tasks(partial(_attempt, agent=agent, force=force), tasks, each):
            clear_up(output / name)
            if not settings.resume:
                result.pop("skipped", None)
            runs[name] = {"path": str(inputs[name]), **result}
            log.info(f"Finished {len(runs):,} of {counted(len(tasks), 'run')}")
        return _conclude({name: runs[name] for name in inputs}, output, work, settings, force=force)


@contextmanager
def _warning_once(message: str) -> Iterator[None]:
    """What is true of the settings, and so of every run, is said only of the first."""
    repeats = count()

    def is_news(record: logging.LogRecord) -> bool:
        return not (record.getMessage().endswith(message) and next(repeats))

    log.addFilter(is_news)
    try:
        yield
    finally:
        log.removeFilter(is_news)


def _named(inputs: list[Path]) -> dict[str, Path]:
    """A folder name for each input: its own, with its parent's and a hash where two are alike."""
    if Path("-") in inputs:
        raise SettingsError("Standard input can only be the one input of a run. Save it to a file.")
    stems = [_as_name(RECORDING.sub("", _real(path).name)) or "run" for path in inputs]
    taken = Counter(stem.casefold() for stem in [*stems, SUMMARY, REPORT, _SCRIPT])
    names = {}
    for stem, path in zip(stems, inputs, strict=True):
        digest = hashlib.sha256(bytes(_real(path))).hexdigest()[:8]
        parent = _as_name(_real(path).parent.name)
        names[stem if taken[stem.casefold()] == 1 else f"{parent}-{stem}-{digest}"] = path
    return names


def _real(path: Path) -> Path:
    """A loop of links is no error here: it fails its own run."""
    return Path(os.path.realpath(path))


def _as_name(text: str) -> str:
    """Not hidden, and without what an output's path cannot hold: a backslash, or a byte that is not UTF-8."""
    return re.sub(r"[\\\udc80-\udcff]", "_", text.lstrip("."))


def _is_sweep(output: Path) -> bool:
    return (read_listing(output / SUMMARY) or {}).get("format") == SWEEP_FORMAT


def _attempt(
    source: Path, output: Path, settings: Settings, *, agent: Sourced | None, force: bool
) -> SweptRun:
    """One run, which fails alone."""
    try:
        summary = with_plain_errors(run_for)(agent, source, output, settings, force=force)
    except EpmillError as error:
        return {"error": str(error)}
    except Exception as error:
        return {"error": f"{source}: failed unexpectedly ({first_line(error)}). Run it alone to see more."}
    return _without(summary, "format", "version", "settings", "files")


def _without(result: Mapping[str, object], *keys: str) -> SweptRun:
    return cast(SweptRun, {key: value for key, value in result.items() if key not in keys})


def _conclude(
    runs: dict[str, SweptRun], output: Path, work: Path, settings: Settings, *, force: bool
) -> SweepSummary:
    done = {name: run for name, run in runs.items() if "error" not in run}
    earlier = read_listing(output / SUMMARY) or {"files": {}}
    summary = SweepSummary(
        format=SWEEP_FORMAT,
        version=1,
        failed=len(runs) - len(done),
        min_runs=settings.min_runs,
        runs={name: _without(run, "growth") for name, run in runs.items()},
        files=earlier["files"],
    )
    if loss := _loss(earlier, done, output, settings, force=force):
        log.warning(f"{output}: its summary, report and script stay as they were, since {loss}.")
        return summary
    draft = work / "new"
    draft.mkdir()
    if settings.report and done:
        write_comparison({name: completed(run["growth"]) for name, run in done.items()}, draft / REPORT)
    if settings.consolidate and settings.min_runs > 1 and done:
        summary["consolidation"] = consolidate(
            [run["path"] for run in done.values()],
            work / _SCRIPT,
            replace(settings, afresh=not settings.ledger),
        )
        (work / _SCRIPT).rename(draft / _SCRIPT)
    summary["files"] = write_listing(draft / SUMMARY, summary)
    _move_in(draft, output)
    if not settings.resume:
        for folder in _other_runs(output, runs):
            shutil.rmtree(folder.rename(work / "stale"))
    return summary


def _other_runs(output: Path, runs: Container[str]) -> list[Path]:
    """Those of the sweep that this one replaces, finished or not. Refuses if any must not be removed."""
    for folder in output.glob(f".?*{WORK_SUFFIX}"):
        clear_up(output / folder.name[1:].removesuffix(WORK_SUFFIX))
    # What is left is the work of a live job.
    others = [
        folder
        for folder in output.iterdir()
        if folder.is_dir() and folder.name not in runs and not folder.name.endswith(WORK_SUFFIX)
    ]
    for folder in others:
        require_ours(folder)
        require_no_archive(folder)
    return others


def _loss(
    earlier: dict[str, Any], done: dict[str, SweptRun], output: Path, settings: Settings, *, force: bool
) -> str | None:
    """Why a sweep's own files must not be written anew. Without --force they may only come to cover more."""
    for file in changed_files(output, earlier, (REPORT, _SCRIPT)):
        if file.exists():
            return f"{file.name} is not as epmill wrote it. Move it away"
    if force:
        return None
    runs = earlier.get("runs")
    for name, entry in runs.items() if isinstance(runs, dict) else ():
        if name not in done and not (isinstance(entry, dict) and "error" in entry):
            return f"new ones would lack {name}. Give every input as it was, or add --force"
    # A summary of the first release has no min_runs.
    if _SCRIPT in earlier["files"] and settings.min_runs != earlier.get(
        "min_runs", max(settings.min_runs, 2)
    ):
        return "they were made with another --min-runs. Add --force"
    return None


@uninterrupted
def _move_in(draft: Path, output: Path) -> None:
    for name in (REPORT, _SCRIPT):
        (output / name).unlink(missing_ok=True)
    # The summary goes first, so that it vouches for the files that follow it.
    for file in sorted(draft.iterdir(), key=lambda file: file.name != SUMMARY):
        file.replace(output / file.name)
