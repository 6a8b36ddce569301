"""A run as one DuckDB file, with the tables and views that `epmill sql` offers."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..core.history import History
from ..core.workspace import Session

_TABLES = ("episodes", "symbols", "wmes", "intervals", "ltis", "nodes")


@contextmanager
def public_schema(history: History) -> Iterator[Session]:
    """A session in a schema that shows a history as users know it, in episode numbers."""
    with history.session() as session:
        session.run("core/node_paths")
        session.run("inspect/tables")
    with history.workspace.session(history.workspace.new_schema()) as session:
        for table in _TABLES:
            session.execute(f"create view {table} as from {history.schema}.public_{table}")
        yield session


def write(history: History, file: Path) -> None:
    with public_schema(history) as session:
        quoted = str(file).replace("'", "''")
        session.execute(f"attach '{quoted}' as exported (type duckdb)")
        for table in _TABLES:
            session.execute(f"create table exported.{table} as from {table}")
        session.execute("use exported")
        session.run("inspect/views")
        session.execute("use memory")
        session.execute("checkpoint exported")
        session.execute("detach exported")
