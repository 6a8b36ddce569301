"""Worlds that differ in how a thing's values change."""

from ..scene import INPUT, Scene
from .chance import COLORS, place, some, spells


def gauges(draw):
    """Jugs whose gauges all change at every pour, and a weather station of which nothing stays the same."""
    contents = dict.fromkeys([3, 5, 8, 13], 0)
    for episodes in spells(draw):
        scene = Scene(episodes)
        for volume in some(draw, contents, 2, 4):
            contents[volume] = draw.choice([n for n in range(volume + 1) if n != contents[volume]])
        for volume, litres in contents.items():
            gauge = {"contents": litres, "empty": volume - litres, "kilos": litres + 0.5}
            scene.put(INPUT, "jug", f"jug-{volume}", volume=volume, **gauge)
        readings = {name: draw.randrange(1000) for name in ("wind", "rain", "pressure")}
        scene.part(INPUT, "weather", **readings)
        yield scene


def late(draw):
    """Doors that stand still for long, and change just before the run ends or just before they leave."""
    state = dict.fromkeys(range(10), "open")

    def corridor(episodes, doors):
        scene = Scene(episodes)
        holder = scene.part(INPUT, "corridor")
        for n in doors:
            scene.put(holder, "door", f"door-{n}", number=n + 1, state=state[n], color=COLORS[n % 3])
        return scene

    doors = list(state)
    for _ in range(4):
        yield corridor(draw.randint(60, 120), doors)
        changed = some(draw, doors, 2, 3)
        for n in changed:
            state[n] = draw.choice([other for other in ("open", "shut", "locked") if other != state[n]])
        yield corridor(draw.choice([1, 2, 9, 10]), doors)
        doors.remove(changed[0])


def _traffic(draw, describe, in_view):
    at = [place(draw, 30) for _ in range(6)]
    for episodes in spells(draw, 25):
        seen, moving = in_view(), some(draw, range(6), 0, 2)
        for length in [1] * episodes if moving else [episodes]:
            scene = Scene(length)
            radar = scene.part(INPUT, "radar")
            for n in moving:
                at[n][draw.choice("xy")] += draw.choice([-1, 1, 1])
            for n in seen:
                scene.put(radar, "contact", f"ship-{n}", **at[n], **describe(n))
            yield scene


def movers(draw):
    """Ships with names, whose coordinates change at every decision while they sail, in view or not."""
    return _traffic(
        draw, lambda n: {"name": f"ship {n}", "flag": COLORS[n % 2]}, lambda: some(draw, range(6), 3, 5)
    )


def tracks(draw):
    """Ships without names. They never leave the view, so each keeps its identifier as it moves."""
    return _traffic(draw, lambda n: {"flag": COLORS[n % 2]}, lambda: range(6))


def labels(draw):
    """Attributes with several constants at once, which are added and taken away."""
    words = ["urgent", "draft", "shared", "signed", "old", "long"]
    marks = [some(draw, words, 1, 3) for _ in range(8)]
    for episodes in spells(draw):
        scene = Scene(episodes)
        desk = scene.part(INPUT, "desk", drawer=some(draw, range(4), 1, 3))
        marks[draw.randrange(8)] = some(draw, words, 0, 4)
        for n in some(draw, range(8), 4, 7):
            scene.put(desk, "file", f"file-{n}", title=f"report {n}", label=marks[n], reader=["ann", "bo"])
        yield scene


def missing(draw):
    """Attributes that a thing has for a long while and then lacks, with no other value in their place."""
    extras = [{"fault": None, "job": n, "reserved": "yes"} for n in range(8)]
    for episodes in spells(draw):
        scene = Scene(episodes)
        shop = scene.part(INPUT, "shop", alarm=draw.choice(["ringing", None]))
        extra = draw.choice(extras)
        name, value = draw.choice([("fault", "jammed"), ("job", draw.randrange(99)), ("reserved", "yes")])
        extra[name] = value if extra[name] is None else None
        for n in some(draw, range(8), 5, 8):
            scene.put(shop, "machine", f"machine-{n}", asset=f"m {n}", model=n % 2, **extras[n])
        yield scene


WORLDS = [gauges, late, movers, tracks, labels, missing]
