"""Worlds that differ in how a thing is known again."""

from itertools import count

from ..scene import INPUT, Scene, Thing
from .chance import COLORS, SHAPES, looks, place, shuffled, some, spells


def _table(draw, describe):
    """Ten blocks, a few in view at once. The view changes within one decision, and blocks move, seen or not."""
    look, at = looks(draw, 10), [place(draw) for _ in range(10)]
    for episodes in spells(draw):
        scene = Scene(episodes)
        objects = scene.part(INPUT, "objects")
        at[draw.randrange(10)] = place(draw)
        for n in some(draw, range(10), 3, 6):
            block = scene.put(objects, "object", f"block-{n}", category="block")
            scene.part(block, "pose", **at[n])
            describe(scene, block, n, look[n])
        yield scene


def handles(draw):
    """Blocks that leave, move and return, known by a handle."""

    def describe(scene, block, n, look):
        scene.show(block, handle=f"obj-{n}", color=look["color"])

    return _table(draw, describe)


def tags(draw):
    """The same blocks, known by `tag.code`."""

    def describe(scene, block, n, look):
        scene.show(block, color=look["color"])
        scene.part(block, "tag", family="36h11", code=100 + 7 * n)

    return _table(draw, describe)


def parts(draw):
    """The same blocks, known only by all their properties."""

    def describe(scene, block, _, look):
        for name in shuffled(draw, look):
            feature = scene.part(block, "property", name, name=name, type="visual")
            scene.part(feature, "values", **{look[name]: 1.0})

    return _table(draw, describe)


def swaps(draw):
    """A belt of three parcels. Each that leaves is replaced at once, often by one that differs only in its serial."""
    parcels = [
        {
            "serial": 5000 + n,
            "city": draw.choice(["oslo", "lima"]),
            "carrier": "post",
            "kilos": draw.randint(1, 2),
        }
        for n in range(14)
    ]
    belt = [0, 1, 2]
    for episodes in spells(draw, 40):
        scene = Scene(episodes)
        holder = scene.part(INPUT, "belt")
        belt[draw.randrange(3)] = draw.choice([n for n in range(14) if n not in belt])
        for n in belt:
            scene.put(holder, "parcel", f"parcel-{n}", **parcels[n])
        yield scene


def rebuilt(draw):
    """A sensor that makes all its structure anew, in another order, at every reading."""
    lit = dict.fromkeys(range(8), "off")
    for episodes in spells(draw, 20):
        lit[draw.randrange(8)] = draw.choice(["on", "off", "dim"])
        while episodes > 0:
            scene = Scene(min(episodes, draw.randint(1, 6)))
            panel = scene.part(INPUT, "panel")
            for n in shuffled(draw, lit):
                lamp = scene.put(panel, "lamp", f"lamp-{n}", label=f"lamp {n}", state=lit[n])
                scene.part(lamp, "rating", watts=40 + 20 * (n % 2))
                scene.rebuild(lamp)
            if draw.random() < 0.3:
                scene.rebuild(panel)
            episodes -= scene.episodes
            yield scene


def pointers(draw):
    """Members of a set, of which one is also the leader, for long, and one the focus, for a moment."""
    look, present, leader = looks(draw, 9), list(range(5)), 0
    for episodes in spells(draw):
        scene = Scene(episodes)
        team = scene.part(INPUT, "team")
        if draw.random() < 0.5:
            present[draw.randrange(5)] = draw.choice([n for n in range(9) if n not in present])
        if leader not in present or draw.random() < 0.15:
            leader = draw.choice(present)
        units = {
            n: scene.put(team, "member", f"unit-{n}", callsign=f"unit {n}", color=look[n]["color"])
            for n in present
        }
        scene.point(team, "leader", units[leader])
        if draw.random() < 0.8:
            scene.point(INPUT, "focus", units[draw.choice(present)])
        yield scene


def twins(draw):
    """Cups that differ only in how full they are, spoons that never differ, and pots with names."""
    stays = count()
    cups, spoons = {next(stays): "full" for _ in range(3)}, [next(stays) for _ in range(2)]
    for episodes in spells(draw):
        scene = Scene(episodes)
        tray = scene.part(INPUT, "tray")
        event = draw.random()
        if event < 0.4:
            cups[draw.choice(list(cups))] = draw.choice(["full", "half", "empty"])
        elif event < 0.7 and len(cups) > 2:
            del cups[draw.choice(list(cups))]
        elif len(cups) < 5:
            cups[next(stays)] = draw.choice(["full", "empty"])
        if draw.random() < 0.2:
            spoons = [next(stays) for _ in range(draw.randint(2, 4))]
        for stay, fill in cups.items():
            cup = scene.put(tray, "cup", Thing(f"cup-{stay}", twin=True), color="white", fill=fill)
            scene.part(cup, "grip", shape="round")
        for stay in spoons:
            scene.put(tray, "spoon", Thing(f"spoon-{stay}", twin=True), metal="steel")
        for n in some(draw, range(5), 2, 3):
            scene.put(tray, "pot", f"pot-{n}", label=f"blend {n}", color=COLORS[n % 2])
        yield scene


def glimpses(draw):
    """One thing in view at a time, under one attribute. Only some have a lid, or a label."""
    things = [
        {"name": f"exhibit {n}", "color": draw.choice(COLORS), "lid": draw.choice(["shut", None])}
        for n in range(6)
    ]
    for episodes in spells(draw):
        scene = Scene(episodes)
        camera = scene.part(INPUT, "camera", lens="wide")
        if draw.random() < 0.85:
            n = draw.randrange(6)
            exhibit = scene.put(camera, "sees", f"exhibit-{n}", **things[n])
            if n % 2:
                scene.part(exhibit, "label", year=1900 + n)
        yield scene


def grid(draw):
    """Cells known by x and y together, seen through a window that moves."""
    ground = {(x, y): draw.choice(["grass", "sand", "rock"]) for x in range(5) for y in range(5)}
    x = y = 2
    for episodes in spells(draw, 40):
        scene = Scene(episodes)
        view = scene.part(INPUT, "view")
        x, y = draw.choice([cell for cell in ground if abs(cell[0] - x) + abs(cell[1] - y) == 1])
        if draw.random() < 0.3:
            ground[draw.choice(list(ground))] = "mud"
        cells = {
            (i, j): scene.put(view, "cell", f"cell-{i}-{j}", x=i, y=j, ground=ground[i, j])
            for i, j in ground
            if abs(i - x) + abs(j - y) <= 1
        }
        scene.point(INPUT, "here", cells[x, y])
        yield scene


def namesakes(draw):
    """Every cabinet has drawers called top, middle and bottom, and no drawer ever moves."""
    names = ["top", "middle", "bottom"]
    holds = {(n, name): draw.choice(SHAPES) for n in range(5) for name in names}
    for episodes in spells(draw):
        scene = Scene(episodes)
        office = scene.part(INPUT, "office")
        holds[draw.choice(list(holds))] = draw.choice(SHAPES)
        for n in some(draw, range(5), 2, 3):
            cabinet = scene.put(office, "cabinet", f"cabinet-{n}", number=n + 1)
            for name in shuffled(draw, names):
                scene.part(cabinet, "drawer", name, name=name, holds=holds[n, name])
        yield scene


WORLDS = [handles, tags, parts, swaps, rebuilt, pointers, twins, glimpses, grid, namesakes]
