"""Settings that choose the parts of a run's output."""

from dataclasses import dataclass

from .option import Group, option


@dataclass(frozen=True, kw_only=True)
class Outputs(Group):
    title = "What to write"

    consolidate: bool = option(True, "Write no smem script.")
    export: bool = option(True, "Write no compacted.db.")
    report: bool = option(True, "Write no report.html.")
    verify: bool = option(False, "Read the outputs back, and compare them with the input.")
