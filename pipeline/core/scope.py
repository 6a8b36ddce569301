"""The runner: it makes a model's relation, after all that the model reads.

A scope gives models their inputs and parameters, and sees those of the scopes around it. A model is made once,
in the outermost scope that has all that it needs, so a loop's step makes only what depends on that step. A scope
that is named after a folder of `sql/` keeps that folder's models to itself. A table is dropped once Python no
longer refers to it, or to the scope that made it.
"""

import threading
import weakref
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb

from .models import MACRO, Model, catalogue
from .session import Database, Session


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


class Relation:
    """A table or a view that was made."""

    def __init__(self, database: Database, schema: _Schema, name: str, kind: str) -> None:
        self.name, self.kind = name, kind
        self.address = f"{schema.name}.{name}"
        self.reads: list[Relation] = []
        """What a view needs for as long as it lives."""
        self.sources: dict[str, str] = {}
        """The address behind each name that its model read, and those that were appended to it."""
        self.parameters: dict[str, object] = {}
        self._database, self._schema = database, schema
        if kind != "view":
            weakref.finalize(self, database.unused.append, f"drop table if exists {self.address}")

    @contextmanager
    def opened(self) -> Iterator[duckdb.DuckDBPyRelation]:
        with self._database.session() as session:
            yield session.connection.sql(f"from {self.address}")

    def rows(self) -> list[tuple[Any, ...]]:
        with self._database.session() as session:
            return session.rows(f"from {self.address}")

    def batches(self, size: int = 2**12) -> Generator[list[tuple[Any, ...]], None, None]:
        """The rows, a few at a time, for more than Python should hold."""
        with self._database.session() as session:
            session.execute(f"from {self.address}")
            yield from iter(lambda: session.connection.fetchmany(size), [])

    def records(self) -> list[dict[str, Any]]:
        with self._database.session() as session:
            rows = session.rows(f"from {self.address}")
            columns = [column[0] for column in session.connection.description]
            return [dict(zip(columns, row, strict=True)) for row in rows]

    def record(self) -> dict[str, Any]:
        (record,) = self.records()
        return record

    def value(self) -> Any:
        return self.rows()[0][0]

    def count(self) -> int:
        with self._database.session() as session:
            return int(session.rows(f"select count(*) from {self.address}")[0][0])

    def append(self, rows: object, query: str = "from incoming") -> int:
        """Add another relation's rows, or a `query` of an Arrow stream's, by name. Returns how many."""
        assert self.kind in ("appended", "loop state"), f"{self.name} is not declared to change"
        with self._database.session() as session:
            if not isinstance(rows, Relation):
                return session.insert(self.address, rows, query)
            self.sources[rows.address] = rows.address
            ((count,),) = session.rows(f"insert into {self.address} by name from {rows.address}")
            return int(count)

    def write(self, file: Path, options: str, **parameters: object) -> None:
        """Write the rows to a file, with the options of DuckDB's `copy`."""
        with self._database.session() as session:
            statement = f"copy (from {self.address}) to $file ({options})"
            session.persisting(
                lambda: session.connection.execute(statement, {"file": str(file), **parameters})
            )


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
        schema = _Schema(self._database, "outside")
        with self._database.session(schema.name) as session:
            rows(session.connection).create_view(name)
        return Relation(self._database, schema, name, "view")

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
        relation = Relation(self._database, self._schema, model.name, model.kind)
        relation.reads = list(reads.values()) if model.kind == "view" else []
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
            scope = self
            if isinstance(found, Relation):
                statement = f"create view {name} as from {found.address}"
            else:
                # A macro reads what its caller sees. One that needs nothing stands once, where all can see it.
                if not self._home(name):
                    *_, scope = self._outward()
                statement = found.text.replace(f"macro {found.name}", f"macro {scope._schema.name}.{name}", 1)
            with scope._locks[name]:
                if name not in scope._visible:
                    session.execute(statement)
                    scope._visible.add(name)


def _is_macro(name: str) -> bool:
    return name in catalogue() and catalogue()[name].kind == MACRO
