"""The files of `sql/`: what each defines, and what it reads. docs/development.md has their form."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import resources

MACRO = "macro"

_KIND = re.compile(r"^-- kind: (table|view|appended|loop state)$", re.MULTILINE)
_MACRO = re.compile(r"^create macro (\w+)\(.*?;$", re.MULTILINE | re.DOTALL)
_PROSE = re.compile(r"('\w+')|'[^']*'|--.*")
_OWN = re.compile(r"\b(\w++)(?: \([\w, ]+\))?(?: using key \(.*?\))? as (?:(?:not )?materialized )?\(")
# A table macro takes the names of relations as strings.
_READ = re.compile(r"(?<!distinct )\b(?:from|join) (\w+)(?:\('(\w+)'(?:, '(\w+)')?|(?![\w.(]))")
_CALL = re.compile(r"\b(\w+)\(")
_PARAMETER = re.compile(r"\$([a-z]\w*)")


@dataclass(frozen=True)
class Model:
    name: str
    folder: str
    kind: str
    text: str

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
        return tuple(sorted({*named} - {"", *_OWN.findall(self._code)}))

    @cached_property
    def calls(self) -> tuple[str, ...]:
        """The functions that it calls: macros, and DuckDB's own."""
        return tuple(sorted({*_CALL.findall(self._code)} - {self.name}))


@cache
def catalogue() -> dict[str, Model]:
    """Every model and macro, by name."""
    found = []
    for folder in resources.files("epmill.sql").iterdir():
        for file in folder.iterdir() if folder.is_dir() else ():
            if not file.name.endswith(".sql"):
                continue
            text = file.read_text(encoding="utf-8")
            if folder.name == "macros":
                found += [Model(each[1], folder.name, MACRO, each[0]) for each in _MACRO.finditer(text)]
            elif kind := _KIND.search(text):
                found.append(Model(file.name.removesuffix(".sql"), folder.name, kind[1], text))
    return {model.name: model for model in found}
