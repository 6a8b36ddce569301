"""Settings from files: an agent's own `epmem --set` lines, and a TOML file of flags."""

import logging
import re
import tomllib
from collections.abc import Collection, Iterable
from dataclasses import Field, dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from ..errors import InputError, SettingsError
from ..text.commands import Commands, Set, scanning
from ..text.encoding import escaped, from_file
from ..text.graphs import piped
from ..text.streams import opened
from .option import conform, flag_of
from .reading import ENGINE_EXCLUSIONS

log = logging.getLogger("epmill")

# The flags that belong to one command or a few, and not to Settings.
COMMAND_FLAGS = frozenset(
    [
        "against",
        "append",
        "as-asked",
        "changes",
        "decisions",
        "depth",
        "dry-run",
        "fail-above",
        "force",
        "format",
        "keep-work",
        "ledger-out",
        "limit",
        "max-length",
        "min-length",
        "output",
        "path",
        "seed",
        "settings",
        "to",
        "world",
    ]
)
# A path in a config file starts from that file's folder.
_FILE_FLAGS = frozenset(
    {
        "against",
        "agent",
        "cues",
        "keep-work",
        "ledger",
        "ledger-out",
        "output",
        "settings",
        "smem",
        "temp-dir",
        "world",
    }
)

_NUMBERS = {
    "consolidate-interval": "interval",
    "consolidate-threshold": "threshold",
    "consolidate-evict-age": "evict_age",
}
_CHOICES = {
    "trigger": ("dc", "output", "none"),
    "phase": ("output", "selection"),
    "consolidate": ("on", "off"),
    "graph-match": ("on", "off"),
}


@dataclass
class AgentFilters:
    """An agent's exclusions and inclusions. Setting a name toggles it."""

    exclusions: set[str] = field(default_factory=lambda: set(ENGINE_EXCLUSIONS))
    inclusions: set[str] = field(default_factory=set)

    def apply(self, command: Set) -> None:
        if command.name == "exclusions":
            self.exclusions ^= {command.value}
        elif command.name == "inclusions":
            self.inclusions ^= {command.value}

    def settings(self) -> dict[str, tuple[str, ...]]:
        return {
            "unrecorded": tuple(sorted(self.exclusions & set(ENGINE_EXCLUSIONS))),
            "exclude": _as_names(self.exclusions - set(ENGINE_EXCLUSIONS)),
            "include": _as_names(self.inclusions),
        }


def _as_names(attributes: Iterable[str]) -> tuple[str, ...]:
    """The engines know no paths, so a dot or a star in their settings is part of a name."""
    return tuple(name if re.fullmatch(r"[^.*|]+", name) else piped(name) for name in sorted(attributes))


def agent_settings(file: Path) -> dict[str, Any]:
    """What an agent sets. As in the kernel proposal, `consolidate` is off unless it is set."""
    filters = AgentFilters()
    values: dict[str, Any] = {"consolidate": False}
    with scanning(file) as scanner:
        for command in Commands(scanner, file.parent, adds=False):
            if isinstance(command, Set):
                filters.apply(command)
                values.update(_value_of(command))
    return {**values, **filters.settings()}


def _value_of(command: Set) -> dict[str, Any]:
    name, value = command.name, command.value
    if name in _NUMBERS:
        if not re.fullmatch(r"[0-9]{1,9}", value):
            raise command.place.error(f"{name} is {value!r}. Give a whole number that is not negative.")
        return {_NUMBERS[name]: int(value)}
    if name in _CHOICES:
        if value not in _CHOICES[name]:
            raise command.place.error(f"{name} is {value!r}. Give one of {', '.join(_CHOICES[name])}.")
        return {name.replace("-", "_"): {"on": True, "off": False}.get(value, value)}
    if name == "balance":
        try:
            return {name: float(value)}
        except ValueError:
            raise command.place.error(f"balance is {value!r}. Give a number from 0 to 1.") from None
    return {}


def read_config(file: Path, settings: Collection[Field[Any]]) -> tuple[dict[str, Any], dict[str, Any]]:
    """A TOML file whose keys are flags: the settings by name, and the commands' own flags."""
    try:
        with opened(file) as stream:
            table = tomllib.loads(from_file(stream.data.read().decode("utf-8-sig", "surrogateescape")))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file}: not TOML in UTF-8 ({error}). Mend it there.") from error
    names = {flag_of(setting)[2:]: setting for setting in settings}
    values, others = {}, {}
    for key, value in table.items():
        flag = key.replace("_", "-")
        if flag.startswith("no-") and flag[3:] in names and isinstance(value, bool):
            flag, value = flag[3:], not value
        if flag in _FILE_FLAGS:
            if not isinstance(value, str):
                raise SettingsError(f"{file}: {key} must be a path. Put it in quotes.")
            value = file.parent / escaped(value)
        if flag in names:
            try:
                values[names[flag].name] = conform(value, names[flag])
            except SettingsError as error:
                raise SettingsError(f"{file}: {error}") from None
        elif flag in COMMAND_FLAGS:
            others[flag] = value
        else:
            guess = "".join(
                f" Did you mean {each}?" for each in get_close_matches(flag, [*names, *COMMAND_FLAGS], 1)
            )
            raise SettingsError(f"{file}: {key} is not a flag of epmill.{guess or ' Remove it.'}")
    return values, others


def layered(agent: Path | None, given: dict[str, Any]) -> dict[str, Any]:
    """An agent's settings, under those that were given."""
    if agent is None:
        return given
    values = agent_settings(agent)
    if not given.get("consolidate", values["consolidate"]):
        ignored = values.pop("evict_age", 0) and "evict_age" not in given
        if "consolidate" not in given or ignored:
            also = ", and its consolidate-evict-age evicts nothing" if ignored else ""
            log.warning(
                f"With {agent}, consolidate is off: `run` writes no script{also}. --consolidate turns it on."
            )
    return {**values, **given}
