"""A few rows in and a few rows out: walks, filters, keep rules, renumbering, merging and comparing."""

import pytest
from models import Rows, arcs, clock, dated, intervals, ltis, model, ranges, spans, symbols, wmes

GAPS = clock((3, 5), (10, 14))


def vertex(node, state=0):
    return node << 32 | state


def moves(*rows):
    return Rows("wme, subject bigint, target bigint, included boolean", *rows)


def numbered(*rows):
    return Rows("first_episode, last_episode, lo, hi", *rows)


def test_a_step_adds_only_what_is_new():
    given = {
        "arcs": arcs((0, 1, 1, 9), (0, 2, 8, 20), (1, 3, 1, 9)),
        "frontier": spans((0, 2, 8)),
        "reached": spans((0, 2, 8), (1, 4, 5)),
    }
    assert model("next_frontier", **given) == [(1, 2, 3), (1, 6, 8), (2, 8, 8)]
    assert model("frontier_size", **given) == [(2, 1)]


def test_a_walk_starts_and_ends_in_longest_spans():
    given = spans((1, 1, 2), (1, 3, 3), (1, 4, 5), (1, 7, 7))
    assert (
        model("first_frontier", seeds=given)
        == model("reached_spans", reached=given)
        == [(1, 1, 5), (1, 7, 7)]
    )


def test_jumps_form_chains_and_double():
    given = arcs((1, 2, 1, 9), (1, 3, 1, 2), (2, 3, 4, 12), (3, 1, 1, 9))
    assert model("chain_jumps", arcs=given, upward=True) == [(1, 2, 1, 9), (2, 3, 4, 12)]
    assert model("chain_jumps", arcs=given, upward=False) == [(3, 1, 1, 9)]
    jumps = arcs((1, 2, 1, 9), (2, 3, 4, 12))
    assert model("doubled_jumps", jumps=jumps) == [(1, 3, 4, 9)]
    assert model("reached_by_jumps", jumps=jumps, reached=spans((1, 5, 20))) == [(1, 5, 20), (2, 5, 9)]


def test_a_hub_carries_the_frontier_round_its_cycle_and_no_further():
    frontier = spans((1, 1, 1), (1, 3, 3), (2, 2, 2))
    given = {
        "arcs": arcs((1, 2, 1, 99), (2, 3, 1, 99), (3, 1, 1, 99), (3, 4, 1, 99)),
        "frontier": frontier,
        "reached": Rows("subject bigint, lo, hi", *frontier.rows, (9, 1, 1)),
    }
    assert model("cycle_hub", "subject", **given) == [(1,)]
    assert model("reached_by_shortcuts", **given) == [(1, 1, 3), (2, 1, 3), (3, 1, 3), (9, 1, 1)]


def test_what_the_top_state_does_not_reach_is_a_fragment():
    given = {"wmes": wmes((1, 4, 0, 0), (2, 4, 0, 1)), "intervals": intervals((1, 1, 5), (2, 2, 3))}
    assert model("unreachable_fragments", presence=spans((4, 2, 3)), **given) == [
        ("constant WME 1 on node 4 is out of reach in 3 episodes",)
    ]


def test_only_an_attribute_is_named():
    given = {"symbols": symbols("7", 7, "b"), "wmes": wmes((1, 0, 0, 2), (2, 0, 1, 2))}
    assert model("named_attributes", names=["7", "b"], **given) == [(0, "7", True), (1, "7", False)]


def test_moves_follow_the_automaton():
    steps = [(0, 0, 1, False), (1, 1, 2, True)]  # The path *.x, where x is symbol 5.
    found = model(
        "moves",
        automaton=[dict(zip(("state", "letter", "next_state", "included"), s, strict=True)) for s in steps],
        attributes=[5],
        wmes=wmes((-1, 0, 3, 1), (1, 0, 3, 0), (2, 1, 5, 0), (3, 1, 3, 0), (-2, 1, 5, 0), (4, 2, 5, 0)),
    )
    assert found == [
        (-2, vertex(1, 1), None, True),
        (-1, 0, vertex(1, 1), False),
        (2, vertex(1, 1), None, True),
    ]


