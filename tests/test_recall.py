"""What `recall` and `check --cues` say of real agents' cues."""

import json
import sqlite3
from contextlib import closing

import pytest
import random_cues
from places import FIXTURES, RECORDINGS
from recordings import story, write_database
from running import epmill

from epmill import pipeline
from epmill.pipeline import InputError, Settings, SettingsError

CASES = FIXTURES / "cases"
ROVER = RECORDINGS / "rover-149.db"

pytestmark = pytest.mark.usefixtures("in_a_folder_of_its_own")


def recorded(agent, decisions=40):
    pipeline.record(agent, "run.db", decisions=decisions, trace="run.log")
    return Settings(cues="run.log")


def test_a_float_that_the_trace_rounded_is_found_in_the_memory():
    asking = recorded(CASES / "float-cue.soar")
    assert pipeline.recall("run.db", asking)["episode"].to_list() == [3]
    pipeline.evict("run.db", "last", Settings(evict_age=1))
    said = epmill("check", "last", "--against", "run.db", "--cues", "run.log", status=1).stdout
    assert "got episode 3 (cardinality 1, graph match), and now gets failure" in said
    assert "last is sound, and each of its episodes equals" in said and "get another answer" in said


@pytest.mark.parametrize(("divisor", "doubt"), [("4000000.0", None), ("1.0e12", "not compared")])
def test_of_floats_that_print_alike_the_one_that_the_agent_got_is_taken(divisor, doubt, tmp_path):
    rules = (CASES / "float-cue.soar").read_text().replace("7.0", divisor).replace("12", "22")
    (tmp_path / "fine.soar").write_text(rules.replace("(/ 3 ", "(/ 15 ").replace("1.0e22", divisor))
    asking = recorded("fine.soar")
    assert pipeline.recall("run.db", asking)["episode"].to_list() == [15]
    assert pipeline.check("run.db", asking, against="run.db")["problem"].to_list() == [doubt] * bool(doubt)


def test_a_balance_that_needs_activation_is_refused():
    recorded(CASES / "balance.soar")
    asking = Settings.load(agent=CASES / "balance.soar", cues="run.log")
    with pytest.raises(SettingsError, match="activation"):
        pipeline.recall("run.db", asking)
    assert pipeline.check("run.db", asking, against="run.db").select("problem", "about").rows() == [
        ("not compared", "cues")
    ]
    said = epmill("recall", "run.db", "--cues", "run.log", "--as-asked").stderr
    assert "1 cue did not get what the agent got" in said


def test_an_agents_graph_match_counts(tmp_path):
    run = story((1, "0 o >1; 1 a 1; 1 b 2"), (1, "0 o >2; 0 o >3; 2 a 1; 3 b 2"))
    pipeline.ingest(write_database(run, tmp_path / "run.db"), "store")
    random_cues.write(tmp_path / "cues", ["(<c> ^query.o <o>) (<o> ^a 1 ^b 2)"])
    (tmp_path / "agent.soar").write_text("epmem --set graph-match off")
    for agent, episode in ((None, 1), ("agent.soar", 2)):
        assert pipeline.recall("store", Settings.load(agent=agent, cues="cues"))["episode"][0] == episode


def test_an_agents_exclusions_apply_to_its_trace():
    agent = CASES / "excluded-check.soar"
    recorded(agent, 12)
    epmill("check", "run.log", "--against", "run.db", "--settings", agent)
    assert "maker" in epmill("check", "run.log", "--against", "run.db", status=1).stdout


def test_jsoars_filter_names_what_is_read(tmp_path):
    recorded(CASES / "lamp.soar", 12)
    cues = random_cues.write(tmp_path / "cues", ["(<c> ^query.lamp.hue 2 ^filter.lamp.maker <m>)"])
    assert pipeline.cues(cues).rows() == [
        ("query", ["lamp.hue"], 1, False),
        ("read", ["lamp.maker"], 1, False),
    ]
    assert pipeline.recall("run.db", Settings(cues=cues))["status"].to_list() == ["success"]


