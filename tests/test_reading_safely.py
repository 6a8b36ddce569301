"""What a reader must not pass on in silence, and what it must not take for damage."""

import gzip
import math
import shutil
import sqlite3
from contextlib import closing

import pytest
from places import RECORDINGS

from epmill import pipeline
from epmill.pipeline import InputError
from epmill.pipeline.stages.write import WRITERS, jsonl
from epmill.pipeline.text import scanner, streams

PHASES = "--- Input Phase ---\n--- END Input Phase ---\n--- Output Phase ---\n--- END Output Phase ---\n"
# Each has one episode that holds VALUE, and may be repeated.
TEXTS = {
    "jsonl": '{"v": VALUE}\n',
    "epmem": "{ (<s> ^v VALUE) }\n",
    "trace": f"=>WM: (20: S1 ^v VALUE)\n{PHASES}<=WM: (20: S1 ^v VALUE)\n",
}


def values(file):
    return pipeline.sql(file, "select number from triples where attribute = 'v'")["number"].to_list()


@pytest.fixture
def midway(monkeypatch):
    """Does something once, when the first small block of a text has been read."""
    monkeypatch.setattr(streams, "_BUFFER", 1024)
    monkeypatch.setattr(scanner, "_BLOCK", 1024)
    refill = scanner.Scanner._refill

    def arrange(action):
        def once(*given):
            monkeypatch.setattr(scanner.Scanner, "_refill", refill)
            more = refill(*given)
            action()
            return more

        monkeypatch.setattr(scanner.Scanner, "_refill", once)

    return arrange


@pytest.mark.parametrize("form", TEXTS)
@pytest.mark.parametrize(
    ("value", "times"), [("2", 3000), ("2222", 3000), ("1", 0)], ids=["as long", "longer", "cut"]
)
def test_a_text_that_is_rewritten_while_it_is_read_is_refused(form, value, times, midway, tmp_path):
    file = tmp_path / "run"
    file.write_text(TEXTS[form].replace("VALUE", "1") * 3000)
    midway(lambda: file.write_text(TEXTS[form].replace("VALUE", value) * times))
    with pytest.raises(InputError, match="changed while it was read"):
        pipeline.ingest(file, tmp_path / "store")
    assert not (tmp_path / "store").exists()


def test_so_is_a_compressed_one(midway, tmp_path):
    def write(value):
        file.write_bytes(gzip.compress(b'{"v": %d}\n' % value * 30_000, compresslevel=0))

    file = tmp_path / "run.gz"
    write(1)
    midway(lambda: write(2))
    with pytest.raises(InputError, match="changed while it was read"):
        pipeline.ingest(file, tmp_path / "store")


def test_so_is_a_store_that_another_job_replaces(tmp_path, monkeypatch):
    (tmp_path / "run").write_text('{"v": 1}')
    pipeline.ingest(tmp_path / "run", tmp_path / "store")

    def write_after_an_append(history, file):
        pipeline.ingest(tmp_path / "run", tmp_path / "store", append=True)
        jsonl.write(history, file)

    monkeypatch.setitem(WRITERS, "jsonl", write_after_an_append)
    with pytest.raises(InputError, match="store changed while it was read"):
        pipeline.export(tmp_path / "store", tmp_path / "out.jsonl", to="jsonl")
    assert not (tmp_path / "out.jsonl").exists()


def test_a_log_may_grow_while_it_is_read(midway, tmp_path):
    file, episode = tmp_path / "run", TEXTS["trace"].replace("VALUE", "1")
    file.write_text(episode * 300)
    with file.open("a") as log:
        midway(lambda: print(episode, file=log, flush=True))
        assert pipeline.ingest(file, tmp_path / "store")["episodes"] == 301


@pytest.mark.parametrize("form", TEXTS)
@pytest.mark.parametrize(
    "value", ["1.0e999", "-1.0E+309", "1.0e-999", "9" * 400 + ".0"], ids=lambda each: each[:9]
)
def test_a_float_that_does_not_fit_is_refused_with_its_line(form, value, tmp_path):
    (tmp_path / "run").write_text(TEXTS[form].replace("VALUE", value))
    with pytest.raises(InputError, match=r"run:1:\d+: the float .* does not fit"):
        values(tmp_path / "run")


def test_json_may_still_spell_infinity_zero_and_the_least_float(tmp_path):
    (tmp_path / "run").write_text('{"v": [-Infinity, 0.0e999, 5e-324, 1e308]}')
    assert sorted(values(tmp_path / "run")) == [-math.inf, 0, 5e-324, 1e308]
    (tmp_path / "run").write_text('{"v": 1e999}')
    with pytest.raises(InputError, match="the float 1e999 does not fit"):
        values(tmp_path / "run")


def test_many_nans_before_the_first_other_float_are_no_damage(tmp_path):
    file = shutil.copyfile(RECORDINGS / "rover-149.db", tmp_path / "run.db")
    floats = [(symbol, None) for symbol in range(10_000, 133_000)] + [(133_000, 0.5)]
    with closing(sqlite3.connect(file)) as database, database:
        # Soar interns each NaN anew. These come first, as the rover's own floats become integers.
        database.execute(
            "insert into epmem_symbols_integer select s_id, -s_id - 9999 from epmem_symbols_float"
        )
        database.execute("delete from epmem_symbols_float")
        database.executemany("insert into epmem_symbols_float values (?, ?)", floats)
    found = pipeline.sql(
        file, "select text, count(*) from symbols where type = 'float' group by all order by all"
    )
    assert found.rows() == [("0.5", 1), ("nan", 123_000)]
