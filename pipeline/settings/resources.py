"""Settings that bound what a job takes from the machine."""

from dataclasses import dataclass
from pathlib import Path

from ..errors import SettingsError
from .option import Group, option, size_in_bytes

LEAST_MEMORY = 500_000_000


@dataclass(frozen=True, kw_only=True)
class Resources(Group):
    title = "Memory, threads and disk"

    memory_limit: str | int | None = option(
        None,
        "Spill to disk rather than use more memory than this. Default: 2.5GB, and 500MB a thread.",
        metavar="SIZE",
    )
    threads: int | None = option(None, "Use this many threads. Default: one a core.", metavar="N", least=1)
    temp_dir: Path | None = option(
        None, "Spill into this folder. Default: the system's temporary folder.", metavar="DIR"
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        limit = self.memory_limit
        if limit is not None and size_in_bytes(limit, "--memory-limit") < LEAST_MEMORY:
            raise SettingsError(f"--memory-limit {limit}: too little to work in. Give 500MB or more.")
