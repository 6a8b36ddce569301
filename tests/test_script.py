"""An agent's symbols arrive in smem exactly, and stay text on the way."""

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from kernel import load_smem
from recordings import read_database, recorded, spell

from epmill import pipeline
from epmill.pipeline import Settings


def pairs(slots):
    return {(attribute, value) for attribute, values in slots.items() for value in values}


@pytest.mark.parametrize("dialect", ["soar", "portable"])
@pytest.mark.parametrize("mode", ["scan", "graph"])
def test_odd_symbols_arrive_exactly(mode, dialect, odd, tmp_path):
    wmes = read_database(odd)[120]
    (node,) = (value for _, attribute, value in wmes if attribute == "|odd|")
    expected = {(attribute, value) for parent, attribute, value in wmes if parent == node}
    assert len(expected) == 35
    assert {("|user|", "|root|"), ("|tiny|", "1.0e-30"), ("|answer|", "42.0"), ("|empty|", "||")} < expected
    pipeline.consolidate(odd, tmp_path / "odd.soar", Settings(mode=mode, dialect=dialect))
    (slots,) = (slots for slots in load_smem(tmp_path / "odd.soar").values() if "|pi|" in slots)
    assert pairs(slots) == expected - ({("|empty|", "||")} if mode == "scan" else set())


AWKWARD = st.text(alphabet='ab1 |\\"{}()[]$#;^<>@.\n\r\té', max_size=8) | st.just(")} ; echo injected ; {(")
NUMBERS = st.integers(-(2**63), 2**63 - 1) | st.floats(
    allow_nan=False, allow_infinity=False, allow_subnormal=False
)
SYMBOLS = (AWKWARD | NUMBERS.map(lambda number: number + 0)).map(spell)


@given(
    st.sets(st.tuples(SYMBOLS, SYMBOLS), min_size=1, max_size=25),
    AWKWARD.map(spell),
    st.sampled_from(["soar", "portable"]),
)
def test_no_symbol_breaks_out_of_a_clause_or_a_comment(facts, link, dialect):
    with recorded({1: {(0, link, 1), (1, "|end|", "1"), *((1, *fact) for fact in facts)}}) as database:
        pipeline.consolidate(database, database.with_suffix(".soar"), Settings(threshold=1, dialect=dialect))
        top, child = sorted(
            load_smem(database.with_suffix(".soar")).values(), key=lambda slots: "|end|" in slots
        )
    assert list(top) == [link]
    assert pairs(child) == {*facts, ("|end|", "1")}


def test_floats_that_soar_cannot_read_are_skipped_and_counted(tmp_path):
    with recorded({1: {(0, "|a|", "inf"), (0, "|b|", "5.0e-324"), (0, "|c|", "0.0")}}) as database:
        counts = pipeline.consolidate(
            database, tmp_path / "s.soar", Settings(threshold=1), ledger_out=tmp_path / "l"
        )
    assert load_smem(tmp_path / "s.soar") == {"@epmill-top": {"|c|": ["0.0"]}}
    assert counts["skipped"] == {"no spelling in Soar": 2}
    assert pl.read_parquet(tmp_path / "l").filter(state="skipped")["attribute"].to_list() == ["|a|", "|b|"]
