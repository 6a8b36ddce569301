"""An agent whose every move depends on a cue."""

import json
import re
from dataclasses import replace

import eating
import pytest
from places import AGENTS, ROOT
from running import epmill

from epmill import pipeline
from epmill.pipeline import Settings


@pytest.fixture(scope="module")
def eater(tmp_path_factory):
    folder = tmp_path_factory.mktemp("eater")
    return folder, eating.record(folder)


def test_with_its_cues_the_eater_goes_on_as_before(eater):
    results = eating.experiment(*eater)
    _, old, young, cued = results.values()
    assert cued.episodes <= 200 and cued.same_moves == 600 and old.same_moves < 10 and young.same_moves < 10
    shown = (ROOT / "docs" / "performance.md").read_text(encoding="utf-8")
    # Soar's own file varies a little in size.
    assert all(line in shown for line in eating.table(results).splitlines() if "full epmem" not in line)


def test_with_its_rules_alone_the_eater_goes_on_as_before_and_takes_the_advice(eater, tmp_path):
    folder, world = eater
    settings = Settings(agent=AGENTS / "eater.soar", evict_age=10, consolidate=False)
    advice = pipeline.report(folder / "eater.db", settings=settings).recommendations["exclude"].to_list()
    assert {"asked", "my-location"} <= set(advice)
    summary = pipeline.run(
        folder / "eater.db", tmp_path / "out", replace(settings, exclude=advice, report=False)
    )
    assert summary["after"]["episodes"] <= 200 and not summary["notes"]
    moves = [
        eating.further_moves(world, each, tmp_path)
        for each in (folder / "eater.db", tmp_path / "out" / "compacted.db")
    ]
    assert moves[0] == moves[1] and len(moves[0]) == 600


def test_a_trace_gives_its_paths_without_a_warning(eater):
    said = epmill("cues", eater[0] / "eater.log", "--format", "csv")
    assert said.stdout.splitlines()[1:] == ['query,"io.input-link.eater.x,io.input-link.eater.y",20,false']
    assert "Warning" not in said.stderr


def test_check_lists_each_answer_that_changed(eater, tmp_path):
    database, trace = eater[0] / "eater.db", eater[0] / "eater.log"
    blind = pipeline.evict(database, tmp_path / "blind", Settings(evict_age=10))
    assert list(blind["notes"]) == ["cues_unknown"] and "promise" not in blind
    said = epmill("check", tmp_path / "blind", "--against", database, "--cues", trace, status=1).stdout
    assert (
        said.count("changed answer") == 20
        and "cue 1 got episode 2657 (cardinality 2, graph match), and" in said
    )
    said = epmill("evict", database, "-o", tmp_path / "kept", "--cues", trace, "--evict-age", 1, "--renumber")
    assert "gets the episode that it got before, unless" in said.stdout and "Warning" not in said.stderr
    assert "same answer" in epmill("check", tmp_path / "kept", "--against", database, "--cues", trace).stdout
    assert "--against" in epmill("check", database, "--cues", trace, status=2).stderr


def test_a_filter_on_a_cues_path_voids_the_promise_aloud(eater):
    plan = pipeline.plan(
        eater[0] / "eater.db",
        Settings(cues=eater[0] / "eater.log", exclude="y", evict_age=1, consolidate=False),
    )
    assert "it uses io.input-link.eater.y" in plan["promise"] and "cue_paths_filtered" in plan["notes"]


def test_the_report_gives_what_each_name_costs_and_advises_none(eater, tmp_path):
    database, page = eater[0] / "eater.db", tmp_path / "report.html"
    figures = epmill("report", database, "-o", page, "--format", "json").stdout
    assert {"input-link", "direction"} <= {each["exclude"] for each in json.loads(figures)["savings"]}
    for text in (figures, page.read_text(), epmill("report", database).stdout):
        assert (
            "no advice" in text
            and "--agent" in text
            and not re.search("--exclude|--set exclusions|--cues", text)
        )
