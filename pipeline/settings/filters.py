"""Settings that choose paths and trials."""

from dataclasses import dataclass

from ..text.patterns import Pattern
from .option import Group, option
from .trials import FORMS, trial_choices


@dataclass(frozen=True, kw_only=True)
class Filters(Group):
    include: tuple[str, ...] = option(
        (), "Keep only paths through this attribute or path. Repeatable.", metavar="PATH"
    )
    exclude: tuple[str, ...] = option(
        (), "Drop paths through this attribute or path. Repeatable.", metavar="PATH"
    )
    trials: tuple[str, ...] = option((), f"Read only these trials: {FORMS}.", metavar="TRIALS")

    def __post_init__(self) -> None:
        super().__post_init__()
        for text in self.include + self.exclude:
            Pattern.parse(text)
        trial_choices(self.trials, "--trials")
