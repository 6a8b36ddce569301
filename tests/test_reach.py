"""The shortcuts that a walk takes round cycles and along chains save steps, and never change a result."""

import random
from collections import Counter
from itertools import pairwise
from unittest import mock

import pytest
import recordings
import reference
from hypothesis import given
from hypothesis import strategies as st
from recordings import recorded, runs
from test_filter import filtered

from epmill.pipeline import Settings
from epmill.pipeline.core.runner import Call
from epmill.pipeline.jobs.common import opened
from epmill.pipeline.stages.history import reach

RING = 12


def ring_entered_now_and_then(broken=()):
    rng = random.Random(1)
    return {
        episode: {(n, "|b|", n % RING + 1) for n in range(1, RING + 1) if n != 5 or episode not in broken}
        | {(7, "|c|", "1")}
        | {(0, "|a|", rng.randrange(1, RING + 1)) for _ in range(rng.choice([0, 1, 1, 1, 1, 1, 1, 2]))}
        for episode in range(1, 400)
    }


def reachable(run, include="a"):
    return {episode: reference.filtered(wmes, [include], []) for episode, wmes in run.items()}


def assert_each_node_is_present_when_it_is_reached(run):
    with recorded(run) as database, opened(database, Settings()) as history:
        spans = reach.node_presence(history).rows()
    found = sorted((position, node) for node, lo, hi in spans for position in range(lo, hi + 1))
    assert found == [
        (position, node)
        for position, episode in enumerate(sorted(run), 1)
        for node in sorted({0, *(to for *_, to in recordings.reachable(run[episode]) if isinstance(to, int))})
    ]


@pytest.fixture
def models_made(monkeypatch):
    counts, make = Counter(), Call._run

    def counting(call, model):
        counts[model.name] += 1
        return make(call, model)

    monkeypatch.setattr(reach, "_SPLINTERED", 2)
    monkeypatch.setattr(reach, "_SMALL_FLOOD", 0)
    monkeypatch.setattr(Call, "_run", counting)
    return counts


@pytest.mark.parametrize("broken", [(), range(150, 170)])
@pytest.mark.parametrize("include", ["a", "c"])
def test_flickering_ways_into_a_ring_give_the_reference(include, broken, models_made):
    run = ring_entered_now_and_then(broken)
    assert filtered(run, [include]) == reachable(run, include)
    assert models_made["hub_shortcuts"]


@pytest.mark.parametrize("cut", [dict, reachable], ids=["lasting", "cut into pieces"])
def test_a_walk_does_not_creep_round_a_ring(cut, models_made):
    run = cut(ring_entered_now_and_then())
    assert filtered(run, ["a"]) == reachable(run)
    assert models_made["next_frontier"] < RING / 2


def test_nodes_in_a_ring_that_comes_and_goes_equal_the_reference(models_made, monkeypatch):
    monkeypatch.setattr(reach, "_FLOOD", 0)
    anchored = {e: wmes | {(0, "|d|", "1")} for e, wmes in reachable(ring_entered_now_and_then()).items()}
    assert_each_node_is_present_when_it_is_reached({e: anchored[e] for e in range(1, 150)})
    assert models_made["hub_shortcuts"]


@pytest.mark.parametrize("direction", [1, -1])
def test_a_walk_does_not_step_along_a_list(direction, models_made):
    nodes = list(range(1, 201))[::direction]
    links = [(parent, "|b|", child) for parent, child in pairwise(nodes)]
    run = {e: {(0, "|a|", nodes[e]), *links} - {links[(37 * e) % len(links)]} for e in range(1, 30)}
    assert filtered(run, ["a"]) == reachable(run)
    assert models_made["next_frontier"] + models_made["doubled_jumps"] < 30


@given(runs(), st.sampled_from(["a", "**", "a.**.c"]), st.sampled_from([{"_SPLINTERED": 0}, {"_DEEP": 1}]))
def test_shortcuts_at_every_chance_give_the_reference(run, include, eager):
    with mock.patch.multiple(
        reach, _ORDERS=(), _head_start=lambda space, arcs, seeds: (seeds, reach._DEEP), **eager
    ):
        assert filtered(run, [include]) == reachable(run, include)
        assert_each_node_is_present_when_it_is_reached(run)
