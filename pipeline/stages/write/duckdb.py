"""A run as one DuckDB file, with the tables and views that `epmill sql` offers."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from duckdb import ConstantExpression

from ...core.history import History
from ...core.models import stage_named
from ...core.session import Session
from ...core.workspace import Workspace

_TABLES = ("episodes", "symbols", "wmes", "intervals", "ltis", "nodes", "trials")
_VIEWS = ("triples", "windows")


@contextmanager
def public_schema(history: History) -> Iterator[Session]:
    """A session in a schema that shows a history as users know it, in episode numbers."""
    public = history.call("write/public")
    tables = {
        **{table: public[f"public_{table}"] for table in ("episodes", "symbols", "intervals")},
        "wmes": history["wmes"],
        "ltis": history["ltis"],
        "nodes": history["node_paths"].select("node, steps[2:] as path"),
        "trials": history["trial_spans"].select("trial, first_episode, last_episode, episodes"),
    }
    with history.workspace.session(history.workspace.new_schema("public")) as session:
        for table, relation in tables.items():
            session.execute(f"create view {table} as from {relation.address}")
        _add_views(session)
        yield session


@contextmanager
def joint_schema(workspace: Workspace, runs: Mapping[str, History]) -> Iterator[Session]:
    """As `public_schema`, with the rows of every run in each table and view, and its name in the column `run`."""
    with ExitStack() as stack, workspace.session(workspace.new_schema("runs")) as session:
        schemas = {
            name: stack.enter_context(public_schema(history))
            .execute("select current_schema()")
            .fetchall()[0][0]
            for name, history in runs.items()
        }
        for table in (*_TABLES, *_VIEWS):
            parts = (
                f"select {ConstantExpression(name)} as run, * from {schema}.{table}"
                for name, schema in schemas.items()
            )
            session.execute(f"create view {table} as {' union all '.join(parts)}")
        yield session


def _add_views(session: Session) -> None:
    models = stage_named("write/public_views").models
    for view in _VIEWS:
        session.execute(f"create view {view} as\n{models[view].text}")


@contextmanager
def attached(session: Session, file: Path, *options: str) -> Iterator[None]:
    """Make a DuckDB file, which the block knows as the database `saved`."""
    quoted = str(file).replace("'", "''")
    session.execute(f"attach '{quoted}' as saved ({', '.join(['type duckdb', *options])})")
    yield
    session.execute("use memory")
    session.execute("checkpoint saved")
    session.execute("detach saved")


def write(history: History, file: Path) -> None:
    with public_schema(history) as session, attached(session, file):
        for table in _TABLES:
            session.execute(f"create table saved.{table} as from {table}")
        session.execute("use saved")
        _add_views(session)
