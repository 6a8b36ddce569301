"""One DuckDB database, and the connections through which several threads work in it."""

import threading
import weakref
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, TypeVar

import duckdb

T = TypeVar("T")


class Session:
    """One thread's connection."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, more_memory: Callable[[], bool]) -> None:
        self.connection = connection
        self._more_memory = more_memory

    def execute(self, statement: str, /, *parameters: object) -> duckdb.DuckDBPyConnection:
        """Run one line of glue. A stage's logic belongs in a model."""
        return self.persisting(lambda: self.connection.execute(statement, parameters))

    def persisting(self, query: Callable[[], T]) -> T:
        """Run a query, and run it again for as long as it lacks memory and more is to be had."""
        while True:
            try:
                return query()
            except duckdb.OutOfMemoryException:
                if not self._more_memory():
                    raise

    def rows(self, statement: str) -> list[tuple[Any, ...]]:
        return self.persisting(lambda: self.connection.execute(statement).fetchall())

    def insert(self, table: str, rows: object, query: str) -> int:
        """Add by name what `query` selects from an Arrow stream, called `incoming`, and return how many rows."""
        self.connection.register("incoming", rows)
        # A stream cannot be read twice, so this has one try.
        ((added,),) = self.connection.execute(f"insert into {table} by name {query}").fetchall()
        self.connection.unregister("incoming")
        return int(added)


class Database:
    def __init__(
        self, connection: duckdb.DuckDBPyConnection, more_memory: Callable[[], bool] = lambda: False
    ) -> None:
        self.unused: deque[str] = deque()
        """Statements that drop what nothing refers to. A finalizer may run anywhere, so it only queues them."""
        self.kept: list[Any] | None = None
        """With --keep-work, every relation that was made."""
        self.guards: list[Callable[[], None]] = []
        """Each is called after every query, and raises if a file that is read in place has changed."""
        self._connection, self._more_memory = connection, more_memory
        self._sessions: weakref.WeakSet[Session] = weakref.WeakSet()
        self._lock = threading.Lock()
        self._names = count(1)
        self._macros: set[str] = set()
        self._cancelled = False
        # Users query in schemas that see `main`, and should not find these tables there.
        connection.execute("create schema relations")

    def new_schema(self, purpose: str) -> str:
        name = self.new_name(purpose)
        with self._lock:
            self._connection.execute(f"create schema {name}")
        return name

    def new_name(self, stem: str) -> str:
        return f"{stem}_{next(self._names)}"

    def define(self, macro: str, statement: str) -> None:
        with self._lock:
            if macro not in self._macros:
                self._connection.execute(statement)
                self._macros.add(macro)

    def drop_unused(self) -> None:
        with self._lock:
            while self.unused:
                self._connection.execute(self.unused.popleft())

    @contextmanager
    def session(self, schema: str = "main") -> Iterator[Session]:
        with self._lock:
            if self._cancelled:
                raise duckdb.InterruptException("the job was cancelled")
            session = Session(self._connection.cursor(), self._more_memory)
            self._sessions.add(session)
        try:
            if schema != "main":
                session.execute(f"use {schema}")
            yield session
        finally:
            with self._lock:
                self._sessions.discard(session)
                session.connection.close()
            for guard in self.guards:
                guard()

    def interrupt(self) -> None:
        with self._lock:
            self._cancelled = True
            for session in self._sessions:
                session.connection.interrupt()
