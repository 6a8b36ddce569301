"""What a reader of text is given."""

from dataclasses import dataclass
from pathlib import Path

from ...core.workspace import Workspace
from ...settings.reading import Reading
from ...text.scanner import Scanner
from .recorder import Recorder


@dataclass
class Job:
    scanner: Scanner
    folder: Path
    """Where the files that the text names are looked for."""
    settings: Reading
    recorder: Recorder
    workspace: Workspace
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    """Filters that the text itself sets."""

    def note(self, key: str, count: int, message: str) -> None:
        self.workspace.note(key, count, f"{self.scanner.name}: {message}")
