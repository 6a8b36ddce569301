"""What a released epmill wrote."""

import shutil

import pytest
from kernel import load_smem
from places import FIXTURES, RECORDINGS
from promises import DATE
from recordings import read_database, read_store
from rover import last_seen

from epmill import pipeline
from epmill.pipeline import Settings

ORIGINAL = RECORDINGS / "rover-149.db"

# Each is of: epmill run rover-149.db --evict-age 20 --keep-every 50 --archive --renumber --no-report
FIRST, SECOND = FIXTURES / "version-1", FIXTURES / "version-2"

# Of two nights into one folder, both with --archive: --evict-age 60, and then --evict-age 20 --fade sensors.battery
THIRD = FIXTURES / "version-3" / "nights"

# Version 1 wrote the last value that lasted, though the rover has had others since.
STALE = ["|at|", "|clock|", "|metres|", "|metres|", "|metres|", "|shift|", "|step|"]


@pytest.mark.parametrize("folder", [FIRST, THIRD])
@pytest.mark.parametrize("kept", ["store", "compacted.db"])
def test_old_stores_and_archives_open_whole(kept, folder, tmp_path):
    pipeline.restore(folder / kept, folder / "archive", tmp_path / "whole")
    assert read_store(tmp_path / "whole") == read_database(ORIGINAL)


def test_a_store_of_version_3_opens_whole(tmp_path):
    """It is of: epmill ingest rover-149.db"""
    pipeline.export(FIXTURES / "version-3" / "store", tmp_path / "whole.db", to="soar")
    assert read_database(tmp_path / "whole.db") == read_database(ORIGINAL)


def facts(*scripts):
    return {(lti, a, v) for lti, slots in load_smem(*scripts).items() for a in slots for v in slots[a]}


@pytest.mark.parametrize(
    ("kept", "folder", "stale"),
    [("store", FIRST, STALE), ("compacted.db", FIRST, STALE), ("store", SECOND, [])],
)
def test_old_ledgers_go_on_and_lose_only_what_is_false(kept, folder, stale, tmp_path):
    out = tmp_path / "out"
    summary = pipeline.run(FIRST / kept, out, Settings(ledger=folder / "ledger.parquet", report=False))
    assert summary["consolidation"]["removed"] == len(stale)
    script = shutil.copy(folder / "consolidated.soar", tmp_path)
    before, after = facts(script), facts(out / "complete.soar")
    assert sorted(attribute for _, attribute, _ in before - after) == stale
    serials = {lti: int(value) for lti, attribute, value in before if attribute == "|serial|"}
    dates = {
        (lti, DATE, str(last_seen(serial))) for lti, serial in serials.items() if last_seen(serial) < 149
    }
    assert after - before == dates != set()
    assert facts(script, out / "consolidated.soar") == after


def test_a_database_of_version_3_goes_on_from_the_ledger_beside_it(tmp_path):
    out = tmp_path / "out"
    summary = pipeline.run(THIRD / "compacted.db", out, Settings(report=False))
    assert (summary["consolidation"]["added"], summary["consolidation"]["removed"]) == (0, 0)
    assert facts(out / "complete.soar") == facts(shutil.copy(THIRD / "complete.soar", tmp_path))
