import polars as pl
import reference
from hypothesis import given
from hypothesis import strategies as st
from kernel import load_smem
from recordings import VALUES, read_database, recorded, runs, story

from epmill import pipeline
from epmill.pipeline import Settings


def flat(smem):
    return sorted(sorted((a, v) for a, values in slots.items() for v in values) for slots in smem.values())


@given(runs(values=[*VALUES, "||"]), st.integers(1, 5), st.integers(1, 7))
def test_scan_mode_equals_the_reference(run, threshold, interval):
    with recorded(run) as database:
        script = database.with_suffix(".soar")
        pipeline.consolidate(database, script, Settings(mode="scan", threshold=threshold, interval=interval))
        assert flat(load_smem(script)) == reference.scan(run, threshold, interval)


def test_the_rover_scans_as_the_reference_does(rover, tmp_path):
    counts = pipeline.consolidate(rover, tmp_path / "s.soar", Settings(mode="scan", interval=300))
    assert flat(load_smem(tmp_path / "s.soar")) == reference.scan(read_database(rover), 10, 300)
    assert counts["notes"]["unscanned_episodes"]["count"] == 200


@given(runs(), st.integers(1, 4), st.integers(1, 7), st.data())
def test_two_nights_of_scans_equal_one(run, threshold, interval, data):
    cut = data.draw(st.sampled_from(sorted(run)))
    settings = {"mode": "scan", "threshold": threshold, "interval": interval}
    with recorded({e: run[e] for e in run if e <= cut}) as first, recorded(run) as second:
        one, two, ledger = (first.parent / name for name in ("1.soar", "2.soar", "ledger.parquet"))
        pipeline.consolidate(first, one, Settings(**settings), ledger_out=ledger)
        pipeline.consolidate(second, two, Settings(**settings, ledger=ledger))
        assert flat(load_smem(one, two)) == reference.scan(run, threshold, interval)


def test_a_scan_skips_what_smem_holds_and_says_why(tmp_path):
    settings = {"mode": "scan", "threshold": 2, "interval": 2}
    with recorded(story((2, "0 a 1; 0 b 2"))) as database:
        pipeline.consolidate(database, tmp_path / "1.soar", Settings(**settings))
    load_smem(tmp_path / "1.soar", database=tmp_path / "smem.db")
    run = {e: wmes | {(1, "|d|", "||")} for e, wmes in story((2, "0 a 1; 0 b 2; 1 a 1; 1 c 3")).items()}
    with recorded(run) as database:
        known = Settings(**settings, smem=tmp_path / "smem.db")
        pipeline.consolidate(database, tmp_path / "2.soar", known, ledger_out=tmp_path / "ledger.parquet")
    assert flat(load_smem(tmp_path / "2.soar")) == [[("|a|", "1"), ("|c|", "3")]]
    reasons = pl.read_parquet(tmp_path / "ledger.parquet").filter(state="skipped")["reason"].sort().to_list()
    assert reasons == ["already in smem", "already in smem", "empty string"]
