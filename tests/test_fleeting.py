"""Things that cannot last are not told apart, and no result shows it."""

import random
from itertools import count

import duckdb
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from kernel import load_smem
from recordings import fewer_jobs, recorded, story

from epmill import pipeline
from epmill.pipeline import Settings
from epmill.pipeline.stages.consolidate.ledger import Ledger

ODDITIES = ("returns", "nameless", "two ids", "stays", "looked at", "holds", "carried", "second tray")


def stream(seed):
    """Things pass over a tray, each on a recycled node, with an id and a pose. A few have one of the oddities."""
    rng = random.Random(seed)
    odd = {name: rng.choice([0, 0, 0.1, 0.3]) for name in ODDITIES}
    named, serials, length = rng.random() < 0.8, count(100), 60
    run = {
        episode: {(0, "|tray|", 1), (0, "|self|", 2), (0, "|shelf|", 3)} for episode in range(1, length + 1)
    }
    # With no pause, one stay of a node holds several things.
    used, pauses = [], rng.choice([[1], [1, 1, 1, 2], [1, 2, 3]])

    def has(oddity):
        return rng.random() < odd[oddity]

    def hold(first, last, *wmes):
        for episode in range(first, min(last, length) + 1):
            run[episode].update(wmes)

    hold(1, rng.randint(0, length), (1, "|thing|", "|none|"))
    hold(1, rng.randint(0, 9), (2, "|focus|", 3))
    for node in (10, 20, 30):
        first = rng.randint(1, 4)
        while first <= length:
            last = first + (rng.randint(4, 9) if has("stays") else rng.randint(0, 2))
            used.append(rng.choice(used) if used and has("returns") else str(next(serials)))
            home = (3, "|thing|", node) if has("second tray") else (1, "|thing|", node)
            hold(first, last, home, (node, "|pose|", node + 1), (node + 1, "|x|", str(rng.randrange(2))))
            if named and not has("nameless"):
                hold(first, last, (node, "|id|", used[-1]))
            if has("two ids"):
                hold(last, last, (node, "|id|", rng.choice(used)))
            if has("looked at"):
                hold(first, last, (2, "|focus|", node + rng.randrange(2)))
            if has("holds"):
                hold(
                    first, last, (node, "|badge|", node + 2), (node + 2, "|name|", rng.choice(["|a|", "|b|"]))
                )
            if has("carried"):
                hold(last, last + 1, (node + 1, "|mark|", node + 3), (node + 3, "|y|", "1"))
                hold(last, last + 5, (2, "|hand|", node + 3), (node + 3, "|y|", "1"))
            first = last + rng.choice(pauses)
    return run


def outputs(database, name, settings):
    script, ledger = (database.with_name(name + suffix) for suffix in (".soar", ".parquet"))
    counts = pipeline.consolidate(database, script, settings, ledger_out=ledger)
    return (
        counts["kinds"],
        script.read_text(),
        pl.read_parquet(ledger).rows(),
        pl.read_parquet_metadata(ledger),
    )


@fewer_jobs
@given(st.integers(0, 2**32), st.integers(3, 7), st.data())
def test_the_results_are_those_of_telling_all_apart(seed, threshold, data):
    flags = {"key": st.just(["id"]), "max_gap": st.integers(1, 4), "at": st.integers(1, 60)}
    settings = Settings(threshold=threshold, **data.draw(st.fixed_dictionaries({}, optional=flags)))
    with recorded(stream(seed)) as database:
        found = outputs(database, "found", settings)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Ledger, "is_blank", False)
            assert found == outputs(database, "expected", settings)


def passing(*extras):
    """Node 1 is the tray. Things 11 and 12 are on it together, then 13 and 14, each for two episodes."""
    scenes = [
        f"0 tray >1; 0 self >9; 1 thing >2; 2 id {a}; 2 pose >4; 4 x 0; 1 thing >3; 3 id {a + 1}; 3 pose >5; 5 x 0"
        for a in (11, 13)
    ]
    second = ";".join([scenes[1], *extras])
    return story((2, scenes[0]), (3, "0 tray >1; 0 self >9"), (2, second))


def fleeting(run, **settings):
    """The first position and the node of each fleeting stay."""
    with recorded(run) as database:
        work = database.with_name("work.duckdb")
        settings = Settings(**{"threshold": 3, "key": ["id"], "report": False, "export": False} | settings)
        pipeline.run(database, database.with_name("out"), settings, keep_work=work)
        with duckdb.connect(work, read_only=True) as kept:
            return set(kept.execute("select stay >> 32, stay & 255 from fleeting_stays").fetchall())


