"""Every relation that a job made, as one DuckDB file. docs/development.md says how to read it."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from ...core.publish import publish
from ...core.relation import Relation
from ...core.session import Session
from ...core.workspace import Workspace
from ...errors import SettingsError
from .duckdb import attached

_INDEX = """
    create table saved.kept_relations (
        made integer, model varchar, file varchar, relation varchar, row_count bigint,
        reads map(varchar, varchar), parameters json
    )
"""


@contextmanager
def keeping_work(
    workspace: Workspace,
    named: str | PathLike[str] | None,
    output: Path,
    *,
    force: bool,
    inputs: Iterable[Path | None],
) -> Iterator[None]:
    """Hold every relation that the block makes, and then publish them as a file, if one is `named`."""
    if named is None:
        yield
        return
    file = Path(named)
    ours, theirs = file.resolve(), output.resolve()
    if ours.is_relative_to(theirs) or theirs.is_relative_to(ours):
        raise SettingsError(f"--keep-work {file} overlaps the output {output}. Give a file beside it.")
    with publish(file, force=force, inputs=inputs) as draft:
        workspace.kept = []
        yield
        workspace.step("Saving the work")
        # Each table takes a block at least, and most of these are small.
        with workspace.session() as session, attached(session, draft, "block_size 16384"):
            _save(session, workspace.kept)


def _save(session: Session, relations: list[Relation]) -> None:
    """Views are saved as tables, so that the file needs no input and no macro."""
    session.execute("begin")
    session.execute(_INDEX)
    session.execute("create schema saved.relations")
    for made, each in enumerate(relations, 1):
        ((rows,),) = session.execute(f"create table saved.{each.address} as from {each.address}").fetchall()
        session.execute(
            "insert into saved.kept_relations values (?, ?, ?, ?, ?, map(?::varchar[], ?::varchar[]), ?)",
            *(made, each.name, each.file, each.address, rows),
            *(list(each.sources), list(each.sources.values()), json.dumps(each.parameters, default=str)),
        )
    session.execute("use saved")
    for name, address in {each.name: each.address for each in relations}.items():
        session.execute(f"create view if not exists main.{name} as from {address}")
    session.execute("commit")
