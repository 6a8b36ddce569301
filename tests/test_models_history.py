"""A few rows in and a few rows out: the clock, the shared models, pieces, reading and its faults."""

import pytest
from models import Rows, dated, intervals, ltis, ranges, rows_of, spans, symbols, wmes

from epmill.pipeline import Settings
from epmill.pipeline.core.clock import Clock
from epmill.pipeline.core.relation import Relation
from epmill.pipeline.core.workspace import workspace


@pytest.fixture(scope="module")
def space():
    with workspace(Settings(threads=1)) as opened:
        yield opened


@pytest.fixture
def given(space):
    return lambda rows: Relation.outside(space, "given", rows)


@pytest.fixture
def thinned(space, given):
    return Clock(space, given(ranges((5000, 5000), (10, 11), (3, 4), (4, 4), (3, 3), (5, 5))))


def test_a_clock_joins_what_touches_and_counts_positions(thinned):
    assert thinned["spans"].rows() == [(3, 5, 1, 3), (10, 11, 4, 5), (5000, 5000, 6, 6)]
    assert (thinned.episodes, thinned.first_episode, thinned.last_episode) == (6, 3, 5000)


def test_each_episode_has_a_position(space, given):
    assert Clock(space, given(ranges((7, 8))))["episodes"].rows() == [(1, 7), (2, 8)]
    assert Clock(space, given(ranges((7, 7), (9, 10))))["episodes"].rows() == [(1, 7), (2, 9), (3, 10)]


def test_clipping_keeps_the_episodes_that_exist(space, given, thinned):
    rows = given(
        Rows("wme, first_episode, last_episode", (1, 1, 4), (2, 5, 9999), (3, 6, 9), (4, 2050, 2060))
    )
    assert sorted(Clock(space, given(ranges((3, 11)))).clip(rows).rows()) == [(1, 1, 2), (2, 3, 9), (3, 4, 7)]
    assert sorted(thinned.clip(rows).rows()) == [(1, 1, 2), (2, 3, 6)]


def test_positions_are_dated_across_gaps(given, thinned):
    assert thinned.dated(given(Rows("lo, hi", (2, 6)))).rows() == [(2, 6, 4, 5000)]
    assert sorted(thinned.ranges_at(given(Rows("lo, hi", (2, 3), (3, 4), (6, 9)))).rows()) == [
        (4, 5),
        (10, 10),
        (5000, 5000),
    ]


def test_what_some_ranges_lack(given, thinned):
    assert sorted(thinned.without(given(ranges((1, 3), (5, 7), (8, 10)))).rows()) == [
        (4, 4),
        (11, 11),
        (5000, 5000),
    ]
    assert sorted(thinned.without(given(ranges())).rows()) == [(3, 5), (10, 11), (5000, 5000)]


def test_only_episodes_that_exist_are_faded(given, thinned):
    marked = thinned.marked(given(ranges((1, 3), (5, 7), (6, 10), (20, 30))))
    assert (marked.faded, marked["faded_spans"].rows()) == (3, [(3, 3, 1, 1), (5, 5, 3, 3), (10, 10, 4, 4)])


def test_a_window_runs_on_when_only_the_lti_changes():
    given = intervals((-1, 1, 2), (-1, 3, 4, 7), (-1, 6, 6, 7), (-2, 1, 9), (1, 2, 3))
    assert rows_of("history/run/windows", intervals=given) == [(-2, 1, 9), (-1, 1, 4), (-1, 6, 6), (1, 2, 3)]


def test_spellings_keep_a_symbols_type():
    assert rows_of("history/run/spellings", "spelling, step", symbols=symbols("42", 42, 1e-30, "a.b|")) == [
        ("1.0e-30", "|1.0e-30|"),
        ("42", "42"),
        ("|42|", "42"),
        (r"|a.b\||", r"|a.b\||"),
    ]


def test_a_nodes_path_is_the_shortest_and_then_the_most_held():
    paths = rows_of(
        "history/run/node_paths",
        symbols=symbols("a", "b", "c"),
        wmes=wmes((-1, 0, 0, 1), (-2, 0, 1, 1), (-3, 1, 2, 2), (-4, 0, 2, 2), (-5, 8, 0, 9)),
        intervals=intervals((-1, 1, 2), (-2, 1, 5), (-3, 1, 9), (-4, 1, 1), (-5, 1, 9)),
    )
    assert paths == [(0, ""), (1, ".b"), (2, ".c")]


