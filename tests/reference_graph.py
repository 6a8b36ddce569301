"""The rules of docs/consolidation.md, one episode at a time. An object is (first position, node)."""

from collections import defaultdict
from itertools import combinations

from recordings import reachable
from reference import stretches

TOP = (1, 0)


def lifetimes(run, keys):
    """Each episode's reachable WMEs, with lifetimes in place of nodes."""
    frames, owner, before = [], {}, set()
    for position, episode in enumerate(sorted(run), 1):
        wmes = reachable(run[episode])

        def recycled(node, now=run[episode], before=before):
            had = {triple for triple in before if triple[0] == node}
            ended = had - now
            lost_key = any(attribute in keys and isinstance(value, str) for _, attribute, value in ended)
            return lost_key or (len(ended) >= 2 and 2 * len(ended) > len(had))

        going_on = {0}
        while more := {v for p, _, v in wmes if p in going_on and v in owner and not recycled(v)} - going_on:
            going_on |= more
        nodes = {value for _, _, value in wmes if isinstance(value, int)}
        owner = {node: owner.get(node) if node in going_on else (position, node) for node in nodes} | {0: TOP}
        frames.append({(owner[p], a, owner[v] if isinstance(v, int) else v) for p, a, v in wmes})
        before = run[episode]
    return frames


def families(frames, alive, part_of, keys):
    """The sets of objects that share a place and agree on its key."""
    when, places, crowded = defaultdict(set), defaultdict(set), set()
    for position, wmes in enumerate(frames, 1):
        linked = defaultdict(set)
        for parent, attribute, value in wmes:
            if isinstance(value, str):
                when[parent, attribute, value].add(position)
            else:
                linked[part_of[parent], attribute].add(part_of[value])
        for place, objects in linked.items():
            places[place] |= objects
            crowded |= {place} if len(objects) > 1 else set()
    values, changing = defaultdict(set), defaultdict(set)
    for (lifetime, attribute, value), positions in when.items():
        values[part_of[lifetime]].add((attribute, value))
        if positions != alive[lifetime]:
            changing[part_of[lifetime]].add(attribute)
    found = defaultdict(set)
    for place, objects in places.items():
        key = {a for each in objects for a, _ in values[each]} - {
            a for each in objects for a in changing[each]
        }
        for each in objects:
            if named := frozenset(pair for pair in values[each] if pair[0] in keys):
                found[place, "named", named].add(each)
            elif key or place not in crowded:
                found[place, "key", frozenset(pair for pair in values[each] if pair[0] in key)].add(each)
    return found.values()


def pairs_to_join(groups, alive, part_of):
    """One round of joins, as {later: earlier}."""
    times, last_node = defaultdict(set), {}
    for lifetime in sorted(alive):
        times[part_of[lifetime]] |= alive[lifetime]
        last_node[part_of[lifetime]] = lifetime[1]
    offers = defaultdict(list)
    for group in groups:
        waiting = sorted(group, key=lambda each: (max(times[each]), last_node[each], each))
        for later in sorted(group):
            if max(times[waiting[0]]) < later[0]:
                offers[later].append(waiting.pop(0))
    successors = {}
    for later in sorted(offers):
        successors.setdefault(min(offers[later], key=lambda each: (max(times[each]), each)), later)
    if successors:
        return {later: earlier for earlier, later in successors.items()}
    fitting = {
        (b, a) for group in groups for a, b in combinations(sorted(group), 2) if not times[a] & times[b]
    }
    return dict(pair for pair in fitting if all(pair <= other for other in fitting if set(pair) & set(other)))


def graph(run, threshold, key=(), max_gap=0, min_support=None, at=None):
    """The facts that are written, as (object, attribute, symbol or object)."""
    keys = {f"|{name}|" for name in key}
    frames = lifetimes(run, keys)
    alive = defaultdict(set)
    for position, wmes in enumerate(frames, 1):
        for lifetime in {TOP} | {value for _, _, value in wmes if isinstance(value, tuple)}:
            alive[lifetime].add(position)
    part_of = {lifetime: lifetime for lifetime in alive}
    while joins := pairs_to_join(families(frames, alive, part_of, keys), alive, part_of):
        for lifetime in part_of:
            while part_of[lifetime] in joins:
                part_of[lifetime] = joins[part_of[lifetime]]

    held, crowded = defaultdict(set), set()
    for position, wmes in enumerate(frames, 1):
        facts = {(part_of[p], a, part_of.get(v, v)) for p, a, v in wmes}
        crowded |= {one[:2] for one, other in combinations(facts, 2) if one[:2] == other[:2]}
        for fact in facts:
            held[fact].add(position)
    until = {}
    for fact, positions in held.items():
        ends = [hi for lo, hi in stretches(positions, max_gap) if hi - lo + 1 >= threshold]
        age = sum(len(alive[each]) for each in alive if part_of[each] == fact[0])
        if min_support and len(positions) / age >= min_support:
            ends.append(max(positions))
        if ends and (at is None or sorted(run).index(at) + 1 in positions):
            until[fact] = max(ends)
    current = {
        fact
        for fact in until
        if fact[:2] in crowded or until[fact] == max(until[other] for other in until if other[:2] == fact[:2])
    }
    reached = {TOP}
    while more := {value for parent, _, value in current if parent in reached and value in part_of} - reached:
        reached |= more
    return {fact for fact in current if fact[0] in reached}
