"""A few rows in and a few rows out: subtrees, trials, exclusions and operators."""

import pytest
from models import Rows, intervals, ltis, ranges, rows_of, symbols, wmes

from epmill.pipeline import Settings
from epmill.pipeline.core.clock import Clock
from epmill.pipeline.core.history import History, Origin
from epmill.pipeline.core.relation import Relation
from epmill.pipeline.core.workspace import workspace
from epmill.pipeline.stages.report.costs import Costs
from epmill.pipeline.stages.report.savings import _savings, find_fragments
from epmill.pipeline.stages.report.trials import learning, learning_curve

NAMES = ["a", "b", "x", "operator", "operator*", "name", "go", "stop"]
A, B, X, SELECTED, PROPOSED, NAME, GO, STOP = range(8)


@pytest.fixture(scope="module")
def space():
    with workspace(Settings(threads=1)) as space:
        yield space


def costs_of(space, held, *times, trials=(1,), lineage=("a",)):
    """Of a database of ten episodes."""
    given = {
        "symbols": symbols(*NAMES, 7),
        "wmes": wmes(*held),
        "intervals": intervals(*times),
        "deliberate": Rows("episode"),
        "ltis": ltis(),
        "ranges": ranges((1, 10)),
        "starts": Rows("trial, first_episode", *enumerate(trials, 1)),
    }
    tables = {name: Relation.outside(space, name, rows) for name, rows in given.items()}
    clock = Clock(space, tables.pop("ranges"), tables.pop("starts"))
    origin = Origin(
        name="", sha256="", bytes=0, recording="soar", layout="soar", lineage=lineage, next_node=10
    )
    return Costs(History(origin, clock, **tables))


def rows(call, name, columns="*", where="true"):
    return sorted(call.relation(name).select(columns, where).rows())


# ^a holds node 1 throughout, and node 1 holds node 2. ^b points at node 2 in episodes 3 and 4 only.
SHARED = (
    [(-1, 0, A, 1), (-2, 1, A, 2), (-3, 0, B, 2), (1, 2, X, GO), (2, 2, X, 8), (3, 9, X, GO)],
    *[(-1, 1, 10), (-2, 1, 10), (-3, 3, 4), (1, 1, 5), (2, 6, 10), (3, 1, 10)],
)


def test_a_path_is_cut_off_at_a_depth_even_round_a_ring(space, monkeypatch):
    monkeypatch.setattr("epmill.pipeline.stages.report.costs._DEEPEST_PATH", 2)
    ring = [(-1 - n, n, A, n % 5 + 1) for n in range(6)]
    growth = costs_of(space, ring, *((wme, 1, 10) for wme, *_ in ring)).call(
        "report/growth", scale=1, least=0
    )
    assert rows(growth, "slot_paths", "parent, path") == [
        (0, ".a"),
        (1, "a.a"),
        *((node, "a.a.**") for node in (2, 3, 4, 5)),
    ]


ADDITIONS = Rows(
    "path varchar, steps varchar, bucket, bytes, recent boolean, points, ranges, wmes, symbols, episodes",
    *(
        (*row, 0, 0, 0, 0, 0)
        for row in [
            (".a", ".a", 0, 1, False),
            ("a.|x.y|", ".a.|x.y|", 1, 2, True),
            (".ab", ".ab", 0, 4, False),
            ("(restarts)", None, 1, 8, True),
        ]
    ),
)


def test_a_subtree_has_the_bytes_of_all_below_it():
    columns = "path, parent, step, depth, bytes, recent_share, paths"
    assert rows_of("report/growth/growth_by_subtree", columns, path_additions=ADDITIONS, scale=2) == [
        ("(restarts)", None, "(restarts)", 1, 16, 0.8, 1),
        (".a", None, "a", 1, 6, 0.2, 2),
        (".ab", None, "ab", 1, 8, 0, 1),
        ("a.|x.y|", ".a", "|x.y|", 2, 4, 0.2, 1),
    ]
    buckets = Rows("bucket, episode", (0, 5), (1, 9))
    lines = rows_of(
        "report/series/subtree_timeline", path_additions=ADDITIONS, buckets=buckets, shown=[".a"], scale=2
    )
    assert lines == [(".a", 5, 2), (".a", 9, 6), (None, 5, 8), (None, 9, 24)]


def test_a_restart_costs_a_row_for_each_wme_that_carries_on(space):
    def restarts(**origin):
        held = [(n, 0, X, n) for n in (1, 2, 3)]
        costs = costs_of(space, held, (1, 1, 10), (2, 1, 3), (3, 4, 8), trials=(1, 4, 7), **origin)
        growth = costs.call("report/growth", scale=1, least=0)
        return rows(growth, "path_additions", "bucket + 1, bytes", "path = '(restarts)'")

    (_, one), _ = found = restarts()
    assert found == [(4, one), (7, 2 * one)]
    assert not restarts(lineage=("a", "written by epmill"))


