import json
import sqlite3
from contextlib import closing
from functools import cache

import pytest
from kernel import record
from places import AGENTS, RECORDINGS, UPSTREAM
from recordings import read_database, recorded, story
from reference import windows
from running import epmill

from epmill import pipeline
from epmill.pipeline import Settings

report_on = cache(pipeline.report)


def test_the_rovers_causes_are_those_of_its_rules(long_rover):
    report = report_on(long_rover)
    kinds = dict(report.paths.select("path", "kind").rows())
    assert {path: kinds[path] for path in list(kinds)[:5]} == {
        ".clock": "counter",
        "|operator*|.time": "counter",
        "sensors.range.metres": "flicker",
        "sensors.shift": "flicker",
        "sensors.step": "flicker",
    }
    assert (kinds["self.at"], kinds["map.room.label"], kinds["objects.object.serial"]) == (
        "links",
        "steady",
        "counter",
    )
    (totals,) = report.runs.to_dicts()
    assert totals["bytes"] == long_rover.stat().st_size
    assert report.paths["bytes"].sum() + totals["fixed_bytes"] == pytest.approx(totals["bytes"], abs=50)


def test_a_share_is_what_sqlite_frees_when_the_paths_rows_are_deleted(long_rover, copy):
    shares = dict(report_on(long_rover).paths.select("path", "share").rows())
    with closing(sqlite3.connect(copy(long_rover), isolation_level=None)) as database:

        def size_without(*attributes):
            wmes = f"""select wc_id from epmem_wmes_constant join epmem_symbols_string on attribute_s_id = s_id
                where symbol_value in ({", ".join(map(repr, attributes))})"""
            for table in ("_now", "_point", "_range", ""):
                database.execute(f"delete from epmem_wmes_constant{table} where wc_id in ({wmes})")
            for table in ("integer", "float", "type"):
                database.execute(f"""delete from epmem_symbols_{table}
                    where s_id not in (select value_s_id from epmem_wmes_constant)
                    and s_id not in (select s_id from epmem_symbols_string)""")
            database.executescript("pragma synchronous = off; vacuum")
            return database.execute(
                "select page_count * page_size from pragma_page_count, pragma_page_size"
            ).fetchone()[0]

        size = size_without()
        whole = size - 376_832
        # The two counters have the same symbols, which only both together free.
        for paths in (
            ["sensors.range.metres"],
            ["sensors.shift"],
            ["sensors.step"],
            [".clock", "|operator*|.time"],
        ):
            size, before = size_without(*(path.rpartition(".")[2] for path in paths)), size
            assert sum(shares[path] for path in paths) == pytest.approx((before - size) / whole, rel=0.05)


def test_the_timeline_and_the_windows_equal_the_reference():
    database = RECORDINGS / "rover-149.db"
    run, report = read_database(database), pipeline.report(database)
    found = windows(run)
    for row in report.timeline.to_dicts():
        assert row["present"] == len(run[row["episode"]])
        assert row["intervals"] == sum(first <= row["episode"] for _, first, _, _ in found)
        assert row["wmes"] == len({wme for wme, first, _, _ in found if first <= row["episode"]})
    for threshold, wmes in report.thresholds.select("threshold", "wmes").rows():
        assert wmes == len({wme for wme, _, _, length in found if length >= threshold})
    assert report.lengths["windows"].sum() == len(found)


@pytest.mark.parametrize(
    "recording",
    [
        "rover",
        "long_rover",
        RECORDINGS / "rover-restarted.db",
        *(each for each in UPSTREAM if "factor" in each.name),
    ],
    ids=lambda each: getattr(each, "name", each),
)
def test_a_saving_is_what_a_filtered_export_saves(recording, request, tmp_path):
    database = request.getfixturevalue(recording) if isinstance(recording, str) else recording
    whole = pipeline.export(database, tmp_path / "whole.db", to="soar")["bytes"]
    savings = report_on(database).savings.head(8).to_dicts()
    assert savings
    for each in savings:
        settings = Settings(exclude=each["exclude"])
        saved = (
            whole - pipeline.export(database, tmp_path / "less.db", settings, to="soar", force=True)["bytes"]
        )
        assert each["saved_bytes"] == pytest.approx(saved, rel=0.15, abs=64_000), each


def test_soars_own_exclusion_takes_the_paths_that_the_report_says(rover, tmp_path):
    report = report_on(rover)
    (each,) = report.savings.filter(exclude="object").to_dicts()
    assert "objects.object.pose.x" in each["also_removes"]
    leaner = record(
        AGENTS / "rover.soar", tmp_path / "leaner.db", 2000, after=["epmem --set exclusions object"]
    )
    assert set(report.paths["path"]) - set(pipeline.report(leaner).paths["path"]) == {
        each["path"],
        *each["also_removes"],
    }


def test_every_printed_path_is_a_filter(odd):
    paths = [path for path in pipeline.report(odd).paths["path"] if path.startswith("odd.")]
    assert {"odd.|a.b|", "odd.3", "odd.|2.5|"} < set(paths)
    assert pipeline.show(odd, 5, Settings(exclude=paths), path="odd")["path"].to_list() == [".odd"]


def test_the_forecast_allows_for_creep(tmp_path):
    """Between these lengths, episode numbers come to need a third byte."""
    short, long = (record(AGENTS / "rover.soar", tmp_path / f"{n}.db", n) for n in (5000, 50_000))
    real = long.stat().st_size
    report = pipeline.report(short, settings=Settings(budget=real))
    (totals,) = report.runs.to_dicts()
    forecast = report.forecast.filter(episode=50_000)["bytes"].item()
    assert totals["bytes"] + 45_000 * totals["bytes_per_episode"] < 0.99 * forecast
    assert forecast == pytest.approx(real, rel=0.07)
    assert totals["budget_episode"] == pytest.approx(50_000, rel=0.07)


def test_the_terminal_gets_findings_figures_and_a_verdict(rover):
    said = epmill("report", rover, "--fail-above", 1000).stdout
    assert said.startswith("rover.db holds 2,000 episodes")
    assert "metres" in said.partition("largest_at")[2]
    assert "above 100" in epmill("report", rover, "--fail-above", 100, status=1).stderr
    assert epmill("report", rover, "--format", "csv").stdout.startswith("run,path,kind,bytes,")


def test_several_inputs_are_compared(rover):
    with recorded(story((50, "0 a 1"))) as still:
        figures = json.loads(epmill("report", still, rover, "--format", "json").stdout)
    assert [run["episodes"] for run in figures["runs"]] == [50, 2000]
    assert figures["findings"][1].startswith("rover.db grows fastest")


def test_a_few_pages_more_do_not_change_the_rate_of_a_small_file(copy):
    file = copy(RECORDINGS / "rover-149.db")
    (totals,) = pipeline.report(file).runs.to_dicts()
    lacking = totals["fixed_bytes"] + 0.9 * totals["bytes_per_trial"] - file.stat().st_size
    with closing(sqlite3.connect(file)) as database:
        database.execute("create table padding as select zeroblob(?)", [round(lacking) - 8192])
    assert pipeline.report(file).runs["bytes_per_episode"].item() == totals["bytes_per_episode"]
