"""Worlds laid out as the environments of real agents are."""

from ..scene import INPUT, Scene
from .chance import COLORS, shuffled, some, spells


def catalogue(draw):
    """Doors, lamps and crates under one attribute, each sort numbered from 1."""
    things = [(sort, n) for sort in ("door", "lamp", "crate") for n in (1, 2, 3, 4)]
    state = {thing: draw.choice(["on", "off"]) for thing in things}
    for episodes in spells(draw):
        scene = Scene(episodes)
        view = scene.part(INPUT, "view")
        state[draw.choice(things)] = draw.choice(["on", "off"])
        for sort, n in some(draw, things, 3, 6):
            scene.put(view, "entity", f"entity-{sort}{n}", type=sort, id=n, state=state[sort, n])
        yield scene


def folders(draw):
    """A tree with one attribute at every depth. Names repeat from folder to folder."""
    names = ("src", "docs", "old")
    paths = [(a,) for a in names] + [(a, b) for a in names for b in names]
    paths += [(a, b, c) for a in names[:2] for b in names[:2] for c in names[1:]]
    size = {path: draw.randrange(9) for path in paths}
    for episodes in spells(draw):
        scene = Scene(episodes)
        size[draw.choice(paths)] = draw.randrange(9)
        shown = {(): scene.part(INPUT, "disk")}
        for path in sorted(shuffled(draw, paths), key=len):
            if path[:-1] in shown and draw.random() < 0.8:
                shown[path] = scene.part(shown[path[:-1]], "child", path[-1], name=path[-1], files=size[path])
        yield scene


def doorways(draw):
    """A robot sees its room and those beside it. A door hangs on both of its rooms, and points back at them."""
    here, shut = 0, set()
    for episodes in spells(draw):
        scene = Scene(episodes)
        area, robot = scene.part(INPUT, "area"), scene.part(INPUT, "self", name="robot")
        near = [(here + step) % 7 for step in (-1, 0, 1)]
        rooms = {n: scene.put(area, "room", f"room-{n}", id=n, floor=COLORS[n % 3]) for n in near}
        scene.point(robot, "in", rooms[here])
        shut ^= {draw.choice(near[:2])}
        for n in near[:2]:
            door = scene.show(f"door-{n}", id=100 + n, status="shut" if n in shut else "open")
            for room in (rooms[n], rooms[(n + 1) % 7]):
                scene.point(room, "door", door)
                scene.point(door, "to", room)
        here = (here + draw.choice([-1, 1, 1])) % 7
        yield scene


def maze(draw):
    """Cells that link to their neighbours, hung on the one where the agent stands."""
    x = y = 0
    food = {(a, b) for a in range(4) for b in range(4)}
    steps = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
    for episodes in spells(draw):
        scene = Scene(episodes)
        food.discard((x, y))
        near = [(a, b) for a in range(4) for b in range(4) if abs(a - x) + abs(b - y) <= 1]
        cells = {
            at: scene.show(
                f"cell-{at[0]}.{at[1]}", x=at[0], y=at[1], content="food" if at in food else "empty"
            )
            for at in near
        }
        scene.point(INPUT, "here", cells[x, y])
        for (a, b), cell in cells.items():
            for way, (east, south) in steps.items():
                if (a + east, b + south) in cells:
                    scene.point(cell, way, cells[a + east, b + south])
        x, y = draw.choice([at for at in near if at != (x, y)])
        yield scene


def orders(draw):
    """Orders that go from queue to queue, each with lines that name a product."""
    stages = {}
    lines = {}
    for number, episodes in enumerate(spells(draw)):
        scene = Scene(episodes)
        shop = scene.part(INPUT, "shop")
        products = [
            scene.put(shop, "product", f"product-{n}", sku=f"p{n}", price=5 + n % 2) for n in range(5)
        ]
        queues = [scene.part(shop, name) for name in ("waiting", "packing", "shipped")]
        stages[number], lines[number] = 0, {n: draw.randint(1, 2) for n in some(draw, range(5), 1, 3)}
        for order in some(draw, list(stages), 1, min(3, len(stages))):
            stages[order] += order != number
        stages = {order: stage for order, stage in stages.items() if stage < 3}
        for order, stage in stages.items():
            thing = scene.put(
                queues[stage], "order", f"order-{order}", ref=900 + order, customer=f"c{order % 3}"
            )
            for n, amount in lines[order].items():
                scene.relate(thing, "line", {"product": products[n]}, amount=amount)
            if draw.random() < 0.2:
                scene.rebuild(thing)
        yield scene


WORLDS = [catalogue, folders, doorways, maze, orders]