ALL = {(first, node) for first in (1, 6) for node in (2, 3, 4, 5)}


@pytest.mark.parametrize(
    ("extra", "told_apart"),
    [
        ("", set()),
        ("9 focus >2", {(6, 2), (6, 4)}),
        ("9 far >8; 8 off >7; 7 focus >5", {(6, 3), (6, 5)}),
        ("4 badge >6; 6 name a; 4 badge >7; 7 name b", {(6, 2), (6, 4)}),
        ("2 id 11", {(1, 2), (1, 4), (6, 2), (6, 4)}),
        ("2 id >8", {(1, 2), (1, 4), (6, 2), (6, 4)}),
    ],
)
def test_a_thing_is_told_apart_if_it_is_referred_to_holds_more_than_parts_or_may_return(extra, told_apart):
    assert fleeting(passing(extra)) & ALL == ALL - told_apart


@pytest.mark.parametrize(("middle", "is_fleeting"), [("2 id 13", True), ("2 size 1", False)])
def test_a_long_stay_is_fleeting_only_if_it_always_has_a_key(middle, is_fleeting):
    pair = "0 tray >1; 1 thing >2; 1 thing >3; 3 id 1; "
    run = story((2, pair + "2 id 11"), (2, pair + middle), (2, pair + "2 id 12"))
    assert fleeting(run) == ({(1, 2)} if is_fleeting else set())


@pytest.mark.parametrize(
    "settings",
    [{"threshold": 2}, {"min_support": 0.5}, {"key": ["thing.pose.x"]}, {"key": ["id", "thing.pose.x"]}],
)
def test_nothing_is_fleeting_if_it_may_qualify_or_its_key_is_not_one_constant_of_its_own(settings):
    assert not fleeting(passing(), **settings)


@pytest.mark.parametrize("home", ["0 tray >9", "0 shelf >9"], ids=["another parent", "another kind"])
def test_nothing_is_fleeting_where_things_may_travel(home):
    pair = "0 tray >1; 1 thing >2; 2 id 11; 1 thing >3; 3 id 12"
    other = f"{home}; 9 thing >4; 4 id 13; 9 thing >5; 5 id 14"
    assert fleeting(story((2, pair), (3, "0 tray >1")))
    assert not fleeting(story((2, f"{pair}; {other}"), (3, f"0 tray >1; {home}")))


def test_nothing_is_fleeting_beside_an_smem_whose_ltis_may_mark_it(tmp_path):
    load_smem(database=tmp_path / "smem.db")
    assert not fleeting(passing(), smem=tmp_path / "smem.db")


def test_a_thing_that_the_ledger_knows_is_recognised_in_a_moment(tmp_path):
    """On the first night it is red for long enough. On the second it is blue, briefly."""
    pair = "0 tray >1; 1 thing >2; 2 id 11; 1 thing >3; 3 id 12; 2 colour "
    ledger = tmp_path / "ledger.parquet"
    with recorded(story((5, pair + "red"))) as database:
        pipeline.consolidate(database, tmp_path / "1.soar", Settings(threshold=3), ledger_out=ledger)
    with recorded(story((3, "0 tray >1"), (1, pair + "blue"), (3, "0 tray >1"))) as database:
        counts = pipeline.consolidate(database, tmp_path / "2.soar", Settings(threshold=3, ledger=ledger))
    assert counts["removed"] == 1
    assert "^|colour| |red|" in (tmp_path / "2.soar").read_text()


def test_the_window_of_a_fleeting_thing_is_explained_by_its_length():
    with recorded(passing()) as database:
        found = pipeline.windows(database, Settings(threshold=3, key=["id"]), paths=["x"])
    assert set(found["why"]) == {"too short: 2 episodes, of 3 needed"}


def test_fleeting_things_still_show_that_their_set_holds_several():
    """One node holds a new thing every other episode, beside one that stays."""
    run = story(*((2, f"0 tray >1; 1 thing >2; 1 thing >3; 3 id 1; 2 id {n}") for n in (11, 12, 13)))
    assert fleeting(run) == {(1, 2)}
    with recorded(run) as database:
        outputs(database, "out", Settings(threshold=3, key=["id"]))
        ledger = pl.read_parquet(database.with_name("out.parquet"))
    assert ledger.filter(attribute="|thing|")["multivalued"].to_list() == [True]