def test_a_link_stays_only_while_it_leads_to_an_inclusion():
    one = vertex(1, 1)
    given = {
        "moves": moves((-1, 0, one, False), (2, one, None, True)),
        "intervals": intervals((-1, 1, 6), (2, 4, 9)),
        "transitions": Rows("state, next_state, included boolean", (0, 1, False), (1, 2, True)),
    }
    assert model("forward_arcs", **given) == [(0, one, 1, 6)]
    assert model("backward_arcs", **given) == [(one, 0, 1, 6)]
    assert model("backward_seeds", **given) == [(one, 4, 9)]
    walks = {"led_to": spans((0, 1, 9), (one, 1, 6)), "leading_on": spans((one, 4, 9))}
    assert model("allowed_pieces", **walks, **given) == [(-1, 4, 6, 0), (2, 4, 6, 0)]


@pytest.mark.parametrize(
    ("name", "parameters", "kept"),
    [
        ("newest_episodes", {"age": 6}, [(3, 8)]),
        ("newest_episodes", {"age": 99}, [(1, 8)]),
        ("newest_episodes", {"age": 0}, []),
        ("periodic_episodes", {"step": 4}, [(2, 2), (6, 6)]),
        ("episodes_in_range", {"first": 5, "last": 11}, [(3, 3), (4, 5)]),
        ("episodes_in_range", {"first": 6, "last": 9}, []),
        ("novel_episodes", {}, [(1, 1), (2, 2), (7, 7)]),
        ("novel_episodes_at_path", {}, [(2, 2)]),
        ("matching_episodes", {"symbol": "i7", "context": 0}, [(2, 3), (8, 8)]),
        ("matching_episodes", {"symbol": "i7", "context": 2}, [(1, 5), (6, 8)]),
        ("matching_episodes", {"symbol": "s7", "context": 0}, [(8, 8)]),
    ],
)
def test_each_keep_rule(name, parameters, kept):
    given = {
        "symbols": symbols("a", 7, "7"),
        "wmes": wmes((1, 0, 0, 0), (2, 1, 0, 1), (3, 1, 0, 2)),
        "intervals": intervals((1, 1, 8), (2, 2, 4), (2, 8, 8), (3, 7, 8)),
        "moves": moves((2, 1, None, True), (3, 1, None, True)),
        "led_to": spans((1, 1, 3), (1, 8, 8)),
    }
    assert model(name, "lo, hi", rule="a rule", **parameters, **given, **GAPS) == kept


def test_rules_add_up_and_each_is_counted_alone():
    reasons = Rows("rule varchar, lo, hi", ("a", 2, 4), ("a", 3, 4), ("b", 4, 5))
    given = {"rule_spans": reasons, "rule": "c", "age": 1, **GAPS}
    assert model("episodes_by_rule", **given) == [("a", 3), ("b", 2), ("c", 1)]
    assert model("kept_ranges", **given) == [(4, 5), (10, 11), (14, 14)]


def test_what_another_history_lacks():
    assert model("lacked_ranges", other_spans=ranges((4, 10), (12, 12)), **GAPS) == [
        (3, 3),
        (11, 11),
        (13, 14),
    ]
    assert model("lacked_ranges", other_spans=ranges((1, 20)), **GAPS) == []


def test_renumbering_carries_promotions_and_deliberate_episodes():
    given = {"old_spans": numbered((3, 5, 1, 3), (10, 14, 4, 8)), **clock((1, 8))}
    assert model("renumbered_deliberate", deliberate=Rows("episode", (11,)), **given) == [(5,)]
    promoted = ltis((1, 1, "A1", 4), (2, 2, "B1", 7))
    assert model("renumbered_ltis", "lti, promoted", ltis=promoted, **given) == [(1, 2), (2, 4)]


