"""`table` equals a plain walk of each episode, and it and `sql` take several runs."""

import json

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from models import Rows, intervals, rows_of, spans, symbols, wmes
from places import RECORDINGS
from recordings import recorded, runs, story, unspell, write_database
from reference import matches, paths
from running import epmill

from epmill import pipeline
from epmill.pipeline import SettingsError

PATHS = ["a", ".b", "a.b", "a.*", "b.c.a", "*.c", "a.**.b"]


def walked(run, path):
    """Each episode's values at a path, of the one type that holds them all."""
    found = [
        {wme[2] for _, wme, after in paths(run[episode], [], []) if matches(path, after[2])}
        for episode in sorted(run)
    ]
    values = {v: f"<n{v}>" if isinstance(v, int) else unspell(v) for v in set().union(*found)}
    kinds = set(map(type, values.values()))
    kind = str if str in kinds else float if float in kinds else int
    cells = [sorted({kind(values[value]) for value in held}) for held in found]
    return cells if any(cell[1:] for cell in cells) else [cell[0] if cell else None for cell in cells]


@given(
    runs() | runs(values=["1", "2", "2.0", "0.5"]),
    st.lists(st.sampled_from(PATHS), min_size=1, max_size=3, unique=True),
)
def test_a_table_equals_a_plain_walk(run, columns):
    rows = list(zip(sorted(run), *(walked(run, path) for path in columns), strict=True))
    with recorded(run) as file:
        whole, changes = (pipeline.table(file, columns, changes=each) for each in (False, True))
    assert whole.columns == ["episode", *columns]
    assert whole.rows() == rows
    assert changes.rows() == [row for n, row in enumerate(rows) if not n or row[1:] != rows[n - 1][1:]]


def test_a_pointer_is_followed_to_whatever_it_names_then():
    rows = pipeline.table(RECORDINGS / "rover-149.db", ["clock", "self.at.number"]).tail(80)
    assert rows.dtypes == [pl.Int64] * 3
    assert rows["self.at.number"].to_list() == [(clock + 4) // 5 for clock in rows["clock"]]


@pytest.fixture
def two(tmp_path):
    (tmp_path / "runs").mkdir()
    return [
        write_database(story((2, "0 a 1; 0 b =x")), tmp_path / "runs" / "it's.db"),
        write_database(story((1, "0 a 0.5; 0 a 2"), (1, "0 c 1")), tmp_path / "runs" / "other.db"),
    ]


def test_several_runs_share_their_columns(two):
    rows = pipeline.table(two, ["a", "b"])
    assert rows.columns == ["run", "episode", "a", "b"]
    assert rows.rows() == [
        ("it's.db", 1, [1.0], "=x"),
        ("it's.db", 2, [1.0], "=x"),
        ("other.db", 1, [0.5, 2.0], None),
        ("other.db", 2, [], None),
    ]
    assert pipeline.table(two[0].parent, ["a", "b"]).equals(rows)
    assert pipeline.table(two[:1], "a").columns == ["run", "episode", "a"]


def test_one_query_sees_every_run(two):
    query = "select run, count(*), max(last_episode) from windows group by run order by run"
    assert pipeline.sql(two, query).rows() == [("it's.db", 2, 2), ("other.db", 3, 2)]
    said = epmill("sql", *two, "select run, episodes from trials order by run", "--format", "csv").stdout
    assert said == "run,episodes\nit's.db,2\nother.db,2\n"


def test_the_command_writes_each_format(two, tmp_path):
    printed = json.loads(epmill("table", two[0], "a", "*", "--changes", "--format", "json").stdout)
    assert printed == [{"episode": 1, "a": 1, "*": ["1", "=x"]}]
    epmill("table", *two, "a", "b", "--changes", "-o", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text().splitlines() == [
        "run,episode,a,b",
        "it's.db,1,[1.0],'=x",
        'other.db,1,"[0.5,2.0]",',
        "other.db,2,[],",
    ]
    epmill("table", two[1], "a", "-o", tmp_path / "out.parquet")
    assert pl.read_parquet(tmp_path / "out.parquet").equals(pipeline.table(two[1], "a"))
    assert "--format" in epmill("table", two[1], "a", "-o", tmp_path / "out.txt", status=2).stderr


def test_a_table_needs_paths_that_can_name_its_columns(two):
    for columns, problem in (([], "No path"), (["episode"], "its own column"), (["a..b"], "not a name")):
        with pytest.raises(SettingsError, match=problem):
            pipeline.table(two[0], columns)


def test_a_column_has_the_one_type_that_holds_its_values():
    def items(*held):
        """Of a path that ends on some of these WMEs."""
        return rows_of(
            "inspect/table/path_items",
            "subject, integer, number, text",
            symbols=symbols("a", 1, 1.0, 2**60),
            wmes=wmes((1, 0, 0, 1), (2, 0, 0, 2), (3, 0, 0, 3), (-1, 0, 0, 7)),
            intervals=intervals(*((wme, 1, 1) for wme in held)),
            moves=Rows("wme, subject, included boolean", *((wme, 0, True) for wme in held)),
            led_to=spans((0, 1, 1)),
        )

    assert items(1, 3) == [(1, 1, None, None), (2, 2**60, None, None)]
    assert items(1, 2) == [(1, None, 1.0, None)] * 2
    assert items(2, 3) == [(1, None, None, "1.0"), (2, None, None, str(2**60))]
    assert items(-1) == [(1, None, None, "<n7>")]


def test_only_moves_that_lead_to_the_path_are_followed():
    moves = Rows(
        "wme, subject, target, included boolean",
        *[(-1, 0, 1, False), (-2, 1, 2, False), (-3, 0, 3, False), (1, 2, None, True)],
    )
    assert rows_of("history/leading/leading_moves", "wme", moves=moves) == [(-2,), (-1,), (1,)]
