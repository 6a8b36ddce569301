"""The report on a real agent's shape: subtrees, small runs, fragments, trials and operators."""

import json
import shlex

import pytest
from hypothesis import given
from kernel import record, record_trials
from places import AGENTS, RECORDINGS, UPSTREAM, short_name
from recordings import reachable, recorded, runs, story, write_database
from reference import filtered
from running import epmill

from epmill import pipeline
from epmill.pipeline import Settings
from epmill.pipeline.jobs.common import opened
from epmill.pipeline.stages.report import growth, savings
from epmill.pipeline.stages.report.costs import Costs

THEIRS = {each.name: each for each in UPSTREAM}
needs_upstream = pytest.mark.skipif(not UPSTREAM, reason="needs the upstream corpus")


def saved_by(flag, database, folder):
    option, value = shlex.split(flag)
    whole, less = (
        pipeline.export(database, folder / "exported.db", settings, to="soar", force=True)["bytes"]
        for settings in (Settings(), Settings(**{option[2:]: value}))
    )
    return whole - less


def test_a_subtree_is_the_sum_of_its_paths(rover):
    figures = json.loads(epmill("report", rover, "--format", "json").stdout)
    assert sum(each["share"] for each in figures["subtrees"] if not each["parent"]) == pytest.approx(1)
    for each in figures["subtrees"]:
        prefix = each["path"].lstrip(".") + "."
        below = [row for row in figures["paths"] if f"{row['path'].lstrip('.')}.".startswith(prefix)]
        assert (each["share"], each["paths"]) == (
            pytest.approx(sum(row["share"] for row in below)),
            len(below),
        )
    assert figures["findings"][1].startswith("The largest part is .sensors")


@needs_upstream
@pytest.mark.parametrize("name", ["teach.db", "blocks-trials.db", "missionaries-trials.db"])
def test_the_costliest_name_of_other_projects_agents_costs_what_it_says(name, tmp_path):
    report = pipeline.report(THEIRS[name])
    best = report.savings.row(0, named=True)
    assert best["saved_bytes"] == pytest.approx(
        saved_by(f"--exclude {shlex.quote(best['exclude'])}", THEIRS[name], tmp_path), rel=0.15, abs=64_000
    )
    assert report.runs["fixed_bytes"].item() == 376_832
    assert report.operators.is_empty()
    if name == "teach.db":
        assert "proposed operators, with 30%" in report.findings[1]
        assert ".dialog-object-list, with 22%" in report.findings[2]
        assert "other paths reach the same nodes" in report.findings[2]


@given(runs())
def test_an_exclusion_is_known_to_cut_what_a_plain_walk_cuts(run):
    def cut(keep):
        return {wme for wmes in run.values() for wme in wmes - keep(wmes)}

    with recorded(run) as file, opened(file, Settings()) as history:
        costs = Costs(history)
        fragments = savings.find_fragments(costs, 1)
        assert (fragments["wmes"] if fragments else 0) == len(cut(reachable))
        names = costs.call("report/growth", scale=1, least=0)["costly_names"]
        stage = savings._savings(costs, names, fragments=bool(fragments))
        spelt = dict(history["spellings"].select("symbol, spelling").rows())
        kept = {
            row[:2]: row[2] for row in stage.relation("slot_fates").select("parent, attribute, kept").rows()
        }
        for_a_time = {row[:2] for row in stage.relation("cut_interval_costs").rows()}
        for _, pattern, _, candidate in names.rows():
            found = {
                (row["parent"], spelt[row["attribute"]], spelt.get(row["value"], row["child"]))
                for row in history["wmes"].records()
                if not kept[row["parent"], row["attribute"]] >> candidate & 1
                or (candidate, row["wme"]) in for_a_time
            }
            assert found == cut(lambda wmes, pattern=pattern: filtered(wmes, [], [pattern]))


def test_a_sample_gives_the_saving_of_a_long_run(monkeypatch, tmp_path):
    # ^home leads to a counter, and so does ^focus in one episode of four.
    run = {
        e: {(0, "|home|", 1), (1, "|count|", str(e)), *[(0, "|focus|", 1)] * (e % 4 == 0)}
        for e in range(1, 12_001)
    }
    database = write_database(run, tmp_path / "run.db")
    monkeypatch.setattr(savings, "_SAMPLE", 1000)
    with opened(database, Settings()) as history:
        found = {row["path"]: row["saved_bytes"] for row in growth.analyse(history, Settings())["savings"]}
    assert found[".home"] == pytest.approx(saved_by("--exclude home", database, tmp_path), rel=0.15)


