"""A few rows in and a few rows out: databases, text, the public views and the report."""

import pytest
from models import Rows, clock, intervals, ltis, model, symbols, wmes

GAPS = clock((1, 2), (10, 14))
LINKS = wmes((-1, 0, 0, 1), (-2, 0, 0, 2))
NO_TRIALS = {"symbols": symbols("a"), "wmes": LINKS, "trial_spans": Rows("lo, hi")}

# In 100 episodes ^name stays, ^tick counts, ^lamp flickers between two values, and ^io.note comes and goes.
RUN = {
    "symbols": symbols("name", "tick", "lamp", "io", "note", *range(100)),
    "wmes": wmes(
        *[(1, 0, 0, 0), (2, 0, 2, 0), (3, 0, 2, 1), (-1, 0, 3, 1), (-2, 1, 4, 2)],
        *((4 + n, 0, 1, 5 + n) for n in range(100)),
    ),
    "intervals": intervals(
        *[(1, 1, 100), (-1, 1, 100)],
        *((2 + n % 2, 10 * n + 1, 10 * n + 10) for n in range(10)),
        *((-2, 20 * n + 1, 20 * n + 3) for n in range(5)),
        *((4 + n, n + 1, n + 1) for n in range(100)),
    ),
    "buckets": 2,
    "scale": 1.0,
    "deepest": 32,
    "restarts_cost": True,
    "trial_starts": Rows("trial, first_episode", (1, 1)),
    **clock((1, 100)),
}


def test_an_interval_starts_just_after_the_previous_kept_episode():
    given = intervals((1, 1, 1), (2, 3, 3), (3, 5, 7), (-1, 1, 1, 9), (-1, 2, 2))
    columns = "wme, start_episode_id, end_episode_id, shape"
    constants = [(1, 1, 1, "point"), (2, 3, 10, "range"), (3, 12, 14, "now")]
    marked, unmarked = (
        model("stretched_intervals", columns, intervals=given, marks=m, **GAPS, **NO_TRIALS)
        for m in (True, False)
    )
    assert marked == [(-1, 1, 1, "point"), (-1, 2, 2, "point"), *constants]
    assert unmarked == [(-1, 1, 2, "range"), *constants]


def test_only_the_top_states_superstate_is_split_at_a_trial():
    given = {"symbols": symbols("superstate", "nil"), "wmes": wmes((1, 0, 0, 1), (2, 5, 0, 1)), **GAPS}
    given |= {"intervals": intervals((1, 1, 7), (2, 1, 7)), "trial_spans": Rows("lo, hi", (1, 2), (3, 7))}
    found = model("stretched_intervals", "wme, start_episode_id, end_episode_id", marks=True, **given)
    assert found == [(1, 1, 2), (1, 3, 14), (2, 1, 14)]


def test_a_range_is_filed_under_its_fork_node():
    given = intervals((1, 5, 7), (2, 3, 10), (3, 12, 15))
    filed = model(
        "epmem_wmes_constant_range",
        "wc_id, rit_id",
        intervals=given,
        marks=True,
        **clock((1, 20)),
        **NO_TRIALS,
    )
    assert filed == [(1, 6), (2, 8), (3, 12)]


def test_a_link_states_its_latest_episode():
    given = {**NO_TRIALS, "intervals": intervals((-1, 1, 1), (-1, 3, 4), (-2, 7, 7)), "marks": True, **GAPS}
    assert model("epmem_wmes_identifier", "wi_id, last_episode_id", **given) == [(1, 11), (2, 2**63 - 1)]


def test_jsoar_keeps_the_first_pairing_of_a_node_and_an_lti():
    marks = intervals((-1, 3, 3, 7), (-1, 4, 4, 8), (-2, 5, 5, 7))
    given = {"wmes": LINKS, "intervals": marks, "ltis": ltis((9, 9, "B12", 1)), **GAPS}
    assert model("epmem_lti", **given) == [(1, ord("L"), 7, 10), (9, ord("B"), 12, 1)]
    assert model("epmem_nodes_soar", **given) == [(0, None), (1, 7), (1, 8), (2, 7)]
    assert model("lti_losses", **given) == [(1, "@B12 is now @9", 2)]


