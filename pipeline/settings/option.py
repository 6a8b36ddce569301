"""How a setting is declared, once, for the library, the flags and the config file."""

import os
import re
from dataclasses import Field, dataclass, field, fields
from pathlib import Path
from types import UnionType
from typing import Any, ClassVar, Literal, TypeVar, Union, get_args, get_origin

from ..errors import SettingsError
from ..text.encoding import carried

T = TypeVar("T")

_UNITS = {"": 0, "k": 1, "m": 2, "g": 3, "t": 4}
_LARGEST = 2**62
_SIZE = re.compile(r"(\d{1,19}(?:\.\d+)?) *(?:([kmgt])(i)?)?b?", re.IGNORECASE)


def option(
    default: T, help: str, *, metavar: str | None = None, flag: str | None = None, least: int | None = None
) -> T:
    """Declare a setting. Its flag is its name with dashes, unless `flag` says otherwise.

    The help of a switch that is on by default says what its --no- form does.
    """
    metadata = {"help": help, "metavar": metavar, "flag": flag, "least": least}
    return field(default=default, metadata=metadata)


def flag_of(setting: Field[Any]) -> str:
    return setting.metadata["flag"] or "--" + setting.name.replace("_", "-")


def alternatives(annotation: Any) -> tuple[Any, ...]:
    """The members of a union type, or the one type."""
    return get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)


def size_in_bytes(size: int | str, flag: str) -> int:
    """Read a size such as 200MB (powers of 1000) or 2GiB (powers of 1024)."""
    match = _SIZE.fullmatch(str(size).strip())
    if not match:
        raise SettingsError(f"{flag} {size}: not a size. Write it like 200MB or 2GiB.")
    number, unit, binary = match.groups()
    return min(int(float(number) * (1024 if binary else 1000) ** _UNITS[(unit or "").lower()]), _LARGEST)


@dataclass(frozen=True, kw_only=True)
class Group:
    """Settings that belong together. A subclass adds its own checks to `__post_init__`."""

    title: ClassVar[str]
    """The heading of its flags in --help."""

    def __post_init__(self) -> None:
        for setting in fields(self):
            value = conform(getattr(self, setting.name), setting)
            least = setting.metadata["least"]
            if least is not None and value is not None and not least <= value < 2**31:
                raise SettingsError(
                    f"{flag_of(setting)} {value}: out of range. Give a number from {least} to {2**31 - 1}."
                )
            object.__setattr__(self, setting.name, value)


def conform(value: Any, setting: Field[Any]) -> Any:
    """The value as the setting's own type: a list becomes a tuple, and a string a path."""
    wanted = "another kind of value"
    for kind in alternatives(setting.type):
        if get_origin(kind) is Literal:
            if value in get_args(kind):
                return value
            wanted = "one of " + ", ".join(get_args(kind))
        elif get_origin(kind) is tuple:
            items = [value] if isinstance(value, str) else value
            if isinstance(items, list | tuple) and all(isinstance(item, str) for item in items):
                return tuple(map(carried, items))
            wanted = "a list of strings"
        elif kind is Path and isinstance(value, str | os.PathLike):
            return Path(value)
        elif type(value) is kind or (kind is float and type(value) is int):
            return value
        elif kind is not type(None):
            wanted = f"a value of type {kind.__name__}"
    raise SettingsError(f"{flag_of(setting)} {value!r}: not allowed. Give {wanted}.")
