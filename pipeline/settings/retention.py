"""Settings that choose which episodes stay."""

import re
from dataclasses import dataclass

from ..errors import SettingsError
from ..text.graphs import PIPED, symbol_of
from ..text.patterns import Pattern
from .option import Group, option, size_in_bytes
from .trials import FORMS, trial_choices

ANYWHERE = "**"


@dataclass(frozen=True, kw_only=True)
class Retention(Group):
    title = "Which episodes to keep"

    evict_age: int = option(
        0,
        "Keep the newest N episodes. Keep rules add up, and with none, all episodes stay.",
        metavar="N",
        least=0,
    )
    keep_every: int | None = option(
        None, "Keep episodes whose number is a multiple of N.", metavar="N", least=1
    )
    keep_range: tuple[str, ...] = option((), "Keep episodes A to B. Repeatable.", metavar="A-B")
    keep_trials: tuple[str, ...] = option((), f"Keep these trials whole: {FORMS}.", metavar="TRIALS")
    keep_matching: tuple[str, ...] = option(
        (), "Keep episodes in which this holds. Repeatable.", metavar="PATH=VALUE"
    )
    context: int = option(
        0, "Also keep N episodes on either side of each --keep-matching episode.", metavar="N", least=0
    )
    keep_novel: tuple[str, ...] | bool = option(
        (),
        "Keep episodes in which a WME first appears, under PATH if one follows. Put INPUT before this flag.",
        metavar="[PATH]",
    )
    keep_latest: tuple[str, ...] = option(
        (),
        "Keep the last episode for each combination of values on these paths. Repeatable.",
        metavar="PATH[,PATH]",
    )
    fade: tuple[str, ...] = option(
        (),
        "Do not evict the other episodes, but strip them down to this path, which the agent reads. Repeatable.",
        metavar="PATH",
    )
    max_size: str | int | None = option(
        None,
        "Keep the newest episodes that fit in a compacted.db of this size, such as 200MB.",
        metavar="SIZE",
    )
    archive: bool = option(False, "Write what is evicted to archive/, for `epmill restore`.")
    renumber: bool = option(False, "Number the kept episodes from 1, and write renumbering.csv.")

    def __post_init__(self) -> None:
        super().__post_init__()
        for text in self.keep_range:
            episode_range(text)
        trial_choices(self.keep_trials, "--keep-trials")
        for text in self.keep_matching:
            condition(text)
        for text in novel_paths(self):
            Pattern.parse(text)
        for text in self.keep_latest + self.fade:
            path_list(text)
        if self.max_size is not None:
            size_in_bytes(self.max_size, "--max-size")
        if self.context and not self.keep_matching:
            raise SettingsError("--context widens --keep-matching. Give that too, or leave it out.")


KEEP_RULES = (
    *("evict_age", "keep_every", "keep_range", "keep_trials", "keep_matching", "context", "keep_novel"),
    *("keep_latest", "fade", "max_size"),
)
"""With none of these, every episode stays as it is."""


def rules_given(retention: Retention) -> dict[str, object]:
    return {name: value for name in KEEP_RULES if (value := getattr(retention, name))}


def novel_paths(retention: Retention) -> tuple[str, ...]:
    paths = retention.keep_novel
    return (ANYWHERE,) * paths if isinstance(paths, bool) else paths


def path_list(text: str) -> list[str]:
    """The paths of PATH[,PATH]. A comma in pipes is part of a name."""
    paths = [each.strip() for each in re.findall(rf"(?:^|,)((?:{PIPED}|[^,])*)", text, re.DOTALL)]
    for path in paths:
        Pattern.parse(path)
    return paths


def episode_range(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([0-9]{1,10})(?:\s*-\s*([0-9]{1,10}))?\s*", text)
    if not match or int(match[1]) > int(match[2] or match[1]):
        raise SettingsError(
            f"--keep-range {text}: not a range. Write it like 100-250, the lower number first."
        )
    return int(match[1]), int(match[2] or match[1])


def condition(text: str) -> tuple[str, str]:
    """The path of PATH=VALUE, and the value as a typed symbol."""
    match = re.fullmatch(rf"((?:{PIPED}|[^|=])+)=({PIPED}|[^|].*)", text, re.DOTALL)
    if not match:
        raise SettingsError(f"--keep-matching {text}: not a condition. Write it like 'map.room.door=shut'.")
    Pattern.parse(match[1].strip())
    try:
        return match[1].strip(), symbol_of(match[2].strip() or "||")
    except OverflowError as error:
        raise SettingsError(f"--keep-matching {text}: {error}") from None
