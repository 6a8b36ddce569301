import sqlite3
from contextlib import closing
from functools import partial

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from kernel import load_smem
from places import DATABASES, FIXTURES, RECORDINGS, short_name
from promises import DATE, KEYS, NAMED_RUNS, TOP, assert_is_true, is_subgraph, things_in
from recordings import fewer_jobs, in_a_row, reachable, read_database, read_episode, recorded, runs, story
from reference import stretches
from rover import assert_is_the_rovers_world, lasting_objects

from epmill import pipeline
from epmill.pipeline import Settings


def with_things(source, folder, **settings):
    script, ledger = folder / "facts.soar", folder / "ledger.parquet"
    pipeline.consolidate(source, script, Settings(**settings), ledger_out=ledger, force=True)
    return load_smem(script), things_in(ledger)


def consolidated(run, **settings):
    with recorded(run) as database:
        return with_things(database, database.parent, **settings)[0]


@given(in_a_row(NAMED_RUNS), KEYS, st.integers(1, 4), st.data())
def test_the_present_is_exact_and_the_past_is_dated_whatever_the_keys(run, key, threshold, data):
    options = {
        "max_gap": st.integers(1, 3),
        "min_support": st.sampled_from([0.3, 1.0]),
        "at": st.sampled_from(sorted(run)),
    }
    flags = data.draw(st.fixed_dictionaries({}, optional=options))
    with recorded(run) as database:
        smem, things = with_things(database, database.parent, key=key, threshold=threshold, **flags)
    assert_is_true(smem, things, run.__getitem__, flags.get("at", max(run)))


@fewer_jobs
@given(in_a_row(NAMED_RUNS), KEYS)
def test_at_a_threshold_of_one_the_whole_of_the_last_episode_is_written(run, key):
    smem, queue = consolidated(run, key=key, threshold=1), [TOP]
    for lti in queue:
        linked = {value for values in smem.get(lti, {}).values() for value in values if value[0] == "@"}
        queue += [each for each in linked - {*queue} if DATE not in smem.get(each, {})]
    written = [
        v
        for lti in queue
        for values in smem.get(lti, {}).values()
        for v in values
        if v[0] != "@" or v in queue
    ]
    assert len(written) == len(reachable(run[max(run)]))


@given(runs(), st.integers(1, 5), st.integers(0, 2), st.sampled_from([None, 0.5]), st.booleans())
def test_a_constant_of_the_top_state_is_written_if_it_lasted_and_is_so(
    run, threshold, gap, support, unchanging
):
    frames = [{wme[1:] for wme in run[each] if wme[0] == 0} for each in sorted(run)]

    def is_written(attribute, value):
        times = {time for time, pairs in enumerate(frames) if (attribute, value) in pairs}
        lasted = any(hi - lo + 1 >= threshold for lo, hi in stretches(times, gap))
        is_alone = {v for pairs in frames for a, v in pairs if a == attribute} == {value}
        steady = len(times) == len(frames) or (is_alone and len(times) == len(frames) - min(times))
        return (lasted or (support and len(times) / len(frames) >= support)) and (steady or not unchanging)

    smem = consolidated(run, threshold=threshold, max_gap=gap, min_support=support, unchanging=unchanging)
    written = {(a, v) for a, values in smem.get(TOP, {}).items() for v in values if v[0] != "@"}
    assert written == {pair for pair in frames[-1] if isinstance(pair[1], str) and is_written(*pair)}


@pytest.mark.parametrize("file", DATABASES, ids=short_name)
def test_every_recording_keeps_the_promises(file, tmp_path):
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as database:
        ((last,),) = database.execute("select max(episode_id) from epmem_episodes")
    # Short recordings have nothing that lasts ten episodes.
    smem, things = with_things(
        file, tmp_path, threshold=1 if last < 40 else 10, architecture=last < 40, dialect="soar"
    )
    assert smem or not read_episode(file, last)
    assert_is_true(smem, things, partial(read_episode, file), last)


def test_the_check_of_the_promises_finds_a_made_up_object():
    episode = story((1, "0 box >1; 0 box >2; 1 lid open; 2 size 3"))[1]
    boxes = {(TOP, "|box|", "@a"), ("@a", "|lid|", "|open|"), (TOP, "|box|", "@b"), ("@b", None, None)}
    assert is_subgraph(boxes | {("@b", "|size|", "3")}, episode)
    assert not is_subgraph(boxes | {("@a", "|size|", "3")}, episode)
    assert not is_subgraph(boxes | {("@b", "|lid|", "|open|")}, episode)


