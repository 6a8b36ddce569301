"""A few rows in and a few rows out: databases, text, the public views and the report."""

import pytest
from models import Rows, clock, intervals, model, symbols, wmes

GAPS = clock((1, 2), (10, 14))
LINKS = wmes((-1, 0, 0, 1), (-2, 0, 0, 2))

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
