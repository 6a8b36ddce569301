"""A few rows in and a few rows out: walks, filters, renumbering and merging."""

from models import Rows, arcs, dated, intervals, ltis, rows_of, spans, symbols, wmes


def sided(first, second):
    columns = ", ".join(" ".join(column) for column in first.columns)
    return Rows(f"side, {columns}", *((1, *row) for row in first.rows), *((2, *row) for row in second.rows))


def episodes(last):
    return Rows("position, episode", *((n, n) for n in range(1, last + 1)))


def vertex(node, state=0):
    return node << 32 | state


def moves(*rows):
    return Rows("wme, subject bigint, target bigint, included boolean", *rows)


def test_a_step_adds_only_what_is_new():
    given = {
        "arcs": arcs((0, 1, 1, 9), (0, 2, 8, 20), (1, 3, 1, 9)),
        "frontier": spans((0, 2, 8)),
        "reached": spans((0, 2, 8), (1, 4, 5)),
    }
    assert rows_of("history/reach/walk/next_frontier", **given) == [(1, 2, 3), (1, 6, 8), (2, 8, 8)]
    assert rows_of(
        "history/reach/walk/frontier_size", **given | {"frontier": spans((1, 2, 3), (1, 6, 8), (2, 8, 8))}
    ) == [(2, 1)]


def test_jumps_form_chains_and_double():
    given = arcs((1, 2, 1, 9), (1, 3, 1, 2), (2, 3, 4, 12), (3, 1, 1, 9))
    assert rows_of("history/reach/chains/chain_jumps", arcs=given, upward=True) == [
        (1, 2, 1, 9),
        (2, 3, 4, 12),
    ]
    assert rows_of("history/reach/chains/chain_jumps", arcs=given, upward=False) == [(3, 1, 1, 9)]
    jumps = arcs((1, 2, 1, 9), (2, 3, 4, 12))
    assert rows_of("history/reach/leap/doubled_jumps", jumps=jumps) == [(1, 3, 4, 9)]
    assert rows_of("history/reach/leap/reached_by_jumps", jumps=jumps, reached=spans((1, 5, 20))) == [
        (1, 5, 20),
        (2, 5, 9),
    ]


def test_a_hub_carries_the_frontier_round_its_cycle_and_no_further():
    frontier = spans((1, 1, 1), (1, 3, 3), (2, 2, 2))
    given = {
        "arcs": arcs((1, 2, 1, 99), (2, 3, 1, 99), (3, 1, 1, 99), (3, 4, 1, 99)),
        "frontier": frontier,
        "reached": Rows("subject bigint, lo, hi", *frontier.rows, (9, 1, 1)),
    }
    assert rows_of("history/reach/walk/cycle_hub", "subject", **given) == [(1,)]
    assert rows_of("history/reach/walk/reached_by_shortcuts", **given) == [
        (1, 1, 3),
        (2, 1, 3),
        (3, 1, 3),
        (9, 1, 1),
    ]


def test_only_an_attribute_is_named():
    given = {"symbols": symbols("7", 7, "b"), "wmes": wmes((1, 0, 0, 2), (2, 0, 1, 2))}
    assert rows_of("history/names/named_attributes", names=["7", "b"], **given) == [
        (0, "7", True),
        (1, "7", False),
    ]


def test_moves_follow_the_automaton():
    steps = [(0, 0, 1, False), (1, 1, 2, True)]  # The path *.x, where x is symbol 5.
    found = rows_of(
        "history/moves/moves",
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
    }
    states = Rows("state, next_state, included boolean", (0, 1, False), (1, 2, True))
    assert rows_of("history/follow/forward_arcs", **given) == [(0, one, 1, 6)]
    assert rows_of("history/filter/backward_arcs", transitions=states, **given) == [(one, 0, 1, 6)]
    assert rows_of("history/filter/backward_seeds", transitions=states, **given) == [(one, 4, 9)]
    walks = {"led_to": spans((0, 1, 9), (one, 1, 6)), "leading_on": spans((one, 4, 9))}
    assert rows_of("history/allowed/allowed_pieces", **walks, **given) == [(-1, 4, 6, 0), (2, 4, 6, 0)]


def test_renumbering_carries_promotions_and_deliberate_episodes():
    given = {
        "spans": Rows("first_episode, last_episode, lo", (3, 5, 1), (10, 14, 4)),
        "new_episodes": episodes(8),
    }
    assert rows_of("history/renumber/renumbered_deliberate", deliberate=Rows("episode", (11,)), **given) == [
        (5,)
    ]
    promoted = ltis((1, 1, "A1", 4), (2, 2, "B1", 7))
    assert rows_of("history/renumber/renumbered_ltis", "lti, promoted", ltis=promoted, **given) == [
        (1, 2),
        (2, 4),
    ]


def test_later_episodes_follow_on_from_the_map(tmp_path):
    (tmp_path / "map.csv").write_text("old_episode,new_episode\n7,1\n20,2\n")
    found = rows_of(
        "history/numbers/numbered_back_ranges",
        "first_episode",
        file=str(tmp_path / "map.csv"),
        episodes=episodes(3),
    )
    assert found == [(7,), (20,), (21,)]


def test_a_merge_matches_by_content_and_each_side_speaks_for_its_own_episodes():
    given = {
        "spans": Rows("first_episode, last_episode, lo, hi", (1, 5, 1, 5)),
        "side_ranges": Rows("side, first_episode, last_episode", *((2 - n % 2, n, n) for n in range(1, 6))),
        "side_symbols": sided(symbols("a", "b"), symbols("a", "c", "b")),
        "side_wmes": sided(wmes((1, 0, 0, 1), (2, 0, 0, 0)), wmes((7, 0, 0, 2))),
        "side_intervals": sided(dated((1, 1, 5), (2, 3, 5)), dated((7, 2, 4))),
    }
    assert rows_of("history/merge/merged_symbols", "symbol, string", **given) == [
        (0, "a"),
        (1, "b"),
        (2, "c"),
    ]
    assert rows_of("history/merge/merged_wmes", "wme, value", **given) == [(1, 1), (2, 0)]
    pieces = rows_of("history/merge/merged_pieces", "wme, lo, hi", **given)
    assert pieces == [(1, 1, 1), (1, 2, 4), (1, 5, 5), (2, 3, 3), (2, 5, 5)]


def test_a_merged_node_keeps_its_first_name():
    both = ltis((1, 1, "A1", 5), (2, 2, "B1", 1), (1, 1, "C1", 2), (2, 2, "B1", 1))
    assert rows_of("history/merge/merged_ltis", "name", side_ltis=both) == [("B1",), ("C1",)]
