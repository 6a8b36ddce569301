"""A few rows in and a few rows out: databases, text and the public views."""

from models import Rows, intervals, ltis, rows_of, symbols, wmes

LINKS = wmes((-1, 0, 0, 1), (-2, 0, 0, 2))
GAPS = [1, 2, 10, 11, 12, 13, 14]


def among(episodes, *rows):
    """The inputs for intervals (wme, lo, hi) of a run that has these episodes."""
    at = [None, *episodes]
    widened = [(wme, lo - 1, hi, 0, at[lo - 1], at[hi]) for wme, lo, hi in rows]
    return {
        "spans": Rows("hi", (len(episodes),)),
        "widened": Rows("wme, lo, hi, lti, first_episode, last_episode", *widened),
    }


def test_an_interval_starts_just_after_the_previous_kept_episode():
    given = among(GAPS, (1, 1, 1), (2, 3, 3), (3, 5, 7))
    found = rows_of("write/database/stretched_intervals", "* exclude (lti_id)", **given)
    assert found == [(1, 1, 1, "point"), (2, 3, 10, "range"), (3, 12, 14, "now")]


def test_only_the_top_states_superstate_is_split_at_a_trial():
    given = {"symbols": symbols("superstate", "nil"), "wmes": wmes((1, 0, 0, 1), (2, 5, 0, 1))}
    given |= {"intervals": intervals((1, 1, 7), (2, 1, 7)), "trial_spans": Rows("lo, hi", (1, 2), (3, 7))}
    assert rows_of("write/split/split_intervals", "wme, lo, hi", **given) == [(1, 1, 2), (1, 3, 7), (2, 1, 7)]


def test_a_range_is_filed_under_its_fork_node():
    given = among(range(1, 21), (1, 5, 7), (2, 3, 10), (3, 12, 15))
    assert rows_of("write/database/filed_intervals", "wc_id, rit_id", **given) == [(1, 6), (2, 8), (3, 12)]


def test_a_link_states_its_latest_episode():
    given = among(GAPS, (-1, 1, 1), (-1, 3, 4), (-2, 7, 7))
    found = rows_of("write/database/links", "wi_id, last_episode_id", wmes=LINKS, **given)
    assert found == [(1, 11), (2, 2**63 - 1)]


def test_jsoar_keeps_the_first_pairing_of_a_node_and_an_lti():
    given = {
        "wmes": LINKS,
        "intervals": intervals((-1, 3, 3, 7), (-1, 4, 4, 8), (-2, 5, 5, 7)),
        "ltis": ltis((9, 9, "B12", 1)),
        "episodes": Rows("position, episode", *enumerate(GAPS, 1)),
    }
    assert rows_of("write/database/named_ltis", **given) == [(1, ord("L"), 7, 10), (9, ord("B"), 12, 1)]
    assert rows_of("write/database/marked_nodes", **given) == [(0, None), (1, 7), (1, 8), (2, 7)]
    assert rows_of("write/database/lti_losses", **given) == [(1, "@B12 is now @9", 2)]


def test_a_wme_arrives_and_departs_once_a_window():
    given = {"symbols": symbols("a", 2), "wmes": wmes((1, 0, 0, 1), (-1, 0, 0, 4))}
    windows = intervals((1, 2, 2), (-1, 1, 3))
    assert rows_of(
        "history/changes/wme_changes", "position, kind, value, child", windows=windows, **given
    ) == [
        (1, 1, None, 4),
        (2, 1, "i2", None),
        (3, 0, "i2", None),
        (4, 0, None, 4),
    ]
    given |= {"intervals": intervals((1, 2, 2), (-1, 1, 1), (-1, 2, 3, 7)), "position": 3}
    assert rows_of("history/episode/episode_wmes", "attribute, value, child, lti", **given) == [
        ("|a|", None, 4, 7)
    ]


def test_a_public_window_counts_the_episodes_that_exist():
    found = rows_of(
        "write/public_views/windows",
        "wme, first_episode, last_episode, length",
        intervals=Rows(
            "wme, first_episode, last_episode, first_position, last_position",
            *[(-1, 1, 2, 1, 2), (-1, 10, 10, 3, 3), (-1, 12, 12, 5, 5)],
        ),
        wmes=LINKS,
        nodes=Rows("node, path varchar"),
        symbols=Rows(
            "symbol, type varchar, integer, float, text varchar, step varchar",
            (0, "integer", 1, None, "1", "1"),
        ),
    )
    assert found == [(-1, 1, 10, 3), (-1, 12, 12, 1)]
