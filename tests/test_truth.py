"""The benchmark of truth is a fair judge: the kernel records the worlds, and the scorer finds planted faults."""

import random
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing

import pytest
from recordings import read_database
from truth.facts import ARCHITECTURE, Fact, Truth
from truth.methods import THRESHOLD, recording, score_world, write_script
from truth.scene import CLOCK, INPUT, Scene, Thing
from truth.scoring import score
from truth.worlds import WORLDS, scenes_of


def perfect(truth):
    """The lasting facts, and what lasted of the twins."""
    twins = {fact for fact in truth.lasted if fact.thing.twin or (fact.link and fact.value.twin)}
    return truth.lasting | (twins - truth.false.keys())


def scored(facts, truth, folder):
    facts = sorted(facts, key=str)
    random.Random(1).shuffle(facts)
    return score(write_script(facts, folder / "script.soar"), truth)


def outline(triples, is_link):
    """A graph without its nodes' names: each node's constants, with its children's, four links down."""
    below = defaultdict(list)
    for parent, attribute, value in triples:
        below[parent].append((attribute, value))
    marks = {}
    for _ in range(5):
        marks = {
            node: hash(frozenset(Counter((a, marks.get(v) if is_link(v) else v) for a, v in pairs).items()))
            for node, pairs in below.items()
        }
    return sorted(marks.values())


@pytest.mark.parametrize("world", WORLDS)
def test_the_kernel_records_what_the_truth_holds(world, worlds):
    scenes = scenes_of(world, 1)
    truth = Truth(scenes, THRESHOLD)
    episodes = read_database(recording(world, 1, scenes, worlds))
    assert 200 <= len(episodes) == sum(scene.episodes for scene in scenes) <= 1500
    first = 1
    for scene in scenes:
        facts = [fact for fact, held in truth.held.items() if held >> first & 1]
        recorded = outline(episodes[first], lambda value: isinstance(value, int))
        assert recorded == outline(facts, lambda value: isinstance(value, Thing)), first
        first += scene.episodes


def test_the_kernel_recycles_swapped_nodes_and_marks_each_init(worlds):
    swaps, trials = (recording(world, 1, scenes_of(world, 1), worlds) for world in ("swaps", "trials"))
    wmes = set().union(*read_database(swaps).values())
    serials = [(node, value) for node, attribute, value in wmes if attribute == "|serial|"]
    assert len({node for node, _ in serials}) == 3 < len({value for _, value in serials})
    with closing(sqlite3.connect(trials)) as database:
        query = """
            select count(*) from epmem_wmes_constant_range join epmem_wmes_constant using (wc_id)
            join epmem_symbols_string on s_id = attribute_s_id where symbol_value = 'superstate'"""
        assert database.execute(query).fetchone() == (4,)


@pytest.mark.parametrize("world", WORLDS)
def test_a_perfect_script_scores_full_marks(world, tmp_path):
    truth = Truth(scenes_of(world, 1), THRESHOLD)
    result = scored(perfect(truth) | ARCHITECTURE, truth, tmp_path)
    assert result.faults() == []
    # No message can be told from another, so that world tests precision alone.
    assert (result.facts if world == "messages" else result.lasting) >= 10 and result.passes
    assert result.fact_precision == result.fact_recall == result.object_precision == result.object_recall == 1


def shed(episodes, *, saw_in, color, lid, sees, left_of, tools=("saw", "awl", "axe"), boxes=(1, 2)):
    scene = Scene(episodes)
    box = {n: scene.put(INPUT, "box", f"box-{n}", number=n, lid=lid) for n in boxes}
    where = {"saw": saw_in, "awl": 1, "axe": 2}
    tool = {name: scene.put(box[where[name]], "item", f"tool-{name}", name=name) for name in tools}
    scene.show(tool["saw"], color=color)
    scene.part(tool["saw"], "tag", family="bar")
    scene.part(tool["axe"], "tag", family="bar")
    scene.put(INPUT, "sees", f"bird-{sees}", species=sees)
    scene.relate(INPUT, "relation", {"left": tool[left_of[0]], "right": tool[left_of[1]]})
    for n in (1, 2):
        scene.put(INPUT, "nail", Thing(f"nail-{n}", twin=True), metal="iron")
    return scene


@pytest.fixture(scope="module")
def truth():
    """The awl leaves box 1 unseen. Then box 1 leaves, and the saw turns up in box 2, repainted."""
    early = {"saw_in": 1, "color": "red", "lid": "on", "sees": "jay", "left_of": ("saw", "axe")}
    late = {"saw_in": 2, "lid": None, "sees": "owl", "left_of": ("axe", "saw"), "boxes": (2,)}
    scenes = [
        shed(20, **early),
        shed(20, **early, tools=("saw", "axe")),
        shed(20, **late, color="red", tools=("saw", "axe")),
        shed(9, **late, color="blue", tools=("saw", "axe")),
    ]
    return Truth(scenes, THRESHOLD)


