"""Recording an agent in a world, and the log of its cues."""

import re

import pytest
from places import AGENTS, FIXTURES, ROOT
from recordings import read_database
from running import epmill, written

from epmill import pipeline
from epmill.pipeline import Settings

LAMP = FIXTURES / "cases" / "lamp.soar"
TICKING = f"source {{{LAMP.as_posix()}}}\n"

pytestmark = pytest.mark.usefixtures("in_a_folder_of_its_own")


def test_input_that_a_trace_shows_with_the_present_id_is_not_in_that_episode():
    pipeline.record(AGENTS / "eater.soar", "run.db", decisions=62, world=AGENTS / "maze.py", trace="run.log")
    assert pipeline.ingest("run.log", "store")["episodes"] == 20
    assert pipeline.check("run.log", against="run.db").is_empty()


def test_the_manuals_world_ends_the_run(tmp_path):
    manual = (ROOT / "docs" / "recording.md").read_text(encoding="utf-8")
    world = written(tmp_path / "world.py", re.search(r"(?s)```python\n(.*?)```", manual)[1])
    agent = written(
        tmp_path / "agent.soar",
        TICKING
        + """sp {switch (state <s> ^tick 2 ^io.output-link <out>) --> (<out> ^switch.to on)}
        sp {leave (state <s> ^tick 6 ^io <io>) (<io> ^input-link.light on ^output-link <out>)
          --> (<out> ^leave <l>)}""",
    )
    said = epmill("record", agent, "--world", world, "--decisions", 99, "-o", "run.db").stdout
    assert "The world ended the run in decision 8." in said


def test_each_trial_has_a_new_world_that_runs_where_its_user_is(tmp_path):
    written(tmp_path / "é" / "beside.py", "NAME = 'seen'")
    written(tmp_path / "value.txt", "7")
    text = """\ufeffimport beside
steps = []
def start(agent):
    agent.GetInputLink().CreateIdWME("box").CreateIntWME(beside.NAME, int(open("value.txt").read()))
def step(agent):
    steps.append(print("step", len(steps)))
    return len(steps) < 3
"""
    world = written(tmp_path / "é" / "world.py", text.replace("\n", "\r\n"))
    said = epmill("record", LAMP, "--world", world, "--decisions", 9, "--trials", 2, "-o", "run.db")
    assert said.stderr == "step 0\nstep 1\nstep 2\n" * 2 and "ended the run in 2 trials" in said.stdout
    assert pipeline.table("run.db", ["io.input-link.box.seen"]).rows() == [(n, 7) for n in (1, 2, 3, 4)]


@pytest.mark.parametrize("action", ["halt", "interrupt"])
def test_an_agent_that_stops_itself_ends_its_run_in_a_world(action, tmp_path):
    agent = written(tmp_path / "agent.soar", f"{TICKING}sp {{stop (state <s> ^tick 5) --> ({action})}}")
    made = pipeline.record(agent, "run.db", decisions=99, world=written(tmp_path / "w.py", "step = id"))
    assert (made["halted"], made["decisions"]) == (1, 7)


@pytest.mark.parametrize(
    ("text", "shown", "episodes"),
    [
        ("def step(agent):\n    return 1 / (4 - agent.GetDecisionCycleCounter())", "ZeroDivisionError", 3),
        ("import sys\nsys.exit('no simulator')", "no simulator", 0),
        ("\ndef step(agent)", "SyntaxError", 0),
    ],
)
def test_an_error_in_a_world_shows_its_own_traceback(text, shown, episodes, tmp_path):
    with pytest.raises(pipeline.InputError, match=r"world.py: the world failed") as error:
        pipeline.record(LAMP, "run.db", decisions=9, world=written(tmp_path / "world.py", text))
    (note,) = error.value.__notes__
    assert re.findall(r'File ".*?(\w+\.py)", line (\d+)', note) == [("world.py", "2")] and shown in note
    assert (
        len(read_database(tmp_path / "run.db")) == episodes
        if episodes
        else not (tmp_path / "run.db").exists()
    )


