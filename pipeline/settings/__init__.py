"""Every setting, in groups. A command shows the groups that bear on it as flags."""

from dataclasses import dataclass, fields
from os import PathLike
from pathlib import Path
from typing import Any

from ..faults import with_plain_errors
from .consolidation import Consolidation
from .cues import Agent, Cues
from .filters import Filters
from .outputs import Outputs
from .reading import Reading
from .reporting import Reporting
from .resources import Resources
from .retention import Retention
from .sweep import Sweep


@dataclass(frozen=True, kw_only=True)
class Settings(Agent, Cues, Resources, Sweep, Reporting, Outputs, Retention, Consolidation, Filters, Reading):
    """The flags of the command line, under their own names with underscores. `input_format` is --from.

    Raises SettingsError when a value is out of range. A job ignores the settings that are not its own.
    """

    @classmethod
    @with_plain_errors
    def load(
        cls,
        *,
        agent: str | PathLike[str] | None = None,
        config: str | PathLike[str] | None = None,
        rules: str | PathLike[str] | None = None,
        **given: Any,
    ) -> "Settings":
        """Settings from an agent's `epmem --set` lines, then from a TOML file, then as given. The later win.

        Here `agent` is the flag --settings, and `rules` is the flag --agent.
        """
        if rules:
            given["agent"] = rules
        if not agent and not config:
            return cls(**given)
        from .files import layered, read_config

        configured, others = read_config(Path(config), fields(cls)) if config else ({}, {})
        agent = agent or others.get("settings")
        return cls(**layered(Path(agent) if agent else None, {**configured, **given}))


DEFAULTS = Settings()

__all__ = [
    "DEFAULTS",
    "Agent",
    "Consolidation",
    "Cues",
    "Filters",
    "Outputs",
    "Reading",
    "Reporting",
    "Resources",
    "Retention",
    "Settings",
    "Sweep",
]
