"""The runner makes each model once, where its inputs are, and frees what nothing refers to."""

import duckdb
import pytest
from models import Rows

from epmill.pipeline import Settings
from epmill.pipeline.core import scope as runner
from epmill.pipeline.core.models import Model, catalogue
from epmill.pipeline.core.scope import Scope, Use
from epmill.pipeline.core.session import Database
from epmill.pipeline.core.workspace import workspace

MODELS = [
    Model("doubled", "shared", "table", "select 2 * n as n from numbers;"),
    Model("shifted", "stage", "table", "select n + $shift as n from doubled;"),
    Model("negated", "stage", "view", "with own as (select * from doubled) select -n as n from own;"),
    Model("scaled", "stage", "table", "select scale(n) as n from numbers;"),
    Model("by_largest", "macros", "macro", "create macro by_largest(x) as x * (select max(n) from doubled);"),
    Model("seen", "stage", "loop state", "select n from numbers;"),
]


@pytest.fixture
def database(monkeypatch):
    monkeypatch.setattr(runner, "catalogue", lambda: {each.name: each for each in MODELS})
    return Database(duckdb.connect())


def numbers(scope, *values):
    return scope.given("run", numbers=scope.outside("numbers", Rows("n", *((each,) for each in values))))


def tables(database):
    database.drop_unused()
    with database.session() as session:
        return sorted(
            name for (name,) in session.execute("select table_name from duckdb_tables()").fetchall()
        )


def test_a_model_is_made_once_where_its_inputs_are(database):
    run = numbers(Scope(database), 1, 2)
    one, ten = (run.given("step", shift=shift) for shift in (1, 10))
    assert (one["shifted"].rows(), ten["shifted"].rows()) == ([(3,), (5,)], [(12,), (14,)])
    assert tables(database) == ["doubled", "shifted", "shifted"]
    assert numbers(one, 5)["shifted"].rows() == [(11,)]


def test_a_table_lives_as_long_as_its_scope_or_a_view_of_it(database):
    stage = numbers(Scope(database), 1).given("stage", shift=1)
    view, _ = stage["negated"], stage["shifted"].count()
    del stage
    assert (tables(database), view.rows()) == (["doubled"], [(-2,)])
    del view
    assert tables(database) == []


def test_a_scope_chooses_among_models_and_macros(database):
    run = numbers(Scope(database), 1, 3)
    assert run.given("step", scale=Use("by_largest"))["scaled"].rows() == [(6,), (18,)]
    assert run.given("step", result=Use("negated"))["result"].rows() == [(-2,), (-6,)]


def test_only_a_declared_table_changes(database):
    run = numbers(Scope(database), 1)
    seen = run.new("seen")
    assert (seen.append(run["doubled"]), seen.rows()) == (1, [(1,), (2,)])
    with pytest.raises(AssertionError, match="not declared"):
        run["doubled"].append(seen)


def test_what_is_missing_is_named(database):
    with pytest.raises(LookupError, match="numbers is no model"):
        Scope(database)["doubled"]
    with pytest.raises(LookupError, match=r"\$shift"):
        numbers(Scope(database), 1)["shifted"]


def test_the_span_macros_read_only_their_arguments():
    assert catalogue()["merged"].reads == catalogue()["intersected"].reads == ()


def test_a_new_table_is_held_by_no_scope(database):
    run = numbers(Scope(database), 1).given("stage", shift=1)
    assert list(run.new("shifted").batches()) == [[(3,)]]
    assert tables(database) == ["doubled"]


def test_a_comment_or_a_sentence_names_no_relation():
    text = "-- from here, it's $late\nselect 'runs from episode ' || n from merged('numbers', 0);"
    model = Model("said", "stage", "view", text)
    assert (model.reads, model.parameters) == (("numbers",), set())


def test_a_lookup_in_time_never_compares_every_pair_though_few_rows_are_expected():
    lookup = "select * from range(3) as probe(lo) asof join range(100000) as cover(lo) using (lo)"
    with workspace(Settings()) as space, space.session() as session:
        ((_, plan),) = session.rows(f"explain (format json) {lookup}")
    assert "ASOF_JOIN" in plan
    assert "NESTED_LOOP_JOIN" not in plan
