import json
import sqlite3
from contextlib import closing

import polars as pl
import pytest
from places import DATABASES, RECORDINGS, short_name
from recordings import read_database, read_store
from running import epmill

from epmill import pipeline
from epmill.pipeline import InputError, OutputError, Settings
from epmill.pipeline.stages.write import database as database_writer

ROVER = RECORDINGS / "rover-149.db"
FIRST_RANGE = "rowid = (select min(rowid) from epmem_wmes_constant_range where start_episode_id > 70)"

DAMAGE = {
    "dangling symbols": "delete from epmem_symbols_integer where symbol_value = 6",
    "missing WMEs": "delete from epmem_wmes_constant where wc_id = 500",
    "overlapping intervals": "insert into epmem_wmes_constant_point values (1, 20)",
    "inverted intervals": f"update epmem_wmes_constant_range set end_episode_id = 2 where {FIRST_RANGE}",
    "unreachable fragments": "update epmem_wmes_constant set parent_n_id = 999 where wc_id = 1",
    "wrong interval tree": f"update epmem_wmes_constant_range set rit_id = 1 where {FIRST_RANGE}",
    "stale link ends": "update epmem_wmes_identifier set last_episode_id = 5 where wi_id = 1",
}


def damaged(copy, statement):
    file = copy(ROVER)
    with closing(sqlite3.connect(file)) as database, database:
        database.execute(statement)
    return file


def problems(source, **options):
    return pipeline.check(source, **options)["problem"].to_list()


def test_a_fraction_in_the_end_of_a_link_is_refused(copy):
    file = damaged(copy, "update epmem_wmes_identifier set last_episode_id = 70.5 where wi_id = 1")
    with pytest.raises(InputError, match="damaged"):
        pipeline.check(file)


@pytest.mark.parametrize("database", DATABASES, ids=short_name)
def test_sound_files_pass(database):
    assert problems(database) == []


@pytest.mark.parametrize("kind", DAMAGE)
def test_damage_in_a_database_is_named(kind, copy):
    assert problems(damaged(copy, DAMAGE[kind])) == [kind]


def test_a_point_before_the_first_episode_is_left_out(copy):
    file = damaged(copy, "insert into epmem_wmes_constant_point values (500, -7)")
    assert pipeline.ingest(file, file.with_suffix(".store"))["notes"] == {}
    assert problems(file.with_suffix(".store"), against=ROVER) == []


def test_the_rows_are_read_whole_though_an_index_is_damaged(copy):
    file = copy(ROVER)
    with closing(sqlite3.connect(file)) as database:
        ((size,),) = database.execute("pragma page_size")
        ((page,),) = database.execute(
            "select rootpage from sqlite_master where name = 'epmem_wmes_constant_point_start'"
        )
    with file.open("r+b") as stream:
        stream.seek((page - 1) * size)
        stream.write(bytes(size))
    pipeline.ingest(file, file.with_suffix(".store"))
    assert problems(file.with_suffix(".store"), against=ROVER) == []


@pytest.mark.parametrize(
    "statement",
    [
        "update epmem_persistent_variables set variable_value = 4 where variable_id = 2",
        "update epmem_wmes_constant_range set rit_id = rit_id + 1 where rit_id + 1 < end_episode_id",
    ],
)
def test_a_tree_that_is_too_small_or_slightly_off_is_named(statement, copy):
    assert problems(damaged(copy, statement)) == ["wrong interval tree"]


@pytest.mark.parametrize(
    ("kind", "table", "change"),
    [
        ("dangling symbols", "symbols", lambda t: t.filter(pl.col("integer").ne_missing(6))),
        ("missing WMEs", "wmes", lambda t: t.filter(pl.col("wme") != 500)),
        ("overlapping intervals", "intervals", lambda t: pl.concat([t, t.tail(1)])),
        ("inverted intervals", "intervals", lambda t: t.with_columns(pl.col("length").replace(7, -3))),
        ("unreachable fragments", "wmes", lambda t: t.with_columns(pl.col("parent").replace(2, 999))),
    ],
)
def test_damage_in_a_store_is_named(kind, table, change, tmp_path):
    pipeline.ingest(ROVER, tmp_path / "store")
    file = tmp_path / "store" / f"{table}.parquet"
    change(pl.read_parquet(file)).write_parquet(file)
    assert problems(tmp_path / "store") == ["changed files", kind]
    with pytest.raises(InputError, match="differs from the manifest"):
        pipeline.show(tmp_path / "store", 1)


def test_a_store_with_a_torn_file_is_named(tmp_path):
    pipeline.ingest(ROVER, tmp_path / "store")
    (tmp_path / "store" / "wmes.parquet").write_bytes(b"PAR1")
    assert problems(tmp_path / "store") == ["changed files", "unreadable files"]


@pytest.mark.parametrize(
    ("kind", "note"),
    [
        ("missing WMEs", "intervals_of_missing_wmes"),
        ("overlapping intervals", "overlapping_intervals"),
        ("inverted intervals", "inverted_intervals"),
        ("wrong interval tree", "misfiled_ranges"),
    ],
)
def test_ingest_repairs_what_has_one_meaning(kind, note, copy, tmp_path):
    file = damaged(copy, DAMAGE[kind])
    assert list(pipeline.ingest(file, tmp_path / "store")["notes"]) == [note]
    assert read_store(tmp_path / "store") == read_database(file)
    assert problems(tmp_path / "store") == []


def test_ingest_refuses_what_has_none(copy, tmp_path):
    with pytest.raises(InputError, match="lacks a symbol used by"):
        pipeline.ingest(damaged(copy, DAMAGE["dangling symbols"]), tmp_path / "store")


def test_kept_episodes_are_proved_under_the_recorded_filters(copy, tmp_path):
    settings = Settings(
        include=["room"], exclude=["door"], keep_every=4, consolidate=False, report=False, verify=True
    )
    pipeline.run(ROVER, tmp_path / "out", settings)
    for name in ("store", "compacted.db"):
        assert problems(tmp_path / "out" / name, against=ROVER) == []
    other = damaged(
        copy, "update epmem_symbols_string set symbol_value = 'hall' where symbol_value = 'room 3'"
    )
    said = epmill(
        "check", tmp_path / "out" / "store", "--against", other, "--format", "json", status=1
    ).stdout
    assert [row["example"] for row in json.loads(said)] == [
        "(17 ^|label| |hall|) from episode 4",
        "(17 ^|label| |room 3|) from episode 4",
    ]
    assert problems(ROVER, against=tmp_path / "out" / "store")[0] == "extra episodes"


def test_verify_keeps_a_wrong_output_from_being_published(tmp_path, monkeypatch):
    write = database_writer.write

    def write_and_lose_a_row(history, file, layout):
        write(history, file, layout)
        with closing(sqlite3.connect(file)) as database, database:
            database.execute("delete from epmem_wmes_constant_point where rowid = 9")

    monkeypatch.setattr(database_writer, "write", write_and_lose_a_row)
    with pytest.raises(OutputError, match=r"compacted.db failed --verify"):
        pipeline.run(ROVER, tmp_path / "out", Settings(verify=True, consolidate=False, report=False))
    assert list(tmp_path.iterdir()) == []