def test_a_faded_answer_passes_only_if_what_is_read_was_named(tmp_path):
    asking = recorded(CASES / "prize.soar", 100)
    pipeline.evict("run.db", "named", Settings(evict_age=10, fade=".prize", cues="run.log"))
    assert pipeline.check("named", asking, against="run.db").is_empty()
    # Older databases were faded to the paths of the cues alone.
    pipeline.evict("run.db", "blind", Settings(evict_age=10, fade=".room"))
    pipeline.export("blind", "blind.db", to="soar")
    with closing(sqlite3.connect("blind.db")) as database, database:
        number, text = max(database.execute("select * from epmem_persistent_variables"))
        past = {**json.loads(text), "applied": [{"stage": "fade", "paths": [], "cue_paths": [["sroom"]]}]}
        database.execute("replace into epmem_persistent_variables values (?, ?)", [number, json.dumps(past)])
    said = epmill("check", "blind.db", "--against", "run.db", "--cues", "run.log", status=1).stdout
    assert "faded answer" in said and "It is not shown that the cues" in said


def test_a_fragment_that_the_original_has_too_is_no_fault_of_the_copy(tmp_path):
    write_database(story((3, "0 a 1; 5 b 2"), (3, "0 a 2; 5 b 3")), tmp_path / "run.db")
    assert pipeline.check("run.db").select("problem", "count").rows() == [("unreachable fragments", 2)]
    pipeline.evict("run.db", "last", Settings(evict_age=2))
    said = epmill("check", "last", "--against", "run.db")
    assert "last is sound" in said.stdout and "no fault of the copy" in said.stderr
    write_database(story((3, "0 a 1"), (3, "0 a 2")), tmp_path / "clean.db")
    assert "last has faults" in epmill("check", "last", "--against", "clean.db", status=1).stdout


def test_unmatched_has_the_leaves_that_the_answer_lacks(tmp_path):
    run = story((1, "0 o >1; 0 o >2; 1 a 1; 2 b 2; 0 f 0.5000001; 0 g 0.25"))
    pipeline.ingest(write_database(run, tmp_path / "run.db"), "store")
    cues = [
        "(<c> ^query <q>) (<q> ^o <o> ^f 0.5 ^g 0.25 ^link <l>) (<o> ^a 1 ^b 2 ^c red ^back <q>)",
        "(<c> ^query <q> ^neg-query.g 0.25) (<q> ^o.a 1 ^f 0.5000001)",
        "(<c> ^query.never 1)",
    ]
    found = pipeline.recall("store", Settings(cues=random_cues.write(tmp_path / "cues", cues)))
    assert found.select("score", "cue_size", "unmatched").rows() == [
        (3.0, 6, [".f=0.5", ".link", "o.c=red"]),
        (1.0, 3, []),
        (None, None, [".never=1"]),
    ]


def test_as_asked_needs_to_know_when(tmp_path):
    cues = random_cues.write(tmp_path / "cues", ["(<c> ^query.clock 1)"])
    with pytest.raises(InputError, match="--cue-log"):
        pipeline.recall(ROVER, Settings(cues=cues), as_asked=True)


def test_a_late_trace_that_may_show_only_part_of_a_cue_is_refused(tmp_path):
    recorded(CASES / "balance.soar")
    text = (tmp_path / "run.log").read_text()
    (tmp_path / "late.log").write_text(text[text.index("--- Input", text.index("^step 5")) :])
    with pytest.raises(InputError, match="may lack a part"):
        pipeline.cues("late.log")


def test_faded_episodes_that_cannot_be_compared_with_a_trace_do_not_pass():
    recorded(CASES / "prize.soar")
    pipeline.evict("run.db", "faded", Settings(evict_age=10, fade=".room"))
    said = epmill("check", "faded", "--against", "run.log", status=1).stdout
    assert "its episodes could not be compared with those of run.log" in said
