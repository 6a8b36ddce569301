"""Consolidation over several nights and several runs."""

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from kernel import load_smem, read_smem, record, record_on, soar
from places import AGENTS, FIXTURES, RECORDINGS
from promises import DATE, KEYS, NAMED_RUNS, assert_is_true, things_in
from recordings import fewer_jobs, in_a_row, read_database, recorded, story, write_database
from rover import assert_is_the_rovers_world, lasting_objects

from epmill import pipeline
from epmill.pipeline import InputError, Settings


def commands(script):
    return [line for line in script.read_text().splitlines() if line.strip() and not line.startswith("#")]


def doors(smem):
    return {slots["|number|"][0]: slots["|door|"] for slots in smem.values() if "|door|" in slots}


def latest_lasting_doors(run):
    states, ages = {}, {}
    for episode in sorted(run):
        numbers = {node: value for node, attribute, value in run[episode] if attribute == "|number|" and node}
        now = [(numbers[node], value) for node, attribute, value in run[episode] if attribute == "|door|"]
        ages = {door: ages.get(door, 0) + 1 for door in now}
        states.update((number, [value]) for (number, value), age in ages.items() if age >= 10)
    return states


@pytest.mark.parametrize(
    "retention",
    [
        {"evict_age": 1000},
        {"evict_age": 1},
        {"evict_age": 100, "keep_every": 50},
        {"evict_age": 300, "renumber": True},
    ],
    ids=str,
)
def test_the_nightly_loop(retention, rover, tmp_path):
    one = tmp_path / "one"
    pipeline.run(rover, one, Settings(**retention, report=False))
    compacted = (one / "compacted.db").read_bytes()
    for more in (500, 2500):
        (one / "compacted.db").write_bytes(compacted)
        assert_goes_on(one, more, retention, tmp_path / f"two-{more}", tmp_path / f"three-{more}")


def assert_goes_on(one, more, retention, two, three):
    record_on(AGENTS / "rover.soar", one / "load.soar", more)
    pipeline.run(
        one / "compacted.db", two, Settings(**retention, report=False, ledger=one / "ledger.parquet")
    )

    first, second = one / "consolidated.soar", two / "consolidated.soar"
    smem = load_smem(first, second)
    assert_is_the_rovers_world(smem, lasting_objects(max(2000, more)))
    assert doors(smem) == latest_lasting_doors(read_database(one / "compacted.db")) != doors(load_smem(first))
    assert load_smem(two / "complete.soar") == smem == load_smem(first, second, second)
    assert "complete.soar" in (two / "load.soar").read_text()
    assert set(pl.read_parquet(two / "ledger.parquet")["state"]) == {
        "written",
        "superseded",
        "retracted",
        "skipped",
    }

    pipeline.run(
        two / "compacted.db", three, Settings(**retention, report=False, ledger=two / "ledger.parquet")
    )
    assert commands(three / "consolidated.soar") == []
    columns = ["object", "attribute", "value", "state", "windows", "support"]
    before, after = (pl.read_parquet(each / "ledger.parquet") for each in (two, three))
    assert after.select(columns).equals(
        before.filter((pl.col("state") != "retracted") | (pl.col("attribute") != DATE)).select(columns)
    )


def test_a_ledger_of_version_1_goes_on_after_a_restart(copy, tmp_path):
    old = FIXTURES / "version-1"
    database = record(AGENTS / "rover.soar", copy(old / "compacted.db"), 400)
    pipeline.consolidate(database, tmp_path / "2.soar", Settings(ledger=old / "ledger.parquet"))
    before, after = (
        load_smem(old / "consolidated.soar"),
        load_smem(old / "consolidated.soar", tmp_path / "2.soar"),
    )
    assert_is_the_rovers_world(after, lasting_objects(400))
    for name in ("|number|", "|serial|"):
        known = {lti: slots[name] for lti, slots in before.items() if name in slots}
        assert known and known.items() <= {lti: slots.get(name) for lti, slots in after.items()}.items()
    assert (before["@epmill-top"]["|clock|"], after["@epmill-top"].get("|clock|")) == (["0"], None)


