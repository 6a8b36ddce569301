"""Worlds whose things stay the same while the links between them change."""

from ..scene import INPUT, Scene
from .chance import COLORS, restack, shuffled, some, spells


def containers(draw):
    """Tools carried between a hand and boxes that come and go, on the same identifier or a new one."""
    where = {n: draw.randrange(4) for n in range(10)}
    for episodes in spells(draw, 40):
        scene = Scene(episodes)
        store, hand = scene.part(INPUT, "store"), scene.part(INPUT, "hand")
        held = [n for n in where if where[n] == "hand"]
        moved = held[0] if held else draw.randrange(10)
        where[moved] = "hand" if not held and draw.random() < 0.4 else draw.randrange(4)
        slots = {
            n: (scene.put(store, "box", f"box-{n}", label=f"box {n}"), "item")
            for n in some(draw, range(4), 2, 4)
        }
        slots["hand"] = (hand, "holding")
        for n, holder in where.items():
            if holder in slots:
                tool = scene.put(*slots[holder], f"tool-{n}", name=f"tool {n}", color=COLORS[n % 3])
                scene.part(tool, "weight", grams=100 * (n % 4 + 1))
                if n == moved and draw.random() < 0.5:
                    scene.rebuild(tool)
        yield scene


def relations(draw):
    """Which block is left of which, and which is clear, for the blocks in view."""
    order, clear = shuffled(draw, range(6)), set(range(3))
    for episodes in spells(draw):
        scene = Scene(episodes)
        objects, facts = scene.part(INPUT, "objects"), scene.part(INPUT, "relations")
        order.insert(draw.randrange(6), order.pop(draw.randrange(6)))
        clear ^= {draw.randrange(6)}
        seen = some(draw, range(6), 3, 5)
        blocks = {
            n: scene.put(objects, "object", f"block-{n}", handle=f"obj-{n}") for n in order if n in seen
        }
        row = list(blocks.values())
        for place, left in enumerate(row):
            for right in row[place + 1 :]:
                scene.relate(facts, "relation", {"arg1": left, "arg2": right}, name="left-of")
        for n in sorted(clear & blocks.keys()):
            scene.relate(facts, "relation", {"arg1": blocks[n]}, name="clear")
        yield scene


def trials(draw):
    """A blocks world with a `soar init` before each trial. Each has a goal of its own, and is built in a new order."""
    for trial in range(5):
        below, goal, order = dict.fromkeys("abcde"), dict.fromkeys("abcde"), shuffled(draw, "abcde")
        for _ in range(8):
            restack(draw, goal)
        for step, episodes in enumerate(spells(draw, 7)):
            scene = Scene(episodes, init=trial > 0 and step == 0)
            world, desired = scene.part(INPUT, "world"), scene.part(INPUT, "desired", trial=trial)
            blocks = {
                name: scene.put(world, "object", f"block-{name}", name=name, type="block") for name in order
            }
            blocks[None] = scene.put(world, "object", "block-table", name="table", type="table")
            for holder, stacks in ((world, below), (desired, goal)):
                for name in order:
                    scene.relate(holder, "ontop", {"top": blocks[name], "bottom": blocks[stacks[name]]})
            if scene.init:
                scene.rebuild(world, desired, *blocks.values())
            restack(draw, below)
            yield scene


def route(draw):
    """A linked list of stops, which are added, dropped and moved. Now and then it is rebuilt whole."""
    stops, unused = list(range(8)), list(range(8, 30))
    for episodes in spells(draw):
        scene = Scene(episodes)
        event = draw.random()
        if event < 0.3 and unused:
            stops.insert(draw.randint(0, len(stops)), unused.pop())
        elif event < 0.45 and len(stops) > 4:
            stops.pop(draw.randrange(len(stops)))
        elif event < 0.7:
            stops.insert(draw.randrange(len(stops)), stops.pop(draw.randrange(len(stops))))
        previous, attribute = scene.part(INPUT, "route"), "first"
        anew = draw.random() < 0.3
        for n in stops:
            stop = scene.show(f"stop-{n}", town=f"town {n}", action=["load", "unload"][n % 2])
            scene.point(previous, attribute, stop)
            previous, attribute = stop, "next"
            if anew:
                scene.rebuild(stop)
        yield scene


def stack(draw):
    """A stack of tasks that hangs on its newest entry alone, and is pushed more than it is popped."""
    tasks = []
    for number, episodes in enumerate(spells(draw)):
        scene = Scene(episodes)
        if len(tasks) > 1 and draw.random() < 0.25:
            tasks.pop()
        else:
            tasks.append((number, draw.choice(["fetch", "open", "find"])))
        above, attribute = scene.part(INPUT, "agenda"), "top"
        for ticket, verb in reversed(tasks):
            task = scene.show(f"task-{ticket}", ticket=700 + ticket, verb=verb)
            scene.point(above, attribute, task)
            above, attribute = task, "below"
        yield scene


WORLDS = [containers, relations, trials, route, stack]
