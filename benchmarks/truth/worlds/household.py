"""A world in which the same things pose several difficulties at once."""

from itertools import combinations, count

from ..scene import INPUT, Scene, Thing
from .chance import COLORS, place, shuffled, spells

ROOMS, ITEMS = 5, 12


def household(draw):
    """A robot sees its room and the next. Items with nested tags are carried about, and the agent is restarted."""
    where = {n: draw.randrange(ROOMS) for n in range(ITEMS)}
    at, dirty = {n: place(draw, 6) for n in where}, set()
    here, stays, chairs = 0, count(), []
    for step, episodes in enumerate(spells(draw, 50)):
        scene = Scene(episodes, init=step in (17, 34))
        here = (here + draw.choice([-1, 0, 1, 1])) % ROOMS
        moved = draw.randrange(ITEMS)
        where[moved], at[moved] = draw.randrange(ROOMS), place(draw, 6)
        dirty ^= {draw.randrange(ITEMS)}

        house, facts = scene.part(INPUT, "house"), scene.part(INPUT, "relations")
        rooms = {
            n: scene.put(house, "room", f"room-{n}", name=f"room {n}", floor=["tile", "wood"][n % 2])
            for n in shuffled(draw, [here, (here + 1) % ROOMS])
        }
        scene.point(rooms[here], "east", rooms[(here + 1) % ROOMS])
        scene.point(rooms[(here + 1) % ROOMS], "west", rooms[here])
        scene.point(scene.part(INPUT, "self", battery=100 - step, heat=draw.randrange(50)), "in", rooms[here])

        items = {}
        for n, room in rooms.items():
            for side in ("north", "south"):
                scene.part(room, "window", side, side=side, panes=1 + (n + (side == "north")) % 3)
        for n in shuffled(draw, [n for n in where if where[n] in rooms]):
            looks = {"color": COLORS[n % 3], "use": ["cook", "eat", "wash"][: 1 + n % 3]}
            items[n] = scene.put(
                rooms[where[n]], "item", f"item-{n}", dirty="yes" if n in dirty else None, **looks
            )
            scene.part(items[n], "tag", code=300 + n)
            scene.part(items[n], "pose", **at[n])
        for a, b in combinations(sorted(items), 2):
            if abs(at[a]["x"] - at[b]["x"]) <= 1 and where[a] == where[b]:
                scene.relate(facts, "relation", {"arg1": items[a], "arg2": items[b]}, name="near")

        if scene.init or 0 not in rooms:
            chairs = []
        if 0 in rooms:
            chairs = chairs or [Thing(f"chair-{next(stays)}", twin=True) for _ in range(3)]
            for chair in chairs:
                scene.put(rooms[0], "chair", chair, legs=4)
        if scene.init:
            scene.rebuild(house, facts, *rooms.values(), *items.values())
        elif moved in items and draw.random() < 0.5:
            scene.rebuild(items[moved])
        yield scene


WORLDS = [household]
