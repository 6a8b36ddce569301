"""Settings that choose paths and trials."""

from dataclasses import dataclass

from ..text.patterns import Pattern
from .option import Group, option
from .trials import FORMS, trial_choices


@dataclass(frozen=True, kw_only=True)
class Filters(Group):
    title = "Which paths and trials to read"

    include: tuple[str, ...] = option(
        (), "Keep only this attribute or path, and what is below it. Repeatable.", metavar="PATH"
    )
    exclude: tuple[str, ...] = option(
        (), "Drop this attribute or path, and what only it leads to. Repeatable.", metavar="PATH"
    )
    trials: tuple[str, ...] = option((), f"Read only these trials: {FORMS}.", metavar="TRIALS")

    def __post_init__(self) -> None:
        super().__post_init__()
        for text in self.include + self.exclude:
            Pattern.parse(text)
        trial_choices(self.trials, "--trials")
