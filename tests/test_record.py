"""From an agent's source to a recording."""

import re

import pytest
from kernel import load_smem, record_trials
from places import AGENTS, ROOT
from recordings import read_database, shapes
from running import COMMAND, epmill, hashes, started, wait_until, written

from epmill import pipeline
from epmill.pipeline.kernel.agent import soar
from epmill.pipeline.text.paths import quoted, sourceable

ROVER = AGENTS / "rover.soar"
COUNTER = """
sp {start (state <s> ^superstate nil -^n) --> (<s> ^operator <o>) (<o> ^name start)}
sp {started (state <s> ^operator.name start) --> (<s> ^n 0)}
sp {count (state <s> ^n <n>) --> (<s> ^operator <o>) (<o> ^name count ^from <n>)}
sp {counted (state <s> ^operator.from <n>) --> (<s> ^n <n> - (+ <n> 1))}
"""

pytestmark = pytest.mark.usefixtures("in_a_folder_of_its_own")


def differences(one, other):
    return pipeline.check(one, against=other).rows() + pipeline.check(other, against=one).rows()


def test_it_gives_the_episodes_of_the_commands_in_the_manual(tmp_path):
    manual = (ROOT / "docs" / "recording.md").read_text(encoding="utf-8")
    commands = re.search(r"^```\n(epmem --set database file\n.*?)^```", manual, re.DOTALL | re.MULTILINE)[1]
    with soar() as agent:
        agent.source(ROVER)
        agent(*commands.replace("10000", "300").splitlines())
    said = epmill("record", ROVER, "--decisions", 300, "-o", "é new.db", "--trace", "é new.log")
    assert said.stdout.startswith("Wrote é new.db: 299 episodes, ") and "Warning" not in said.stderr
    assert read_database(tmp_path / "é new.db") == read_database(tmp_path / "agent.db")
    assert not differences("é new.log", "agent.db")
    assert {file.name for file in tmp_path.iterdir()} == {"agent.db", "é new.db", "é new.log"}


def test_trials_are_those_of_soar_init(tmp_path):
    said = epmill("record", ROVER, "--decisions", 41, "--trials", 3, "-o", "new.db", "--trace", "new.log")
    assert "120 episodes in 3 trials" in said.stdout
    old = record_trials(ROVER, tmp_path / "old.db", [40] * 3)
    assert shapes(read_database(tmp_path / "new.db")) == shapes(read_database(old))
    for file in ("new.db", "new.log"):
        assert pipeline.sql(file, "select episodes from trials")["episodes"].to_list() == [40] * 3


def test_the_phase_of_selection_holds_each_operator():
    pipeline.record(ROVER, "new.db", decisions=20, phase="selection")
    assert pipeline.table("new.db", ["operator.name"])["operator.name"].null_count() == 0


def test_a_seed_repeats_the_random_choices(tmp_path):
    dice = "sp {roll (state <s> ^n <n>) --> (<s> ^roll (rand-int 1000000))}"
    agent = written(tmp_path / "dice.soar", COUNTER + dice)
    for name, seed in (("a.db", 0), ("b.db", 0), ("c.db", 1)):
        pipeline.record(agent, name, decisions=10, seed=seed)
    a, b, c = (read_database(tmp_path / name) for name in ("a.db", "b.db", "c.db"))
    assert a == b != c


def test_it_stops_when_the_agent_halts(tmp_path):
    agent = written(tmp_path / "short.soar", COUNTER + "sp {done (state <s> ^n 20) --> (halt)}")
    said = epmill("record", agent, "--decisions", 10**9, "-o", "one.db").stdout
    assert "20 episodes" in said and "The agent halted in decision 21." in said
    made = pipeline.record(agent, "two.db", decisions=10**9, trials=2)
    assert (made["episodes"], made["trials"], made["halted"]) == (40, 2, 2)


def test_an_agent_that_waits_for_an_environment_is_told_so(tmp_path):
    agent = written(tmp_path / "idle.soar", "sp {go (state <s> ^io.input-link.go) --> (<s> ^operator <o>)}")
    assert "give --world" in epmill("record", agent, "--decisions", 500, "-o", "idle.db").stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (COUNTER + "sp {broken (state <s> ^a) --> (<s> ^b <c> <d}", "broken"),
        (COUNTER + "sp {open (state <s> ^a) -->", "brace"),
        (COUNTER + "\nfrobnicate", "frobnicate"),
        ("source missing.soar", "missing.soar"),
        ("source agent.soar", "loop"),
        ("sp {done (state <s> ^superstate nil) --> (halt)}", "no episode"),
    ],
    ids=["rule", "brace", "command", "missing", "loop", "halt"],
)
def test_a_broken_agent_gets_its_message_and_leaves_no_file(text, message, tmp_path):
    agent = written(tmp_path / "agent.soar", text)
    said = epmill("record", agent, "--decisions", 9, "-o", "new.db", "--trace", "new.log", status=1).stderr
    assert message in said and "agent.soar" in said and "stretch" not in said
    assert list(tmp_path.iterdir()) == [agent]


