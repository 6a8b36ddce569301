"""A few rows in and a few rows out: subtrees, trials, exclusions and operators."""

from models import Rows, clock, intervals, model, spans, symbols, wmes

from epmill.pipeline.core.scope import Use

NAMES = ["a", "b", "x", "operator", "operator*", "name", "go", "stop"]
A, B, X, SELECTED, PROPOSED, NAME, GO, STOP = range(8)


def run(held, *times, episodes=10, trials=(1,), **more):
    return {
        "symbols": symbols(*NAMES, 7),
        "wmes": wmes(*held),
        "intervals": intervals(*times),
        "trial_starts": Rows("trial, first_episode", *enumerate(trials, 1)),
        **clock((1, episodes)),
        **{"buckets": 2, "scale": 1.0, "deepest": 32, "restarts_cost": True, "length": 100, "least": 0},
        **more,
    }


# ^a holds node 1 throughout, and node 1 holds node 2. ^b points at node 2 in episodes 3 and 4 only.
SHARED = (
    [(-1, 0, A, 1), (-2, 1, A, 2), (-3, 0, B, 2), (1, 2, X, GO), (2, 2, X, 8), (3, 9, X, GO)],
    *[(-1, 1, 10), (-2, 1, 10), (-3, 3, 4), (1, 1, 5), (2, 6, 10), (3, 1, 10)],
)


def test_a_path_is_cut_off_at_a_depth_even_round_a_ring():
    ring = Rows("parent, child, step varchar, weight", *((n, n % 5 + 1, "next", 1) for n in range(6)))
    assert model("shown_paths", weighted_links=ring, deepest=2) == [
        (0, "", False),
        (1, ".next", False),
        *((node, ".next.next", True) for node in (2, 3, 4, 5)),
    ]


ADDITIONS = Rows(
    "path varchar, steps varchar, bucket, bytes, recent boolean",
    *[(".a", ".a", 0, 1, False), ("a.|x.y|", ".a.|x.y|", 1, 2, True), (".ab", ".ab", 0, 4, False)],
    ("(restarts)", None, 1, 8, True),
)


def test_a_subtree_has_the_bytes_of_all_below_it():
    assert model("subtree_costs", path_additions=ADDITIONS) == [
        ("(restarts)", None, "(restarts)", 1, 8, 8, 1),
        (".a", None, "a", 1, 3, 2, 2),
        (".a.|x.y|", ".a", "|x.y|", 2, 2, 2, 1),
        (".ab", None, "ab", 1, 4, 0, 1),
    ]
    buckets = Rows("bucket, episode", (0, 5), (1, 9))
    lines = model("subtree_timeline", path_additions=ADDITIONS, buckets=buckets, shown=[".a"], scale=2)
    assert lines == [(".a", 5, 2), (".a", 9, 6), (None, 5, 8), (None, 9, 24)]


def test_a_restart_costs_a_row_for_each_wme_that_carries_on():
    given = run([(n, 0, X, n) for n in (1, 2, 3)], (1, 1, 10), (2, 1, 3), (3, 4, 8), trials=(1, 4, 7))
    (_, one), (_, two) = found = model("restart_costs", **given)
    assert found == [(4, one), (7, two)]
    assert two == 2 * one
    assert not model("restart_costs", **{**given, "restarts_cost": False})


def test_a_long_curve_is_binned():
    trials = Rows("trial, lo, hi", (1, 1, 9), (2, 10, 14), (3, 15, 16), (7, 17, 17), (8, 18, 20))
    assert model("learning_curve", trial_spans=trials, points=3) == [(1, 2, 7), (3, 2, 1.5), (8, 1, 3)]
    assert model("trial_lengths", trial_spans=trials) == [(5, 1, 9, 3)]


def test_a_candidate_is_the_last_attribute_of_a_large_subtree():
    held = [(-1, 0, PROPOSED, 1), (1, 1, 8, GO), (2, 1, X, GO)]
    given = run(held, (-1, 1, 10), *((1, n, n) for n in (1, 3, 5, 7, 9)), (2, 1, 10), least=150)
    assert model("exclusion_candidates", **given) == [
        (".|operator*|", "operator", "operator", 0),
        ("|operator*|.7", "**.7", None, 1),
    ]


def trying(*names, **more):
    rows = [(f".{name}", name, name, number) for number, name in enumerate(names)]
    candidates = Rows("path varchar, pattern varchar, name varchar, candidate", *rows)
    return run(*SHARED, **{"candidates": candidates, "fragments": False, **more})


def test_only_a_node_that_is_left_on_a_passing_link_is_in_doubt():
    assert model("cut_links", "wme, cut, holding", **trying("a", "b")) == [
        (-3, 2, False),
        (-2, 1, True),
        (-1, 1, True),
    ]
    assert model("node_fates", "node, kept & 3, doubtful", **trying("a", "b")) == [
        (0, 3, 0),
        (1, 2, 0),
        (2, 3, 1),
    ]
    assert model("doubtful_seeds", **trying("a", "b")) == [(2, 3, 4)]


def test_an_exclusion_saves_what_it_cuts_off_and_the_symbols_that_only_that_uses():
    given = trying("a", "b", still_reached=spans((2, 3, 4)))
    # The first value is cut short, which leaves it a range. The second goes, and with it the integer.
    assert model("cut_interval_costs", "candidate, wme, bytes > 0, gone", **given) == [
        (0, 1, False, False),
        (0, 2, True, True),
    ]
    (_, with_a), (_, with_b) = model("freed_symbols", "candidate, bytes", **given)
    assert with_a > with_b > 0
    assert model("exclusion_savings", "pattern, list_sort(paths)", **given) == [
        ("a", ["(unreachable)", ".a", "a.a", "b.x"]),
        ("b", ["(unreachable)", ".b"]),
    ]


def test_a_fragment_is_what_no_exclusion_drops():
    given = trying(candidates=Use("no_exclusion"), fragments=True, still_reached=spans())
    assert model("fragment_size", **given) == [(1, 5)]


def test_the_first_block_of_a_sample_stands_for_itself_alone():
    def blocks(episodes):
        return model("sampled_blocks", run_measures=Rows("episodes", (episodes,)), length=50)

    assert blocks(50) == [(1, 50, 1)]
    assert blocks(410) == [(1, 10, 1), (101, 110, 10), (201, 210, 10), (301, 310, 10), (401, 410, 10)]


# One recycled node is `go` in episodes 1 to 3, and `stop` in 4. ^x is added after the first and goes after the last.
OPERATORS = (
    [(-1, 0, SELECTED, 1), (-2, 0, PROPOSED, 1), (1, 1, NAME, GO), (2, 1, NAME, STOP), (3, 0, X, 8)],
    *[(-1, 1, 4), (-2, 1, 4), (1, 1, 3), (2, 4, 4), (3, 2, 4)],
)


def test_an_operator_is_charged_with_the_next_episodes_changes_within_a_trial():
    columns = "operator, path, added, removed, times_added, bytes > 0"
    assert model("changes_by_operator", columns, **run(*OPERATORS)) == [
        ("go", ".x", 1, 0, 1, True),
        ("stop", ".x", 0, 1, 0, False),
    ]
    counts = model("growth_by_operator", "operator, selected, removed", **run(*OPERATORS, trials=(1, 5)))
    assert counts == [("go", 3, 0), ("stop", 1, 0)]


def test_a_lone_proposal_that_is_not_selected_shows_the_output_phase():
    assert model("phase_evidence", **run(*OPERATORS)) == [(2, 0)]
    assert model("phase_evidence", **run(*OPERATORS, (-2, 7, 8))) == [(2, 2)]