def test_a_fingerprint_goes_by_content():
    def fingerprint(names, wme):
        held = intervals((wme[0], 1, 1))
        return rows_of(
            "history/episode/episode_fingerprint",
            position=1,
            symbols=symbols(*names),
            wmes=wmes(wme),
            intervals=held,
        )

    assert fingerprint(["a", 1], (1, 0, 0, 1)) == fingerprint([1, "a"], (5, 0, 1, 0))
    assert fingerprint(["a", 1], (1, 0, 0, 1)) != fingerprint(["a", "1"], (1, 0, 0, 1))


def test_pieces_join_and_the_earlier_mark_yields():
    pieces = intervals((1, 4, 6), (1, 1, 3), (2, 1, 1), (2, 3, 3), (-1, 1, 5, 7), (-1, 4, 5, 8))
    assert rows_of("history/pieces/touching_wmes", pieces=pieces) == [(-1, 1), (1, 0)]
    assert rows_of("history/pieces/joined_pieces", pieces=pieces) == [
        (-1, 1, 3, 7),
        (-1, 4, 5, 8),
        (1, 1, 6, 0),
        (2, 1, 1, 0),
        (2, 3, 3, 0),
    ]


def test_intervals_between_two_positions_are_counted_from_the_first():
    given = intervals((1, 1, 3), (1, 5, 5), (2, 2, 4), (-1, 1, 9, 7), (3, 6, 8), (4, 7, 9))
    found = rows_of("history/between/intervals_between", intervals=given, lo=4, hi=6)
    assert found == [(-1, 1, 3, 7), (1, 2, 2, 0), (2, 1, 1, 0), (3, 3, 3, 0)]


def test_only_what_is_used_stays_and_the_engines_two_symbols():
    given = {
        "symbols": symbols("root", "operator*", "a", "gone", 5),
        "wmes": wmes((1, 0, 2, 4), (2, 0, 3, 4), (-1, 0, 2, 1), (-2, 0, 2, 2)),
        "intervals": intervals((1, 1, 1), (-1, 1, 1)),
    }
    assert rows_of("history/used/used_wmes", "wme", **given) == [(-1,), (1,)]
    assert rows_of("history/used/used_symbols", "symbol", **given) == [(0,), (1,), (2,), (4,)]
    assert rows_of(
        "history/used/used_ltis", "name", ltis=ltis((1, 1, "A1", 1), (2, 2, "B1", 1)), **given
    ) == [("A1",)]
    assert rows_of(
        "history/used/used_deliberate",
        deliberate=Rows("episode", (4,), (6,)),
        episodes=Rows("episode", (4,), (5,)),
    ) == [(4,)]


def test_a_store_counts_length_in_episode_numbers():
    assert rows_of("write/store/saved_intervals", dated_intervals=dated((1, 5, 10))) == [(1, 5, 6, None)]
    listed = Rows("episode", (1,), (2,), (4,))
    assert rows_of("read/store/stored_ranges", episodes_file=listed) == [(1, 2), (4, 4)]


def test_the_survey_clears_sound_rows_and_suspects_the_rest():
    def survey(wme, interval):
        columns = "incomplete, inverted, symbols_may_dangle, wmes_may_be_missing"
        given = {"raw_symbols": symbols("a", "b"), "raw_wmes": wmes(wme), "raw_intervals": dated(interval)}
        return rows_of("read/survey/damage_survey", columns, **given)[0]

    assert survey((1, 0, 0, 1), (1, 1, 1)) == (0, 0, False, False)
    assert survey((1, 0, 0, 2), (1, 2, 1)) == (0, 1, True, False)
    assert survey((1, None, 0, 1), (2, 1, 1)) == (1, 0, False, True)


def test_a_second_root_becomes_the_first():
    given = {
        "second_roots": [9],
        "raw_wmes": wmes((1, 0, 2, 0), (2, 0, 2, 9), (-1, 0, 9, 1)),
        "raw_intervals": dated((1, 1, 2), (2, 3, 4), (7, 1, 1)),
    }
    assert rows_of("read/roots/rooted_wmes", **given) == [
        (-1, 0, 0, None, 1, -1),
        (1, 0, 2, 0, None, 1),
        (2, 0, 2, 0, None, 1),
    ]
    assert rows_of("read/roots/intervals_of_survivors", **given) == [(1, 1, 2, 0), (1, 3, 4, 0), (7, 1, 1, 0)]
    del given["second_roots"]
    assert rows_of("read/survey/intervals_of_known_wmes", "wme", **given) == [(1,), (2,)]


