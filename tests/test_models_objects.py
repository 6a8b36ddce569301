"""A few rows in and a few rows out: homes, keys, objects, facts, verdicts and contexts."""

import pytest
from models import Rows, clock, model, spans, symbols

TOP = 1 << 32


def stay(node, lo=1):
    return lo << 32 | node


def attributes(*names):
    rows = [(number, f"|{name}|", name) for number, name in enumerate(names)]
    return Rows("attribute, spelling varchar, step varchar", *rows)


def homes_of(links, *names):
    """Each link as (parent, attribute, child, lo, hi), between nodes that stay from 1 to 9."""
    rows = [(stay(parent), attribute, stay(child), lo, hi, 9) for parent, attribute, child, lo, hi in links]
    given = Rows("parent bigint, attribute, child bigint, lo, hi, child_until", *rows)
    presence = spans(*((node, 1, 9) for node in range(5)))
    return model(
        "homes", "node, kind, moves", stay_links=given, presence=presence, attributes=attributes(*names)
    )


def test_a_home_is_the_link_that_lasts_however_long_the_way():
    links = [(0, 0, 1, 1, 9), (1, 1, 2, 1, 9), (0, 2, 2, 3, 4)]
    assert homes_of(links, "map", "room", "at") == [(1, ".map", False), (2, "map.room", False)]


def test_a_set_is_a_better_home_than_a_pointer():
    links = [(0, 0, 1, 1, 9), (0, 1, 1, 1, 9), (0, 1, 2, 1, 9)]
    assert homes_of(links, "first", "room") == [(1, ".room", False), (2, ".room", False)]


@pytest.mark.parametrize(
    ("first", "second", "in_set"),
    [((1, 4), (5, 9), False), ((1, 5), (5, 9), True), ((1, 4), (4, 8), True), ((1, 3), (5, 8), False)],
)
def test_a_slot_is_a_set_if_its_links_overlap_however_long_they_last_in_all(first, second, in_set):
    links = Rows(
        "parent bigint, attribute, child bigint, lo, hi, child_until",
        *((TOP, 0, stay(node, lo), lo, hi, hi) for node, (lo, hi) in enumerate((first, second), 1)),
    )
    given = {"stay_links": links, "presence": spans((0, 1, 9)), "attributes": attributes("item")}
    assert model("home_candidates", "in_set", **given) == [(in_set,)] * 2


def test_a_thing_that_outstays_its_home_moves():
    assert homes_of([(0, 0, 1, 1, 6), (0, 1, 1, 7, 9)], "box", "hand") == [(1, ".box", True)]


def test_what_goes_from_set_to_set_is_at_home_in_one_though_a_pointer_lasts_longer():
    links = [
        (0, 0, 1, 1, 9),
        (0, 0, 2, 1, 9),
        (1, 1, 3, 1, 9),
        (1, 1, 4, 1, 5),
        (2, 1, 4, 6, 9),
        (0, 2, 4, 1, 9),
    ]
    assert homes_of(links, "box", "item", "focus")[-1] == (4, "box.item", True)


def test_a_long_path_keeps_its_trunk_and_its_last_step():
    chain = Rows(
        "stay bigint, parent bigint, step varchar", *((stay(n + 1), stay(n), "x" * 99) for n in range(4))
    )
    lengths = model("stay_paths", "length(steps), contains(steps, '.**.')", homes=chain)
    assert lengths == [(0, False), (100, False), (200, False), (303, True), (303, True)]


@pytest.mark.parametrize(
    ("in_set", "moves", "second_from", "is_set"),
    [(True, False, 4, True), (False, True, 4, True), (True, False, 5, False), (False, False, 5, False)],
)
def test_a_kind_is_a_set_if_two_of_one_home_are_there_at_once(in_set, moves, second_from, is_set):
    homes = Rows(
        "stay bigint, node, lo, hi, parent bigint, attribute, step varchar, kind varchar, in_set bool, moves bool",
        (stay(1), 1, 1, 4, TOP, 0, "item", ".item", in_set, moves),
        (stay(2, second_from), 2, second_from, 9, TOP, 0, "item", ".item", in_set, False),
    )
    slots = Rows("node, attribute, least_value, greatest_value")
    found = model("kinds", "is_set", homes=homes, slots=slots, attributes=attributes("item"))
    assert found == [(is_set,)]


