"""The runner: it makes a model's relation, after all that the model reads.

A scope gives models their inputs and parameters, and sees those of the scopes around it. A model is made once,
in the outermost scope that has all that it needs, so a loop's step makes only what depends on that step. A scope
that is named after a folder of `sql/` keeps that folder's models to itself. A table is dropped once Python no
longer refers to it, or to the scope that made it.
"""

import threading
import weakref
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import duckdb

from .models import MACRO, Model, catalogue
from .relation import Relation
from .session import Database, Session

__all__ = ["Relation", "Scope", "Use"]


@dataclass(frozen=True)
class Use:
    """As an input: the model or macro of this name stands for it."""

    name: str


class _Schema:
    """Made on first use, as many scopes only pass things on."""

    def __init__(self, database: Database, purpose: str | None) -> None:
        self._database, self._purpose = database, purpose
        self._name = "main" if purpose is None else ""
        self._lock = threading.Lock()

    @property
    def name(self) -> str:
        with self._lock:
            if not self._name:
                self._name = self._database.new_schema(str(self._purpose))
                weakref.finalize(self, self._database.unused.append, f"drop schema {self._name} cascade")
        return self._name


class Scope:
    def __init__(
        self, database: Database, purpose: str | None = None, outer: "Scope | None" = None, /, **given: object
    ) -> None:
        self._database, self._purpose, self._outer = database, purpose, outer
        self._depth: int = 0 if outer is None else outer._depth + 1
        self._inputs = {name: each for name, each in given.items() if isinstance(each, Relation | Use)}
        self._parameters = {name: each for name, each in given.items() if name not in self._inputs}
        self._schema = _Schema(database, purpose)
        self._made: dict[str, Relation] = {}
        self._visible: set[str] = set()
        self._homes: dict[str, int] = {}
        self._locks: defaultdict[str, threading.RLock] = defaultdict(threading.RLock)

    def given(self, purpose: str, /, **given: object) -> "Scope":
        """A scope within this one. A Relation or a Use is an input, and any other value a `$parameter`."""
        return Scope(self._database, purpose, self, **given)

    @property
    def workspace(self) -> Any:
        return self._database

    def __getitem__(self, name: str) -> Relation:
        found = self._lookup(name)
        if isinstance(found, Relation):
            return found
        assert found.kind in ("table", "view"), f"{name} must be given, as it is {found.kind}"
        depth = self._home(found.name)
        return next(scope for scope in self._outward() if scope._depth == depth)._make(found)

    def new(self, name: str) -> Relation:
        """A table that no scope holds, to append to or to free early. Models see it only where it is given."""
        return self.given("new")._make(catalogue()[name])

    def outside(
        self, name: str, rows: Callable[[duckdb.DuckDBPyConnection], duckdb.DuckDBPyRelation]
    ) -> Relation:
        """A view of rows that no model makes, such as a file's."""
        return Relation.outside(self._database, name, rows)

    def _outward(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope is not None:
            yield scope
            scope = scope._outer

    def _giver(self, name: str) -> "Scope | None":
        return next((scope for scope in self._outward() if name in scope._inputs), None)

    def _lookup(self, name: str) -> Relation | Model:
        if giver := self._giver(name):
            given = giver._inputs[name]
            return self._lookup(given.name) if isinstance(given, Use) else given
        if name not in catalogue():
            raise LookupError(f"{name} is no model, and was not given")
        return catalogue()[name]

    def _setter(self, parameter: str) -> "Scope":
        for scope in self._outward():
            if parameter in scope._parameters:
                return scope
        raise LookupError(f"${parameter} was not given")

    def _needs(self, model: Model) -> list[str]:
        return [*model.reads, *(name for name in model.calls if _is_macro(name) or self._is_chosen(name))]

    def _is_chosen(self, macro: str) -> bool:
        giver = self._giver(macro)
        given = giver and giver._inputs[macro]
        return isinstance(given, Use) and _is_macro(given.name)

    def _home(self, name: str) -> int:
        """The depth of the outermost scope in which a name means what it means here."""
        if name not in self._homes:
            if giver := self._giver(name):
                given = giver._inputs[name]
                depths = [giver._depth, self._home(given.name) if isinstance(given, Use) else 0]
            else:
                model = self._lookup(name)
                assert isinstance(model, Model)
                depths = [scope._depth for scope in self._outward() if scope._purpose == model.folder]
                depths += [self._setter(parameter)._depth for parameter in model.parameters]
                depths += map(self._home, self._needs(model))
            self._homes[name] = max(depths, default=0)
        return self._homes[name]

    def _make(self, model: Model) -> Relation:
        with self._locks[model.name]:
            if model.name not in self._made:
                self._made[model.name] = self._run(model)
            return self._made[model.name]

    def _run(self, model: Model) -> Relation:
        needs = self._resolved(self._needs(model))
        parameters = {name: self._setter(name)._parameters[name] for name in sorted(model.parameters)}
        shape = "view" if model.kind == "view" else "table"
        statement = (
            model.text if model.kind == "appended" else f"create {shape} {model.name} as\n{model.text}"
        )
        self._database.drop_unused()
        with self._database.session(self._schema.name) as session:
            self._declare(session, needs)
            session.persisting(lambda: session.connection.execute(statement, parameters))
        self._visible.add(model.name)
        reads = {name: each for name, each in needs.items() if isinstance(each, Relation)}
        relation = Relation(
            self._database, f"{self._schema.name}.{model.name}", model.name, model.kind, model.file
        )
        relation.needs = [self._schema, *(reads.values() if model.kind == "view" else ())]
        relation.sources, relation.parameters = (
            {name: each.address for name, each in reads.items()},
            parameters,
        )
        if self._database.kept is not None:
            self._database.kept.append(relation)
        return relation

    def _resolved(self, names: Iterable[str]) -> dict[str, Relation | Model]:
        """The relation or macro behind each name, with each macro after all that it needs."""
        resolved: dict[str, Relation | Model] = {}
        for name in names:
            found = self._lookup(name)
            if isinstance(found, Model) and found.kind == MACRO:
                resolved |= {**self._resolved(self._needs(found)), name: found}
            else:
                resolved[name] = self[name]
        return resolved

    def _declare(self, session: Session, resolved: dict[str, Relation | Model]) -> None:
        """Let this scope's SQL use these names."""
        for name, found in resolved.items():
            if isinstance(found, Relation):
                statement = f"create view {name} as from {found.address}"
            else:
                # A macro reads what its caller sees. One that needs nothing stands once, where all can see it.
                if not self._home(name):
                    self._database.define(name, found.text)
                    continue
                statement = found.text.replace(f"macro {found.name}", f"macro {self._schema.name}.{name}", 1)
            with self._locks[name]:
                if name not in self._visible:
                    session.execute(statement)
                    self._visible.add(name)


def _is_macro(name: str) -> bool:
    return name in catalogue() and catalogue()[name].kind == MACRO
