"""A table or a view in a job's database. A table is dropped once Python no longer refers to it."""

import weakref
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from .session import Database


class Relation:
    def __init__(self, database: Database, address: str, name: str, kind: str, file: str = "") -> None:
        self.address, self.name, self.kind, self.file = address, name, kind, file
        self.needs: list[object] = []
        """What a view needs for as long as it lives."""
        self.sources: dict[str, str] = {}
        """The address behind each name that its model read, and those that were appended to it."""
        self.parameters: dict[str, object] = {}
        self._database = database
        if kind != "view":
            weakref.finalize(self, database.unused.append, f"drop table if exists {address}")

    @classmethod
    def outside(
        cls,
        database: Database,
        name: str,
        rows: Callable[[duckdb.DuckDBPyConnection], duckdb.DuckDBPyRelation],
    ) -> "Relation":
        """A view of rows that no model makes, such as a file's."""
        address = database.new_name(name)
        with database.session() as session:
            rows(session.connection).create_view(address)
        return cls(database, f"main.{address}", name, "view")

    @classmethod
    def glue(cls, database: Database, select: str, *reads: "Relation") -> "Relation":
        """A view that only passes rows on, and so needs no model and no query."""
        relation = cls(database, f"({select})", "", "view")
        relation.needs = list(reads)
        return relation

    def select(self, columns: str, where: str = "true") -> "Relation":
        """A view of some columns and rows. Logic belongs in a model."""
        return self.glue(self._database, f"select {columns} from {self.address} where {where}", self)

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

    def aggregate(self, expressions: str) -> tuple[Any, ...]:
        """One row of aggregates, such as "min(lo), max(hi)"."""
        with self._database.session() as session:
            return session.rows(f"select {expressions} from {self.address}")[0]

    def count(self) -> int:
        return int(self.aggregate("count(*)")[0])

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
