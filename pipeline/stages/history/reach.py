"""Reachability over time: the fixpoint that filters, checks and consolidation share.

Steps along the arcs would give the answer alone, at a query for each level. Each other way saves steps on one shape,
and finds only what is reached:

a proof   trees, and most else that an agent makes, in half the time of a flood
a flood   any depth in one query, such as a list of 5,000 whose nodes are numbered in no order
a hub     a ring that a moving pointer enters, round which each short span would creep by itself
leaps     a list that a moving pointer enters, in log n queries

Without the last three, those shapes take over 10 seconds where they take one.
"""

from collections.abc import Sequence
from itertools import count

from ...core.history import History
from ...core.relation import Relation
from ...core.workspace import Workspace

# Whether each proof goes up the numbers. Nodes are numbered as they are made, so most hang on a lower one; a
# stack's entries hang on a higher, and their parts on a lower again.
_ORDERS = (True, False, True)
# So few unproven vertices are walked sooner than another proof is tried.
_FEW = 2000
# A flood may reach this many spans for each arc, and this many more.
_FLOOD, _SMALL_FLOOD = 8, 100_000
# A frontier with more spans than this to a vertex is worth a look for cycles.
_SPLINTERED = 20
# A walk that has taken this many steps is worth a look for chains.
_DEEP = 10


def reach(space: Workspace, arcs: Relation, seeds: Relation) -> Relation:
    """Follow `arcs(subject, target, lo, hi)` from `seeds(subject, lo, hi)`, all episodes at once.

    Gives one row (subject, lo, hi) for each longest span in which a vertex is reached. The arcs are read many
    times, so they should be a table.
    """
    return _prove(space, arcs, seeds, _ORDERS)


def node_presence(history: History) -> Relation:
    """One row (subject, lo, hi) for each node of a history and longest span in which the top state reaches it."""
    links = history.call("history/links")
    return reach(history.workspace, links["link_arcs"], links["top_state_seed"])


def _prove(space: Workspace, arcs: Relation, seeds: Relation, orders: Sequence[bool]) -> Relation:
    """Most vertices are reached whenever an arc comes to them, and to prove that takes no walk."""
    if not orders:
        return _walk(space, arcs, *_head_start(space, arcs, _longest(space, seeds)))
    proof = space.call("history/reach/proof", arcs=arcs, seeds=seeds, upward=orders[0])
    unproven = proof["unproven_vertices"].count()
    if not unproven:
        return proof["possible_spans"]
    orders = orders[1:] if unproven > _FEW else ()
    others = _prove(space, proof["unproven_arcs"], proof["unproven_seeds"], orders)
    return space.union(proof["proven_spans"], others)


def _head_start(space: Workspace, arcs: Relation, seeds: Relation) -> tuple[Relation, int]:
    """Spans that are reached, found with no step, and the step after which to look for chains."""
    budget = _FLOOD * arcs.count() + _SMALL_FLOOD
    flooded = space.call("history/reach/flood", arcs=arcs, frontier=seeds, budget=budget)["flooded_spans"]
    if flooded.count() < budget:
        return _longest(space, flooded), _DEEP
    # Spans multiply round a cycle, or along a chain, that has many ways in.
    return space.call("history/reach/walk", arcs=arcs, frontier=seeds, reached=seeds)[
        "reached_by_shortcuts"
    ], 1


def _walk(space: Workspace, arcs: Relation, frontier: Relation, next_leap: int) -> Relation:
    """Only a step that finds nothing shows that all is reached. Nearly always that is the first."""
    reached = _longest(space, frontier)
    splintered_steps, next_look = 0, 2
    for steps in count(1):
        frontier = space.call("history/reach/walk", arcs=arcs, frontier=frontier, reached=reached)[
            "next_frontier"
        ]
        reached.append(frontier)
        step = space.call("history/reach/walk", arcs=arcs, frontier=frontier, reached=reached)
        spans, vertices = step["frontier_size"].record().values()
        if not spans:
            break
        splintered_steps += spans > _SPLINTERED * vertices
        # There may be no cycle or chain to find, so the tries grow rarer.
        if splintered_steps == next_look:
            frontier, reached = step["shortcut_frontier"], _longest(space, step["reached_by_shortcuts"])
            next_look += 1 + next_look // 4
        if steps == next_leap:
            frontier = _leap_along_chains(space, arcs, reached)
            reached = _longest(space, frontier)
            next_leap = max(2 * next_leap, _DEEP)
    return _longest(space, reached)


def _longest(space: Workspace, pieces: Relation) -> Relation:
    return space.call("history/reach/longest", pieces=pieces)["longest_spans"]


def _leap_along_chains(space: Workspace, arcs: Relation, reached: Relation) -> Relation:
    for upward in (True, False):
        jumps = space.call("history/reach/chains", arcs=arcs, upward=upward)["chain_jumps"]
        while jumps.count():
            leap = space.call("history/reach/leap", jumps=jumps, reached=reached)
            reached, jumps = leap["reached_by_jumps"], leap["doubled_jumps"]
    return reached