def test_a_wme_arrives_and_departs_once_a_window():
    given = {"symbols": symbols("a", 2), "wmes": wmes((1, 0, 0, 1), (-1, 0, 0, 4))}
    given["intervals"] = intervals((1, 2, 2), (-1, 1, 1), (-1, 2, 3, 7))
    assert model("wme_changes", "position, kind, value, child", **given) == [
        (1, 1, None, 4),
        (2, 1, "i2", None),
        (3, 0, "i2", None),
        (4, 0, None, 4),
    ]
    assert model("episode_wmes", "attribute, value, child, lti", position=3, **given) == [("|a|", None, 4, 7)]


def test_a_public_window_counts_the_episodes_that_exist():
    given = Rows(
        "wme, first_episode, last_episode, first_position, last_position",
        *[(-1, 1, 2, 1, 2), (-1, 10, 10, 3, 3), (-1, 12, 12, 5, 5)],
    )
    assert model("public_windows", intervals=given, triples=Rows("wme", (-1,))) == [
        (-1, 1, 10, 3),
        (-1, 12, 12, 1),
    ]


def test_a_symbol_is_charged_to_its_first_use():
    costs = Rows("wme, parent, attribute, value, since", (1, 0, 0, 2, 5), (2, 7, 1, 2, 3))
    charged = model(
        "symbol_costs", "symbol, since, parent, attribute", wme_costs=costs, symbols=symbols("a", "b", 1)
    )
    assert charged == [(0, 5, 0, 0), (1, 3, 7, 1), (2, 3, 7, 1)]


def test_each_path_has_its_kind_of_growth():
    assert model("growth_by_path", "path, kind, intervals, wmes", **RUN) == [
        ("(episode numbers)", "overhead", 0, 0),
        (".io", "steady", 1, 1),
        (".lamp", "flicker", 10, 2),
        (".name", "steady", 1, 1),
        (".tick", "counter", 100, 100),
        ("io.note", "links", 5, 1),
    ]


def test_the_timeline_and_the_recent_rates():
    assert model("growth_timeline", "episode, intervals, wmes, present", **RUN) == [
        (50, 60, 55, 4),
        (100, 117, 105, 4),
    ]
    # The last 50 episodes hold 4 WMEs and, in 6 of them, the note. They begin 57 intervals and end 57.
    rates = model("recent_rates", "recent_episodes, wmes_per_episode, changes_per_episode", **RUN)
    assert rates == [pytest.approx((50, 4.12, 2.28))]


def test_windows_are_counted_by_length():
    assert model("windows_by_length", **RUN) == [
        (1, 100),
        (2, 5),
        (5, 0),
        (10, 10),
        (20, 0),
        (50, 0),
        (100, 2),
    ]
    assert model("wmes_by_threshold", **RUN) == [
        (1, 105),
        (2, 5),
        (5, 4),
        (10, 4),
        (20, 2),
        (50, 2),
        (100, 2),
    ]
    lanes = model("longest_windows_by_path", "path", **RUN)
    assert lanes == [(".io",), *[(".lamp",)] * 10, (".name",)]


def test_the_forecast_goes_on_at_the_recent_rate_until_numbers_widen():
    recent = Rows(
        "recent boolean, episodes, bytes, points, ranges, wmes, symbols", (True, 500, 3500, 0, 0, 0, 0)
    )
    given = {"symbols": symbols("a"), "wmes": LINKS, "scale": 1.0, **clock((1, 1000))}
    added = dict(model("growth_forecast", bucket_additions=recent, **given))
    assert (added[1000], added[10_000]) == (0, 7 * 9000)
    assert 7 * 99_000 < added[100_000] < 8 * 99_000
