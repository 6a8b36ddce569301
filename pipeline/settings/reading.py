"""Settings for reading a recording."""

from dataclasses import dataclass
from typing import Literal

from .option import Group, option

ENGINE_EXCLUSIONS = ("epmem", "smem")


@dataclass(frozen=True, kw_only=True)
class Reading(Group):
    title = "Formats, and when an episode is taken"

    input_format: Literal["store", "soar", "jsoar", "epmem", "trace", "jsonl"] | None = option(
        None,
        "Read the input as store, soar, jsoar, epmem, trace or jsonl, whatever it looks like.",
        metavar="FORMAT",
        flag="--from",
    )
    trigger: Literal["dc", "output", "none"] | None = option(
        None,
        "Take an episode at every decision (dc), at each new output (output), or only at a ^store (none). "
        "Default: as Soar did, or else dc.",
        metavar="WHEN",
    )
    phase: Literal["output", "selection"] | None = option(
        None,
        "Take an episode after the output phase (output) or the decision phase (selection). "
        "Default: as Soar did, or else output.",
        metavar="PHASE",
    )
    unrecorded: tuple[str, ...] = option(
        ENGINE_EXCLUSIONS,
        "Leave this attribute out of a trace or of `epmem --add` text. Repeatable. Default: epmem and smem.",
        metavar="NAME",
    )
