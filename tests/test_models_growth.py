"""A few rows in and a few rows out: what makes a run grow."""

from unittest import mock

import pytest
from models import Rows, intervals, ltis, ranges, rows_of, symbols, wmes

from epmill.pipeline import Settings
from epmill.pipeline.core.clock import Clock
from epmill.pipeline.core.history import History, Origin
from epmill.pipeline.core.relation import Relation
from epmill.pipeline.core.workspace import workspace
from epmill.pipeline.stages.report import costs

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
    "deliberate": Rows("episode"),
    "ltis": ltis(),
}


@pytest.fixture(scope="module")
def growth():
    """Gives some columns of a model of RUN, cut into two buckets."""
    origin = Origin(name="", sha256="", bytes=0, recording="soar", layout="soar", lineage=("a",), next_node=3)
    with workspace(Settings(threads=1)) as space, mock.patch.object(costs, "_BUCKETS", 2):
        tables = {name: Relation.outside(space, name, rows) for name, rows in RUN.items()}
        clock = Clock(space, Relation.outside(space, "ranges", ranges((1, 100))))
        stage = costs.Costs(History(origin, clock, **tables)).call("report/growth", scale=1.0, least=0)
        yield lambda name, columns: sorted(stage[name].select(columns).rows())


def test_a_symbol_is_charged_to_its_first_use():
    uses = Rows("wme, parent, attribute, value, since", (1, 0, 0, 2, 5), (2, 7, 1, 2, 3))
    charged = rows_of(
        "report/costs/symbol_costs",
        "symbol, since, parent, attribute",
        wme_costs=uses,
        symbols=symbols("a", "b", 1),
    )
    assert charged == [(0, 5, 0, 0), (1, 3, 7, 1), (2, 3, 7, 1)]


def test_each_path_has_its_kind_of_growth(growth):
    assert growth("growth_by_path", "path, kind, intervals, wmes") == [
        ("(episode numbers)", "overhead", 0, 0),
        (".io", "steady", 1, 1),
        (".lamp", "flicker", 10, 2),
        (".name", "steady", 1, 1),
        (".tick", "counter", 100, 100),
        ("io.note", "links", 5, 1),
    ]


def test_the_timeline_and_the_recent_rates(growth):
    assert growth("growth_timeline", "episode, intervals, wmes, present") == [
        (50, 60, 55, 4),
        (100, 117, 105, 4),
    ]
    # The last 50 episodes hold 4 WMEs and, in 6 of them, the note. They begin 57 intervals and end 57.
    rates = growth("recent_rates", "recent_episodes, wmes_per_episode, changes_per_episode")
    assert rates == [pytest.approx((50, 4.12, 2.28))]


def test_windows_are_counted_by_length(growth):
    assert growth("window_lengths", "at_least, windows") == [
        (1, 100),
        (2, 5),
        (5, 0),
        (10, 10),
        (20, 0),
        (50, 0),
        (100, 2),
    ]
    assert growth("window_lengths", "threshold, wmes") == [
        (1, 105),
        (2, 5),
        (5, 4),
        (10, 4),
        (20, 2),
        (50, 2),
        (100, 2),
    ]
    lanes = growth("longest_windows_by_path", "path")
    assert lanes == [(".io",), *[(".lamp",)] * 10, (".name",)]


def test_the_forecast_goes_on_at_the_recent_rate_until_numbers_widen():
    recent = Rows(
        "path, steps, bucket, recent boolean, episodes, bytes, points, ranges, wmes, symbols",
        (0, 0, 0, True, 500, 3500, 0, 0, 0, 0),
    )
    given = {"symbols": symbols("a"), "wmes": LINKS, "scale": 1.0, "spans": ranges((1, 1000))}
    added = dict(rows_of("report/growth/growth_forecast", path_additions=recent, **given))
    assert (added[1000], added[10_000]) == (0, 7 * 9000)
    assert 7 * 99_000 < added[100_000] < 8 * 99_000
