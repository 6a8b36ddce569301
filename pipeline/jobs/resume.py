"""Whether a folder holds the finished work of a run, for --resume."""

from dataclasses import fields
from pathlib import Path
from typing import Any, cast

from ..core.receipts import MANIFEST, SUMMARY, changed_files, read_listing, sha256
from ..errors import OutputError
from ..settings import DEFAULTS, Resources, Settings, Sweep
from ..settings.option import flag_of
from .summaries import Summary

FORMAT = "epmill-summary"


def finished(source: Path, output: Path, settings: Settings, *, force: bool) -> Summary | None:
    """The summary, if this very run is there and whole. Anything else there is refused, unless by `force`."""
    summary = read_listing(output / SUMMARY)
    if summary is None or summary["format"] != FORMAT:
        return None
    obstacle = _obstacle(summary, source, output, settings)
    if obstacle and not force:
        raise OutputError(
            f"{output} {obstacle}, so --resume leaves it as it is. Choose another -o, or add --force."
        )
    return None if obstacle else cast(Summary, summary)


def _obstacle(summary: dict[str, Any], source: Path, output: Path, settings: Settings) -> str | None:
    if not all(isinstance(summary.get(part), dict) for part in ("input", "before", "after", "settings")):
        return f"has a damaged {SUMMARY}"
    # A setting that came after the summary was written had its default then.
    had, wanted = settings_record(DEFAULTS) | summary["settings"], settings_record(settings)
    if others := [flag_of(each) for each in fields(settings) if had.get(each.name) != wanted.get(each.name)]:
        return f"was made with another {', '.join(others)}"
    file = source / MANIFEST if source.is_dir() else source
    if not file.is_file() or sha256(file) != summary["input"].get("sha256"):
        return f"was made from another input than {source} now is"
    for file in changed_files(output, summary, summary["files"]):
        if file.exists():
            raise OutputError(
                f"{file} has changed since epmill wrote it; an agent may have recorded into it, "
                "so it is neither taken as finished nor replaced. Move it, or choose another -o."
            )
        return f"lacks {file.relative_to(output)}"
    return None


def settings_record(settings: Settings) -> dict[str, object]:
    """The settings that bear on the results, as JSON has them. A file stands as its hash."""
    idle = {each.name for group in (Resources, Sweep) for each in fields(group)}
    record = {each.name: getattr(settings, each.name) for each in fields(settings) if each.name not in idle}
    for name, value in record.items():
        if isinstance(value, tuple):
            record[name] = list(value)
        elif isinstance(value, Path):
            record[name] = sha256(value) if value.is_file() else None
    return record
