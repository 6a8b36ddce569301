"""The files of `sql/`: what each defines, and what it reads. docs/development.md has their form."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

SQL = Path(__file__).parents[2] / "sql"

_KIND = re.compile(r"^-- kind: (table|view|appended|loop state)$", re.MULTILINE)
_MACRO = re.compile(r"^create macro (\w+)\(.*?;$", re.MULTILINE | re.DOTALL)
_PROSE = re.compile(r"('\w+')|'[^']*'|--.*")
_OWN = re.compile(r"\b(\w++)(?: \([\w, ]+\))?(?: using key \(.*?\))? as (?:(?:not )?materialized )?\(")
# A table macro takes the names of relations as strings.
_READ = re.compile(r"(?<!distinct )\b(?:from|join) (\w+)(?:\('(\w+)'(?:, '(\w+)')?|(?![\w.(]))")
_DATED = re.compile(r"\bepisode_of\([^']*'(\w+)'\)")
_CALL = re.compile(r"\b(\w+)\(")
_PARAMETER = re.compile(r"\$([a-z]\w*)")


@dataclass(frozen=True)
class Model:
    name: str
    folder: str
    kind: str
    text: str

    @property
    def file(self) -> str:
        return f"sql/{self.folder}/{self.name}.sql"

    @cached_property
    def _code(self) -> str:
        """The text without its comments, and with only those strings that may name a relation."""
        return _PROSE.sub(lambda found: found[1] or "", self.text)

    @cached_property
    def parameters(self) -> frozenset[str]:
        return frozenset(_PARAMETER.findall(self._code))

    @cached_property
    def reads(self) -> tuple[str, ...]:
        """The relations that it selects from, which are models or inputs."""
        named = (
            name
            for table, *arguments in _READ.findall(self._code)
            for name in (arguments if arguments[0] else [table])
        )
        return tuple(sorted({*named, *_DATED.findall(self._code)} - {"", *_OWN.findall(self._code)}))

    @cached_property
    def calls(self) -> tuple[str, ...]:
        """The functions that it calls: macros, and DuckDB's own."""
        return tuple(sorted({*_CALL.findall(self._code)} - {self.name}))


@dataclass(frozen=True)
class Stage:
    """A folder of `sql/`, as its stage.toml declares it."""

    name: str
    about: str
    inputs: dict[str, str]
    """The columns of each, with commas between."""
    parameters: dict[str, str]
    """What each means."""
    outputs: list[str]
    models: dict[str, Model]


@cache
def stage_named(name: str) -> Stage:
    declared = tomllib.loads((SQL / name / "stage.toml").read_text(encoding="utf-8"))
    return Stage(name, models=_models_in(name), **{"inputs": {}, "parameters": {}, **declared})


def all_stages() -> list[Stage]:
    return [stage_named(file.parent.relative_to(SQL).as_posix()) for file in sorted(SQL.rglob("stage.toml"))]


@cache
def macros() -> dict[str, Model]:
    texts = (file.read_text(encoding="utf-8") for file in (SQL / "lib").glob("*.sql"))
    return {
        each[1]: Model(each[1], "lib", "macro", each[0]) for text in texts for each in _MACRO.finditer(text)
    }


def _models_in(folder: str) -> dict[str, Model]:
    texts = {file.stem: file.read_text(encoding="utf-8") for file in sorted((SQL / folder).glob("*.sql"))}
    return {
        name: Model(name, folder, kind[1], text)
        for name, text in texts.items()
        if (kind := _KIND.search(text))
    }
