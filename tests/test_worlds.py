"""What a script says is true of the agent's world. Each is sourced in the real kernel."""

import json

import maze
import pytest
import tabletop
from kernel import load_smem
from places import FIXTURES, UPSTREAM
from recordings import read_database
from truth.methods import score_world
from truth.worlds import WORLDS

from epmill import pipeline
from epmill.pipeline import Settings

TOP = "@epmill-top"


def consolidated(source, folder, **settings):
    pipeline.consolidate(source, folder / "facts.soar", Settings(**settings), force=True)
    return load_smem(folder / "facts.soar")


def at(smem, lti, path):
    """The values at the end of a dotted path."""
    found = [lti]
    for step in path.split("."):
        found = [value for each in found for value in smem.get(each, {}).get(f"|{step}|", [])]
    return [value.strip("|") for value in found]


def upstream(name):
    return next((file for file in UPSTREAM if file.name == name), None) or pytest.skip(
        "needs the upstream corpus"
    )


def assert_is_the_table_top(smem):
    def look(block):
        features = {
            at(smem, each, "name")[0]: at(smem, each, "values") for each in at(smem, block, "property")
        }
        assert len(at(smem, block, "property")) == 3
        return tuple(
            word.strip("|") for name in ("color", "shape", "size") for word in smem[features[name][0]]
        )

    blocks = at(smem, TOP, "io.input-link.objects.object")
    assert sorted(map(look, blocks)) == sorted(tabletop.BLOCKS)
    assert sum("|category|" in slots for slots in smem.values()) == 8
    for block in blocks:
        assert at(smem, block, "handle") in ([], [f"obj-{tabletop.BLOCKS.index(look(block))}"])


@pytest.mark.parametrize("anonymous", [False, True], ids=["handles", "anonymous"])
def test_the_table_top_has_eight_blocks_with_one_look_each(anonymous, tmp_path):
    tabletop.record(tmp_path / "table.db", 1000, anonymous)
    assert_is_the_table_top(consolidated(tmp_path / "table.db", tmp_path))


def test_a_ledger_of_version_1_loses_its_false_blocks(tmp_path):
    """The fixture is of 600 decisions, with --evict-age 200."""
    old = FIXTURES / "version-1" / "tabletop"
    before = load_smem(old / "consolidated.soar")
    with pytest.raises(AssertionError):
        assert_is_the_table_top(before)
    pipeline.consolidate(old / "store", tmp_path / "change.soar", Settings(ledger=old / "ledger.parquet"))
    after = load_smem(old / "consolidated.soar", tmp_path / "change.soar")
    assert_is_the_table_top(after)
    assert at(after, TOP, "io.input-link.objects") == at(before, TOP, "io.input-link.objects")


def test_there_are_two_jugs(tmp_path):
    smem = consolidated(upstream("water-jug.db"), tmp_path)
    assert sorted(at(smem, jug, "volume") for jug in at(smem, TOP, "jug")) == [["3"], ["5"]]


def test_a_disk_is_on_one_peg(tmp_path):
    smem = consolidated(upstream("hanoi.db"), tmp_path)
    written = {(*at(smem, each, "disk.name"), *at(smem, each, "on.name")) for each in at(smem, TOP, "holds")}
    wmes = max(read_database(upstream("hanoi.db")).items())[1]
    value = {(parent, attribute.strip("|")): value for parent, attribute, value in wmes}
    last = {
        (value[value[node, "disk"], "name"], value[value[node, "on"], "name"].strip("|"))
        for _, attribute, node in wmes
        if attribute == "|holds|"
    }
    assert (len(last), len(at(smem, TOP, "holds"))) == (11, 8)
    # The three smallest never stay on a peg for ten episodes.
    assert written == {(disk, peg) for disk, peg in last if int(disk) > 3}


def test_the_blocks_have_one_goal(tmp_path):
    smem = consolidated(upstream("blocks-trials.db"), tmp_path)
    goal = [
        at(smem, each, "top-block.name") + at(smem, each, "bottom-block.name")
        for each in at(smem, TOP, "desired.ontop")
    ]
    assert sorted(goal) == [["A", "B"], ["B", "C"], ["C", "D"], ["D", "table"]]


# These have cells known only by numbers, relations between things that have left, or things that differ in little.
LEAST_RECALL = {"grid": 0.2, "radar": 0.2, "relations": 0.35, "suites": 0.65}
LEAST_RECALL |= dict.fromkeys(["route", "stack", "maze", "orders", "household"], 0.8)


@pytest.mark.parametrize("world", WORLDS)
def test_the_worlds_of_the_benchmark_come_out_true(world, worlds):
    score = score_world(world, 1, worlds)
    assert not score.false + score.merged + score.brief, score.faults()
    assert score.fact_recall >= LEAST_RECALL.get(world, 1), score.faults()


def test_the_eater_learns_every_wall_beside_a_visited_cell(tmp_path):
    moves = maze.play(maze.World(), 600, maze.recording_into(tmp_path / "eater.db"))
    by = "io.input-link.eater.x,io.input-link.eater.y"
    smem = consolidated(tmp_path / "eater.db", tmp_path, by=by, threshold=1)
    cells = {(int(*slots["|x|"]), int(*slots["|y|"])): lti for lti, slots in smem.items() if "|x|" in slots}
    assert cells.keys() == {move[:2] for move in moves}
    assert len(cells) == sum("|x|" in slots for slots in smem.values())
    for (x, y), lti in cells.items():
        for way, (dx, dy) in maze.STEPS.items():
            seen = at(smem, lti, f"io.input-link.my-location.{way}.content")
            assert (seen == ["wall"]) == ((x + dx, y + dy) in maze.WALLS)
    assert at(smem, TOP, "io.input-link.eater.name") == ["red"]
    assert json.dumps(smem).count("|red|") == 1
