"""A stage is a function: the runner makes each model once a call, and frees what nothing refers to."""

import duckdb
import pytest
from models import Rows

from epmill.pipeline import Settings
from epmill.pipeline.core import runner
from epmill.pipeline.core.models import Model, Stage, macros
from epmill.pipeline.core.relation import Relation
from epmill.pipeline.core.runner import Call
from epmill.pipeline.core.session import Database
from epmill.pipeline.core.workspace import workspace

MODELS = [
    Model("doubled", "toy", "table", "select 2 * n as n from numbers;"),
    Model("shifted", "toy", "table", "select n + $shift as n from doubled;"),
    Model("negated", "toy", "view", "with own as (select * from doubled) select -n as n from own;"),
    Model("seen", "toy", "loop state", "select * from numbers;"),
]
TOY = Stage(
    "toy", "", {"numbers": "n"}, {"shift": ""}, ["shifted", "negated", "seen"], {m.name: m for m in MODELS}
)


@pytest.fixture
def database(monkeypatch):
    monkeypatch.setattr(runner, "stage_named", lambda name: TOY)
    return Database(duckdb.connect(config={"threads": 1}))


def toy(database, *values, shift=1):
    numbers = Relation.outside(database, "numbers", Rows("other, n", *((0, each) for each in values)))
    return Call(database, "toy", numbers=numbers, shift=shift)


def tables(database):
    database.drop_unused()
    with database.session() as session:
        return sorted(
            name.split("_")[0] for (name,) in session.rows("select table_name from duckdb_tables()")
        )


def test_a_model_is_made_once_for_each_call(database):
    one, ten = toy(database, 1, 2), toy(database, 5, shift=10)
    assert tables(database) == []
    assert (one["shifted"].rows(), one["negated"].rows()) == ([(3,), (5,)], [(-2,), (-4,)])
    assert tables(database) == ["doubled", "shifted"]
    assert ten["shifted"].rows() == [(20,)]


def test_a_table_lives_as_long_as_its_call_or_a_view_of_it(database):
    call = toy(database, 1)
    view, _ = call["negated"].select("n + 1"), call["shifted"].count()
    del call
    assert (tables(database), view.rows()) == (["doubled"], [(-1,)])
    del view
    assert tables(database) == []


def test_a_model_sees_only_the_declared_columns(database):
    assert toy(database, 7)["seen"].records() == [{"n": 7}]


def test_an_input_may_wait_until_a_model_reads_it(database):
    call = Call(database, "toy", numbers=lambda: pytest.fail("it was made"), shift=0)
    with pytest.raises(pytest.fail.Exception):
        call["shifted"]


def test_only_a_declared_table_changes(database):
    call = toy(database, 1)
    assert (call["seen"].append(call["shifted"]), call["seen"].rows()) == (1, [(1,), (3,)])
    with pytest.raises(AssertionError, match="not declared"):
        call["shifted"].append(call["seen"])


def test_a_call_gives_all_that_is_declared_and_gets_only_outputs(database):
    with pytest.raises(TypeError, match=r"differs in \['scale', 'shift'\]"):
        Call(database, "toy", numbers=None, scale=2)
    with pytest.raises(LookupError, match="no output doubled"):
        toy(database, 1)["doubled"]


def test_a_macro_reads_only_its_arguments():
    assert [name for name, macro in macros().items() if macro.reads] == []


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
