"""The rules of docs/identity.md, one episode at a time, given each kind's key.

A stay or a sighting is (first position, node). Attributes are plain words, so a step is its attribute without pipes.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from math import inf

from recordings import reachable

TOP = (1, 0)


@dataclass
class Home:
    parent: tuple
    attribute: str
    held: range
    moves: bool
    in_set: bool
    kind: str = ""


class World:
    """`frames` has each position's WMEs, with stays in place of nodes, and `times` each stay's positions."""

    def __init__(self, run):
        self.frames, self.times, stay_of = {}, defaultdict(list), {}
        for position, episode in enumerate(sorted(run), 1):
            wmes = reachable(run[episode])
            nodes = {0} | {value for _, _, value in wmes if isinstance(value, int)}
            stay_of = {node: stay_of.get(node, (position, node)) for node in nodes}
            self.frames[position] = {(stay_of[p], a, stay_of.get(v, v)) for p, a, v in wmes}
            for stay in stay_of.values():
                self.times[stay].append(position)
        self.homes = self._homes()
        for home in self.homes.values():
            above = self.homes[home.parent].attribute if home.parent != TOP else ""
            home.kind = f"{above}.{home.attribute}".replace("|", "")
        self.sets = {
            one.kind
            for (a, one), (b, other) in combinations(self.homes.items(), 2)
            if (one.parent, one.attribute) == (other.parent, other.attribute)
            and {*self.times[a]} & {*self.times[b]}
        }
        described = {parent for wmes in run.values() for parent, _, value in wmes if isinstance(value, str)}
        self.described = {home.kind for stay, home in self.homes.items() if stay[1] in described}

    def kind(self, stay):
        return self.homes[stay].kind if stay != TOP else ""

    def _homes(self):
        links, slots = defaultdict(list), defaultdict(list)
        for position, wmes in self.frames.items():
            for parent, attribute, child in wmes:
                if isinstance(child, tuple) and child != TOP:
                    links[parent, attribute, child].append(position)
                    slots[parent[1], attribute].append(position)

        sets = {slot for slot, times in slots.items() if len(times) > len({*times})}

        def offer(link):
            own, whole = len(links[link]), len(self.times[link[2]])
            alike = [
                len(times) for other, times in links.items() if other[1:] == link[1:] and len(times) < whole
            ]
            if len(alike) > 1 and own == max(alike) and link[1] in {attribute for _, attribute in sets}:
                return min(sum(alike), whole), True
            return own, (link[0][1], link[1]) in sets

        def cost(link):
            best = max(offer(other) for other in links if other[2] == link[2])
            return 2**42 if offer(link)[0] < best[0] else 2**21 if offer(link) < best else 1

        costs, distance = {link: cost(link) for link in links}, defaultdict(lambda: inf, {TOP: 0})
        while shorter := [link for link in links if distance[link[0]] + costs[link] < distance[link[2]]]:
            distance[shorter[0][2]] = distance[shorter[0][0]] + costs[shorter[0]]
        homes = {}
        for link in sorted(links, key=lambda link: (-len(slots[link[0][1], link[1]]), link[1], link[0])):
            (parent, attribute, child), times = link, links[link]
            if distance[parent] + costs[link] == distance[child]:
                held = range(times[0], times[-1] + 1)
                homes.setdefault(
                    child,
                    Home(parent, attribute, held, times != self.times[child], (parent[1], attribute) in sets),
                )
        return homes

    def terms(self, stay, position, targets):
        """What a stay holds up to three steps down, as (feature, value). A part is also a value of its attribute."""

        def below(holder, steps):
            for parent, attribute, value in self.frames[position]:
                if parent == holder:
                    feature, home = f"{steps}.{attribute[1:-1]}", self.homes.get(value)
                    is_home = home and (home.parent, home.attribute) == (holder, attribute)
                    if isinstance(value, str):
                        yield feature, value
                    elif not is_home and self.kind(value) != self.kind(stay):
                        yield feature, ("reference", targets(value, position))
            for part, home in self.homes.items():
                near = steps.count(".") == 1 or (not steps and home.kind != self.kind(stay))
                if home.parent == holder and position in home.held and near:
                    inside = list(below(part, f"{steps}.{home.attribute[1:-1]}"))
                    yield from inside
                    if not steps and (constants := [each for each in inside if isinstance(each[1], str)]):
                        yield f".{home.attribute[1:-1]}", ("branch", frozenset(Counter(constants).items()))

        return list(below(stay, ""))


class Objects:
    """`at[stay, position]` is a sighting, and `identity[sighting]` its object."""

    def __init__(self, world, keys):
        self.world = world
        self.keys = {
            name: {**key, "features": []} if key["by_reference"] else key for name, key in keys.items()
        }
        self._join(lambda stay, _: stay)
        if self.keys != keys:
            at, identity, self.keys = self.at, self.identity, keys
            self._join(lambda stay, position: identity[at[stay, position]])

    def rule(self, stay, name):
        kind = self.world.kind(stay)
        return self.keys.get(kind, {"is_set": kind in self.world.sets}).get(name)

    def _join(self, targets):
        world = self.world
        self.values = {}
        for stay, times in world.times.items():
            features = self.rule(stay, "features") or []
            for position in times if features else []:
                terms = Counter(each for each in world.terms(stay, position, targets) if each[0] in features)
                self.values[stay, position] = frozenset(terms.items()) or None
        self._cut(strays=set(), apart=set())
        strays = {self.stay[each] for each in self._clashing() if world.homes[self.stay[each]].moves}
        self._cut(strays, apart=set())
        self._cut(strays, apart=self._clashing())

    def _cut(self, strays, apart):
        world = self.world

        @cache
        def sighting(stay, position):
            if stay == TOP or position == stay[0]:
                return stay
            home = world.homes[stay]
            inherits = not home.moves and not self.rule(stay, "population")
            is_cut = (
                self.values.get((stay, position)) != self.values.get((stay, position - 1))
                or (stay in strays and position in (home.held.start, home.held.stop))
                or (inherits and sighting(home.parent, position)[0] == position)
            )
            return (position, stay[1]) if is_cut else sighting(stay, position - 1)

        self.at = {(stay, at): sighting(stay, at) for stay, times in world.times.items() for at in times}
        self.stay = {each: stay for (stay, _), each in self.at.items()}
        self.times, self.parent, self.alone = defaultdict(list), {}, set(apart)
        for (stay, position), each in self.at.items():
            self.times[each].append(position)
            if home := world.homes.get(stay):
                self.parent[each] = self.at[home.parent, max(min(position, home.held[-1]), home.held[0])]
                keyless = self.rule(stay, "is_set") and self.values.get((stay, position)) is None
                if keyless or (stay in strays and position not in home.held):
                    self.alone.add(each)

        @cache
        def identity(each):
            stay = self.stay[each]
            value, population = self.values.get((stay, each[0])), self.rule(stay, "population")
            if each == TOP or each in self.alone:
                return each
            if population and value:
                return population, value
            return identity(self.parent[each]), world.homes[stay].attribute, value

        self.identity = {each: identity(each) for each in self.stay}

    def _clashing(self):
        nodes = Counter((self.identity[each], position) for (_, position), each in self.at.items())
        clashing = {identity for (identity, _), count in nodes.items() if count > 1}
        return {each for each, identity in self.identity.items() if identity in clashing}
