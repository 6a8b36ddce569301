"""Settings for the growth report."""

from dataclasses import dataclass

from .option import Group, option, size_in_bytes


@dataclass(frozen=True, kw_only=True)
class Reporting(Group):
    title = "The report"

    budget: str | int | None = option(
        None, "Say when the database will reach this size, such as 10GB.", metavar="SIZE"
    )
    protect: tuple[str, ...] = option(
        (),
        "Never advise excluding this attribute, though the agent has no use for it.",
        metavar="NAME",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.budget is not None:
            size_in_bytes(self.budget, "--budget")