def test_a_world_without_a_step_is_told_so(tmp_path):
    world = written(tmp_path / "world.py", "def start(agent): pass")
    assert (
        "no function step"
        in epmill("record", LAMP, "--world", world, "--decisions", 9, "-o", "a.db", status=1).stderr
    )


ASKER = """
sp {ratio (state <s> ^tick <t>) --> (<s> ^ratio (/ <t> 7.0) ^tiny (/ <t> 3.0e20))}
sp {early (state <s> ^tick 1 ^epmem.command <c>) --> (<c> ^query.tick 9)}
sp {ahead (state <s> ^tick 2 ^epmem.command <c>) --> (<c> ^query.type state ^before 30)}
sp {future (state <s> ^tick 3 ^epmem.command <c>) --> (<c> ^retrieve 8)}
sp {float (state <s> ^tick {<t> >= 4 <= 5} ^epmem.command <c>) --> (<c> ^query.ratio (/ (- <t> 2) 7.0))}
sp {step (state <s> ^tick {<t> >= 6 <= 7} ^epmem.command <c>) --> (<c> ^next <n>)}
sp {tiny (state <s> ^tick 8 ^epmem.command <c>) --> (<c> ^query.tiny (/ 2 3.0e20))}
sp {newest (state <s> ^tick 9 ^epmem.command <c>) --> (<c> ^query.|type| state ^after 50)}
sp {tie (state <s> ^tick 10) --> (<s> ^operator <o> +) (<o> ^name other)}
sp {below (state <s> ^superstate.tick 10 ^epmem.command <c>) --> (<c> ^query.lamp.hue 1)}
"""


@pytest.mark.parametrize("phase", ["output", "selection"])
def test_as_asked_each_cue_of_a_log_or_a_trace_gets_what_the_agent_got(phase, tmp_path):
    agent = written(tmp_path / "agent.soar", TICKING + ASKER)
    pipeline.record(agent, "run.db", decisions=15, phase=phase, cue_log="run.cues", trace="run.log")
    pipeline.record(agent, "plain.db", decisions=15, phase=phase)
    assert pipeline.check("run.db", against="plain.db").is_empty()
    text = (tmp_path / "run.cues").read_text()
    assert all(repr(number) in text for number in (2 / 7, 3 / 7, 2 / 3.0e20)) and "^rounded" not in text
    logged = pipeline.recall("run.db", Settings(cues="run.cues"), as_asked=True)
    first = 3 + (phase == "selection")
    assert logged["got"].to_list()[:9] == [None] * 3 + [first, first + 1, first + 2, first + 3, first, None]
    assert logged.height == 10 and logged["episode"].equals(logged["got"], check_names=False)
    traced = pipeline.recall("run.db", Settings(cues="run.log"), as_asked=True)
    columns = ["cue", "episode", "asked_in", "got"]
    assert traced.select(columns).rows() == logged.select(columns).rows()
    assert pipeline.recall("run.db", Settings(cues="run.cues"))["episode"][0] == first + 7


def test_a_cue_log_keeps_odd_strings_in_every_trial(tmp_path):
    (tmp_path / "agent.soar").write_bytes(
        TICKING.encode()
        + b"""wm activation --set activation on
        sp {odd (state <s> ^tick 1) --> (<s> ^|d\xe9part (1)| <d>) (<d> ^|S1| |a\nb ^c) \\| {}| ^7 1.5e-7 ^empty ||)}
        sp {ask (state <s> ^tick 3 ^epmem.command <c>) --> (<c> ^query.|d\xe9part (1)| <d>)
          (<d> ^|S1| |a\nb ^c) \\| {}| ^7 1.5e-7 ^empty ||)}"""
    )
    pipeline.record("agent.soar", "run.db", decisions=7, trials=2, cue_log="run.cues")
    found = pipeline.recall("run.db", Settings(cues="run.cues"), as_asked=True)
    assert found.select("episode", "got", "cardinality").rows() == [(2, 2, 3), (8, 8, 3)]
    assert b"1.5e-07" in (tmp_path / "run.cues").read_bytes()
    assert pipeline.twin("agent.soar", "run.db", "run.db", decisions=7)["retrievals"] == 1
