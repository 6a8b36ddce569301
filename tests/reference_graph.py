"""The rules of docs/consolidation.md, one episode at a time, on the objects of reference_identity.py."""

from collections import Counter, defaultdict

from reference import stretches
from reference_identity import TOP, Objects, World


class Graph:
    def __init__(self, run, keys, threshold, max_gap=0, min_support=None, at=None, unchanging=False):
        self.world = world = World(run)
        self.objects = objects = Objects(world, keys)
        self.now = len(run) if at is None else sorted(run).index(at) + 1
        self.there, self.held, self.last = defaultdict(set), defaultdict(set), {}
        for (_, position), sighting in sorted(objects.at.items(), key=lambda item: item[0][1]):
            self.there[objects.identity[sighting]].add(position)
            if position <= self.now or objects.identity[sighting] not in self.last:
                self.last[objects.identity[sighting]] = sighting
        for position, wmes in world.frames.items():
            for wme in wmes:
                fact = (
                    objects.identity[objects.at[each, position]] if each in world.times else each
                    for each in wme
                )
                self.held[tuple(fact)].add(position)
        self.followed = {
            each
            for each, times in self.there.items()
            if max(times) - min(times) + 1 >= threshold or min_support
        } | {TOP}
        self.lasting = {
            fact
            for fact, times in self.held.items()
            if any(hi - lo + 1 >= threshold for lo, hi in stretches(times, max_gap))
            or (min_support and len(times) / len(self.there[fact[0]]) >= min_support)
        }
        self.known = {each for fact in self.lasting for each in fact[::2] if each in self.there}
        self.unchanging = unchanging

    def latest(self, times):
        return max((each for each in times if each <= self.now), default=0)

    def rule(self, thing, name):
        return self.objects.rule(self.objects.stay[self.last[thing]], name)

    def keyed(self, thing, name):
        return self.rule(thing, name) and self.last[thing] not in self.objects.alone

    def kind(self, thing):
        return self.world.kind(self.objects.stay[self.last[thing]])

    def parent(self, thing):
        parent = self.objects.identity.get(self.objects.parent.get(self.last[thing]))
        return parent if parent in self.followed else None

    def is_part(self, thing, parent):
        if (
            thing == TOP
            or self.parent(thing) != parent
            or self.rule(thing, "is_set")
            or self.rule(thing, "features")
        ):
            return False
        owner = self.objects.stay[self.objects.parent[self.last[thing]]]
        return self.objects.rule(owner, "is_set") or self.world.kind(owner) in self.world.described

    def contains(self, parent, attribute, child):
        home = f"{self.kind(parent).rpartition('.')[2]}.{attribute[1:-1]}"
        homes = [each for each in self.world.homes.values() if each.kind == home]
        population = homes and self.objects.keys.get(home, {}).get("population")
        carried = home == self.kind(child) and any(each.moves for each in homes)
        shared = self.rule(child, "population")
        if shared and shared == self.rule(parent, "population") and not any(each.in_set for each in homes):
            return False
        return carried or bool(population and population == shared)

    def verdict(self, fact):
        """Whether a fact is still so, and whether it always was."""
        parent, _, value = fact
        times, together = self.held[fact], self.there[parent]
        values = [self.held[other] for other in self.held if other[:2] == fact[:2]]
        multivalued = sum(map(len, values)) > len(set().union(*values))
        if value in self.there and not self.is_part(value, parent):
            together = together & self.there[value]
        against = together if multivalued else together.union(*values)
        if value in self.there and self.contains(*fact):
            against = against | self.there[value]
        is_so = min(times) <= self.now and self.latest(against) <= self.latest(times)
        always = {each for each in together if each >= min(times)} == times and (
            multivalued or len(values) == 1
        )
        return is_so, always

    def void_relations(self, standing):
        for thing in self.known - {TOP}:
            values = [value for parent, _, value in standing if parent == thing]
            targets = [each for each in values if each in self.there and self.parent(each) != thing]
            own, *kinds = (self.rule(each, "population") or self.kind(each) for each in (thing, *targets))
            others = [kind for kind in kinds if kind != own]
            if targets and (
                self.rule(thing, "by_reference")
                or values == targets
                or len(others) > len(set(others))
                or (len(others) >= 2 and not self.keyed(thing, "features"))
            ):
                together = set.intersection(*(self.there[each] for each in targets))
                ended = self.latest(together) > self.latest(self.there[thing])
                if ended or (self.unchanging and len(together) > len(self.there[thing])):
                    yield thing, ended

    def lookalikes(self, ended):
        """For each group of keyless objects that look the same: those known, and how many were there at once."""
        objects, groups = self.objects, defaultdict(list)
        for thing in self.followed:
            if (sighting := self.last[thing]) in objects.alone:
                terms = self.world.terms(
                    objects.stay[sighting],
                    max(self.there[thing]),
                    lambda *at: objects.identity[objects.at[at]],
                )
                look = Counter(each for each in terms if each[1][0] in ("|", "reference"))
                groups[self.parent(thing), self.kind(thing), frozenset(look.items())].append(thing)
        for group in groups.values():
            most = max(Counter(position for thing in group for position in self.there[thing]).values())
            yield [thing for thing in group if thing in self.known - ended], most

    def written(self):
        """The facts that are written, as (object, attribute, symbol or object)."""
        verdicts = {fact: self.verdict(fact) for fact in self.lasting}
        standing = [fact for fact, (is_so, _) in verdicts.items() if is_so]
        relations = dict(self.void_relations(standing))
        void, seen = set(relations), {each: self.latest(self.there[each]) for each in self.known}
        for group, most in self.lookalikes({thing for thing, ended in relations.items() if ended}):
            void.update(sorted(group, key=lambda each: (seen[each], each), reverse=True)[most:])
        facts = {
            fact
            for fact in standing
            if not void & {*fact[::2]} and (verdicts[fact][1] or not self.unchanging)
        }
        ways = {(parent, value) for parent, _, value in facts}
        for thing in self.known - void:
            parent = self.parent(thing) if self.parent(thing) in self.known else None
            if thing == TOP or self.keyed(thing, "population"):
                ways.add((None, thing))
            elif self.keyed(thing, "is_named") or seen[thing] >= seen.get(parent, max(seen.values())):
                ways.add((parent, thing))
        reached = {None}
        while more := {child for parent, child in ways if parent in reached} - reached:
            reached |= more
        return {fact for fact in facts if fact[0] in reached}