def test_a_link_is_marked_from_its_childs_promotion():
    given = {"raw_wmes": wmes((-1, 0, 2, 5), (-2, 0, 2, 6)), "raw_ltis": ltis((5, 5, "A1", 4))}
    marked = rows_of(
        "read/survey/promoted_intervals", raw_intervals=dated((-1, 1, 6), (-1, 8, 8), (-2, 1, 6)), **given
    )
    assert marked == [(-2, 1, 6, 0), (-1, 1, 3, 0), (-1, 4, 6, 5), (-1, 8, 8, 5)]


def test_text_is_numbered_as_an_engine_would():
    rows = Rows(
        "parent, attribute varchar, value varchar, child, first_episode, last_episode",
        *[(0, "sa", "f1.5", None, 3, 3), (0, "sb", "i2", None, 1, 1), (0, "sb", "i2", None, 3, 3)],
        *[(0, "sa", None, 4, 2, 3), (-1, "span", "", None, 1, 3), (-1, "deliberate", "", None, 2, 2)],
    )
    values = rows_of(
        "read/text/text_symbols", "symbol, coalesce(string, integer::text, float::text)", recorded_rows=rows
    )
    assert [value for _, value in values] == ["root", "operator*", "2", "b", "a", "1.5"]
    assert rows_of("read/text/text_wmes", recorded_rows=rows) == [
        (-1, 0, 4, None, 4),
        (1, 0, 3, 2, None),
        (2, 0, 4, 5, None),
    ]
    assert rows_of("read/text/text_intervals", "wme, first_episode", recorded_rows=rows) == [
        (-1, 2),
        (1, 1),
        (1, 3),
        (2, 3),
    ]
    assert rows_of("read/text/text_episodes", recorded_rows=rows) == [
        ("deliberate", None, 2, 2),
        ("span", None, 1, 3),
    ]


def test_each_fault_is_found_once():
    found = rows_of(
        "read/faults/faults",
        raw_symbols=symbols("a", "b"),
        raw_wmes=wmes((1, 0, 0, 1), (2, 0, 0, 1), (3, 0, 0, 9), (-1, 0, 0, 1)),
        raw_intervals=dated((1, 1, 3), (1, 3, 3), (1, 4, 4), (2, 5, 4), (-8, 1, 1), (-1, 6, 6)),
        raw_link_ends=Rows("wme, last_episode_id", (-1, 5), (-8, 1)),
    )
    assert found == [
        ("dangling symbols", 1, "constant WME 3 uses symbol 9, which has no value"),
        ("inverted intervals", 1, "constant WME 2 runs from episode 5 back to 4"),
        ("missing WMEs", 1, "identifier WME 8 has an interval from episode 1, but does not exist"),
        ("overlapping intervals", 1, "constant WME 1 has two intervals in episode 3"),
        ("repeated WMEs", 1, "constant WME 1 and constant WME 2 are the same triple"),
        ("stale link ends", 1, "identifier WME 1 is present after its last episode, 5"),
    ]


def test_what_the_top_state_does_not_reach_is_a_fragment():
    given = {"wmes": wmes((1, 4, 0, 0), (2, 4, 0, 1)), "intervals": intervals((1, 1, 5), (2, 2, 3))}
    assert rows_of("read/fragments/unreachable_fragments", presence=spans((4, 2, 3)), **given) == [
        ("constant WME 1 on node 4 is out of reach in 3 episodes",)
    ]


def test_an_appended_recording_moves_clear_of_the_store():
    given = {
        **{"nodes": [0, 1], "same_as": [0, 40], "first_free": 100, "after": 50},
        "spans": Rows("first_episode, lo", (3, 1), (10, 4)),
        "wmes": wmes((-1, 0, 0, 1), (-2, 1, 0, 2)),
        "ltis": ltis((2, 2, "A1", 1)),
    }
    assert rows_of("read/append/moved_wmes", "wme, parent, child", **given) == [(-2, 40, 102), (-1, 0, 40)]
    assert rows_of("read/append/moved_ltis", **given) == [(102, 102, "A1", 51)]
    assert rows_of("read/append/moved_deliberate", deliberate=Rows("episode", (10,)), **given) == [(54,)]
    marked = intervals((-1, 1, 1, 9), (-2, 1, 1, 2))
    assert rows_of("read/append/moved_intervals", "wme, lti", intervals=marked, **given) == [
        (-2, 102),
        (-1, 9),
    ]
