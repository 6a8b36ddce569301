"""Working-memory traces of a given shape and size, written as Soar logs them.

Each agent has a clock, and runs on until its last structure has outlasted the default threshold.
"""

import math
import random
from itertools import count, pairwise

LASTING = 120


class Trace:
    def __init__(self, stream):
        self._write = stream.write
        self._timetags = count(1)
        self._names = count(1)
        self._tags = {}
        self._values = {}
        self._clock = count()
        self.add("S1", "type", "state")
        self.add("S1", "superstate", "nil")
        for _ in range(8):
            next(self._timetags)

    def add(self, *wme):
        tag = self._tags[wme] = next(self._timetags)
        self._write(f"=>WM: ({tag}: {wme[0]} ^{wme[1]} {wme[2]})\n")

    def remove(self, *wme):
        self._write(f"<=WM: ({self._tags.pop(wme)}: {wme[0]} ^{wme[1]} {wme[2]})\n")

    def set(self, parent, attribute, value):
        """Give an attribute its one value."""
        if (parent, attribute) in self._values:
            self.remove(parent, attribute, self._values[parent, attribute])
        self._values[parent, attribute] = value
        self.add(parent, attribute, value)

    def node(self, **constants):
        name = f"N{next(self._names)}"
        for attribute, value in constants.items():
            self.add(name, attribute, value)
        return name

    def child(self, parent, attribute, **constants):
        name = self.node(**constants)
        self.add(parent, attribute, name)
        return name

    def decide(self, times=1):
        for _ in range(times):
            self.set("S1", "clock", next(self._clock))
            self._write("--- Output Phase ---\n--- END Output Phase ---\n--- Input Phase ---\n")
            self._write("--- END Input Phase ---\n")


def _build_list(trace, links):
    """Returns its WMEs."""
    nodes = [trace.node() for _ in range(links)]
    wmes = [("S1", "list", nodes[0]), *((node, "next", after) for node, after in pairwise(nodes))]
    for place, node in enumerate(nodes):
        wmes += [(node, "value", place), (node, "colour", f"colour-{place % 7}")]
    for wme in wmes:
        trace.add(*wme)
    return wmes


def linked_list(trace, links):
    _build_list(trace, links)
    trace.decide(LASTING)


def stack(trace, pushes):
    """A push a decision. The top state holds only the newest entry."""
    below = None
    for number in range(pushes):
        entry = trace.node(value=number, kind=f"kind-{number % 5}")
        if below:
            trace.add(entry, "below", below)
        trace.set("S1", "stack", entry)
        below = entry
        trace.decide()
    trace.decide(LASTING)


def rebuilt_list(trace, links):
    """Built, and then three times taken down for a decision and built of new identifiers."""
    wmes = []
    for _ in range(4):
        for wme in wmes:
            trace.remove(*wme)
        trace.decide()
        wmes = _build_list(trace, links)
        trace.decide(LASTING)


def grid(trace, cells):
    """A square, linked four ways. The top state holds only a corner."""
    side = range(math.isqrt(cells))
    nodes = {(x, y): trace.node(x=x, y=y) for y in side for x in side}
    for (x, y), node in nodes.items():
        ways = {"north": (x, y - 1), "east": (x + 1, y), "south": (x, y + 1), "west": (x - 1, y)}
        for way, place in ways.items():
            if place in nodes:
                trace.add(node, way, nodes[place])
    trace.add("S1", "grid", nodes[0, 0])
    trace.decide(LASTING)


def wide(trace, episodes):
    """As a real agent: thousands of paths, most of them still, with gauges that change and things that come and go."""
    rng = random.Random(1)
    parts, gauges = [], []
    for module in range(20):
        parent = trace.child("S1", f"module-{module}", name=f"module-{module}")
        for part in range(25):
            node = trace.child(parent, f"part-{part}", handle=f"part-{module}-{part}")
            details = trace.child(node, "details", **{f"field-{n}": rng.randrange(50) for n in range(4)})
            parts.append(node)
            gauges += [(node, "status"), (details, "level")]
    world, present = trace.child("S1", "world"), {}
    for _ in range(episodes):
        for _ in range(6):
            trace.set(*gauges[int(len(gauges) * rng.random() ** 4)], rng.randrange(20))
        if rng.random() < 0.2:
            thing = rng.randrange(60)
            if thing in present:
                for wme in present.pop(thing):
                    trace.remove(*wme)
            else:
                node = trace.node()
                held = {"handle": f"thing-{thing}", "size": thing % 4, "near": parts[thing * 7]}
                present[thing] = [(world, "object", node), *((node, *each) for each in held.items())]
                for wme in present[thing]:
                    trace.add(*wme)
        trace.decide()


SHAPES = {"list": linked_list, "stack": stack, "rebuilt": rebuilt_list, "grid": grid, "wide": wide}


def write(shape, size, file):
    with file.open("w") as stream:
        SHAPES[shape](Trace(stream), size)