@pytest.mark.parametrize("database", [RECORDINGS / "rover-149.db"], ids=short_name)
def test_a_small_run_is_mostly_the_empty_database(database):
    report = pipeline.report(database)
    assert report.runs["fixed_bytes"].item() == (55_296 if database.name == "store.db" else 376_832)
    assert report.runs["bytes"].item() == database.stat().st_size
    assert "still fit in that database's pages" in report.findings[0]
    assert all(share < 0.1 for share in report.savings["share"])


@pytest.fixture(scope="module")
def trials(tmp_path_factory):
    return record_trials(
        AGENTS / "rover.soar", tmp_path_factory.mktemp("trials") / "trials.db", range(90, 70, -1)
    )


def test_restarts_are_a_cost_of_their_own_which_an_export_drops(tmp_path):
    rules = tmp_path / "still.soar"
    rules.write_text(
        f"sp {{still (state <s> ^superstate nil) --> (<s> ^n {' '.join(map(str, range(100)))})}}"
    )
    database = record_trials(rules, tmp_path / "still.db", [5] * 100, before=["soar wait-snc on"])
    report = pipeline.report(database)
    (totals,) = report.runs.to_dicts()
    assert (totals["fixed_bytes"], totals["trials"], totals["episodes_per_trial"]) == (376_832, 100, 5)
    assert totals["fixed_bytes"] + 100 * totals["bytes_per_trial"] == pytest.approx(database.stat().st_size)
    dropped = totals["bytes"] - pipeline.export(database, tmp_path / "joined.db", to="soar")["bytes"]
    assert report.paths.filter(path="(restarts)")["bytes"].item() == pytest.approx(dropped, rel=0.15)
    assert "(restarts)" not in pipeline.report(tmp_path / "joined.db").paths["path"]


def test_runs_are_compared_by_trial(trials):
    report = pipeline.report([trials, RECORDINGS / "rover-restarted.db"])
    assert report.runs["trials"].to_list() == [20, 2]
    assert report.trials.filter(run="trials.db")["episodes"].to_list() == list(range(90, 70, -1))
    assert "A trial adds most in rover-restarted.db" in report.findings[3]
    assert report.findings[4] == (
        "trials.db ends with the shortest trials. The first 2 average 89.5 episodes, and the last 2 average 71.5."
    )


def test_fragments_get_a_finding_whose_command_drops_them(tmp_path):
    # Node 1 is cut loose after the first episode, and counts on. Nothing ever links to node 2.
    run = {e: {(0, "|a|", "1"), (1, "|count|", str(e)), (2, "|b|", "1")} for e in range(1, 3001)}
    run[1] |= {(0, "|held|", 1)}
    database = write_database(run, tmp_path / "my run.db")
    report = pipeline.report(database)
    (finding,) = (each for each in report.findings if "cannot reach" in each)
    assert "cannot reach 3,000 WMEs" in finding and "against 3 that it can" in finding
    dropped = saved_by("--include '**'", database, tmp_path)
    assert report.runs["fragment_bytes"].item() == pytest.approx(dropped, abs=64_000)
    epmill(*shlex.split(finding.partition(": epmill ")[2]), "--no-report", "--no-consolidate", cwd=tmp_path)
    assert pipeline.report(tmp_path / "out" / "compacted.db").runs.select("wmes", "fragment_wmes").row(0) == (
        3,
        0,
    )


def test_build_adds_a_room_each_time_that_it_is_selected(tmp_path):
    database = record(
        AGENTS / "rover.soar", tmp_path / "rover.db", 300, after=["epmem --set phase selection"]
    )
    report = pipeline.report(database)
    assert dict(report.operators.select("operator", "selected").rows()) == {
        "init": 1,
        "build": 59,
        "tick": 241,
    }
    changes = {row[:2]: row[2:] for row in report.operator_changes.drop("run", "bytes").rows()}
    assert changes["build", "map.room"] == (59, 0, 59, 0)
    assert changes["tick", ".clock"] == (240, 240, 240, 240)
    assert ("tick", "map.room") not in changes
    cost = report.operator_changes.filter(path="sensors.shift")["bytes"].sum()
    assert cost == pytest.approx(report.paths.filter(path="sensors.shift")["bytes"].item(), abs=2)


def test_any_other_recording_is_told_the_setting(rover):
    report = pipeline.report(rover)
    assert report.findings[-1].endswith("epmem --set phase selection")
    assert report.operators.columns[:3] == ["run", "operator", "selected"]
    assert report.operators.is_empty()


def test_a_long_list_has_few_paths():
    with recorded(story((2, ";".join(f"{n} next >{n + 1}; {n} item {n}" for n in range(500))))) as database:
        report = pipeline.report(database)
    assert report.paths.height == 2 * 32 + 2
    assert report.paths["path"][0] == "next." * 32 + "**"
    assert report.findings[1].startswith("The largest part is .next, ")