def test_a_link_is_a_reference_unless_it_is_the_home_of_that_stay():
    """Node 2 is at home under node 1 until 4. From 6 it is another thing, whose home is elsewhere."""
    links = Rows(
        "probe, kind varchar, stay bigint, branch bigint, first_step varchar, attribute, value, child, lo, hi, "
        "feature varchar, naming",
        *((1, "box", stay(1), None, None, 0, None, 2, *span, ".lid", 0) for span in ((1, 4), (6, 9))),
    )
    homes = Rows("parent bigint, attribute, node, lo, hi", (stay(1), 0, 2, 1, 4), (TOP, 0, 2, 6, 9))
    targets = Rows("node, lo, hi, kind varchar, identity", (2, 1, 4, "lid", 7), (2, 6, 9, "lid", 8))
    given = {"examined_wmes": links, "homes": homes, "targets": targets, "symbols": symbols("lid")}
    assert model("leaves", "type, amount = digest('.lid @8'), lo, hi", **given) == [("reference", True, 6, 9)]


def test_a_key_has_one_value_until_any_of_its_features_changes():
    terms = Rows(
        "probe, kind varchar, feature varchar, lo, hi, amount ubigint",
        *[
            (1, "k", ".x", 1, 9, 10),
            (1, "k", ".y", 1, 4, 1),
            (1, "k", ".y", 5, 7, 2),
            (1, "k", ".z", 2, 2, 99),
        ],
    )
    candidates = [{"candidate": 0, "kind": "k", "features": [".x", ".y"]}]
    found = model("key_values", "lo, hi, value", feature_terms=terms, candidates=candidates)
    assert found == [(1, 4, 11), (5, 7, 12), (8, 9, 10)]


@pytest.mark.parametrize(
    ("values", "clashes", "changes"),
    [
        ([(1, 1, 8, 7), (2, 1, 8, 7)], 1, 0),
        ([(1, 1, 4, 7), (1, 5, 8, 9), (2, 1, 8, 8)], 0, 1),
        # Soar dealt the nodes out anew.
        ([(1, 1, 4, 7), (1, 5, 8, 8), (2, 1, 4, 8), (2, 5, 8, 7)], 0, 0),
    ],
)
def test_a_key_is_scored_by_its_clashes_and_changes(values, clashes, changes):
    given = {
        "examined": Rows("probe, kind varchar, parent, lo, hi", (1, "k", 0, 1, 8), (2, "k", 0, 1, 8)),
        "key_values": Rows("candidate, probe, lo, hi, value", *((0, *row) for row in values)),
        "leaf_changes": Rows("probe, hi, leaves, symbolic"),
    }
    assert model("key_scores", "clashes, changes, coverage", **given) == [(clashes, changes, 1)]


def test_objects_meet_only_under_one_parent_at_one_time():
    """Of the three pairs under parent 1, one met. Object 40 is there all along, but under another parent."""
    rows = [(1, 10, 1, 5), (1, 20, 5, 6), (1, 30, 7, 9), (1, 10, 10, 10), (2, 40, 1, 10)]
    objects = Rows("candidate, parent, object, lo, hi", *((0, *row) for row in rows))
    assert model("key_company", sampled_objects=objects) == [(0, pytest.approx(1 / 3))]


