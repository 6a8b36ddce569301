"""A few rows in and a few rows out: walks, filters, keep rules, renumbering, merging and comparing."""

import pytest
from models import Rows, clock, intervals, ltis, model, ranges, spans, symbols, wmes

GAPS = clock((3, 5), (10, 14))


def vertex(node, state=0):
    return node << 32 | state


def moves(*rows):
    return Rows("wme, subject bigint, target bigint, included boolean", *rows)


def numbered(*rows):
    return Rows("first_episode, last_episode, lo, hi", *rows)


def test_what_the_top_state_does_not_reach_is_a_fragment():
    given = {"wmes": wmes((1, 4, 0, 0), (2, 4, 0, 1)), "intervals": intervals((1, 1, 5), (2, 2, 3))}
    assert model("unreachable_fragments", presence=spans((4, 2, 3)), **given) == [
        ("constant WME 1 on node 4 is out of reach in 3 episodes",)
    ]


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
