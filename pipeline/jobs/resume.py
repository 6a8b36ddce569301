"""Whether a folder holds the finished work of a run, for --resume."""

from dataclasses import fields
from pathlib import Path
from typing import Any, cast

from ..core.receipts import MANIFEST, SUMMARY, changed_files, read_listing, sha256
from ..core.snapshots import pending_journals
from ..errors import OutputError
from ..kernel.rules import Sourced
from ..settings import DEFAULTS, Resources, Settings, Sweep
from ..settings.option import flag_of
from .agents import digest_of
from .summaries import Summary

FORMAT = "epmill-summary"


def finished(source: Path, output: Path, wanted: dict[str, object], *, force: bool) -> Summary | None:
    """The summary, if this very run is there and whole. Anything else there is refused, unless by `force`.

    `wanted` is the `settings_record` of this run.
    """
    summary = read_listing(output / SUMMARY)
    if summary is None or summary["format"] != FORMAT:
        return None
    obstacle = _obstacle(summary, source, output, wanted)
    if obstacle and not force:
        raise OutputError(
            f"{output} {obstacle}, so --resume leaves it as it is. Choose another -o, or add --force."
        )
    return None if obstacle else cast(Summary, summary)


def _obstacle(summary: dict[str, Any], source: Path, output: Path, wanted: dict[str, object]) -> str | None:
    if not _is_sound(summary):
        return f"has a damaged {SUMMARY}"
    # A setting that came after the summary was written had its default then.
    had = settings_record(DEFAULTS, None) | summary["settings"]
    if others := [flag_of(each) for each in fields(Settings) if had.get(each.name) != wanted.get(each.name)]:
        return f"was made with another {', '.join(others)}"
    file = source / MANIFEST if source.is_dir() else source
    read = summary["input"].get("sha256"), summary["input"].get("journals", {})
    if not file.is_file() or (sha256(file), journal_hashes(file)) != read:
        return f"was made from another input than {source} now is"
    for file in changed_files(output, summary, summary["files"]):
        if file.exists():
            raise OutputError(
                f"{file} has changed since epmill wrote it; an agent may have recorded into it, "
                "so it is neither taken as finished nor replaced. Move it, or choose another -o."
            )
        return f"lacks {file.relative_to(output)}"
    return None


def _is_sound(summary: dict[str, Any]) -> bool:
    """Whether a summary has all that the first release wrote, and that a resumed run goes on to read."""
    match summary:
        case {
            "input": dict(),
            "before": {"episodes": int(), "bytes": int()},
            "after": {"episodes": int(), "bytes": int()},
            "consolidation": None
            | {
                "facts": int(),
                "objects": int(),
                "added": int(),
                "removed": int(),
                "superseded": int(),
                "skipped": dict(),
            },
            "settings": dict(settings),
            "notes": dict(),
        }:
            return not settings.get("report") or isinstance(summary.get("growth"), dict)
    return False


def journal_hashes(file: Path) -> dict[str, str]:
    """An agent in WAL mode can record for long and leave the database's own file as it was."""
    pending = pending_journals(file) if file.is_file() else {}
    return {ending: sha256(journal) for ending, journal in pending.items()}


def settings_record(settings: Settings, agent: Sourced | None) -> dict[str, object]:
    """The settings that bear on the results, as JSON has them. A file stands as its hash, and any journal's."""
    idle = {each.name for group in (Resources, Sweep) for each in fields(group)}
    record = {each.name: getattr(settings, each.name) for each in fields(settings) if each.name not in idle}
    for name, value in record.items():
        if isinstance(value, tuple):
            record[name] = list(value)
        elif isinstance(value, Path):
            record[name] = (
                " ".join([sha256(value), *journal_hashes(value).values()]) if value.is_file() else None
            )
    return record | {"agent": agent and digest_of(agent)}
