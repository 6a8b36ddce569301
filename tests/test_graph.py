import json

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from kernel import load_smem
from places import RECORDINGS
from recordings import read_database, recorded, runs, shape, story
from reference_graph import Graph
from reference_identity import TOP
from rover import assert_is_the_rovers_world, lasting_objects

from epmill import pipeline
from epmill.pipeline import Settings


def smem_shape(smem, top="@epmill-top"):
    facts = {(lti, a, v) for lti, slots in smem.items() for a, values in slots.items() for v in values}
    return shape(facts, top, is_node=lambda value: value.startswith("@"))


def keys_in(ledger):
    return {key["kind"]: key for key in json.loads(pl.read_parquet_metadata(ledger)["epmill"])["keys"]}


def consolidated_with_keys(run, **settings):
    with recorded(run) as database:
        script, ledger = database.with_suffix(".soar"), database.with_suffix(".parquet")
        pipeline.consolidate(database, script, Settings(**settings), ledger_out=ledger)
        return load_smem(script), keys_in(ledger)


def consolidated(run, **settings):
    return consolidated_with_keys(run, **settings)[0]


def assert_equals_the_reference(run, key=(), **settings):
    smem, keys = consolidated_with_keys(run, key=key, **settings)
    expected = Graph(run, keys, **settings).written()
    assert smem_shape(smem) == shape(expected, TOP, is_node=lambda value: isinstance(value, tuple))


@given(runs(), st.integers(1, 5))
def test_graph_mode_equals_the_reference(run, threshold):
    assert_equals_the_reference(run, threshold=threshold)


@given(runs(), st.integers(2, 6), st.data())
def test_every_flag_equals_the_reference(run, threshold, data):
    options = {
        "key": st.sampled_from([["a"], ["a", "b"], ["b.a"]]),
        "max_gap": st.integers(1, 3),
        "min_support": st.sampled_from([0.3, 0.5, 1.0]),
        "at": st.sampled_from(sorted(run)),
        "unchanging": st.just(True),
    }
    assert_equals_the_reference(
        run, threshold=threshold, **data.draw(st.fixed_dictionaries({}, optional=options))
    )


def test_an_object_that_fits_between_two_lifetimes_of_another_joins_it():
    # Nodes 2 and 4 join first, under the top state. Node 3 shares their place only once node 1 has joined itself.
    run = story(
        (2, "0 box >1; 1 item >2; 0 near >2; 2 id 7"),
        (1, ""),
        (2, "0 box >1; 1 item >3; 3 id 7"),
        (1, ""),
        (2, "0 box >1; 1 item >4; 0 near >4; 4 id 7"),
        (1, "0 box >1; 1 item >5; 1 item >6; 5 id 8; 6 id 9"),
    )
    assert sum(slots.get("|id|") == ["7"] for slots in consolidated(run, threshold=2).values()) == 1
    assert_equals_the_reference(run, threshold=2)


def test_a_key_tells_apart_what_one_changed_wme_cannot():
    run = story(
        (3, "0 item >1; 1 id 1; 1 a x; 1 b y"),
        (3, "0 item >1; 1 id 2; 1 a x; 1 b y"),
        (1, "0 item >1; 0 item >2"),
    )
    assert len(consolidated(run, threshold=3)["@epmill-top"]["|item|"]) == 1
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
    assert script.count("\n# map.room: episodes ") == 60
    assert "# map.room: episodes 2 to 2000\n(@epmill-room-" in script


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
