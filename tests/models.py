"""Runs one model alone, on a few given rows."""

from functools import cache

import duckdb

from epmill.pipeline.core.scope import Scope
from epmill.pipeline.core.session import Database


@cache
def _scope():
    return Scope(Database(duckdb.connect(config={"threads": 1})))


class Rows:
    """An input, as Rows("wme, lo, hi", (1, 2, 3), ...). A column is an integer unless a type follows its name."""

    def __init__(self, columns, *rows):
        self.columns = [(*column.split(maxsplit=1), "integer")[:2] for column in columns.split(", ")]
        self.rows = rows

    def __call__(self, connection):
        cast = ", ".join(f'col{n}::{kind} as "{name}"' for n, (name, kind) in enumerate(self.columns))
        rows = self.rows or [[None] * len(self.columns)]
        values = connection.values(*(tuple(map(duckdb.ConstantExpression, row)) for row in rows))
        names = ", ".join(f"col{n}" for n in range(len(self.columns)))
        return connection.sql(
            f"select {cast} from ({values.sql_query()}) as given ({names}) limit {len(self.rows)}"
        )


def scope_of(**given):
    """Whatever is not given as Rows or as a parameter is made by its own model."""
    root = _scope()
    return root.given(
        "test", **{n: root.outside(n, e) if isinstance(e, Rows) else e for n, e in given.items()}
    )


def model(name, columns="*", /, **given):
    """A model's rows, sorted."""
    with (relation := scope_of(**given)[name]).opened() as rows:
        assert relation.name == name
        return rows.select(columns).order("all").fetchall()
