"""Reachability over time: the fixpoint that filters, checks and consolidation share."""

from collections.abc import Sequence

from ...core.scope import Relation, Scope

# Whether each proof goes up the numbers. Nodes are numbered as they are made, so most hang on a lower one; a
# stack's entries hang on a higher, and their parts on a lower again.
_ORDERS = (True, False, True)
# So few unproven vertices are walked sooner than another proof is tried.
_FEW = 2000
# A flood may reach this many spans for each arc.
_FLOOD = 8
# A frontier with more spans than this to a vertex is worth a look for cycles.
_SPLINTERED = 20
# A walk that has taken this many steps is worth a look for chains.
_DEEP = 10


def reach(scope: Scope, arcs: Relation, seeds: Relation) -> Relation:
    """Follow `arcs(subject, target, lo, hi)` from `seeds(subject, lo, hi)`, all episodes at once.

    Gives one row (subject, lo, hi) for each longest span in which a vertex is reached. The arcs are read many
    times, so they should be a table.
    """
    return _prove(scope, arcs, seeds, _ORDERS)


def _prove(scope: Scope, arcs: Relation, seeds: Relation, orders: Sequence[bool]) -> Relation:
    """Most vertices are reached whenever an arc comes to them, and to prove that takes no walk."""
    if not orders:
        return _walk(scope, arcs, seeds)
    proof = scope.given("reach", arcs=arcs, seeds=seeds, upward=orders[0])
    unproven = proof["unproven_vertices"].count()
    if not unproven:
        return proof["possible_spans"]
    orders = orders[1:] if unproven > _FEW else ()
    others = _prove(scope, proof["unproven_arcs"], proof["unproven_seeds"], orders)
    return proof.given("rest", other_spans=others)["all_reached_spans"]


def _head_start(walk: Scope, arcs: Relation) -> Relation:
    """Spans that are reached, found with no step. Nearly always they are all."""
    frontier = walk["first_frontier"]
    spans, vertices = walk.given("start", next_frontier=frontier)["frontier_size"].record().values()
    if spans > _SPLINTERED * vertices:
        return frontier
    budget = _FLOOD * (arcs.count() + _FEW)
    flood = walk.given("flood", frontier=frontier, budget=budget)
    if flood["flooded_spans"].count() < budget:
        return flood["reached_by_flood"]
    # Spans multiply round a cycle, or along a chain, that has many ways in.
    through_hub = walk.given("shortcut", frontier=frontier, reached=frontier)["reached_by_shortcuts"]
    return _leap_along_chains(walk, through_hub)


def _walk(scope: Scope, arcs: Relation, seeds: Relation) -> Relation:
    walk = scope.given("reach", arcs=arcs, seeds=seeds)
    frontier = _head_start(walk, arcs)
    reached = _starting_from(walk, frontier)
    steps = splintered_steps = 0
    next_leap, next_look = _DEEP, 2
    while True:
        step = walk.given("step", frontier=frontier, reached=reached)
        frontier = step["next_frontier"]
        reached.append(frontier)
        spans, vertices = step["frontier_size"].record().values()
        if not spans:
            return step["reached_spans"]
        steps += 1
        splintered_steps += spans > _SPLINTERED * vertices
        # There may be no cycle or chain to find, so the tries grow rarer.
        if splintered_steps == next_look:
            step = walk.given("shortcut", frontier=frontier, reached=reached)
            frontier, reached = step["shortcut_frontier"], _starting_from(walk, step["reached_by_shortcuts"])
            next_look += 1 + next_look // 4
        if steps == next_leap:
            frontier = _leap_along_chains(walk, reached)
            reached = _starting_from(walk, frontier)
            next_leap *= 2


def node_presence(scope: Scope) -> Relation:
    """One row (subject, lo, hi) for each node of a history and longest span in which the top state reaches it."""
    links = scope.given("reach")
    return reach(scope, links["link_arcs"], links["top_state_seed"])


def _starting_from(walk: Scope, known_spans: Relation) -> Relation:
    return walk.given("start", known_spans=known_spans).new("reached")


def _leap_along_chains(walk: Scope, reached: Relation) -> Relation:
    for upward in (True, False):
        jumps = walk.given("chains", upward=upward)["chain_jumps"]
        while jumps.count():
            leap = walk.given("leap", jumps=jumps, reached=reached)
            reached, jumps = leap["reached_by_jumps"], leap["doubled_jumps"]
    return reached
