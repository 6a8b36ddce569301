import re

import polars as pl
import pytest
from kernel import soar
from places import AGENTS, FIXTURES, JSOAR, RECORDINGS
from recordings import read_database, read_store, shapes

from epmill import pipeline
from epmill.pipeline import InputError, Settings
from epmill.pipeline.text.paths import quoted

LOG, DATABASE = RECORDINGS / "rover-149.log", RECORDINGS / "rover-149.db"


def traced(rules, folder, *commands, trigger="dc", phase="output"):
    """Run an agent that writes a trace and a database at once."""
    with soar() as agent:
        agent.source(rules)
        agent.use(folder / "run.db")
        agent(f"epmem --set trigger {trigger}", f"epmem --set phase {phase}", "epmem --set learning on")
        agent(
            "trace 1",
            "trace --wmes",
            "trace --phases",
            f"output log {quoted(folder / 'run.log')}",
            "soar init",
        )
        agent(*commands, "output log --close")
    return folder / "run.log", folder / "run.db"


def ingested(log, folder, **settings):
    notes = pipeline.ingest(log, folder / "store", Settings(**settings))["notes"]
    return read_store(folder / "store"), notes


def test_the_rovers_trace_gives_its_database(tmp_path):
    run, notes = ingested(LOG, tmp_path)
    assert shapes(run) == shapes(read_database(DATABASE))
    assert list(notes) == ["rounded_floats"]
    assert len(set().union(*run.values())) == len(set().union(*read_database(DATABASE).values()))


@pytest.mark.parametrize("phase", ["output", "selection"])
@pytest.mark.parametrize("trigger", ["dc", "output"])
def test_an_agent_with_substates_gives_what_soar_stored(trigger, phase, tmp_path):
    log, database = traced(FIXTURES / "errands.soar", tmp_path, "run 80", trigger=trigger, phase=phase)
    assert "==>S: S2" in log.read_text()
    run, _ = ingested(log, tmp_path, trigger=trigger, phase=phase)
    assert len(run) > 5
    assert shapes(run) == shapes(read_database(database))


def test_trigger_none_stores_nothing_as_in_soar(tmp_path):
    log, database = traced(FIXTURES / "errands.soar", tmp_path, "epmem --init", "run 20", trigger="none")
    assert read_database(database) == {}
    with pytest.raises(InputError, match=r"no episodes. Check --trigger"):
        ingested(log, tmp_path, trigger="none")


@pytest.mark.parametrize("last", [1, 9])
def test_a_trace_runs_on_across_soar_init(last, tmp_path):
    commands = ["wm activation --set activation on", "run 14", "soar init", f"run {last}"]
    log, database = traced(FIXTURES / "errands.soar", tmp_path, *commands)
    assert shapes(ingested(log, tmp_path)[0]) == shapes(read_database(database))


def test_odd_symbols_come_through_but_for_six_decimals(tmp_path):
    log, database = traced(AGENTS / "odd-symbols.soar", tmp_path, "run 5")
    rounded = {"1.0e-30": "0.0", "3.141592653589793": "3.141593"}
    expected = {
        e: {(p, a, rounded.get(v, v)) for p, a, v in wmes} for e, wmes in read_database(database).items()
    }
    assert shapes(ingested(log, tmp_path)[0]) == shapes(expected)


def test_store_commands_follow_jsoars_rules(tmp_path):
    """The agent stores alone, leaves a command in place, replaces it, and gives two at once."""
    source = (JSOAR / "deliberate-store" / "input.soar").read_text()
    (tmp_path / "rules.soar").write_text(
        "\n".join(line for line in source.splitlines() if line.startswith("sp"))
    )
    with soar() as agent:
        agent.source(tmp_path / "rules.soar")
        agent(
            "trace --wmes",
            "trace --phases",
            f"output log {quoted(tmp_path / 'run.log')}",
            "soar init",
            "run 12",
            "output log --close",
        )
    run, _ = ingested(tmp_path / "run.log", tmp_path, trigger="none")
    assert shapes(run) == shapes(read_database(JSOAR / "deliberate-store" / "store.db"))
    pipeline.ingest(tmp_path / "run.log", tmp_path / "every")
    episodes = pl.read_parquet(tmp_path / "every" / "episodes.parquet")
    assert (episodes.height, episodes.filter("deliberate")["episode"].to_list()) == (11, [3, 6, 8])


def test_the_older_form_with_a_dump_gives_the_same(tmp_path):
    head, body = LOG.read_text().split("a> run 150")
    dump = "".join(f"  ({wme})\n" for wme in re.findall(r"=>WM: \(\d+: (.*?)\)", head))
    body = re.sub(r"--- (?!Input).*Phase ---", "", body).replace("--- Input Phase ---", "--- input phase ---")
    (tmp_path / "old.log").write_bytes((dump + body).replace("\n", "\r\n").encode())
    run, notes = ingested(tmp_path / "old.log", tmp_path)
    assert shapes(run) == shapes(read_database(DATABASE))
    assert "late_trace" not in notes


def test_a_trace_that_began_late_or_was_cut_off(tmp_path):
    text = LOG.read_text()
    (tmp_path / "late.log").write_text(text[text.index("--- Input", 9000) : text.rindex("=>WM") + 12])
    assert "began too late" in ingested(tmp_path / "late.log", tmp_path)[1]["late_trace"]["messages"][0]


