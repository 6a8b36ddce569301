"""Settings that choose the parts of a run's output."""

from dataclasses import dataclass

from .option import Group, option


@dataclass(frozen=True, kw_only=True)
class Outputs(Group):
    consolidate: bool = option(True, "Write the smem script and the ledger.")
    export: bool = option(True, "Write compacted.db.")
    report: bool = option(True, "Write report.html.")
    verify: bool = option(False, "Read the outputs back and compare them with the input before publishing.")
