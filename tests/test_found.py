"""Databases as they are found: old, compressed, in use, or left by a killed agent."""

import bz2
import gzip
import lzma
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pyarrow as pa
import pytest
from kernel import printed, record_on
from places import AGENTS, FIXTURES, RECORDINGS, ROOT, UPSTREAM
from recordings import read_database, read_store
from running import COMMAND, hashes

from epmill import pipeline
from epmill.pipeline import InputError, Settings

ROVER, LOG = RECORDINGS / "rover-149.db", RECORDINGS / "rover-149.log"
QUICK = Settings(consolidate=False, report=False)
PACKERS = {
    "gz": gzip.compress,
    "xz": lambda data: lzma.compress(data, preset=0),
    "bz2": bz2.compress,
    "zst": lambda data: pa.compress(data, "zstd", asbytes=True),
}


def packed(file, folder, ending):
    folder.mkdir(exist_ok=True)
    (folder / f"{file.name}.{ending}").write_bytes(PACKERS[ending](file.read_bytes()))
    return folder / f"{file.name}.{ending}"


def ingested(file, tmp_path):
    """The run and the notes. Nothing in the file's folder may change, even for a moment."""
    before = hashes(file.parent), file.parent.stat().st_mtime_ns
    notes = pipeline.ingest(file, tmp_path / "store", force=True)["notes"]
    assert (hashes(file.parent), file.parent.stat().st_mtime_ns) == before
    return read_store(tmp_path / "store"), list(notes)


@pytest.mark.parametrize("ending", PACKERS)
def test_a_compressed_input_gives_what_the_plain_one_does(ending, tmp_path):
    for plain in (ROVER, LOG):
        file = packed(plain, tmp_path / "in", ending)
        assert ingested(file, tmp_path) == ingested(plain, tmp_path)
        file.write_bytes(file.read_bytes()[:-20])
        with pytest.raises(InputError, match="compressed file is truncated or damaged"):
            pipeline.show(file, 1)


def test_a_compressed_database_is_the_same_run(tmp_path):
    file = packed(ROVER, tmp_path, "zst").rename(tmp_path / "misnamed.gz")
    first = pipeline.run(file, tmp_path / "out", Settings(report=False))
    assert (first["before"]["bytes"], first["input"]["sha256"]) == (ROVER.stat().st_size, hashes(file)["."])
    assert pipeline.run(file, tmp_path / "out", Settings(report=False, resume=True))["skipped"]
    assert pipeline.check(file, against=ROVER).is_empty()
    lineage = []
    for source in (file, ROVER):
        pipeline.export(source, tmp_path / "again.db", to="soar", force=True)
        with closing(sqlite3.connect(tmp_path / "again.db")) as database:
            lineage += database.execute("select * from epmem_persistent_variables where variable_id = 1000")
    assert lineage[0] == lineage[1]


def test_a_compressed_database_on_standard_input(tmp_path):
    command = [*COMMAND, "ingest", "-", "-o", tmp_path / "store"]
    subprocess.run(command, input=PACKERS["xz"](ROVER.read_bytes()), check=True, capture_output=True)
    assert read_store(tmp_path / "store") == read_database(ROVER)


def test_a_sweep_finds_compressed_files(tmp_path):
    packed(ROVER, tmp_path / "in", "zst").rename(tmp_path / "in" / "a.db.zst")
    packed(ROVER, tmp_path / "in", "gz").rename(tmp_path / "in" / "b")
    packed(LOG, tmp_path / "in", "xz").rename(tmp_path / "in" / "c.log.xz")
    (tmp_path / "in" / "notes.gz").write_bytes(gzip.compress(b"Dear diary")[:12])
    runs = pipeline.run_many(tmp_path / "in", tmp_path / "out", QUICK)["runs"]
    assert {name: run["after"]["episodes"] for name, run in runs.items()} == dict.fromkeys("abc", 149)


def test_smem_and_settings_may_be_compressed(with_ltis, tmp_path):
    smem = with_ltis.with_name("smem.db")
    pipeline.consolidate(with_ltis, tmp_path / "plain.soar", Settings(smem=smem))
    pipeline.consolidate(with_ltis, tmp_path / "packed.soar", Settings(smem=packed(smem, tmp_path, "xz")))
    assert (tmp_path / "plain.soar").read_bytes() == (tmp_path / "packed.soar").read_bytes()
    (tmp_path / "agent.gz").write_bytes(gzip.compress(b"epmem --set exclusions pose"))
    assert Settings.load(agent=tmp_path / "agent.gz").exclude == ("pose",)


def test_a_ledger_may_be_compressed(tmp_path):
    ledger = FIXTURES / "version-1" / "ledger.parquet"
    for name, file in (("plain", ledger), ("packed", packed(ledger, tmp_path, "gz"))):
        pipeline.consolidate(ROVER, tmp_path / name, Settings(ledger=file))
    assert (tmp_path / "plain").read_bytes() == (tmp_path / "packed").read_bytes()