def test_a_part_is_cut_where_its_owner_becomes_another_object():
    homes = Rows(
        "stay bigint, parent bigint, kind varchar, lo, hi, linked_from, linked_until, moves boolean",
        (stay(1), TOP, "block", 1, 9, 1, 9, False),
        (stay(2), stay(1), "pose", 1, 9, 1, 9, False),
        (stay(3, 6), stay(1), "pose", 6, 9, 6, 9, False),
    )
    given = {
        "kind_rules": Rows(
            "kind varchar, is_keyed boolean, population varchar", ("block", True, None), ("pose", False, None)
        ),
        "stay_keys": Rows(
            "stay bigint, kind varchar, lo, hi, until",
            (stay(1), "block", 1, 4, 9),
            (stay(1), "block", 5, 9, 9),
        ),
        "strays": Rows("stay bigint"),
    }
    assert model("cuts", told_apart=homes, **given) == [(stay(1), 5), (stay(2), 5)]


def sightings(*rows):
    return Rows("sighting, identity, lo, hi", *rows)


def test_all_sightings_of_an_object_that_is_in_two_places_clash():
    seen = sightings((1, 7, 1, 4), (2, 7, 4, 5), (3, 7, 9, 9), (4, 8, 1, 4), (5, 8, 5, 9))
    assert model("clashing_sightings", identified_sightings=seen) == [(1,), (2,), (3,)]


def test_an_object_is_last_seen_by_the_chosen_episode():
    seen = sightings((1, 7, 1, 2), (2, 7, 3, 6), (3, 7, 9, 9), (4, 8, 8, 9))
    given = {"recognised_objects": Rows("identity"), "threshold": 2, "everything": False, "at": 5}
    columns = "identity, episodes, last_seen, sighting, has_seams"
    assert model("object_extents", columns, sightings=seen, **given) == [
        (7, 7, 5, 2, True),
        (8, 2, 0, 4, False),
    ]


@pytest.mark.parametrize(("everything", "followed"), [(False, [0, 6, 7]), (True, [0, 6, 7, 8])])
def test_a_brief_object_is_followed_only_for_a_reason(everything, followed):
    seen = sightings((0, 0, 1, 2), (1, 6, 1, 1), (2, 7, 1, 1), (3, 7, 3, 3), (4, 8, 1, 2))
    given = {"recognised_objects": Rows("identity", (6,), (9,), (None,)), "everything": everything, "at": 3}
    found = model("object_extents", "identity", sightings=seen, threshold=3, **given)
    assert found == [(each,) for each in followed]


def test_things_are_together_only_while_all_are_there():
    seen = sightings((1, 7, 1, 4), (2, 7, 8, 9), (3, 8, 3, 8), (4, 9, 5, 7))
    parties = Rows("party, members integer[], since", (1, [7, 8], 1), (2, [7, 9], 1), (3, [7, 8], 5))
    assert model("times_together", sightings=seen, parties=parties, at=9) == [(1, 3, 8), (3, 1, 8)]


@pytest.mark.parametrize(
    ("settings", "held_until"),
    [
        ({}, 3),
        ({"threshold": 4}, None),
        ({"threshold": 4, "max_gap": 1}, 6),
        ({"threshold": 4, "min_support": 0.5}, 6),
        ({"trusted": 2}, None),
    ],
)
def test_a_fact_qualifies_by_a_window_a_bridge_or_its_support(settings, held_until):
    given = {
        "fact_windows": Rows(
            "identity, attribute, link, target, lo, hi", (7, 1, 0, 2, 1, 3), (7, 1, 0, 2, 5, 6)
        ),
        "followed_objects": Rows("identity, episodes", (7, 10)),
        **{"threshold": 3, "max_gap": 0, "min_support": None, "trusted": 0, "covered": 0, "at": 10},
    }
    assert model("fact_evidence", "support, held, held_until", **given | settings) == [(5, 6, held_until)]


