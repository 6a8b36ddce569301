"""An smem is taken only if Soar can then retrieve what a script adds to it."""

import sqlite3
from contextlib import closing

import pytest
from kernel import load_smem
from places import RECORDINGS

from epmill import pipeline
from epmill.pipeline import InputError, Settings


@pytest.mark.parametrize(
    ("table", "column"),
    [
        ("smem_augmentations", "edge_weight"),
        ("smem_lti", "activation_base_level"),
        ("smem_activation_history", "touch1"),
    ],
)
def test_an_smem_of_an_early_build_is_refused_by_its_layout(table, column, tmp_path):
    smem = tmp_path / "smem.db"
    load_smem(database=smem)
    with closing(sqlite3.connect(smem, isolation_level=None)) as database:
        indexes = "select name from sqlite_master where type = 'index' and tbl_name = ? and sql like ?"
        for (index,) in database.execute(indexes, (table, f"%{column}%")).fetchall():
            database.execute(f"drop index {index}")
        database.execute(f"alter table {table} drop column {column}")
    with pytest.raises(
        InputError, match=rf"layout of an early build of Soar 9\.6, without {table}\.{column}"
    ):
        pipeline.run(RECORDINGS / "rover-149.db", tmp_path / "out", Settings(smem=smem))
