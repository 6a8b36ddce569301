"""Worlds shaped like the memories of real agents, in which much has no name, or a name is used again."""

from itertools import count

from ..scene import INPUT, Scene, Thing
from .chance import COLORS, some, spells

WAYS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}


def eaters(draw):
    """A view of 25 nameless cells, each linked to its neighbours, whose contents shift as the eater moves."""
    ground = {(x, y): draw.choice(["wall", "food", "food", "empty"]) for x in range(9) for y in range(9)}
    x = y = 4
    offsets = [(i, j) for i in range(-2, 3) for j in range(-2, 3)]
    for episodes in spells(draw):
        scene = Scene(episodes)
        east, south = draw.choice(list(WAYS.values()))
        x, y = (x + east) % 9, (y + south) % 9
        ground[x, y] = "empty"
        scene.part(INPUT, "eater", name="red", x=x, y=y)
        cells = {
            (i, j): scene.show(f"cell-{i + 2}.{j + 2}", content=ground[(x + i) % 9, (y + j) % 9])
            for i, j in offsets
        }
        scene.point(INPUT, "my-location", cells[0, 0])
        for (i, j), cell in cells.items():
            for way, (east, south) in WAYS.items():
                if (i + east, j + south) in cells:
                    scene.point(cell, way, cells[i + east, j + south])
        yield scene


def tickets(draw):
    """A tracker gives a vehicle the lowest free id. Tickets point at vehicles, and leave before them."""
    plates, numbers, tracked, open_tickets = count(), count(), {}, {}
    for episodes in spells(draw, 40):
        scene = Scene(episodes)
        if len(tracked) > 2:
            del tracked[draw.choice(list(tracked))]
        while len(tracked) < draw.randint(3, 4):
            tracked[min(set(range(1, 6)) - set(tracked))] = next(plates)
        open_tickets = {n: plate for n, plate in open_tickets.items() if plate in tracked.values()}
        open_tickets = {n: open_tickets[n] for n in some(draw, open_tickets, 0, len(open_tickets))}
        open_tickets[next(numbers)] = draw.choice(list(tracked.values()))
        road, desk = scene.part(INPUT, "road"), scene.part(INPUT, "desk")
        vehicles = {
            plate: scene.put(
                road, "vehicle", f"vehicle-{plate}", id=n, plate=f"p {plate}", color=COLORS[plate % 3]
            )
            for n, plate in tracked.items()
        }
        for n, plate in open_tickets.items():
            ticket = scene.put(desk, "ticket", f"ticket-{n}", number=500 + n, fine=20 * (1 + n % 3))
            scene.point(ticket, "vehicle", vehicles[plate])
        yield scene


def messages(draw):
    """A queue of nameless messages, each a list of words, which is read from the front and made anew."""
    numbers, queue = count(), []
    for episodes in spells(draw):
        scene = Scene(episodes)
        queue = queue[draw.random() < 0.6 :][:3]
        queue.append((next(numbers), draw.choices(["go", "to", "the", "red", "door"], k=draw.randint(2, 4))))
        previous, attribute = scene.part(INPUT, "inbox"), "first"
        for n, words in queue:
            message = scene.show(Thing(f"message-{n}", twin=True), sender=["ann", "bo"][n % 2])
            scene.point(previous, attribute, message)
            previous, attribute, word = message, "next", message
            for place, spelling in enumerate(words):
                word = scene.part(word, "then" if place else "opens", spelling=spelling)
            scene.rebuild(message)
        yield scene


def carts(draw):
    """Carts with names come and go, each on four wheels that are all alike."""
    loads = {n: draw.choice(["hay", "wood"]) for n in range(4)}
    for episodes in spells(draw):
        scene = Scene(episodes)
        yard = scene.part(INPUT, "yard")
        loads[draw.randrange(4)] = draw.choice(["hay", "wood", "milk"])
        for n in some(draw, range(4), 1, 3):
            cart = scene.put(yard, "cart", f"cart-{n}", name=f"cart {n}", load=loads[n])
            for corner in range(4):
                scene.put(cart, "wheel", Thing(f"cart-{n}/wheel-{corner}", twin=True), spokes=8 + n)
        yield scene


WORLDS = [eaters, tickets, messages, carts]
