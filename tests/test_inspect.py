import csv
import io
import json
import os

import duckdb
import pytest
from hypothesis import given
from places import RECORDINGS
from recordings import fewer_jobs, in_a_row, read_database, recorded, runs, spell
from reference import windows
from running import epmill

from epmill import pipeline
from epmill.pipeline import InputError

ROVER = RECORDINGS / "rover-149.db"


def triples(frame):
    return {
        (n, a, c if v is None else v)
        for n, a, v, c in frame.select("node", "attribute", "value", "child").rows()
    }


@fewer_jobs
@given(in_a_row(runs()))
def test_show_diff_and_the_windows_view_equal_the_reference(run):
    first, last = min(run), max(run)
    with recorded(run) as database:
        assert triples(pipeline.show(database, last)) == run[last]
        changes = pipeline.diff(database, first, last)
        spans = pipeline.sql(database, "select node, first_episode, last_episode, length from windows").rows()
    assert triples(changes.filter(change="removed")) == run[first] - run[last]
    assert triples(changes.filter(change="added")) == run[last] - run[first]
    assert sorted(spans) == sorted((wme[0], *span) for wme, *span in windows(run))


def test_show_takes_a_path_and_a_depth():
    assert sorted(pipeline.show(ROVER, 100, path="self.at", depth=2)["path"]) == [
        "self.at",
        *(f"self.at.{name}" for name in ("door", "floor", "label", "next", "number", "previous")),
    ]
    assert triples(pipeline.show(ROVER, 100, depth=1)) == {
        wme for wme in read_database(ROVER)[100] if wme[0] == 0
    }


def test_an_episode_that_does_not_exist_is_named():
    with pytest.raises(InputError, match=r"no episode 150. Choose one from 1 to 149"):
        pipeline.show(ROVER, 150)


def test_an_agents_text_stays_text_in_every_rendering():
    words = ["=1+1", "[red]x[/red]", "\x1b[2Jgone", 'a"]; n9 -> n8 [label="\\', "-7"]
    with recorded({1: {(0, spell("-w"), spell(word)) for word in words}}) as database:
        table, dot = (epmill("show", database, 1, "--format", form).stdout for form in ("table", "dot"))
        query = "select value from triples"
        cells = [
            row["value"]
            for row in csv.DictReader(io.StringIO(epmill("sql", database, query, "--format", "csv").stdout))
        ]
        values = [
            row["value"] for row in json.loads(epmill("sql", database, query, "--format", "json").stdout)
        ]
    assert "|[red]x[/red]|" in table and "\\x1b[2Jgone" in table and "\x1b" not in table + dot
    assert r"|a\"]; n9 -> n8 [label=\"\\\\|\l" in dot
    assert sorted(cells) == sorted(["'=1+1", *words[1:]])
    assert sorted(values) == sorted(words)


def test_results_are_utf8_in_any_locale():
    with recorded({1: {(0, "|a|", "|é|")}}) as database:
        said = epmill(
            "show", database, 1, env={**os.environ, "PYTHONIOENCODING": "ascii"}, encoding="utf-8"
        ).stdout
    assert "|é|" in said


def test_a_bad_query_gets_a_plain_error():
    with pytest.raises(InputError, match=r"The query failed.*nope"):
        pipeline.sql(ROVER, "select nope from wmes")


def test_a_duckdb_file_stands_alone(with_ltis, tmp_path):
    pipeline.export(with_ltis, tmp_path / "run.duckdb", to="duckdb")
    query = "select * from windows order by wme, first_episode"
    with duckdb.connect(tmp_path / "run.duckdb", read_only=True) as database:
        assert database.sql("show tables").fetchall() == pipeline.sql(with_ltis, "show tables").rows()
        assert database.sql(query).fetchall() == pipeline.sql(with_ltis, query).rows()
        assert database.sql("select count(*) from windows").fetchall() == [
            (len(windows(read_database(with_ltis))),)
        ]
