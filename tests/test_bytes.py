"""Soar checks no encoding, so bytes that are not UTF-8 must come back to it as they were."""

import json
import sqlite3
from contextlib import closing

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from kernel import record, soar, soar_on
from running import epmill

from epmill import pipeline
from epmill.pipeline import Settings
from epmill.pipeline.text.encoding import from_file, restore_bytes, to_bytes
from epmill.pipeline.text.paths import quoted

RESERVED = "\U0010fee9".encode()
# Latin-1, the same word in UTF-8, and the very character that carries the first one's byte.
WORDS = {b"caf\xe9", "café".encode(), b"caf" + RESERVED}
RULES = b"""# r\xe9glages
sp {menu (state <s> ^superstate nil) --> (<s> ^|d\xe9part| <d> ^place <p>) (<d> ^hour 9) (<p> ^name %s)}
""" % b" ".join(b"|%s|" % word for word in sorted(WORDS))
ALL = {*WORDS, b"d\xe9part"}


def strings(file, prefix="epmem"):
    """The strings past ASCII, which must be text: Soar looks them up as such."""
    with closing(sqlite3.connect(file)) as database:
        database.text_factory = bytes
        query = f"select symbol_value from {prefix}_symbols_string where typeof(symbol_value) = 'text'"
        return {word for (word,) in database.execute(query) if not word.isascii()}


def learnt(script, file):
    with soar() as agent:
        agent("smem --set database file", f"smem --set path {quoted(file)}", "smem --init")
        agent.source(script)
    return strings(file, "smem")


@pytest.fixture(scope="module")
def menu(tmp_path_factory):
    folder = tmp_path_factory.mktemp("menu")
    (folder / "menu.soar").write_bytes(RULES)
    traced = [
        "soar wait-snc on",
        "trace --wmes",
        "trace --phases",
        f"output log {quoted(folder / 'menu.log')}",
    ]
    record(folder / "menu.soar", folder / "menu.db", 30, before=[*traced, "soar init"])
    assert strings(folder / "menu.db") == ALL
    return folder / "menu.db"


@given(st.lists(st.binary(max_size=4) | st.sampled_from([RESERVED, RESERVED[:3], b"\r\n", "é".encode()])))
def test_any_bytes_come_back(tmp_path_factory, pieces):
    data, file = b"".join(pieces), tmp_path_factory.mktemp("bytes") / "file"
    text = from_file(data.decode("utf-8", "surrogateescape"))
    file.write_bytes(text.encode("utf-8"))
    restore_bytes(file)
    assert to_bytes(text) == file.read_bytes() == data


@pytest.mark.parametrize("ending", [".db", ".log"])
def test_soar_gets_its_bytes_back(ending, menu, tmp_path):
    out = tmp_path / "out"
    pipeline.run(menu.with_suffix(ending), out, Settings(report=False, verify=True, threshold=5))
    assert strings(out / "compacted.db") == learnt(out / "consolidated.soar", tmp_path / "smem.db") == ALL
    (tmp_path / "cue.soar").write_bytes(
        b"sp {cue (state <s> ^epmem.command <c>) --> (<c> ^query.place.name |caf\xe9|)}\n"
        b"sp {got (state <s> ^epmem.result <r>) (<r> ^graph-match 1 ^retrieved.|d\xe9part|.hour 9) --> (<s> ^got it)}"
    )
    with soar_on(out / "compacted.db") as agent:
        agent.source(tmp_path / "cue.soar")
        assert "^got it" in agent("run 3", "print s1")


@pytest.mark.parametrize("to", ["jsoar", "epmem"])
def test_exports_hold_the_bytes_and_read_back(to, menu, tmp_path):
    pipeline.ingest(menu, tmp_path / "store")
    pipeline.export(tmp_path / "store", tmp_path / "exported", to=to)
    assert all(word in (tmp_path / "exported").read_bytes() for word in ALL)
    assert pipeline.check(tmp_path / "exported", against=menu).is_empty()


def test_json_lines_stay_utf8_and_give_the_bytes_back(menu, tmp_path):
    file = tmp_path / "menu.jsonl"
    pipeline.export(menu, file, to="jsonl")
    last = json.loads(file.read_text(encoding="utf-8").splitlines()[-1])
    assert {to_bytes(name) for name in last["place"]["name"]} == WORDS
    assert pl.read_ndjson(file, infer_schema_length=None)["d\U0010fee9part"][-1] == {"hour": 9}
    pipeline.export(file, tmp_path / "back.db", to="soar")
    assert strings(tmp_path / "back.db") == ALL
    assert pipeline.check(file, against=menu).is_empty()
    file.write_bytes(b'{"name": "caf\xe9"}')
    pipeline.export(file, tmp_path / "raw.db", to="soar")
    assert strings(tmp_path / "raw.db") == {b"caf\xe9"}


def test_an_smem_database_may_hold_them(menu, tmp_path):
    pipeline.consolidate(menu, tmp_path / "first.soar", Settings(threshold=5))
    learnt(tmp_path / "first.soar", tmp_path / "smem.db")
    pipeline.consolidate(menu, tmp_path / "second.soar", Settings(threshold=5, smem=tmp_path / "smem.db"))
    assert b"caf" not in (tmp_path / "second.soar").read_bytes()


def test_flags_and_settings_name_them(menu, tmp_path):
    (tmp_path / "agent.soar").write_bytes(b"epmem --set exclusions d\xe9part")
    (tmp_path / "job.toml").write_bytes(b'exclude = ["d\xe9part"]')
    name = "d\udce9part"
    loaded = Settings.load(agent=tmp_path / "agent.soar"), Settings.load(config=tmp_path / "job.toml")
    for settings in (Settings(exclude=[name]), *loaded):
        pipeline.export(menu, tmp_path / "less.db", settings, to="soar", force=True)
        assert strings(tmp_path / "less.db") == WORDS
    assert "|d\\xe9part|.hour" in epmill("show", menu, 5, "--path", name).stdout
    assert pipeline.sql(menu, f"from symbols where string = '{name}'").height == 1