def test_a_slot_is_multivalued_only_by_two_values_at_once():
    windows = [
        (7, 1, 0, 1, 1, 4),
        (7, 1, 0, 2, 5, 9),
        (7, 2, 0, 1, 1, 5),
        (7, 2, 0, 2, 5, 6),
        (7, 3, 0, 1, 1, 2),
    ]
    given = {
        "fact_windows": Rows("identity, attribute, link, target, lo, hi", *windows),
        "followed_facts": Rows("identity, attribute", (7, 1), (7, 2), (7, 3)),
        "recalled_facts": Rows("identity, attribute, multivalued boolean"),
    }
    found = model("slot_evidence", "attribute, has_several, multivalued, last_held", at=8, **given)
    assert found == [(1, True, False, 8), (2, True, True, 6), (3, False, False, 2)]


def test_only_as_many_lookalikes_are_written_as_stood_together():
    known = Rows(
        "object varchar, look, lookalikes, recency, objection varchar, first_episode, node, parent, kind, steps, "
        "is_shared, is_named, changed boolean",
        *((name, 1, 2, n, None, n, n, 0, 0, 0, 0, 0, name == "c") for n, name in enumerate("abc")),
    )
    for unchanging, last in ((False, None), (True, "changes")):
        found = model("object_verdicts", "object, reason", known_objects=known, unchanging=unchanging)
        assert found == [("a", "may have returned"), ("b", None), ("c", last)]


def test_a_named_thing_stays_known_without_a_link():
    objects = Rows(
        "object varchar, parent varchar, steps varchar, recency, is_named boolean, is_shared boolean, reason varchar",
        ("top", None, "", 9, False, False, None),
        *((name, "top", ".a", 5, name == "named", False, None) for name in ("linked", "named", "lost")),
        ("operator", "top", ".operator", 5, True, False, None),
    )
    links = Rows("object varchar, value varchar, link boolean, reason varchar", ("top", "linked", True, None))
    found = model("reached_objects", object_verdicts=objects, screened_facts=links, architecture=False)
    assert found == [("linked",), ("named",), ("top",)]


def test_a_script_changes_only_what_an_earlier_one_left_otherwise():
    cases = [
        (None, None, "written", "add"),
        (None, "written", "written", None),
        ("superseded", "written", "retracted", "remove"),
        ("superseded", "retracted", "retracted", None),
        ("superseded", None, "superseded", None),
        ("not reached", None, "skipped", None),
    ]
    verdicts = Rows(
        "object varchar, attribute varchar, value varchar, reason varchar, was varchar",
        *((f"@o-{n}", "a", "v", *case[:2]) for n, case in enumerate(cases)),
    )
    smem = Rows("object varchar, attribute varchar, value varchar")
    found = model("ledger", "object, state, change", verdicts=verdicts, smem_facts=smem)
    assert [row[1:] for row in found] == [case[2:] for case in cases]


def test_a_ledger_trusts_the_last_unbroken_stretch_that_it_saw():
    thinned = clock((3, 5), (10, 14))
    assert model("covered_positions", episode=12, **thinned) == [(6, 4)]
    assert model("covered_positions", episode=7, **thinned) == [(3, 4)]


def test_a_context_needs_a_value_on_every_path():
    values = Rows(
        "name varchar, value varchar, lo, hi",
        *[("x", "1", 1, 2), ("x", "2", 3, 4), ("x", "1", 5, 9), ("y", "1", 2, 7)],
    )
    found = model("contexts", "windows, support, first_seen", path_values=values, paths=2)
    assert found == [(1, 2, 3), (2, 4, 2)]


def test_a_common_fact_need_not_hold_outside_the_contexts():
    windows = [(7, 1, 0, 1, 1, 3), (7, 1, 0, 1, 6, 9), (7, 2, 0, 1, 1, 6)]
    given = {
        "fact_windows": Rows("identity, attribute, link, target, lo, hi", *windows),
        "context_spans": spans((1, 2, 3), (2, 6, 7)),
    }
    assert model("common_facts", "attribute", threshold=4, **given) == [(1,)]
    assert model("common_facts", threshold=5, **given) == []
