"""A few rows in and a few rows out: keep rules, and comparing."""

import pytest
from models import Rows, intervals, rows_of, spans, symbols, wmes

from epmill.pipeline.core.models import stage_named

SPANS = Rows("first_episode, last_episode, lo, hi", (3, 5, 1, 3), (10, 14, 4, 8))


@pytest.mark.parametrize(
    ("name", "parameters", "kept"),
    [
        ("newest/newest_episodes", {"age": 6}, [(3, 8)]),
        ("newest/newest_episodes", {"age": 99}, [(1, 8)]),
        ("every/periodic_episodes", {"step": 4}, [(2, 2), (6, 6)]),
        ("range/episodes_in_range", {"first": 5, "last": 11}, [(3, 3), (4, 5)]),
        ("range/episodes_in_range", {"first": 6, "last": 9}, []),
        ("novel/novel_episodes", {}, [(1, 1), (2, 2), (7, 7)]),
        ("novel/novel_episodes_at_path", {}, [(2, 2)]),
        ("matching/matching_episodes", {"symbol": "i7", "context": 0}, [(2, 3), (8, 8)]),
        ("matching/matching_episodes", {"symbol": "i7", "context": 2}, [(1, 5), (6, 8)]),
        ("matching/matching_episodes", {"symbol": "s7", "context": 0}, [(8, 8)]),
    ],
)
def test_each_keep_rule(name, parameters, kept):
    given = {
        "spans": SPANS,
        "symbols": symbols("a", 7, "7"),
        "wmes": wmes((1, 0, 0, 0), (2, 1, 0, 1), (3, 1, 0, 2)),
        "intervals": intervals((1, 1, 8), (2, 2, 4), (2, 8, 8), (3, 7, 8)),
        "moves": Rows("wme, subject bigint, included boolean", (2, 1, True), (3, 1, True)),
        "led_to": spans((1, 1, 3), (1, 8, 8)),
    }
    inputs = stage_named(f"retain/keep/{name.split('/')[0]}").inputs
    assert rows_of(f"retain/keep/{name}", **parameters, **{each: given[each] for each in inputs}) == kept


def test_each_rule_is_counted_alone():
    kept = spans((0, 2, 4), (0, 3, 4), (1, 4, 5))
    assert rows_of("retain/evict/episodes_by_rule", rule_spans=kept) == [(0, 3), (1, 2)]


@pytest.mark.parametrize("marks", [False, True])
def test_a_comparison_goes_by_content(marks):
    ours, theirs = intervals((1, 1, 2), (-1, 5, 6)), intervals((5, 1, 2), (6, 4, 4), (-1, 5, 6, 7))
    found = rows_of(
        "inspect/compare/unmatched_intervals",
        "side, wme, lo",
        symbols=symbols("a", 1),
        wmes=wmes((1, 0, 0, 1), (-1, 0, 0, 3)),
        intervals=ours,
        windows=ours,
        original_symbols=symbols(2, 1, "a"),
        original_wmes=wmes((5, 0, 2, 1), (6, 0, 2, 0), (-1, 0, 2, 3)),
        original_intervals=theirs,
        original_windows=theirs,
        marks=marks,
    )
    assert found == ([(-1, -1, 5), (-1, 6, 4), (1, -1, 5)] if marks else [(-1, 6, 4)])


def test_the_earliest_difference_of_each_side_is_its_example():
    found = rows_of(
        "inspect/examples/interval_differences",
        spans=SPANS,
        differences=Rows("side, wme, lo", (-1, -1, 5), (-1, 6, 4), (1, -1, 5)),
        both_symbols=Rows(
            "side, symbol, string varchar, integer bigint, float double",
            *[(1, 0, "a", None, None), (-1, 2, "a", None, None), (-1, 0, None, 2, None)],
        ),
        both_wmes=Rows(
            "side, wme, parent, attribute, value, child", (1, -1, 0, 0, None, 3), (-1, 6, 0, 2, 0, None)
        ),
    )
    assert found == [
        ("intervals of the original lost", 2, "(0 ^|a| 2) from episode 10"),
        ("intervals that the original lacks", 1, "(0 ^|a| 3) from episode 11"),
    ]
