"""What a released epmill wrote, and what a program may call."""

import inspect
import shutil

import pytest
from kernel import load_smem
from places import FIXTURES, RECORDINGS
from recordings import read_database, read_store

from epmill import pipeline
from epmill.pipeline import Settings

ORIGINAL = RECORDINGS / "rover-149.db"

# Each was written by: epmill run rover-149.db --evict-age 20 --keep-every 50 --archive --renumber --no-report
VERSIONS = sorted(FIXTURES.glob("version-*"))


@pytest.mark.parametrize("folder", VERSIONS, ids=lambda folder: folder.name)
@pytest.mark.parametrize("kept", ["store", "compacted.db"])
def test_old_stores_archives_and_ledgers_open_whole(folder, kept, tmp_path):
    pipeline.restore(folder / kept, folder / "archive", tmp_path / "whole")
    assert read_store(tmp_path / "whole") == read_database(ORIGINAL)
    summary = pipeline.run(
        folder / kept, tmp_path / "out", Settings(ledger=folder / "ledger.parquet", report=False)
    )
    assert (summary["consolidation"]["added"], summary["consolidation"]["removed"]) == (0, 0)
    script = shutil.copy(folder / "consolidated.soar", tmp_path)
    assert load_smem(tmp_path / "out" / "complete.soar") == load_smem(script)


def test_the_public_functions_keep_their_parameters():
    promised = {
        "check": "source settings against",
        "consolidate": "sources output settings ledger_out force",
        "diff": "source first second settings path",
        "evict": "source output settings force",
        "export": "source output settings to force",
        "filter": "source output settings force",
        "ingest": "source output settings append force",
        "plan": "source settings",
        "report": "sources output settings force",
        "restore": "source archives output settings force",
        "run": "source output settings force",
        "run_many": "sources output settings force",
        "show": "source episode settings path depth",
        "sql": "source query settings",
        "windows": "source settings paths min_length max_length limit",
    }
    functions = (name for name in pipeline.__all__ if name.islower())
    assert {
        name: " ".join(inspect.signature(getattr(pipeline, name)).parameters) for name in functions
    } == promised