def test_later_episodes_follow_on_from_the_map(tmp_path):
    (tmp_path / "map.csv").write_text("old_episode,new_episode\n7,1\n20,2\n")
    found = model("numbered_back_ranges", "first_episode", file=str(tmp_path / "map.csv"), **clock((1, 3)))
    assert found == [(7,), (20,), (21,)]


def test_a_merge_matches_by_content_and_each_side_speaks_for_its_own_episodes():
    given = {
        "first_spans": ranges((1, 1), (3, 3), (5, 5)),
        "second_spans": ranges((2, 2), (4, 4)),
        "first_symbols": symbols("a", "b"),
        "second_symbols": symbols("a", "c", "b"),
        "first_wmes": wmes((1, 0, 0, 1), (2, 0, 0, 0)),
        "second_wmes": wmes((7, 0, 0, 2)),
        "first_dated_intervals": dated((1, 1, 5), (2, 3, 5)),
        "second_dated_intervals": dated((7, 2, 4)),
        **clock((1, 5)),
    }
    assert model("merged_symbols", "symbol, string", **given) == [(0, "a"), (1, "b"), (2, "c")]
    assert model("merged_wmes", "wme, value", **given) == [(1, 1), (2, 0)]
    pieces = model("merged_pieces", "wme, lo, hi", **given)
    assert pieces == [(1, 1, 1), (1, 2, 4), (1, 5, 5), (2, 3, 3), (2, 5, 5)]


def test_a_merged_node_keeps_its_first_name():
    first, second = ltis((1, 1, "A1", 5), (2, 2, "B1", 1)), ltis((1, 1, "C1", 2), (2, 2, "B1", 1))
    assert model("merged_ltis", "name", first_ltis=first, second_ltis=second) == [("B1",), ("C1",)]


def test_an_appended_recording_moves_clear_of_the_store():
    given = {
        **{"nodes": [0, 1], "same_as": [0, 40], "first_free": 100, "after": 50, **GAPS},
        "wmes": wmes((-1, 0, 0, 1), (-2, 1, 0, 2)),
        "ltis": ltis((2, 2, "A1", 1)),
    }
    assert model("moved_range", **given) == [(51, 58)]
    assert model("moved_wmes", "wme, parent, child", **given) == [(-2, 40, 102), (-1, 0, 40)]
    assert model("moved_ltis", **given) == [(102, 102, "A1", 51)]
    assert model("moved_deliberate", deliberate=Rows("episode", (10,)), **given) == [(54,)]
    marked = intervals((-1, 1, 1, 9), (-2, 1, 1, 2))
    assert model("moved_intervals", "wme, lti", intervals=marked, **given) == [(-2, 102), (-1, 9)]


@pytest.mark.parametrize(("marks", "lost"), [(False, 1), (True, 2)])
def test_a_comparison_goes_by_content(marks, lost):
    theirs = intervals((5, 1, 2), (6, 4, 4), (-1, 5, 6, 7))
    found = model(
        "interval_differences",
        symbols=symbols("a", 1),
        wmes=wmes((1, 0, 0, 1), (-1, 0, 0, 3)),
        intervals=intervals((1, 1, 2), (-1, 5, 6)),
        original_symbols=symbols(2, 1, "a"),
        original_wmes=wmes((5, 0, 2, 1), (6, 0, 2, 0), (-1, 0, 2, 3)),
        original_intervals=theirs,
        original_windows=Rows("wme, lo, hi", *(row[:3] for row in theirs.rows)),
        marks=marks,
        **GAPS,
    )
    assert found[0] == ("intervals of the original lost", lost, "(0 ^|a| 2) from episode 10")
    assert found[1:] == [("intervals that the original lacks", 1, "(0 ^|a| 3) from episode 11")] * marks
