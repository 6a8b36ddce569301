"""What is true of a world, and what lasted, by the promises of consolidation.

A thing is whatever an identifier stands for, a `pose` too, and a fact is a thing, an attribute, and a constant or
another thing. Soar's own WMEs are not counted. Each stay of a twin, which cannot be told apart, is a thing of its
own.

A fact is false if it never held, or is one of these:

- stale value: a constant did not hold when its thing was last seen.
- stale link: a link did not hold when its two ends were last seen together.
- moved: a container links to a thing that has since been seen in another.
- replaced: a link's attribute has had a newer value, and never held two at once on any thing of that kind.
- stale relation: it is of a relation, or a link to one, that did not hold when its ends were last seen together.

A fact is lasting if it is not false, once held for the threshold, and involves no twin. It must also have held when
its thing was last seen, or be the link by which a thing hung from a container that has held several. A fact that is
neither false nor lasting may be written or not. scoring.py says what is counted.
"""

from collections import defaultdict
from typing import NamedTuple

from recordings import spell

from .scene import CLOCK, INPUT, Thing


class Fact(NamedTuple):
    """Its attribute, and its value unless that is a thing, are spelt as Soar spells them."""

    thing: Thing
    attribute: str
    value: str | Thing

    @classmethod
    def of(cls, thing, attribute, value):
        return cls(thing, spell(attribute), value if isinstance(value, Thing) else spell(value))

    @property
    def link(self):
        return isinstance(self.value, Thing)

    def __str__(self):
        return f"({self.thing} ^{self.attribute.strip('|')} {f'<{self.value}>' if self.link else self.value})"


_TOP, _IO = Thing("top"), Thing("io")
# Soar's own WMEs are in every episode. A script may hold them or not, and they are not counted.
ARCHITECTURE = {
    Fact.of(*triple)
    for triple in [
        (_TOP, "superstate", "nil"),
        (_TOP, "type", "state"),
        (_TOP, "reward-link", Thing("reward")),
        (_TOP, "io", _IO),
        (_IO, "input-link", INPUT),
        (_IO, "output-link", Thing("output")),
    ]
}


class Truth:
    """`held` has the episodes of each fact that ever held, and `false` says why a fact is no longer so."""

    def __init__(self, scenes, threshold):
        # A set of episodes is the bits of an integer.
        self.held, self.seen = defaultdict(int), defaultdict(int)
        self._holder, self._latest, self._multivalued = {}, {}, set()
        self._ends = defaultdict(set)
        self._watch(scenes)
        self.held, self.seen = dict(self.held), dict(self.seen)
        self._multivalued_kinds = {(thing.kind, attribute) for thing, attribute in self._multivalued}
        self.false = {fact: why for fact in self.held if (why := self._why_false(fact))}
        self.lasted = {fact for fact, episodes in self.held.items() if "1" * threshold in f"{episodes:b}"}
        self.lasting = {fact for fact in self.lasted if fact not in self.false and self._owed(fact)}

    def at_last_sight(self, fact):
        return self.held[fact].bit_length() == self.seen[fact.thing].bit_length()

    def _watch(self, scenes):
        first, spelt = 1, {}
        for scene in scenes:
            episodes = ((1 << scene.episodes) - 1) << first
            for thing, pairs in scene.facts.items():
                self.seen[thing] |= episodes
                slots = defaultdict(list)
                for pair in pairs:
                    fact = spelt.get((thing, pair)) or spelt.setdefault((thing, pair), Fact.of(thing, *pair))
                    self.held[fact] |= episodes
                    slots[thing, fact.attribute].append(fact.value)
                    if thing.relation and fact.link:
                        self._ends[thing].add(fact.value)
                self._latest.update(slots)
                self._multivalued.update(slot for slot, values in slots.items() if len(values) > 1)
            self._holder.update(scene.holders)
            for episode in range(first, first + scene.episodes):
                self.held[Fact.of(INPUT, CLOCK, episode)] = 1 << episode
            first += scene.episodes
        self._containment = {
            Fact.of(*holder, thing) for scene in scenes for thing, holder in scene.holders.items()
        }
        for fact in ARCHITECTURE:
            self.held[fact] = self.seen[fact.thing] = self.seen[INPUT]
            if fact.link:
                self.seen[fact.value] = self.seen[INPUT]

    def _last_together(self, *things):
        episodes = -1
        for thing in things:
            episodes &= self.seen[thing]
        return episodes.bit_length() - 1

    def _why_false(self, fact):
        thing, attribute, value = fact
        ended = self.held[fact].bit_length() - 1
        for relation in (thing, value):
            if relation in self._ends:
                last = self._last_together(*self._ends[relation])
                if not self.seen[relation] >> last & 1:
                    return f"stale relation: over by episode {last}, when its ends were last seen together"
        if not fact.link:
            last = self._last_together(thing)
            return (
                ended < last and f"stale value: held until episode {ended}, and the thing was seen in {last}"
            )
        if ended < (last := self._last_together(thing, value)):
            return f"stale link: held until episode {ended}, and both ends were seen in {last}"
        if fact in self._containment and Fact.of(*self._holder[value], value) != fact:
            return f"moved: since seen in {self._holder[value][0]}"
        latest = self._latest.get((thing, attribute), [value])
        if value not in latest and (thing.kind, attribute) not in self._multivalued_kinds:
            return f"replaced: the attribute holds one value at a time, and had {latest[0]} since"
        return None

    def _owed(self, fact):
        if fact in ARCHITECTURE or fact.thing.twin or (fact.link and fact.value.twin):
            return False
        left_a_set = fact in self._containment and (fact.thing, fact.attribute) in self._multivalued
        return self.at_last_sight(fact) or left_a_set