@fewer_jobs
@given(in_a_row(NAMED_RUNS), KEYS, st.integers(1, 4), st.integers(1, 10), st.data())
def test_the_changes_add_up_to_a_complete_script_that_keeps_the_promises(run, key, threshold, age, data):
    cut = data.draw(st.sampled_from(sorted(run)))
    first = {episode: run[episode] for episode in run if episode <= cut}
    second = {episode: run[episode] for episode in run if episode >= sorted(first)[-age:][0]}
    settings = {"threshold": threshold, "key": key, "report": False, "export": False}
    with recorded(first) as night_one, recorded(second) as night_two:
        one, two = night_one.parent / "one", night_one.parent / "two"
        pipeline.run(night_one, one, Settings(**settings))
        pipeline.run(night_two, two, Settings(**settings, ledger=one / "ledger.parquet"))
        smem = load_smem(one / "consolidated.soar", two / "consolidated.soar")
        assert smem == load_smem(two / "complete.soar")
        assert_is_true(smem, things_in(two / "ledger.parquet"), run.__getitem__, max(run))


def test_a_date_keeps_its_recorded_number_and_goes_when_its_thing_comes_back(tmp_path):
    def night(number, source, *scenes):
        if scenes:
            with soar() as agent:
                agent.record_into(source)
                agent("soar wait-snc on")
                for scene in scenes:
                    boxes = " ".join(f"(<s> ^box <{name}>) (<{name}> ^name {name})" for name in scene)
                    agent(f"sp {{scene (state <s> ^superstate nil) --> {boxes}}}", "run 5")
                agent("epmem --close")
        out = tmp_path / str(number)
        pipeline.run(source, out, Settings(threshold=3, evict_age=1, renumber=True, report=False))
        smem = load_smem(out / "consolidated.soar", database=tmp_path / "smem.db")
        boxes = (slots for slots in smem.values() if "|name|" in slots)
        return out / "compacted.db", {box["|name|"][0]: box.get(DATE) for box in boxes}

    kept, dates = night(1, tmp_path / "first.db", "ab", "bc")
    assert dates == {"|a|": ["4"], "|b|": None, "|c|": None}
    assert night(2, kept, "bc", "ab")[1] == {"|a|": None, "|b|": None, "|c|": ["13"]}


def test_windows_and_support_add_up_over_nights(tmp_path):
    run = story((6, "0 door open"), (2, "0 door shut"), (5, "0 door open"))
    write_database({e: run[e] for e in range(1, 5)}, tmp_path / "1.db")
    write_database({e: run[e] for e in range(3, 14)}, tmp_path / "2.db")
    pipeline.consolidate(tmp_path / "1.db", tmp_path / "1", Settings(threshold=3), ledger_out=tmp_path / "l1")
    again = Settings(threshold=3, ledger=tmp_path / "l1")
    pipeline.consolidate(tmp_path / "2.db", tmp_path / "2", again, ledger_out=tmp_path / "l2")
    columns = ["value", "state", "windows", "support", "first_episode", "last_episode", "run"]
    assert pl.read_parquet(tmp_path / "l2")[columns].rows() == [("|open|", "written", 2, 11, 1, 13, "2.db")]


def test_a_ledger_knows_its_objects_again_in_a_fresh_run(rover, tmp_path):
    pipeline.consolidate(rover, tmp_path / "1.soar", ledger_out=tmp_path / "ledger")
    fresh = RECORDINGS / "rover-149.db"
    counts = pipeline.consolidate(fresh, tmp_path / "2.soar", Settings(ledger=tmp_path / "ledger"))
    assert "new_runs" in counts["notes"]
    assert_is_the_rovers_world(load_smem(tmp_path / "1.soar", tmp_path / "2.soar"), lasting_objects(2000))