def test_the_message_is_soars_own(tmp_path):
    agent = written(tmp_path / "agent.soar", COUNTER + "sp {broken (state <s> ^a) (<s> ^b)}")
    with soar() as plain:
        first = plain.attempt(f"source {sourceable(agent)}")[1].strip().splitlines()[0].lstrip("*")
    with pytest.raises(pipeline.InputError, match=re.escape(f"agent.soar:6: Soar says: {first}")):
        pipeline.record(agent, "new.db", decisions=9)


@pytest.mark.parametrize("flags", [["-o", "old"], ["-o", "new.db", "--trace", "old"]])
def test_it_replaces_no_file(flags, tmp_path):
    old = written(tmp_path / "old", "precious")
    assert "already exists" in epmill("record", ROVER, "--decisions", 9, *flags, status=1).stderr
    assert list(tmp_path.iterdir()) == [old] and old.read_text() == "precious"


def test_the_files_that_the_agent_names_are_left_alone(tmp_path, rover):
    home = tmp_path / "é agent"
    facts = written(home / "facts.soar", "smem --add {(<a> ^secret 42)}")
    load_smem(facts, database=home / "smem.db")
    (home / "mine.db").write_bytes(rover.read_bytes())
    written(home / "mine.log", "precious")
    written(
        home / "parts" / "settings.soar",
        f"""alias remember epmem --set
        remember database file; epm -s path {quoted(home / "mine.db")}
        epmem --set learning on\r
        epmem --init
        epmem --stats
        output log {quoted(home / "mine.log")}
        epmem --backup {quoted(home / "mine.log")}""",
    )
    agent = written(
        home / "agent.soar",
        f"""\ufeffpushd parts
        source settings.soar
        popd
        smem --set append on; smem --set database file; smem --set path smem.db; smem --set learning on
        {COUNTER}
        sp {{ask (state <s> ^superstate nil ^smem.command <c>) --> (<c> ^query.secret <any>)}}
        sp {{told (state <s> ^smem.result.retrieved.secret <x>) --> (<s> ^told <x>)}}
        run 5""",
    )
    before = hashes(home)
    said = epmill("record", agent, "--decisions", 10, "-o", "new.db")
    assert hashes(home) == before
    assert "9 episodes" in said.stdout and "mine.db is left alone" in said.stderr
    assert pipeline.table("new.db", ["told"])["told"][-1] == 42


def test_the_agents_own_trigger_stays_unless_another_is_given(tmp_path):
    act = "sp {act (state <s> ^n << 3 6 >> ^io.output-link <out>) --> (<out> ^beep <b>)}"
    agent = written(tmp_path / "agent.soar", f"epmem --set trigger output\n{COUNTER}{act}")
    said = epmill("record", agent, "--decisions", 10, "-o", "own.db", "--trace", "own.log")
    assert "2 episodes" in said.stdout and "Warning" not in said.stderr
    assert not differences("own.log", "own.db")
    assert pipeline.record(agent, "dc.db", decisions=10, trigger="dc")["episodes"] == 9


@pytest.mark.parametrize(
    "flag", ["--decisions=1", "--decisions=9999999999", "--trials=0", "--seed=-1", "--trace=a.db"]
)
def test_a_bad_flag_is_named(flag):
    said = epmill("record", ROVER, "--decisions", 9, "-o", "a.db", flag, status=2).stderr
    assert flag.split("=")[0] in said


def test_ctrl_c_keeps_what_was_recorded(tmp_path):
    arguments = ["record", ROVER, "--decisions", 10**9, "-o", "new.db", "--trace", "new.log"]
    with started(*COMMAND, *arguments) as process:
        wait_until(
            lambda: any(log.stat().st_size > 500_000 for log in tmp_path.glob(".*/*/trace.log")), process
        )
        process.interrupt()
        said = process.communicate(timeout=120)[1]
    assert process.returncode == 130
    episodes = len(read_database(tmp_path / "new.db"))
    assert f"keeps the {episodes:,} episodes" in said
    assert not differences("new.log", "new.db")
    assert {file.name for file in tmp_path.iterdir()} == {"new.db", "new.log"}