SAW, AWL, AXE = (Thing(f"tool-{name}") for name in ("saw", "awl", "axe"))
BOX_1, BOX_2, JAY = Thing("box-1"), Thing("box-2"), Thing("bird-jay")
OLD_RELATION = Thing("input/relation-tool-saw-tool-axe", relation=True)


def test_what_left_uncontradicted_is_lasting(truth):
    stayed = [(BOX_1, "item", AWL), (INPUT, "box", BOX_1), (BOX_1, "lid", "on"), (JAY, "species", "jay")]
    assert {Fact.of(*fact) for fact in stayed} <= truth.lasting
    assert not any(fact.attribute == "|color|" or fact.thing.twin for fact in truth.lasting)


@pytest.mark.parametrize(
    ("planted", "why"),
    [
        ([(SAW, "color", "red")], "stale value"),
        ([(BOX_2, "lid", "on")], "stale value"),
        ([(INPUT, CLOCK, 5)], "stale value"),
        ([(BOX_1, "item", SAW)], "moved: since seen in box-2"),
        ([(INPUT, "sees", JAY)], "replaced"),
        ([(OLD_RELATION, "left", SAW), (OLD_RELATION, "right", AXE)], "stale relation"),
        ([(SAW, "color", "mauve")], "never held"),
        ([(Thing("ghost"), "rank", 1)], "never held"),
    ],
)
def test_a_planted_false_fact_is_caught(planted, why, truth, tmp_path):
    result = scored(perfect(truth) | {Fact.of(*fact) for fact in planted}, truth, tmp_path)
    assert len(result.false) == len(planted) == len(result.faults())
    assert all(why in line for line in result.false)
    assert not result.passes and result.fact_precision < 1 and result.object_precision < 1


def renamed(facts, old, new):
    return {Fact(*(new if each == old else each for each in fact)) for fact in facts}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (AWL, SAW),
        (Thing("tool-saw/tag"), Thing("tool-axe/tag")),
        (Thing("nail-1", twin=True), Thing("nail-2", twin=True)),
    ],
    ids=["things", "equal parts", "twins"],
)
def test_two_things_in_one_lti_are_caught(one, other, truth, tmp_path):
    result = scored(renamed(perfect(truth), one, other), truth, tmp_path)
    assert result.merged and not result.passes


def test_one_thing_in_two_ltis_is_caught_unless_it_is_a_twin(truth, tmp_path):
    def doubled(thing):
        return scored(perfect(truth) | renamed(perfect(truth), thing, Thing("double")), truth, tmp_path)

    result = doubled(AWL)
    assert len(result.split) == len(result.faults()) == 1 and result.object_precision < 1
    assert doubled(Thing("nail-1", twin=True)).faults() == []


def test_a_true_fact_that_did_not_last_is_listed(truth, tmp_path):
    result = scored(perfect(truth) | {Fact.of(SAW, "color", "blue")}, truth, tmp_path)
    assert len(result.brief) == len(result.faults()) == 1


def test_a_thing_left_out_lowers_both_recalls(truth, tmp_path):
    result = scored({fact for fact in perfect(truth) if AWL not in fact}, truth, tmp_path)
    assert len(result.missed) == len(result.faults()) == 2
    assert result.found_things == result.things - 1 and result.fact_recall == 19 / 21
    assert not scored({fact for fact in perfect(truth) if not {AWL, SAW} & {*fact}}, truth, tmp_path).passes


@pytest.mark.parametrize("world", WORLDS)
def test_a_stale_fact_is_caught_in_every_world(world, tmp_path):
    truth = Truth(scenes_of(world, 2), THRESHOLD)
    facts = perfect(truth)
    known = {fact.thing for fact in truth.lasting}
    stale = [
        fact
        for fact in sorted(truth.false.keys() & truth.lasted, key=str)
        if fact.thing in known and (not fact.link or fact.value in known)
    ]
    planted = {random.Random(2).choice(stale)} if stale else {Fact.of(INPUT, CLOCK, 1)}
    relations = {fact for fact in truth.false if fact.thing.relation}
    if relations:
        relation = min(relations, key=str).thing
        planted = {fact for fact in relations if fact.thing == relation}
        if world == "orders":
            # Only the link from its order tells a line from its like in another.
            planted |= {fact for fact in truth.false if fact.value == relation}
    result = scored(facts | planted, truth, tmp_path)
    assert len(result.false) == len(planted) == len(result.faults())


@pytest.mark.parametrize(
    ("world", "seed"), [("relations", 5), ("relations", 8), ("trials", 2), ("household", 2)]
)
def test_a_true_script_with_gaps_is_not_called_false(world, seed, tmp_path):
    truth, draw = Truth(scenes_of(world, seed), THRESHOLD), random.Random(seed)
    result = scored([fact for fact in sorted(truth.lasting, key=str) if draw.random() < 0.8], truth, tmp_path)
    assert result.missed and not result.false and not result.merged


def test_the_last_episode_is_true_but_forgets(worlds):
    result = score_world("handles", 1, worlds, "last")
    assert not result.false and not result.merged and 0 < result.fact_recall < 0.95
