"""Settings for reading a recording."""

from dataclasses import dataclass
from typing import Literal

from .option import Group, option

ENGINE_EXCLUSIONS = ("epmem", "smem")


@dataclass(frozen=True, kw_only=True)
class Reading(Group):
    input_format: Literal["store", "soar", "jsoar", "epmem", "trace", "jsonl"] | None = option(
        None, "Read the input as this format, whatever it looks like.", flag="--from"
    )
    trigger: Literal["dc", "output", "none"] | None = option(
        None,
        "In a trace, an episode is every decision, each new output, or only each ^store. "
        "Default: whenever the trace shows that Soar stored one, or with epmem off every decision.",
    )
    phase: Literal["output", "selection"] | None = option(
        None,
        "In a trace, take an episode at the end of the output phase or of the decision phase. "
        "Default: as Soar did, or with epmem off or --trigger, the output phase.",
    )
    unrecorded: tuple[str, ...] = option(
        ENGINE_EXCLUSIONS,
        "Attributes left out of a trace or of epmem --add text. Default: epmem and smem, as in the engines.",
        metavar="ATTRIBUTE",
    )
