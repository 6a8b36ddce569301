"""Runs one model alone, on a few given rows."""

from functools import cache

import duckdb

from epmill.pipeline.core.models import stage_named
from epmill.pipeline.core.relation import Relation
from epmill.pipeline.core.runner import Call
from epmill.pipeline.core.session import Database


@cache
def _database():
    return Database(duckdb.connect(config={"threads": 1}))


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


def rows_of(path, columns="*", /, **given):
    """The rows of a stage's model, such as "consolidate/homes/kinds", sorted.

    Give only what that model needs. Rows may also stand in for another model of the stage.
    """
    folder, name = path.rsplit("/", 1)
    stage = stage_named(folder)
    given = {n: Relation.outside(_database(), n, e) if isinstance(e, Rows) else e for n, e in given.items()}
    stand_ins = {n: given.pop(n) for n in given.keys() & stage.models.keys()}
    call = Call(_database(), folder, **dict.fromkeys([*stage.inputs, *stage.parameters]) | given)
    call._made.update(stand_ins)
    with (relation := call.relation(name)).opened() as rows:
        assert relation.name == name
        return rows.select(columns).order("all").fetchall()


def ranges(*rows):
    return Rows("first_episode, last_episode", *rows)


def symbols(*values):
    """Strings, integers and floats, numbered from 0."""
    rows = [
        (n, *(v if type(v) is kind else None for kind in (str, int, float))) for n, v in enumerate(values)
    ]
    return Rows("symbol, string varchar, integer bigint, float double", *rows)


def wmes(*rows):
    """Each as (wme, parent, attribute, target). The target is a symbol if wme > 0, and else a node."""
    rows = [(*row[:3], *((row[3], None) if row[0] > 0 else (None, row[3]))) for row in rows]
    return Rows("wme, parent, attribute, value, child", *rows)


def intervals(*rows, ends="lo, hi"):
    """Each as (wme, lo, hi), and an LTI if it has one."""
    return Rows(f"wme, {ends}, lti", *((*row, 0)[:4] for row in rows))


def dated(*rows):
    return intervals(*rows, ends="first_episode, last_episode")


def spans(*rows):
    return Rows("subject bigint, lo, hi", *rows)


def arcs(*rows):
    return Rows("subject bigint, target bigint, lo, hi", *rows)


def ltis(*rows):
    return Rows("lti, node, name varchar, promoted", *rows)