def test_min_runs_keeps_what_recurs(tmp_path):
    inputs = [
        write_database(
            story((3, f"0 item >{node}; {node} id 1; 0 mood {mood}; 0 {extra} 1")), tmp_path / f"{node}.db"
        )
        for node, mood, extra in ((1, "calm", "a"), (2, "calm", "b"), (3, "cross", "c"))
    ]
    counts = pipeline.consolidate(inputs, tmp_path / "s.soar", Settings(threshold=3, min_runs=2))
    smem = load_smem(tmp_path / "s.soar")
    (item,) = smem["@epmill-top"]["|item|"]
    assert smem == {"@epmill-top": {"|item|": [item], "|mood|": ["|calm|"]}, item: {"|id|": ["1"]}}
    assert counts["skipped"] == {"too few runs": 4}


def test_smem_is_linked_to_and_not_repeated(with_ltis, copy, tmp_path):
    smem = copy(with_ltis.parent / "smem.db")
    before = read_smem(smem)
    settings = {"key": "number", "threshold": 10}
    pipeline.consolidate(with_ltis, tmp_path / "blind.soar", Settings(**settings))
    assert not any(
        word[1].isdigit()
        for word in (tmp_path / "blind.soar").read_text().replace("(", " ").split()
        if word[0] == "@"
    )

    counts = pipeline.consolidate(
        with_ltis, tmp_path / "s.soar", Settings(**settings, smem=smem), ledger_out=tmp_path / "l"
    )
    assert "|name|" not in (tmp_path / "s.soar").read_text()
    # Each of three fruits has a number and a name, and the last still has its tree.
    assert counts["skipped"]["already in smem"] == 7
    after = load_smem(tmp_path / "s.soar", database=smem)
    (fruit,) = after["@epmill-top"]["|fruit|"]
    assert after[fruit] == {**before[fruit], "|ripe|": ["|yes|"]}

    pipeline.consolidate(with_ltis, tmp_path / "again.soar", Settings(**settings, smem=smem))
    assert commands(tmp_path / "again.soar") == []
    with pytest.raises(InputError, match="Give that with --smem"):
        pipeline.consolidate(with_ltis, tmp_path / "x.soar", Settings(ledger=tmp_path / "l"))


def test_a_ledger_that_does_not_fit_is_refused(tmp_path):
    database, ledger = RECORDINGS / "rover-149.db", tmp_path / "ledger.parquet"
    pipeline.consolidate(database, tmp_path / "s.soar", ledger_out=ledger)
    pipeline.evict(database, tmp_path / "renumbered", Settings(evict_age=50, renumber=True))
    for source, settings, message in (
        (tmp_path / "renumbered", {"ledger": ledger}, "was renumbered"),
        (database, {"ledger": ledger, "mode": "scan"}, "written with --mode graph"),
        (database, {"ledger": ledger, "namespace": "other"}, "written with --namespace epmill"),
        (database, {"ledger": tmp_path / "s.soar"}, "not a ledger"),
        (database, {"ledger": tmp_path / "renumbered" / "wmes.parquet"}, "not a ledger"),
        (database, {"smem": database}, "not an smem database"),
    ):
        with pytest.raises(InputError, match=message):
            pipeline.consolidate(source, tmp_path / "t.soar", Settings(**settings))
    assert not (tmp_path / "t.soar").exists()


def test_without_a_ledger_a_run_and_its_renumbering_are_two_runs(tmp_path):
    database = write_database(story((6, "0 mood calm")), tmp_path / "run.db")
    pipeline.evict(database, tmp_path / "kept", Settings(evict_age=3, renumber=True))
    settings = Settings(threshold=3, min_runs=2)
    assert pipeline.consolidate([database, tmp_path / "kept"], tmp_path / "s.soar", settings)["facts"] == 1