def test_a_broken_line_is_named(tmp_path):
    (tmp_path / "bad.log").write_text(LOG.read_text().replace("(14: O1 ^name init)", "(14: O1 name init)", 1))
    with pytest.raises(InputError, match=r"bad\.log:27:7: expected a WME"):
        ingested(tmp_path / "bad.log", tmp_path)


def as_jsoar_writes_it(log):
    """JSoar marks only the starts of phases, and prints floats in full."""
    text = re.sub(r"--- END \w+ Phase ---", "", log.read_text())
    text = re.sub(r"--- \w+ Phase ---", lambda found: found[0].lower(), text)
    log.write_text(re.sub(r"\d+\.\d{6}\b", lambda found: str(float(found[0])), text))
    return log


@pytest.mark.parametrize(
    ("phase", "stop"), [("selection", "apply"), ("output", "input"), ("output", "apply")]
)
def test_a_run_that_stops_as_an_episode_is_stored_keeps_it(phase, stop, tmp_path):
    commands = [f"soar stop-phase {stop}", "run 9", "soar init", "run 7"]
    log, database = traced(AGENTS / "rover.soar", tmp_path, *commands, phase=phase)
    run, notes = ingested(as_jsoar_writes_it(log), tmp_path, phase=phase)
    assert (shapes(run), notes) == (shapes(read_database(database)), {})


def test_floats_given_in_full_are_compared_in_full(tmp_path):
    for name, value in (("a.log", "0.12345678"), ("b.log", "0.12345679")):
        text = f"=>WM: (1: S1 ^superstate nil)\n=>WM: (2: S1 ^x {value})\n--- output phase ---\n"
        (tmp_path / name).write_text(text)
    assert ingested(tmp_path / "a.log", tmp_path)[1] == {}
    assert pipeline.check(tmp_path / "a.log", against=tmp_path / "b.log").height == 2


@pytest.mark.parametrize("blank", range(4))
def test_a_no_break_space_in_a_phase_loses_no_episode(blank, tmp_path):
    words = ["---", "END", "Output", "Phase", "---"]
    edited = " ".join(words[: blank + 1]) + "\xa0" + " ".join(words[blank + 1 :])
    log = tmp_path / "run.log"
    log.write_text(LOG.read_text().replace(" ".join(words), edited, 1), encoding="utf-8")
    assert shapes(ingested(log, tmp_path)[0]) == shapes(read_database(DATABASE))


@pytest.mark.parametrize(
    "line", ["\xa0(S1 ^name x)", "(S1\xa0^name x)", "(S1 ^name\xa0x)", "(3:\xa0S1 ^name x)"]
)
def test_a_no_break_space_in_a_dumped_wme_is_named(line, tmp_path):
    log = tmp_path / "run.log"
    log.write_text(f"(S1 ^superstate nil)\n{line}\n--- END Output Phase ---\n", encoding="utf-8")
    with pytest.raises(InputError, match=r"run.log:2:1: this WME has a no-break space"):
        ingested(log, tmp_path)


@pytest.mark.parametrize("stop", ["apply", "input"])
@pytest.mark.parametrize("phase", ["output", "selection"])
@pytest.mark.parametrize("trigger", ["dc", "output"])
def test_a_trace_shows_by_itself_when_soar_stored(trigger, phase, stop, tmp_path):
    commands = [f"soar stop-phase {stop}", "run 31", "soar init", "run 40"]
    log, database = traced(FIXTURES / "errands.soar", tmp_path, *commands, trigger=trigger, phase=phase)
    assert shapes(ingested(log, tmp_path)[0]) == shapes(read_database(database))


def test_a_trigger_that_is_given_wins_over_what_the_trace_shows(tmp_path):
    log, _ = traced(AGENTS / "maze.soar", tmp_path, "run 30", trigger="output")
    assert pipeline.ingest(log, tmp_path / "own")["episodes"] == 9
    assert pipeline.ingest(log, tmp_path / "dc", Settings(trigger="dc"))["episodes"] == 29


def test_a_trace_of_an_agent_that_records_on_has_soars_numbers(tmp_path):
    (tmp_path / "run.db").write_bytes(DATABASE.read_bytes())
    log, database = traced(AGENTS / "rover.soar", tmp_path, "run 4")
    assert list(ingested(log, tmp_path)[0]) == [150, 151, 152]
    assert pipeline.check(log, against=database).rows() == []


@pytest.mark.parametrize("between", ["\n", "", "soar> run 1\nsoar> print --tree s1\n"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\n\n"])
def test_dumps_with_no_phases_between_them_are_an_episode_each(between, line_end, tmp_path):
    dump = "(S1 ^at {0})\n(S1 ^boat B1)\n  (B1 ^speed {0})\n(S1 ^superstate nil)\n(S1 ^wind {0})\n"
    text = between.join(dump.format(number) for number in (2, 5, 9))
    (tmp_path / "dumps.log").write_bytes(text.replace("\n", line_end).encode())
    table = pipeline.table(tmp_path / "dumps.log", [".at", "boat.speed", ".wind"])
    assert [row[-3:] for row in table.rows()] == [(2, 2, 2), (5, 5, 5), (9, 9, 9)]


def test_repeated_prints_of_another_form_are_not_taken_for_one_episode(tmp_path):
    (tmp_path / "prints.log").write_text("(S1 ^a 1 ^superstate nil)\n\n(S1 ^a 2 ^superstate nil)\n")
    with pytest.raises(InputError, match="top state is here more than once"):
        ingested(tmp_path / "prints.log", tmp_path)
