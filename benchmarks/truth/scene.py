"""What an agent's input link shows for a while. A world is a generator of scenes."""

import re
from typing import NamedTuple


class Thing(NamedTuple):
    """A hidden identity, which no recording holds. `block-3/pose` is a part of `block-3`."""

    name: str
    twin: bool = False
    relation: bool = False

    @property
    def kind(self):
        return re.sub(r"-[^/]*", "", self.name)

    def __str__(self):
        return self.name


INPUT = Thing("input")
# The driver counts the episodes on this attribute of the input link, as most environments do.
CLOCK = "time"


class Scene:
    def __init__(self, episodes, *, init=False):
        self.episodes = episodes
        self.init = init
        # Each thing's (attribute, value) pairs, in the order in which their WMEs are made.
        self.facts = {INPUT: []}
        self.holders = {}
        self.rebuilt = []

    def show(self, thing, /, **constants):
        """Give a thing constants. A list is several values, and None is no value."""
        thing = Thing(thing) if isinstance(thing, str) else thing
        pairs = self.facts.setdefault(thing, [])
        for attribute, values in constants.items():
            values = values if isinstance(values, list) else [values]
            pairs += [(attribute, value) for value in values if value is not None]
        return thing

    def point(self, thing, attribute, target):
        """Refer to a thing, which others may do too."""
        self.facts[thing].append((attribute, target))

    def put(self, holder, attribute, thing, /, **constants):
        """Put a thing in a container. It can be in only one."""
        thing = self.show(thing, **constants)
        self.point(holder, attribute, thing)
        self.holders[thing] = (holder, attribute)
        return thing

    def part(self, owner, attribute, which=None, /, **constants):
        name = f"{owner}/{attribute}" if which is None else f"{owner}/{attribute}-{which}"
        return self.put(owner, attribute, Thing(name, twin=owner.twin), **constants)

    def relate(self, holder, attribute, ends, /, **constants):
        """State a relation, which is known only by its ends and its constants."""
        label = "-".join(str(each) for each in [*constants.values(), *ends.values()]).replace("/", ".")
        relation = Thing(f"{holder}/{attribute}-{label}", relation=True)
        self.put(holder, attribute, relation, **constants)
        for role, end in ends.items():
            self.point(relation, role, end)

    def rebuild(self, *things):
        """Make new identifiers for these things and their parts, as this scene begins."""
        prefixes = tuple(f"{thing}/" for thing in things)
        self.rebuilt += [each for each in self.facts if f"{each}/".startswith(prefixes)]
