"""A job that does not fit in --memory-limit spills to disk, and gives the same result."""

import sys
import threading
from contextlib import contextmanager, nullcontext, suppress

import duckdb
import pytest
from recordings import story, write_database

from epmill import pipeline
from epmill.pipeline import Settings
from epmill.pipeline.core import allowance, store
from epmill.pipeline.core.workspace import workspace

EPISODES, WMES = 20_000, 1_000


@pytest.fixture
def flickering(tmp_path):
    """A store of ten million intervals: each WME is in every other episode. Soar would take minutes to record it."""
    wmes = "; ".join(f"0 a {number}" for number in range(WMES))
    folder = tmp_path / "store"
    pipeline.ingest(write_database(story((1, wmes)), tmp_path / "seed.db"), folder)
    tables = {
        "episodes": f"select range::integer as episode, false as deliberate from range(1, {EPISODES + 1})",
        "intervals": f"""
            select (1 + range // {EPISODES // 2})::integer as wme,
                (1 + range % {EPISODES // 2} * 2 + wme % 2)::integer as first_episode,
                1 as length, null::integer as lti
            from range({WMES * EPISODES // 2})""",
    }
    for name, query in tables.items():
        duckdb.connect().sql(query).write_parquet(str(folder / f"{name}.parquet"))
    store.write_manifest(folder, store.origin_of(store.read_manifest(folder)), episodes=EPISODES)
    return folder


@contextmanager
def watching(folder):
    """The sizes that DuckDB's spill files were seen to have."""
    sizes, done = [], threading.Event()

    def watch():
        while not done.wait(0.02):
            with suppress(FileNotFoundError):
                sizes.extend(file.stat().st_size for file in folder.glob("*/spill/*"))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield sizes
    finally:
        done.set()
        watcher.join()


def test_a_job_spills_under_its_memory_limit(flickering, tmp_path):
    spill = tmp_path / "spill"
    with watching(spill) as sizes:
        pipeline.evict(
            flickering,
            tmp_path / "kept",
            Settings(keep_range=f"2-{EPISODES}", memory_limit="500MB", temp_dir=spill),
        )
    assert max(sizes, default=0) > 10_000_000
    assert list(spill.iterdir()) == []
    differing = """
        select count(*), count(*) filter (where (wme + first_episode) % 2 = 0 or length != 1 or first_episode = 1),
            sum(hash(wme, first_episode))
        from read_parquet(?) where first_episode + ? > 1
    """
    kept, given = (
        duckdb.connect().execute(differing, [str(folder / "intervals.parquet"), first]).fetchone()
        for folder, first in ((tmp_path / "kept", 1), (flickering, 0))
    )
    assert kept == given == (WMES * EPISODES // 2 - WMES // 2, 0, given[2])


def share_of_duckdb(**settings):
    with workspace(Settings(**settings)) as space, space.session() as session:
        return session.rows("select parse_formatted_bytes(current_setting('memory_limit'))")[0][0]


under_slurm = pytest.mark.skipif(sys.platform != "linux", reason="DuckDB heeds Slurm's limit only on Linux")


@under_slurm
def test_the_default_limit_is_modest_and_within_what_the_job_may_use(monkeypatch):
    monkeypatch.setenv("SLURM_MEM_PER_NODE", "100000")
    assert share_of_duckdb(threads=2) == share_of_duckdb(memory_limit="3500MB")
    assert share_of_duckdb(threads=16) == share_of_duckdb(memory_limit="10500MB")
    monkeypatch.setenv("SLURM_MEM_PER_NODE", "1000")
    assert share_of_duckdb(threads=2) == pytest.approx(share_of_duckdb(memory_limit="1GB"), rel=0.1)


@under_slurm
def test_jobs_share_the_memory_only_where_their_defaults_would_not_fit(monkeypatch):
    monkeypatch.setenv("SLURM_MEM_PER_NODE", "8000")
    assert allowance.memory_for_each(jobs=2, threads=1) is None
    assert allowance.memory_for_each(jobs=8, threads=1) == pytest.approx(1e9, rel=0.1)


@pytest.mark.parametrize("given", [None, "500MB"])
def test_only_the_default_limit_grows_for_a_query_that_cannot_spill(given, monkeypatch):
    monkeypatch.setattr(allowance, "modest_memory", lambda _: 500_000_000)
    refusal = pytest.raises(pipeline.EpmillError, match="Raise --memory-limit") if given else nullcontext()
    with refusal, workspace(Settings(memory_limit=given)) as space, space.session() as session:
        assert session.rows("select len(list(range)) from range(30_000_000)") == [(30_000_000,)]


@pytest.mark.parametrize("roomy", [True, False])
def test_the_report_waits_for_the_other_outputs_only_where_memory_is_short(
    roomy, tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr(allowance.Allowance, "has_room_for", lambda *_: roomy)
    source = write_database(story((3, "0 a 1")), tmp_path / "agent.db")
    with caplog.at_level("INFO", "epmill"):
        pipeline.run(source, tmp_path / "out", Settings(consolidate=False, threads=1))
    (measuring,) = (each for each in caplog.records if each.message == "Measuring growth")
    assert (measuring.thread != threading.get_ident()) == roomy
    assert (tmp_path / "out" / "report.html").exists()
