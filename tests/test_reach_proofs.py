"""Proofs and floods save a walk its steps, and never change when a node is reached."""

import random
from itertools import pairwise
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from recordings import runs
from test_filter import filtered
from test_reach import models_made, reachable  # noqa: F401

from epmill.pipeline.stages.history import reach


def grid(numbers):
    cells = dict(zip([(x, y) for y in range(12) for x in range(12)], numbers, strict=True))
    ways = [(0, 1), (1, 0), (0, -1), (-1, 0)]
    links = {(n, "|b|", cells.get((x + dx, y + dy), n)) for (x, y), n in cells.items() for dx, dy in ways}
    return dict.fromkeys((1, 2), links | {(0, "|a|", cells[0, 0])})


def stack(pushes):
    return {
        n: {(0, "|a|", n), *((b, "|b|", a) for a, b in pairwise(range(1, n + 1)))} for n in range(1, pushes)
    }


@pytest.mark.parametrize(
    ("run", "steps"),
    [(grid(range(1, 145)), 0), (stack(40), 0), (grid(random.Random(1).sample(range(1, 145), 144)), 1)],
    ids=["grid", "stack", "grid numbered at random"],
)
def test_a_deep_shape_takes_no_step_for_each_level(run, steps, models_made, monkeypatch):  # noqa: F811
    monkeypatch.setattr(reach, "_FEW", 0)
    monkeypatch.setattr(reach, "_SPLINTERED", 20)
    assert filtered(run, ["a"]) == reachable(run)
    assert models_made["next_frontier"] == steps


def test_a_cycle_that_hangs_on_nothing_is_not_proven():
    ring = {(1, "|b|", 2), (2, "|b|", 1), (2, "|b|", 3), (3, "|c|", "1")}
    run = {1: ring | {(0, "|a|", 1)}, 2: ring | {(0, "|a|", "1")}, 3: ring | {(0, "|a|", 2)}}
    assert filtered(run, ["a"]) == {**run, 2: {(0, "|a|", "1")}}


@given(
    runs(),
    st.sampled_from(["a", "**", "a.**.c"]),
    st.sampled_from(
        [
            {"_FEW": 0},
            {"_ORDERS": ()},
            {"_FLOOD": 0, "_SMALL_FLOOD": 0},
            {"_ORDERS": (), "_FLOOD": 1, "_SMALL_FLOOD": 0},
        ]
    ),
)
def test_each_way_to_the_answer_gives_the_reference(run, include, way):
    with mock.patch.multiple(reach, **way):
        assert filtered(run, [include]) == reachable(run, include)
