"""Episodes that still exist but hold less, and all that reads them."""

import json
import random
import shlex
import shutil
import sqlite3
from contextlib import closing

import pytest
import random_cues
from kernel import answers, load_smem, printed, soar
from places import AGENTS, FIXTURES, RECORDINGS
from recordings import read_database, read_store, story, write_database
from running import epmill

from epmill import pipeline
from epmill.pipeline import Settings

EMPTY = 376_832
PARTS = {
    "sensors.battery": range(62, 101),
    "self.at.number": range(60),
    "objects.object.kind": range(7),
    "map.room.door": ["open", "shut"],
}
FADING = Settings(evict_age=100, fade=list(PARTS), archive=True, verify=True, report=False)


@pytest.fixture(scope="module")
def night(rover, tmp_path_factory):
    out = tmp_path_factory.mktemp("faded") / "night"
    pipeline.run(rover, out, FADING)
    return out


def bounded_cues():
    rng = random.Random(578)

    def parts(name, count):
        chosen = rng.sample(list(PARTS), count)
        return f"(<{name}> {' '.join(f'^{path} {rng.choice(PARTS[path])}' for path in chosen)})"

    return [
        f"(<c> ^query <q> ^neg-query <n>{random_cues.bounds(rng, range(1, 2001))}) "
        f"{parts('q', rng.randint(1, 2))} {parts('n', 1)}"
        for _ in range(200)
    ]


def test_a_faded_rover_is_small_true_and_gives_the_same_answers(rover, night):
    compacted = night / "compacted.db"
    before, after = read_database(rover), read_database(compacted)
    assert after.keys() == before.keys() and all(after[episode] <= before[episode] for episode in before)
    assert all(after[episode] == before[episode] for episode in range(1901, 2001))
    assert all(printed(compacted, range(1, 2001, 50)).values())
    kept = ("memory-id", "match-cardinality", "graph-match")
    old, new = (
        [[said.get(key) for key in kept] for said in answers(db, bounded_cues())] for db in (rover, compacted)
    )
    assert new == old and len({episode for episode, _, _ in old}) > 100
    assert compacted.stat().st_size - EMPTY <= 0.3 * (rover.stat().st_size - EMPTY)


def test_restore_is_exact_and_leaves_nothing_faded(rover, night, tmp_path):
    notes = pipeline.restore(night / "compacted.db", night / "archive", tmp_path / "whole")["notes"]
    assert read_store(tmp_path / "whole") == read_database(rover) and not notes
    folders = (night / "store", night / "archive", tmp_path / "whole")
    assert [json.loads((each / "manifest.json").read_bytes())["faded"] > 0 for each in folders] == [
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ("delete from epmem_wmes_constant_range", "intervals of the original lost"),
        ("update epmem_wmes_constant set parent_n_id = 0", "intervals that the original lacks"),
    ],
)
def test_check_finds_what_a_faded_episode_lost_or_gained(change, problem, rover, night, copy):
    damaged = copy(night / "compacted.db")
    with closing(sqlite3.connect(damaged)) as database, database:
        database.execute(
            f"""{change} where wc_id = (
                select wc_id from epmem_wmes_constant_range join epmem_wmes_constant using (wc_id)
                join epmem_symbols_string on s_id = attribute_s_id
                where symbol_value = 'battery' and end_episode_id < 200)"""
        )
    assert problem in pipeline.check(damaged, against=rover)["problem"].to_list()


def test_a_faded_original_proves_too_little(rover, night):
    assert pipeline.check(rover, against=night / "store").rows()[0][:2] == (
        "episodes that are faded in the original",
        1900,
    )


def facts(*scripts):
    return {(lti, a, v) for lti, slots in load_smem(*scripts).items() for a in slots for v in slots[a]}


def test_the_second_night_is_as_if_nothing_had_faded(rover, night, tmp_path):
    """Soar records on, and its new episodes follow the whole first night as well as the faded one."""
    faded = shutil.copyfile(night / "compacted.db", tmp_path / "faded.db")
    with soar() as agent:
        agent.source(AGENTS / "rover.soar")
        agent.record_into(faded)
        agent("run 301", "epmem --close")
    pipeline.restore(faded, night / "archive", tmp_path / "whole")
    scripts = {}
    for source in (faded, tmp_path / "whole"):
        out = tmp_path / f"after-{source.stem}"
        settings = Settings(
            ledger=night / "ledger.parquet", evict_age=50, fade=list(PARTS), archive=True, report=False
        )
        summary = pipeline.run(source, out, settings)
        assert summary["eviction"]["faded"] == 2250 and "new_runs" not in summary["notes"]
        scripts[source.stem] = facts(night / "consolidated.soar", out / "consolidated.soar")
    assert scripts["faded"] == scripts["whole"] != facts(night / "consolidated.soar")
    second = tmp_path / "after-faded"
    pipeline.restore(second / "store", [night / "archive", second / "archive"], tmp_path / "both")
    assert read_store(tmp_path / "both") == read_store(tmp_path / "whole")


