"""A damaged ledger is never taken for a sound one."""

import json
import random
import shutil

import polars as pl
import pytest
from places import FIXTURES
from recordings import story, write_database
from running import hashes

from epmill import pipeline
from epmill.pipeline import InputError, Settings


def flipped(content, bit):
    return content[: bit // 8] + bytes([content[bit // 8] ^ 1 << bit % 8]) + content[bit // 8 + 1 :]


def test_every_flipped_bit_is_refused(tmp_path):
    source = write_database(story((12, "0 room >1; 1 door open")), tmp_path / "run.db")
    pipeline.consolidate(source, tmp_path / "script", ledger_out=tmp_path / "ledger")
    assert pl.read_parquet(tmp_path / "ledger").height == 2
    content, file = (tmp_path / "ledger").read_bytes(), tmp_path / "far from its receipt"
    # The bytes that tell a checked ledger from an unchecked one get most of the flips.
    version, checksum = content.rindex(b'"version": 3') + 11, content.rindex(b'"epmill-sha256"')
    rng = random.Random(578)
    bits = [*range(version * 8, version * 8 + 8), *rng.sample(range(checksum * 8, checksum * 8 + 144), 8)]
    bits += [0, *range(len(content) * 8 - 64, len(content) * 8, 9), *rng.sample(range(len(content) * 8), 100)]
    for bit in bits:
        file.write_bytes(flipped(content, bit))
        with pytest.raises(InputError, match="damaged"):
            pipeline.consolidate(source, tmp_path / "again", Settings(ledger=file))
    file.write_bytes(content)
    assert pipeline.consolidate(source, tmp_path / "again", Settings(ledger=file))["added"] == 0


@pytest.mark.parametrize("beside", ["summary.json", ".ledger.parquet.epmill"])
def test_a_version_1_ledger_is_checked_by_the_hash_beside_it(beside, tmp_path):
    old = FIXTURES / "version-1"
    ledger = shutil.copyfile(old / "ledger.parquet", tmp_path / "ledger.parquet")
    digest = hashes(tmp_path)["ledger.parquet"]
    summary = json.dumps({"format": "epmill-summary", "files": {"ledger.parquet": digest}})
    (tmp_path / beside).write_text(summary if beside == "summary.json" else f"{digest}\n")
    pipeline.consolidate(old / "store", tmp_path / "sound", Settings(ledger=ledger))
    ledger.write_bytes(flipped(ledger.read_bytes(), 8000))
    with pytest.raises(InputError, match="the hash that epmill kept beside it"):
        pipeline.consolidate(old / "store", tmp_path / "damaged", Settings(ledger=ledger))
