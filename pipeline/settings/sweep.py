"""Settings for a job of many runs."""

from dataclasses import dataclass

from ..errors import SettingsError
from .option import Group, option


@dataclass(frozen=True, kw_only=True)
class Sweep(Group):
    title = "Many runs"

    jobs: int = option(
        1, "Work on N inputs at once, sharing --threads and --memory-limit.", metavar="N", least=1
    )
    resume: bool = option(False, "Skip each input that is finished, with the same content and settings.")
    scheduler: str | None = option(None, "Send the inputs to this Dask scheduler.", metavar="ADDRESS")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.scheduler and self.jobs > 1:
            raise SettingsError(
                "--jobs is for this machine, and --scheduler for a cluster. Give one of them."
            )