def test_a_database_that_soar_erased_has_no_faded_episodes(night, copy):
    erased = copy(night / "compacted.db")
    with soar() as agent:
        agent.source(AGENTS / "rover.soar")
        agent.record_into(erased)
        agent("epmem --set append off", "run 6", "epmem --close")
    assert pipeline.sql(erased, "select faded from episodes")["faded"].to_list() == [False] * 5


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """Episodes 3 to 5 are faded: they lose `size 2`, and keep `at`."""
    folder = tmp_path_factory.mktemp("small")
    run = story((2, "0 at 1; 0 size 1"), (3, "0 at 2; 0 size 2"), (2, "0 at 3; 0 size 3"))
    settings = Settings(keep_range=["1-2", "6-7"], fade=".at")
    pipeline.evict(write_database(run, folder / "run.db"), folder / "store", settings)
    return folder / "store"


def test_a_table_has_faded_rows_only_for_spared_paths(small):
    assert pipeline.table(small, ".at")[".at"].to_list() == [1, 1, 2, 2, 2, 3, 3]
    assert pipeline.table(small, [".at", ".size"])["episode"].to_list() == [1, 2, 6, 7]


def test_diff_lists_nothing_as_gone_that_may_have_faded(small):
    assert pipeline.diff(small, 2, 3).select("change", "path").rows() == [("added", ".at")]
    assert pipeline.diff(small, 3, 6).select("change", "path").rows() == [("removed", ".at")]
    assert pipeline.diff(small, 2, 3, path=".at")["change"].to_list() == ["removed", "added"]


def test_windows_and_the_report_leave_faded_episodes_out(small):
    assert set(pipeline.windows(small)["first_episode"]) == {1, 6}
    report = pipeline.report(small)
    assert report.runs.select("episodes", "faded_episodes", "wmes_per_episode").row(0) == (4, 3, 2)
    assert "leaves out 3 faded episodes" in report.findings[0]


@pytest.mark.parametrize("command", ["show 4", "sql 'from episodes'", "export --to jsonl -o -"])
def test_what_shows_faded_episodes_says_so(command, small):
    name, *rest = shlex.split(command)
    assert "faded" in epmill(name, small, *rest).stderr


def test_the_marks_survive_each_way_of_making_a_store(small, tmp_path):
    def marks(source):
        return pipeline.sql(source, "select episode from episodes where faded order by 1")[
            "episode"
        ].to_list()

    pipeline.export(small, tmp_path / "jsoar.db", Settings(exclude="size"), to="jsoar")
    assert marks(tmp_path / "jsoar.db") == [3, 4, 5]
    pipeline.evict(small, tmp_path / "thinned", Settings(keep_range="4-6", renumber=True))
    assert marks(tmp_path / "thinned") == [1, 2]
    for _ in range(2):
        pipeline.ingest(small, tmp_path / "twice", append=True)
    assert marks(tmp_path / "twice") == [3, 4, 5, 10, 11, 12]


def test_the_dry_run_gives_the_reasons_and_counts_no_spared_window_as_lost(small):
    original = small.with_name("run.db")
    said = epmill(
        "evict", original, "--dry-run", "--threshold", 2, "--fade", ".at", "--keep-range", "1"
    ).stdout
    assert (
        "would keep 7 of 7 episodes, 5 of them faded" in said
        and "1 window of 2 episodes or more would vanish" in said
    )
    assert "5 faded episodes may lack all but those paths" in said
    plan = pipeline.plan(original, Settings(keep_latest=".at", keep_range="1", consolidate=False))
    assert (plan["kept"], plan["rules"]) == (
        4,
        {"--keep-latest .at": 3, "--keep-range 1": 1, "the last episode": 1},
    )


# Of: epmill run rover-149.db --evict-age 20 --fade sensors.battery --archive --no-consolidate --no-report
@pytest.mark.parametrize("kept", ["store", "compacted.db"])
def test_the_first_faded_store_and_database_open_whole(kept, tmp_path):
    folder = FIXTURES / "version-2" / "faded"
    assert pipeline.sql(folder / kept, "select max(episode) from episodes where faded").item() == 129
    assert pipeline.table(folder / kept, "sensors.battery").height == 149
    assert pipeline.check(folder / kept, against=RECORDINGS / "rover-149.db").is_empty()
    pipeline.restore(folder / kept, folder / "archive", tmp_path / "whole")
    assert read_store(tmp_path / "whole") == read_database(RECORDINGS / "rover-149.db")