def paths(smem, lti, path):
    """The values at the end of a dotted path."""
    found = [lti]
    for step in path.split("."):
        found = [value for each in found for value in smem.get(each, {}).get(f"|{step}|", [])]
    return sorted(value.strip("|") for value in found)


def having(smem, attribute, value, *, left=None):
    found = [lti for lti in smem if value in paths(smem, lti, attribute)]
    return [lti for lti in found if left is None or left == (DATE in smem[lti])]


def pairs(smem, one, other):
    return {(a, b) for lti in smem for a in paths(smem, lti, one) for b in paths(smem, lti, other)}


# What each script must get right. A thing that has left may be written, with its date.
CASES = {
    "reused-id": lambda s: (
        ("insulin", "max") not in pairs(s, "drug", "for.patient") and having(s, "patient", "kim", left=True)
    ),
    "lookalikes-merged": lambda s: (
        ("20", "f") not in pairs(s, "fee", "for.sex") and len(having(s, "sex", "f")) == 2
    ),
    "popped-list": lambda s: {("inn", "up"), ("oak", "down")} == pairs(s, "at", "then.turn"),
    "sentences-merged": lambda s: (
        pairs(s, "name", "opens.before.before.note") <= {("a", "mi"), ("b", "so")}
        and having(s, "name", "a", left=True)
    ),
    "door-merged": lambda s: (
        [sum(DATE not in s[end] for end in s[each]["|end|"]) for each in having(s, "deck", "rope")] == [2]
    ),
    "door-split": lambda s: (
        [paths(s, each, "bridge.deck") for each in having(s, "name", "b")] == [["iron", "rope"]]
    ),
    "rooms-keyed-by-door": lambda s: paths(s, TOP, "island.name") == ["a", "b", "c", "d"],
    "keyless-pile-up": lambda s: paths(s, TOP, "purse.coin.up") == ["tails", "tails"],
    "fixed-strip": lambda s: [len(having(s, "slot", slot, left=False)) for slot in "012"] == [1, 1, 1],
    "keyed-by-distance": lambda s: len(having(s, "of", "whale", left=False)) == 2,
    "dated-link": lambda s: (
        len(having(s, "load", "bare")) == 1
        and all(s[coat][DATE] == ["2"] for coat in paths(s, TOP, "hook.coat"))
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_little_evidence_for_a_key_makes_nothing_up(case, tmp_path):
    smem, _ = with_things(FIXTURES / "cases" / "identity" / f"{case}.jsonl", tmp_path, threshold=2)
    assert CASES[case](smem), smem


BOXES = "0 box >1; 0 box >2; 1 name a; 2 name b; "


def test_what_two_things_share_is_one_lti_for_each_episode():
    run = story(
        (3, BOXES + "1 wood >5; 2 wood >5; 5 state wet"), (3, "0 box >2; 2 name b; 2 wood >5; 5 state dry")
    )
    assert pairs(consolidated(run, threshold=3), "name", "wood.state") == {("a", "wet"), ("b", "dry")}
    together = consolidated(run, threshold=3, at=3)
    assert len(set(paths(together, TOP, "box.wood"))) == 1


def test_a_thing_that_points_back_does_not_copy_the_world():
    def scene(name):
        return 3, f"0 world >9; 9 sky {name}; 9 box >1; 9 box >2; 1 name {name}; 2 name z; 1 in >9"

    smem = consolidated(story(*map(scene, "abc")), threshold=3)
    assert (paths(smem, TOP, "world.box.name"), pairs(smem, "name", "in.sky")) == ([*"abcz"], {("c", "c")})


def test_a_box_that_left_does_not_hold_what_was_since_seen_in_another():
    tools = "3 name saw; 4 name axe; 3 kind tool; 4 kind tool; "
    run = story(
        (3, BOXES + tools + "1 item >3; 1 item >4"),
        (3, "0 box >2; 2 name b; 2 item >7; 7 name saw; 7 kind tool"),
    )
    smem = consolidated(run, threshold=3, key="name")
    assert len(having(smem, "name", "saw", left=False)) == 1
    assert ("b", "saw") in pairs(smem, "name", "item.name")


def test_a_relation_is_written_with_all_of_its_ends_or_not_at_all():
    def scene(episodes, bottom):
        stacks = f"0 on >5; 0 on >6; 5 top >1; 5 bottom >2; 6 top >3; 6 bottom >{bottom}"
        return episodes, BOXES + "0 box >3; 3 name c; " + stacks

    smem = consolidated(story(scene(5, 1), scene(2, 2)), threshold=3)
    assert (pairs(smem, "top.name", "bottom.name"), len(paths(smem, TOP, "on"))) == ({("a", "b")}, 1)


def test_a_key_tells_apart_what_shares_a_node():
    run = story(
        (3, "0 item >1; 1 id 1; 1 a x; 1 b y"),
        (3, "0 item >1; 1 id 2; 1 a x; 1 b y"),
        (1, "0 item >1; 0 item >2"),
    )
    assert len(consolidated(run, threshold=3, key="id")["@epmill-top"]["|item|"]) == 2


def test_the_architectures_wmes_are_written_only_when_asked_for():
    run = story((3, "0 type state; 0 superstate nil; 0 operator* >1; 1 name wait; 0 sum >2; 2 operator plus"))
    smem = consolidated(run, threshold=3)
    assert sorted(attribute for slots in smem.values() for attribute in slots) == ["|operator|", "|sum|"]
    assert sum(map(len, consolidated(run, threshold=3, architecture=True).values())) == 6


@pytest.mark.parametrize(("recording", "objects"), [("rover", 344), ("long_rover", 3470)])
def test_the_rovers_world(recording, objects, request, tmp_path):
    database, script = request.getfixturevalue(recording), tmp_path / "rover.soar"
    pipeline.consolidate(database, script)
    smem = load_smem(script)
    expected = lasting_objects(2000 if recording == "rover" else 20_000)
    assert len(expected) == objects
    assert_is_the_rovers_world(smem, expected)
    assert load_smem(script, script) == smem


def test_a_restart_doubles_nothing(tmp_path):
    pipeline.consolidate(RECORDINGS / "rover-restarted.db", tmp_path / "rover.soar")
    assert_is_the_rovers_world(load_smem(tmp_path / "rover.soar"), lasting_objects(2000))


def test_each_door_has_its_latest_lasting_state(rover, tmp_path):
    pipeline.consolidate(rover, tmp_path / "rover.soar", Settings(at=1000, threshold=1))
    wmes = read_database(rover)[1000]
    numbers = {node: value for node, attribute, value in wmes if attribute == "|number|"}
    expected = {numbers[node]: [value] for node, attribute, value in wmes if attribute == "|door|"}
    rooms = [slots for slots in load_smem(tmp_path / "rover.soar").values() if "|door|" in slots]
    assert {room["|number|"][0]: room["|door|"] for room in rooms} == expected


def test_aliases_stay_the_same_in_a_longer_run_and_apart_in_a_namespace(rover, long_rover, tmp_path):
    def aliases(database, name, **settings):
        pipeline.consolidate(
            database, tmp_path / name, Settings(**settings), ledger_out=tmp_path / f"{name}.parquet"
        )
        return set(pl.read_parquet(tmp_path / f"{name}.parquet").filter(state="written")["object"])

    short = aliases(rover, "short")
    assert short < aliases(long_rover, "long")
    assert not short & aliases(rover, "other", namespace="r2")
    assert len(load_smem(tmp_path / "short", tmp_path / "other")) == 2 * len(short)


def test_the_script_is_the_same_every_time_and_describes_each_object(rover, tmp_path):
    for threads in (1, 2):
        pipeline.consolidate(rover, tmp_path / f"{threads}.soar", Settings(threads=threads))
    script = (tmp_path / "1.soar").read_text()
    assert script == (tmp_path / "2.soar").read_text()
    assert script.count("\n# map.room: episode 2000\n") == 60
    assert "\n(@epmill-room-room-7-" in script


def test_the_portable_dialect_holds_the_same_graph(rover, tmp_path):
    pipeline.consolidate(rover, tmp_path / "rover.soar", Settings(dialect="portable"))
    script = (tmp_path / "rover.soar").read_text()
    assert script.count('smem --add "') == 1
    assert "@" not in script and "{" not in script
    assert_is_the_rovers_world(load_smem(tmp_path / "rover.soar"), lasting_objects(2000))


def test_a_long_list_is_written_whole_under_short_paths(tmp_path):
    wmes = {(node, "|next|", node + 1) for node in range(300)} | {(300, "|last|", "1")}
    with recorded({1: wmes, 2: wmes}) as database:
        pipeline.run(database, tmp_path / "out", Settings(threshold=2, report=False))
    assert len(load_smem(tmp_path / "out" / "consolidated.soar")) == 301
    last = pl.read_parquet(tmp_path / "out" / "ledger.parquet").filter(attribute="|last|")
    assert last["path"].item() == "next." * 40 + "**.next"
