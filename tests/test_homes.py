"""A few rows in and a few rows out: where a node is at home, and of which kind it is."""

import pytest
from models import Rows, rows_of, spans, symbols, wmes


def found(model, columns, links, *names, presence=None):
    """Each link as (parent, attribute, child, lo, hi). By default every node stays from 1 to 9."""
    return rows_of(
        f"consolidate/homes/{model}",
        columns,
        presence=spans(*(presence or ((node, 1, 9) for node in range(5)))),
        wmes=wmes(*((-number, *link[:3]) for number, link in enumerate(links, 1))),
        link_windows=Rows("wme, lo, hi", *((-number, *link[3:]) for number, link in enumerate(links, 1))),
        symbols=symbols(*names),
    )


def homes_of(links, *names):
    return found("homes", "node, kind, moves", links, *names)


def test_a_home_is_the_link_that_lasts_however_long_the_way():
    links = [(0, 0, 1, 1, 9), (1, 1, 2, 1, 9), (0, 2, 2, 3, 4)]
    assert homes_of(links, "map", "room", "at") == [(1, ".map", False), (2, "map.room", False)]


def test_a_set_is_a_better_home_than_a_pointer():
    links = [(0, 0, 1, 1, 9), (0, 1, 1, 1, 9), (0, 1, 2, 1, 9)]
    assert homes_of(links, "first", "room") == [(1, ".room", False), (2, ".room", False)]


@pytest.mark.parametrize(
    ("first", "second", "is_set"),
    [((1, 4), (5, 9), False), ((1, 5), (5, 9), True), ((1, 4), (4, 8), True), ((1, 3), (5, 8), False)],
)
def test_a_kind_is_a_set_if_its_links_overlap_however_long_they_last_in_all(first, second, is_set):
    links, presence = [(0, 0, 1, *first), (0, 0, 2, *second)], [(0, 1, 9), (1, *first), (2, *second)]
    assert found("kinds", "is_set, has_siblings", links, "item", presence=presence) == [(is_set, is_set)]


def test_a_thing_that_outstays_its_home_moves():
    assert homes_of([(0, 0, 1, 1, 6), (0, 1, 1, 7, 9)], "box", "hand") == [(1, ".box", True)]


def test_two_that_outstay_one_home_together_are_a_set():
    links = [(0, 0, 1, 1, 4), (0, 1, 1, 5, 6), (0, 0, 2, 5, 9)]
    presence = [(0, 1, 9), (1, 1, 6), (2, 5, 9)]
    assert found("kinds", "is_set, has_siblings", links, "item", "last", presence=presence) == [(True, False)]


def test_what_goes_from_set_to_set_is_at_home_in_one_though_a_pointer_lasts_longer():
    boxes = [(0, 0, 1, 1, 9), (0, 0, 2, 1, 9)]
    links = [*boxes, (1, 1, 3, 1, 9), (1, 1, 4, 1, 5), (2, 1, 4, 6, 9), (0, 2, 4, 1, 9)]
    assert homes_of(links, "box", "item", "focus")[-1] == (4, "box.item", True)


def test_a_long_path_keeps_its_trunk_and_its_last_step():
    chain = [(node, 0, node + 1, 1, 9) for node in range(4)]
    lengths = found("stay_paths", "length(steps), contains(steps, '.**.')", chain, "x" * 99)
    assert lengths == [(0, False), (100, False), (200, False), (303, True), (303, True)]
