"""An agent on two memories, in the real kernel."""

import json
import shutil

import pytest
from places import AGENTS, FIXTURES
from running import epmill, hashes

from epmill import pipeline
from epmill.pipeline import EpmillError, Settings

EATER, MAZE = AGENTS / "eater.soar", AGENTS / "maze.py"
PRIZE = (FIXTURES / "cases" / "prize.soar").read_text()
CLAIM = "sp {claim (state <s> ^recalled <p> ^io.output-link <out>) --> (<out> ^claim.prize <p>)}"

pytestmark = pytest.mark.usefixtures("in_a_folder_of_its_own")


@pytest.fixture(scope="module")
def eater(tmp_path_factory):
    folder = tmp_path_factory.mktemp("eater")
    made = pipeline.record(EATER, folder / "whole.db", decisions=9002, world=MAZE, cue_log=folder / "cues")
    assert made["episodes"] == 3000
    return folder


@pytest.fixture(scope="module")
def prizes(tmp_path_factory):
    """A memory in which episode 27 has the prize 182."""
    file = tmp_path_factory.mktemp("prizes") / "whole.db"
    pipeline.record(FIXTURES / "cases" / "prize.soar", file, decisions=100)
    return file


def written(name, text):
    with open(name, "w", encoding="utf-8") as file:  # noqa: PTH123
        file.write(text)
    return name


def test_the_eater_moves_as_before_on_what_its_cues_kept(eater, tmp_path):
    kept = Settings(evict_age=10, cues=eater / "cues", report=False)
    assert pipeline.run(eater / "whole.db", "é out", kept)["after"]["episodes"] < 200
    before = hashes(eater), hashes(tmp_path)
    said = epmill(
        "twin", EATER, eater / "whole.db", "é out", "--world", MAZE, "--decisions", 1802, "--format", "json"
    )
    found = json.loads(said.stdout)
    assert (found["same"], found["actions"], found["retrievals"], found["first_difference"]) == (
        True,
        600,
        600,
        None,
    )
    assert 100 < found["old_retrievals"] < 200
    assert (hashes(eater), hashes(tmp_path)) == before


def test_the_eater_takes_another_turn_on_a_memory_evicted_by_age(eater):
    pipeline.evict(eater / "whole.db", "young", Settings(evict_age=138))
    said = epmill(
        "twin", EATER, eater / "whole.db", "young", "--world", MAZE, "--decisions", 1802, status=1
    ).stdout
    assert said.startswith("The twins differ at command 2.\n  old: ^move (^direction south), in decision 6")
    assert "^x 1 ^y 1" in said and "old: episode 2657 (cardinality 2, graph match)" in said
    assert "new: failure" in said and "new: episode 3001 (cardinality 1)" in said and "new lacks: " in said


def test_an_exclusion_is_tried_on_the_old_episodes_and_the_new(eater):
    def excluding(name):
        memory = eater / "whole.db"
        return pipeline.twin(EATER, memory, memory, decisions=300, world=MAZE, exclude=[name, "smem"])

    assert excluding("score")["same"]
    assert excluding("direction")["first_difference"]["retrieval"]["only_old"][0].startswith(
        "io.output-link.move.direction="
    )


def test_the_same_episode_without_its_prize_is_named(prizes):
    agent = written("agent.soar", PRIZE + CLAIM)
    pipeline.evict(prizes, "faded", Settings(evict_age=10, fade=".room"))
    said = epmill("twin", agent, prizes, "faded", "--decisions", 40, status=1).stdout
    assert "old: ^claim (^prize 182)" in said and "new: none" in said
    assert "Both got the same: episode 27" in said and "new lacks: .prize=182" in said
    pipeline.evict(prizes, "named", Settings(evict_age=10, fade=[".room", ".prize"]))
    assert pipeline.twin(agent, prizes, "named", decisions=40)["same"]


def test_an_agent_with_no_commands_is_known_by_its_operators(prizes):
    want = """sp {want (state <s> ^t 5 ^recalled <p> ^epmem.result.retrieved <r>)
        --> (<s> ^operator <o> + >) (<o> ^name tick ^from 5 ^for.prize <p> ^memory <r>)}"""
    agent = written("agent.soar", PRIZE + want)
    pipeline.evict(prizes, "named", Settings(evict_age=10, fade=[".room", ".prize"]))
    found = pipeline.twin(agent, prizes, "named", decisions=20)
    assert (found["same"], found["compared"], found["actions"]) == (True, "operators", 20)
    difference = pipeline.twin(agent, prizes, prizes, decisions=20, exclude="prize")["first_difference"]
    assert (difference["action"], difference["only_old"]) == (7, [".for", ".memory"])


def test_a_command_that_is_changed_in_place_is_another_action(prizes):
    motor = """sp {motor (state <s> ^superstate nil ^io.output-link <out>) --> (<out> ^motor <m>)}
    sp {speed (state <s> ^t 5 ^recalled <p> ^io.output-link.motor <m>) --> (<m> ^speed <p>)}"""
    agent = written("agent.soar", PRIZE + motor)
    difference = pipeline.twin(agent, prizes, prizes, decisions=20, exclude="prize")["first_difference"]
    assert (difference["action"], difference["old"], difference["new"]) == (2, "^motor (^speed 182)", None)


