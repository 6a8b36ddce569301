"""Worlds in which a state could pass for a part of the key, or the reverse."""

from ..scene import INPUT, Scene
from .chance import COLORS, looks, shuffled, some, spells


def crowd(draw):
    """People, who have names, and parcels, which have barcodes, under one attribute."""
    mood = dict.fromkeys(range(5), "calm")
    for episodes in spells(draw):
        scene = Scene(episodes)
        view = scene.part(INPUT, "view")
        mood[draw.randrange(5)] = draw.choice(["calm", "busy", "cross"])
        for n in shuffled(draw, some(draw, range(10), 3, 7)):
            if n < 5:
                scene.put(view, "object", f"object-{n}", name=f"person {n}", mood=mood[n])
            else:
                scene.put(view, "object", f"object-{n}", barcode=f"bc{n}", color=COLORS[n % 3])
        yield scene


def radar(draw):
    """Slots known by distance and side, whose contents change all at once."""
    for episodes in spells(draw):
        scene = Scene(episodes)
        screen = scene.part(INPUT, "radar")
        for distance in range(draw.randint(1, 4)):
            for side in shuffled(draw, ("left", "center", "right")):
                content = draw.choice(["open", "open", "obstacle", "energy"])
                blip = scene.put(screen, "cell", f"cell-{distance}{side}", distance=distance, side=side)
                scene.show(blip, content=content)
                scene.rebuild(blip)
        yield scene


def lamps(draw):
    """Two states that always change together."""
    lit = dict.fromkeys(range(6), False)
    for episodes in spells(draw, 60):
        scene = Scene(episodes)
        room = scene.part(INPUT, "room")
        for n in some(draw, range(6), 1, 2):
            lit[n] = not lit[n]
        for n in some(draw, range(6), 2, 5):
            scene.put(
                room,
                "lamp",
                f"lamp-{n}",
                place=f"p{n}",
                power="on" if lit[n] else "off",
                glow="bright" if lit[n] else "dark",
            )
        yield scene


def trays(draw):
    """Trays with nothing of their own, each with one named dish for good."""
    hot = set()
    for episodes in spells(draw, 40):
        scene = Scene(episodes)
        counter = scene.part(INPUT, "counter")
        hot ^= {draw.randrange(7)}
        for n in some(draw, range(7), 2, 5):
            tray = scene.put(counter, "tray", f"tray-{n}", material="tin")
            dish = scene.part(tray, "dish", recipe=f"r{n}")
            scene.part(dish, "state", heat="hot" if n in hot else "cold")
        yield scene


def suites(draw):
    """Things known by their looks, each of which stays in its room. One room is in view."""
    things = looks(draw, 9)
    for episodes in spells(draw, 40):
        scene = Scene(episodes)
        view, room = scene.part(INPUT, "view"), draw.randrange(3)
        for n in shuffled(draw, range(3 * room, 3 * room + 3)):
            scene.put(view, "thing", f"thing-{n}", **things[n])
        yield scene


def channels(draw):
    """Sensors that come and go, and have nothing but numbers. One of those is called `sensor-id`."""
    heat = [20] * 7
    for episodes in spells(draw, 40):
        scene = Scene(episodes)
        lab = scene.part(INPUT, "lab")
        heat[draw.randrange(7)] = draw.randrange(20, 24)
        for n in some(draw, range(7), 2, 5):
            scene.put(lab, "sensor", f"sensor-{n}", **{"sensor-id": n, "reading": heat[n]})
        yield scene


WORLDS = [crowd, radar, lamps, trays, suites, channels]
