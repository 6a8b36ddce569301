"""--agent, in the real kernel: the agent cannot tell the memory that its rules call for from the whole."""

import gc
import json
import os
import shutil

import pytest
import random_agents
from kernel import record
from places import AGENTS, ROOT
from running import epmill

from epmill import pipeline
from epmill.pipeline import Settings
from epmill.pipeline.errors import InputError, OutputError
from epmill.pipeline.jobs import agents
from epmill.pipeline.rules import flow, needs, parsing

SEEDS = range(int(os.environ.get("EPMILL_AGENTS", "8")))
PRIZE = ROOT / "tests" / "fixtures" / "cases" / "prize.soar"
QUICK = {"evict_age": 2, "consolidate": False, "report": False}


@pytest.fixture
def in_this_process(monkeypatch):
    """So that a test can reach into the analysis."""
    monkeypatch.setattr(agents, "call_in_child", lambda function, *given: function(*given))
    monkeypatch.setattr(gc, "disable", lambda: None)


def twins(text, folder):
    """What `twin` says of an agent on its compacted memory, and the share of the episodes or intervals left."""
    agent = folder / "agent.soar"
    agent.write_text(text)
    record(agent, folder / "whole.db", 100)
    summary = pipeline.run(folder / "whole.db", folder / "out", Settings(agent=agent, **QUICK))
    verdict = pipeline.twin(agent, folder / "whole.db", folder / "out", decisions=40)
    assert verdict["old_retrievals"]
    return verdict, min(
        summary["after"][each] / summary["before"][each] for each in ("episodes", "intervals")
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_agent_does_the_same_on_less(seed, tmp_path, in_this_process):
    verdict, left = twins(random_agents.agent(seed), tmp_path)
    assert verdict["same"], verdict["first_difference"]
    assert left < 0.8


@pytest.mark.parametrize("seed", [0, 6, 13])
def test_so_it_does_when_taken_for_a_large_agent(seed, tmp_path, in_this_process, monkeypatch):
    monkeypatch.setattr(flow.Flow, "most_work", 0)
    verdict, _ = twins(random_agents.agent(seed), tmp_path)
    assert verdict["same"], verdict["first_difference"]


def _without_negations(rule, block, outer, put_in_order=parsing._put_in_order):
    block.negations.clear()
    return put_in_order(rule, block, outer)


@pytest.mark.parametrize(
    ("way", "omission"),
    [
        ("a negation", (parsing, "_put_in_order", _without_negations)),
        ("size", (flow, "PLAIN", flow.PLAIN | {"size"})),
        ("recorded again", (needs, "_read_when_recorded_again", lambda *_: None)),
        ("a path", (needs, "BOUNDS", ())),
    ],
)
def test_an_omission_in_the_analysis_is_caught(way, omission, tmp_path, in_this_process, monkeypatch):
    monkeypatch.setattr(*omission)
    text = random_agents.agent(
        0, bound="prohibit" if way == "recorded again" else "before", reading=[way], substate=False
    )
    assert twins(text, tmp_path)[0]["first_difference"]["cause"] == "retrieval"


@pytest.fixture(scope="module")
def prize(tmp_path_factory):
    return record(PRIZE, tmp_path_factory.mktemp("prize") / "prize.db", 2000)


def test_the_summary_says_what_is_asked_read_and_dropped(prize, tmp_path):
    said = epmill("run", prize, "-o", tmp_path / "out", "--agent", PRIZE, "--evict-age", "10").stdout
    assert "prize.soar asks by room; it bounds cues" in said and "it reads prize." in said
    assert "1,990 of them faded" in said and "Unused    " in said
    summary = json.loads((tmp_path / "out" / "summary.json").read_text())
    assert summary["eviction"]["agent"]["reads"] == [".prize"]
    assert summary["after"]["bytes"] < summary["before"]["bytes"]
    assert pipeline.table(tmp_path / "out" / "store", [".prize"]).row(26)[-1] == 182


def test_a_rule_that_reads_everything_is_named_and_nothing_goes(prize, tmp_path):
    agent = tmp_path / "greedy.soar"
    greedy = "sp {hoard (state <s> ^epmem.result.retrieved <e>) --> (<s> ^copy (deep-copy <e>))}"
    agent.write_text(PRIZE.read_text() + greedy)
    plan = pipeline.plan(prize, Settings(agent=agent, **QUICK))
    assert plan["kept"] == 2000 and "faded" not in plan
    assert "the rule hoard gives it to `deep-copy`" in plan["promise"]
    found = pipeline.report(prize, settings=Settings(agent=agent))
    assert found.recommendations.is_empty() and all(
        "hoard" in why or "rule ask" in why for why in found.needed["why"]
    )


def test_an_agent_that_never_retrieves_keeps_only_what_the_rules_keep(prize, in_this_process):
    plan = pipeline.plan(prize, Settings(agent=AGENTS / "rover.soar", **QUICK))
    assert (plan["kept"], plan["notes"]) == (2, {})
    assert pipeline.plan(prize, Settings(agent=AGENTS / "rover.soar", consolidate=False))["kept"] == 2000


def test_advice_spares_what_is_asked_or_read(prize, tmp_path):
    found = pipeline.report(prize, tmp_path / "report.html", Settings(agent=PRIZE, protect="t"))
    assert found.recommendations["agent_line"].to_list() == ["epmem --set exclusions operator"]
    assert dict(found.needed.select("exclude", "why").rows()) == {
        "prize": "the rule read reads prize",
        "room": "the rule ask asks by room",
    }
    shares = dict(found.usable.select("path", "usable_share").rows())
    assert (shares[".prize"], shares[".room"], shares[".t"]) == (1, 1, 0)
    assert "It is safe to exclude <code>operator</code>" in (tmp_path / "report.html").read_text()


def test_check_finds_what_the_agent_would_miss(prize, tmp_path, in_this_process):
    def problems(**settings):
        pipeline.evict(prize, tmp_path / "less", Settings(evict_age=10, **settings), force=True)
        return pipeline.check(tmp_path / "less", Settings(agent=PRIZE), against=prize)["problem"].to_list()

    assert problems(agent=PRIZE) == problems(fade=[".room", ".prize"]) == []
    assert problems(fade=".room") == ["WMEs that the agent uses are missing"]
    assert problems() == ["episodes that the agent can get are missing"]


def test_a_sweep_resumes_until_a_sourced_file_reads_more(prize, tmp_path, in_this_process):
    shutil.copy(PRIZE, tmp_path / "rules.soar")
    (tmp_path / "agent.soar").write_text("source rules.soar")
    settings = Settings(agent=tmp_path / "agent.soar", resume=True, **QUICK)
    for skipped in (None, True):
        (run,) = pipeline.run_many([prize], tmp_path / "out", settings)["runs"].values()
        assert (run.get("skipped"), run["eviction"]["faded"]) == (skipped, 1998)
    with (tmp_path / "rules.soar").open("a") as rules:
        rules.write("sp {more (state <s> ^epmem.result.retrieved.t <t>) --> (<s> ^then <t>)}")
    with pytest.raises(OutputError, match="another --agent"):
        pipeline.run(prize, tmp_path / "out" / "prize", settings)


def test_reading_an_agent_opens_and_runs_nothing(prize, tmp_path):
    folder = tmp_path / "my agént"
    folder.mkdir()
    for name in ("epmem.db", "smem.db"):
        shutil.copy(prize, folder / name)
    lines = [
        *(
            f"{memory} --set {each}"
            for memory in ("epmem", "smem")
            for each in ("database file", "append off")
        ),
        *("epmem --set path epmem.db", "smem --set path smem.db", "smem --add {(<a> ^b c)}", "epmem --init"),
        *("output log run.log", "output enabled off", "epmem --set graph-match off", "wm add s1 ^name prize"),
        "sp {ask (state <s> ^epmem.command <c>) --> (<c> ^retrieve 1)}",
        "sp {read (state <s> ^name <n> ^epmem.result.retrieved.a.<n> 1) --> (halt)}",
        "run",
    ]
    (folder / "agent.soar").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    before = {file: file.read_bytes() for file in folder.iterdir()}
    said = epmill("cues", folder / "agent.soar", "--format", "json", cwd=folder)
    assert [(row["command"], row["paths"], row["rules"]) for row in json.loads(said.stdout)] == [
        ("retrieve", [], ["ask"]),
        ("read", ["a.**"], ["read"]),
    ]
    assert "`run` is left out" in said.stderr
    assert {file: file.read_bytes() for file in folder.iterdir()} == before
    assert not agents.with_agent(Settings(agent=folder / "agent.soar"))[0].graph_match


def test_a_value_from_the_input_is_one_leaf_where_the_run_has_only_constants(tmp_path, in_this_process):
    """Each episode has two trays, so a cue of unknown shape would need every change of them."""
    text = random_agents.agent(0, substate=False).split(f"sp {{rule*{len(random_agents.FRAME)} ")[0]
    ask = (
        "sp {ask (state <s> ^epmem.command <c> ^io.input-link.cups <n>) --> (<c> ^query.shelf.tray.cups <n>)}"
    )
    (tmp_path / "a.soar").write_text(text + ask)
    whole = record(tmp_path / "a.soar", tmp_path / "whole.db", 100)
    plan = pipeline.plan(whole, Settings(agent=tmp_path / "a.soar", **QUICK))
    assert plan["kept"] < 12 and "faded" not in plan


def test_rosie_uses_its_world_its_task_stack_and_its_operator(tmp_path):
    if not (archive := ROOT.parent / "shared" / "corpus" / "rosie.tar.gz").exists():
        pytest.skip("Rosie is not ours to ship")
    shutil.unpack_archive(archive, tmp_path)
    found = pipeline.cues(tmp_path / "rosie" / "rosie.soar")
    for command in ("query", "read"):
        paths = found.filter(command=command)["paths"].explode()
        assert {path.split(".")[0] for path in paths} == {"world", "task-stack", "operator"}


def test_an_agent_with_knowledge_of_its_own_gets_the_script_before_it(prize, tmp_path, in_this_process):
    (tmp_path / "a.soar").write_text(PRIZE.read_text() + "smem --add {(<a> ^word hello)}")
    settings = Settings(agent=tmp_path / "a.soar", report=False, threshold=1)
    assert "before.soar" in pipeline.run(prize, tmp_path / "out", settings)["files"]


def test_a_rule_that_sources_more_rules_may_read_anything(tmp_path, in_this_process):
    (tmp_path / "a.soar").write_text("sp {later (state <s> ^type state) --> (cmd source |more.soar|)}")
    assert pipeline.cues(tmp_path / "a.soar").row(-1, named=True)["why"] == [
        "the rule later runs the command `source`"
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("source a.soar", "in a loop"),
        ("epmem --set learning on", "no rules"),
        ("\nsp {broken (state <s> ^a) (halt)}", r"a\.soar:2: Soar says"),
        (None, "no such file"),
    ],
)
def test_an_agent_that_cannot_be_read_stops_the_run(text, message, prize, tmp_path):
    if text:
        (tmp_path / "a.soar").write_text(text)
    with pytest.raises(InputError, match=message):
        pipeline.run(prize, tmp_path / "out", Settings(agent=tmp_path / "a.soar", **QUICK))
    assert not (tmp_path / "out").exists()
