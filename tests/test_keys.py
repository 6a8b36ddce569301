"""Which key a kind gets, and what the user is told of it."""

import re

import pytest
from kernel import load_smem
from places import RECORDINGS
from recordings import recorded, story
from running import epmill

from epmill import pipeline
from epmill.pipeline import Settings

PAIR = "0 item >1; 0 item >2; "


def kinds(run, **settings):
    with recorded(run) as database:
        counts = pipeline.consolidate(
            database, database.with_suffix(".soar"), Settings(threshold=2, **settings)
        )
    return {each["kind"]: (each["key"], each["objects"]) for each in counts["kinds"]}


@pytest.mark.parametrize(
    ("scenes", "key", "objects"),
    [
        # The steadiest feature, though all the others change at once.
        (["1 size 3; 1 a 0; 1 b 3; 2 size 5; 2 a 1; 2 b 4",
          "1 size 3; 1 a 2; 1 b 1; 2 size 5; 2 a 5; 2 b 0"], ["size"], 2),
        # A handle, though the slot never changes.
        (["1 slot 1; 1 handle p; 2 slot 2; 2 handle q", "1 slot 1; 1 handle r; 2 slot 2; 2 handle q"], ["handle"], 3),
        # Two features, where neither is enough.
        (["0 item >3; 1 x 0; 1 y 0; 2 x 0; 2 y 1; 3 x 1; 3 y 0"], ["x", "y"], 3),
        # A plate tells apart the vehicles that had one id.
        (["1 id 1; 1 plate p; 2 id 2; 2 plate q", "1 id 1; 1 plate r; 2 id 2; 2 plate q"], ["id", "plate"], 3),
        # A state that they share does not.
        (["1 id 1; 1 lamp on; 2 id 2; 2 lamp off", "1 id 1; 1 lamp off; 2 id 2; 2 lamp off"], ["id"], 2),
        # Coordinates that change while nothing else does are no key.
        (["1 x 1; 1 flag f; 2 x 5; 2 flag f", "1 x 2; 1 flag f; 2 x 5; 2 flag f"], [], 2),
    ],
)  # fmt: skip
def test_a_set_gets_the_key_that_describes_it_best(scenes, key, objects):
    assert kinds(story(*((2, PAIR + scene) for scene in scenes))) == {".item": (key, objects)}


def test_twins_that_return_are_written_once_each():
    twins = (2, PAIR + "1 metal steel; 2 metal steel")
    assert kinds(story(twins, (1, ""), twins, (1, ""), twins)) == {".item": ([], 2)}


def test_rooms_that_were_never_seen_together_keep_their_own_windows():
    def room(node, name, side):
        return f"0 room >{node}; {node} name {name};" + "".join(
            f"{node} window >{node}{n}; {node}{n} side {side}{n};" for n in (1, 2)
        )

    run = story((2, room(1, "a", "n")), (2, room(3, "c", "n")))
    assert kinds(run)["room.window"] == (["side"], 4)


NESTED = "0 shelf >9; 9 item >1; 9 item >2; 1 id 1; 2 id 2; 1 tag >3; 2 tag >4; 3 word p; 4 word q"


@pytest.mark.parametrize(
    ("path", "key"),
    [
        ("tag.word", ["tag.word"]),
        ("shelf.item.tag.word", ["tag.word"]),
        ("tag", ["tag"]),
        ("item.id", ["id"]),
    ],
)
def test_a_key_can_be_given_as_a_path(path, key):
    assert kinds(story((2, NESTED)), key=path) == {"shelf.item": (key, 2)}


def test_a_key_that_no_kind_has_is_named(tmp_path):
    with recorded(story((2, NESTED))) as database:
        counts = pipeline.consolidate(database, tmp_path / "s.soar", Settings(key=["id", "room.id"]))
    assert "'room.id'" in counts["notes"]["unmatched_names"]["messages"][0]


def test_things_that_share_a_given_key_are_kept_apart(tmp_path):
    with recorded(story((2, PAIR + "1 colour red; 1 n 1; 2 colour red; 2 n 2"))) as database:
        counts = pipeline.consolidate(database, tmp_path / "s.soar", Settings(key="colour", threshold=2))
    assert (counts["kinds"][0]["objects"], counts["kinds"][0]["kept_apart"]) == (2, 2)
    assert sorted(slots["|n|"] for slots in load_smem(tmp_path / "s.soar").values() if "|n|" in slots) == [
        ["1"],
        ["2"],
    ]


def test_the_ledger_keeps_the_key_for_a_night_that_could_not_learn_it(tmp_path):
    with recorded(story((2, PAIR + "1 colour red; 1 n 1; 2 colour blue; 2 n 1"))) as first:
        pipeline.consolidate(
            first, tmp_path / "1.soar", Settings(threshold=2), ledger_out=tmp_path / "ledger"
        )
    with recorded(story((3, "0 item >7; 7 colour blue; 7 n 2"))) as second:
        pipeline.consolidate(second, tmp_path / "2.soar", Settings(threshold=2, ledger=tmp_path / "ledger"))
    smem = load_smem(tmp_path / "1.soar", tmp_path / "2.soar")
    found = sorted((*slots["|colour|"], *slots["|n|"]) for slots in smem.values() if "|n|" in slots)
    assert found == [("|blue|", "2"), ("|red|", "1")]


def test_the_summary_the_script_and_the_report_show_the_keys(tmp_path):
    with recorded(story((10, PAIR + "1 <b> x; 2 <b> y; 0 cup >3; 0 cup >4; 3 full 1; 4 full 1"))) as database:
        said = epmill("run", database, "-o", tmp_path / "out").stdout
    assert "Keys      2 .item by |<b>|\nNo key    2 .cup;" in said
    script, page = (
        (tmp_path / "out" / name).read_text("utf-8") for name in ("consolidated.soar", "report.html")
    )
    assert "#   Section 2, .item: 2 things by '<b>', 2 facts\n" in script
    assert "<code>|&lt;b&gt;|</code>" in page and "<strong>No key</strong>" in page


def test_excluding_a_named_subtree_removes_its_facts(tmp_path):
    source = RECORDINGS / "rover-149.db"
    whole = pipeline.consolidate(source, tmp_path / "1.soar")
    largest = next(each for each in whole["subtrees"] if each["path"] == "objects.object")
    less = pipeline.consolidate(source, tmp_path / "2.soar", Settings(exclude=largest["path"]))
    # The link to each object goes too.
    objects = next(each["objects"] for each in whole["kinds"] if each["kind"] == "objects.object")
    assert whole["facts"] - less["facts"] == largest["facts"] + objects
    script = (tmp_path / "1.soar").read_text()
    listed = re.search(r"#   (Section \d+, map.room: 60 things.*)", script)[1]
    assert f"\n# {listed}\n" in script