def test_twins_that_never_reach_the_memory_given_do_not_pass(prizes):
    agent = written("agent.soar", PRIZE.replace("^before 30", "^after 99") + CLAIM)
    said = epmill("twin", agent, prizes, prizes, "--decisions", 20, status=1).stdout
    assert "nothing was shown" in said and "Of 1 retrieval, none" in said


def test_an_agent_that_differs_from_itself_is_reported_as_that(prizes):
    echo = "sp {echo (state <s> ^io <io>) (<io> ^input-link.noise <n> ^output-link <out>) --> (<out> ^heard <n>)}"
    agent = written("agent.soar", PRIZE + echo)
    world = "import os, random\ndef step(agent):\n    agent.GetInputLink().CreateStringWME('noise', str({}))"
    arguments = ["twin", agent, prizes, prizes, "--decisions", 9, "--world"]
    said = epmill(*arguments, written("clock.py", world.format("os.urandom(8)")), status=1).stdout
    assert said.startswith("The agent differs from itself")
    epmill(*arguments, written("dice.py", world.format("(random.random(), {'a', 'b', 'c', 'd'})")))


def test_a_difference_after_equal_answers_is_put_down_to_soars_order(tmp_path):
    for name, order in (("old", "a b c d"), ("new", "d c b a")):
        items = " ".join(f"^item <{each}>" for each in order.split())
        names = " ".join(f"(<{each}> ^name {each})" for each in order.split())
        written(f"{name}.epmem", f"{{ {{ (<s> ^box <x>) (<x> {items}) {names} }} }}")
    agent = written(
        "agent.soar",
        """soar wait-snc on
        decide indifferent-selection --first
        sp {ask (state <s> ^superstate nil ^epmem.command <c>) --> (<c> ^retrieve 1)}
        sp {pick (state <s> ^epmem.result.retrieved.box.item.name <n>) --> (<s> ^operator <o> + =) (<o> ^take <n>)}""",
    )
    said = epmill("twin", agent, "old.epmem", "new.epmem", "--decisions", 3, status=1).stdout
    assert "Every answer before it was wholly equal" in said and "order among equal candidates" in said


@pytest.mark.parametrize(("decisions", "same"), [(12, True), (40, False)])
def test_a_twin_that_ends_well_before_the_other_differs(decisions, same, prizes):
    stop = "sp {stop (state <s> ^t 9 -^recalled) --> (interrupt)}"
    wave = "sp {wave (state <s> ^t 1 ^io.output-link <out>) --> (<out> ^wave hand)}"
    agent = written("agent.soar", f"{PRIZE}{stop}\n{wave}")
    assert pipeline.twin(agent, prizes, prizes, decisions=decisions, exclude="prize")["same"] == same


def test_a_folder_brings_its_script_and_no_file_of_the_agent_changes(prizes, tmp_path):
    pipeline.run(prizes, "out", Settings(report=False, threshold=5))
    shutil.copyfile(prizes, "own.db")
    written("own.log", "precious")
    agent = written(
        "agent.soar",
        f"""epmem --set database file; epmem --set path own.db; epmem --init
        smem --set database file; smem --set path smem.db; smem --set learning on
        debug time output log {tmp_path.as_posix()}/own.log
        {PRIZE}
        sp {{scribble (state <s> ^t 2) --> (write (cmd |ctf {tmp_path.as_posix()}/own.log| stats))
          (cmd epmem --backup |{tmp_path.as_posix()}/own.db|)}}
        sp {{know (state <s> ^t 1 ^smem.command <c>) --> (<c> ^query.io <any>)}}
        sp {{tell (state <s> ^smem.result.success ^io.output-link <out>) --> (<out> ^knows yes)}}
        run""",
    )
    before = hashes(tmp_path)
    found = pipeline.twin(agent, prizes, "out", decisions=20)
    assert (found["first_difference"]["new"], found["first_difference"]["cause"]) == (
        "^knows yes",
        "smem",
    )
    assert hashes(tmp_path) == before and len(found["notes"]["agent"]["messages"]) == 4


def test_a_script_is_not_blamed_for_what_an_eviction_did(eater):
    pipeline.run(eater / "whole.db", "out", Settings(evict_age=10, report=False))
    found = pipeline.twin(EATER, eater / "whole.db", "out", decisions=60, world=MAZE)
    assert found["first_difference"]["cause"] == "retrieval"


def test_a_crash_of_either_twin_is_a_message(prizes):
    world = written(
        "crash.py",
        "import os\ndef step(agent):\n"
        "    if 'prize' in agent.ExecuteCommandLine('epmem --get exclusions'): os._exit(3)",
    )
    with pytest.raises(EpmillError, match=r"The twin on copy.db ended after decision 0: Soar crashed"):
        copy = shutil.copyfile(prizes, "copy.db")
        pipeline.twin(written("agent.soar", PRIZE), prizes, copy, decisions=9, world=world, exclude="prize")