def test_a_long_curve_is_binned():
    trials = [{"trial": trial, "episodes": n} for trial, n in [(1, 9), (2, 5), (3, 2), (7, 1), (8, 3)]]
    assert [tuple(each.values()) for each in learning_curve(trials, 3)] == [(1, 2, 7), (3, 2, 1.5), (8, 1, 3)]
    assert learning(trials) == {"trials": 5, "tenth": 1, "early": 9, "late": 3}


def test_a_costly_name_is_the_last_attribute_of_a_large_subtree(space):
    held = [(-1, 0, PROPOSED, 1), (1, 1, 8, GO), (2, 1, X, GO)]
    costs = costs_of(space, held, (-1, 1, 10), *((1, n, n) for n in (1, 3, 5, 7, 9)), (2, 1, 10))
    assert rows(costs.call("report/growth", scale=1, least=150), "costly_names") == [
        (".|operator*|", "operator", "operator", 0),
        ("|operator*|.7", "**.7", None, 1),
    ]


def without_a_or_b(space):
    names = Rows(
        "path varchar, pattern varchar, name varchar, candidate", (".a", "a", "a", 0), (".b", "b", "b", 1)
    )
    return costs_of(space, *SHARED), Relation.outside(space, "names", names)


def test_only_a_node_that_is_left_on_a_passing_link_is_in_doubt(space):
    costs, names = without_a_or_b(space)
    cuts = costs.call("report/cuts", candidates=names, fragments=False, length=100)
    assert rows(cuts, "node_fates", "node, kept & 3, doubtful") == [(0, 3, 0), (1, 2, 0), (2, 3, 1)]
    assert rows(cuts, "doubtful_links", "target, lo, hi, entrance") == [(2, 3, 4, True)]


def test_an_exclusion_saves_what_it_cuts_off_and_the_symbols_that_only_that_uses(space):
    savings = _savings(*without_a_or_b(space), fragments=False)
    # The first value is cut short, which leaves it a range. The second goes, and with it the integer.
    assert rows(savings, "cut_interval_costs", "candidate, wme, bytes > 0, gone") == [
        (0, 1, False, False),
        (0, 2, True, True),
    ]
    (_, with_a), (_, with_b) = rows(savings, "freed_symbols", "candidate, bytes")
    assert with_a > with_b > 0
    assert rows(savings, "exclusion_savings", "pattern, list_sort(paths)") == [
        ("a", ["(unreachable)", ".a", "a.a", "b.x"]),
        ("b", ["(unreachable)", ".b"]),
    ]


def test_a_fragment_is_what_no_exclusion_drops(space):
    found = find_fragments(costs_of(space, *SHARED), 1)
    assert (found["wmes"], found["reachable_wmes"]) == (1, 5)


def test_the_first_block_of_a_sample_stands_for_itself_alone():
    def blocks(episodes):
        return rows_of("report/cuts/sampled_blocks", run_measures=Rows("episodes", (episodes,)), length=50)

    assert blocks(50) == [(1, 50, 1)]
    assert blocks(410) == [(1, 10, 1), (101, 110, 10), (201, 210, 10), (301, 310, 10), (401, 410, 10)]


# One recycled node is `go` in episodes 1 to 3, and `stop` in 4. ^x is added after the first and goes after the last.
OPERATORS = (
    [(-1, 0, SELECTED, 1), (-2, 0, PROPOSED, 1), (1, 1, NAME, GO), (2, 1, NAME, STOP), (3, 0, X, 8)],
    *[(-1, 1, 4), (-2, 1, 4), (1, 1, 3), (2, 4, 4), (3, 2, 4)],
)


def operators(space, *more, **trials):
    return costs_of(space, *OPERATORS, *more, **trials).call("report/operators", scale=1)


def test_an_operator_is_charged_with_the_next_episodes_changes_within_a_trial(space):
    columns = "operator, path, added, removed, times_added, bytes > 0"
    assert rows(operators(space), "changes_by_operator", columns) == [
        ("go", ".x", 1, 0, 1, True),
        ("stop", ".x", 0, 1, 0, False),
    ]
    counts = rows(operators(space, trials=(1, 5)), "growth_by_operator", "operator, selected, removed")
    assert counts == [("go", 3, 0), ("stop", 1, 0)]


def test_a_lone_proposal_that_is_not_selected_shows_the_output_phase(space):
    assert rows(operators(space), "phase_evidence") == [(2, 0)]
    assert rows(operators(space, (-2, 7, 8)), "phase_evidence") == [(2, 2)]