@pytest.mark.parametrize("pending", [False, True])
def test_a_wal_file_is_read_whole_and_left_alone(pending, copy, tmp_path):
    expected, folder = read_database(ROVER), tmp_path / "in"
    folder.mkdir()
    with closing(sqlite3.connect(copy(ROVER), isolation_level=None)) as database:
        database.execute("pragma journal_mode = wal")
        shutil.copy(tmp_path / "copy.db", folder)
        if pending:
            database.execute("delete from epmem_episodes where episode_id = 149")
            shutil.copy(tmp_path / "copy.db-wal", folder)
            del expected[149]
    folder.chmod(0o555)
    assert ingested(folder / "copy.db", tmp_path) == (expected, [])
    assert pipeline.check(folder / "copy.db").is_empty()


_AGENT = """
import sys
from kernel import soar
with soar() as agent:
    agent.source(sys.argv[1])
    agent("epmem --set optimization safety", f"epmem --set cache-size {sys.argv[4]}", "epmem --set trigger dc")
    agent.use(sys.argv[2])
    agent("epmem --set learning on", f"run {sys.argv[3]}")
    print("running", flush=True)
    input()
"""


@contextmanager
def running_agent(database, decisions, cache=10_000):
    """An agent in a process of its own, which is then killed."""
    command = [sys.executable, "-c", _AGENT, AGENTS / "rover.soar", database, str(decisions), str(cache)]
    with subprocess.Popen(
        command, cwd=ROOT / "tests", stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as agent:
        try:
            assert agent.stdout.readline().strip() == b"running"
            yield
        finally:
            agent.kill()


def test_a_running_agents_stale_file_is_read_with_a_warning(copy, tmp_path):
    (tmp_path / "in").mkdir()
    file = copy(ROVER, "in/live.db")
    with running_agent(file, 20):
        run, notes = ingested(file, tmp_path)
    assert (run, notes) == (read_database(ROVER), ["uncommitted_writes"])


def test_an_agent_that_never_committed_is_named_as_the_cause(tmp_path):
    with running_agent(tmp_path / "live.db", 20), pytest.raises(InputError, match="no committed episodes"):
        pipeline.show(tmp_path / "live.db", 1)


def test_a_killed_agents_journal_is_rolled_back_on_a_copy(copy, tmp_path):
    (tmp_path / "in").mkdir()
    file, journal = copy(ROVER, "in/killed.db"), tmp_path / "in" / "killed.db-journal"
    with (
        running_agent(file, 200, cache=5),
        pytest.raises(InputError, match="locked, most likely by a running agent"),
    ):
        pipeline.show(file, 1)
    assert journal.read_bytes()[0], "the journal is hot"
    expected = (read_database(ROVER), ["uncommitted_writes"])
    assert ingested(file, tmp_path) == expected
    packed(journal, tmp_path / "packed", "zst")
    assert ingested(packed(file, tmp_path / "packed", "zst"), tmp_path) == expected


def test_the_early_layout_marks_its_nodes(with_ltis, copy, tmp_path):
    file = copy(with_ltis)
    with closing(sqlite3.connect(file)) as database:
        database.executescript("""
            create table nodes (n_id integer primary key, lti_id integer);
            insert into nodes select n_id, nullif(max(lti_id), 0) from epmem_nodes group by n_id;
            drop table epmem_nodes;
            alter table nodes rename to epmem_nodes;
            alter table epmem_wmes_identifier_now drop lti_id;
            alter table epmem_wmes_identifier_point drop lti_id;
            alter table epmem_wmes_identifier_range drop lti_id;""")
        marks = set(database.execute("select * from epmem_nodes where lti_id"))
    pipeline.export(file, tmp_path / "today.db", to="soar")
    assert read_database(tmp_path / "today.db") == read_database(with_ltis)
    with closing(sqlite3.connect(tmp_path / "today.db")) as database:
        assert set(database.execute("select * from epmem_nodes where lti_id")) == marks != set()


def test_soar_reopens_what_rosies_early_layout_becomes(tmp_path):
    rosie = next((file for file in UPSTREAM if file.name == "rosie-early-layout.db"), None)
    if rosie is None:
        pytest.skip("Rosie's recording is not ours to ship")
    pipeline.run(rosie, tmp_path / "out", Settings(report=False, verify=True, evict_age=100))
    compacted = tmp_path / "out" / "compacted.db"
    original = read_database(rosie)
    for episode, text in printed(compacted, [3520, 3609]).items():
        assert all(f"^{attribute[1:-1]} " in text for parent, attribute, _ in original[episode] if not parent)
    record_on(AGENTS / "rover.soar", tmp_path / "out" / "load.soar", 5)
    after = read_database(compacted)
    assert (max(after), after[3609]) == (3614, original[3609])
