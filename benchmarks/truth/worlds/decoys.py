"""Worlds in which no attribute is called a name, or another looks more like a key than the key does."""

from itertools import product

from ..scene import INPUT, Scene
from .chance import COLORS, looks, place, shuffled, some, spells


def ranks(draw):
    """Goods in order of distance, made anew at each reading. Their place in that order is unique too."""
    look = looks(draw, 9)
    for episodes in spells(draw):
        scene = Scene(episodes)
        shelf = scene.part(INPUT, "shelf")
        for index, n in enumerate(some(draw, range(9), 4, 6)):
            scene.rebuild(scene.put(shelf, "good", f"good-{n}", index=index, sku=f"s{n}", **look[n]))
        yield scene


def seats(draw):
    """The same guests throughout, who change seats two at a time."""
    order = list(range(6))
    for episodes in spells(draw):
        scene = Scene(episodes)
        a, b = draw.sample(range(6), 2)
        order[a], order[b] = order[b], order[a]
        table = scene.part(INPUT, "table")
        for seat, n in enumerate(order):
            scene.put(table, "guest", f"guest-{n}", seat=seat, surname=f"guest {n}", diet=COLORS[n % 4])
        yield scene


def cards(draw):
    """Cards known by suit and rank together, passed between players on a new identifier."""
    deck = list(product(["hearts", "spades", "clubs"], range(2, 6)))
    holder = {card: n % 3 for n, card in enumerate(shuffled(draw, deck))}
    for episodes in spells(draw):
        scene = Scene(episodes)
        passed = draw.choice(deck)
        holder[passed] = (holder[passed] + draw.randint(1, 2)) % 3
        players = [scene.put(INPUT, "player", f"player-{n}", side=side) for n, side in enumerate("new")]
        for (suit, rank), n in holder.items():
            card = scene.put(players[n], "card", f"card-{suit}-{rank}", suit=suit, rank=rank)
            if (suit, rank) == passed:
                scene.rebuild(card)
        yield scene


def grippers(draw):
    """Two grippers that take blocks from a table, and hand them to each other."""
    look, held = looks(draw, 7), {"left": None, "right": None}
    for episodes in spells(draw):
        scene = Scene(episodes)
        side = draw.choice(list(held))
        if draw.random() < 0.3:
            held = {"left": held["right"], "right": held["left"]}
        else:
            held[side] = draw.choice([None, *(n for n in range(7) if n not in held.values())])
        table = scene.part(INPUT, "table")
        holders = {n: (scene.part(INPUT, side, force=5), "grips") for side, n in held.items()}
        for n in range(7):
            block = scene.put(*holders.get(n, (table, "block")), f"block-{n}", **look[n])
            if draw.random() < 0.1:
                scene.rebuild(block)
        yield scene


def lingering(draw):
    """A target that the agent holds on to after it has left the view."""
    target = 0
    for episodes in spells(draw):
        scene = Scene(episodes)
        view, seen = scene.part(INPUT, "view"), some(draw, range(8), 3, 5)
        if draw.random() < 0.3:
            target = draw.choice(seen)
        birds = {
            n: scene.show(f"bird-{n}", ring=f"r{n}", plumage=COLORS[n % 4]) for n in sorted({*seen, target})
        }
        for n in seen:
            scene.point(view, "bird", birds[n])
        scene.point(INPUT, "target", birds[target])
        yield scene


def nests(draw):
    """Crates inside crates, to any depth, which are repacked."""
    inside = dict.fromkeys(range(8))
    for episodes in spells(draw):
        scene = Scene(episodes)
        moved = draw.randrange(1, 8)
        inside[moved] = draw.choice([None, *range(moved)])
        crates = {None: scene.part(INPUT, "hold")}
        for n, outer in inside.items():
            crates[n] = scene.put(crates[outer], "crate", f"crate-{n}", stencil=f"c{n}", wood=COLORS[n % 2])
        yield scene


def walkers(draw):
    """People known only by their looks, who walk on and off, each with a position of their own."""
    look, at = looks(draw, 8), [place(draw, 100) for _ in range(8)]
    seen = set(range(4))
    for episodes in spells(draw):
        scene = Scene(episodes)
        seen ^= {draw.randrange(8)}
        for n in some(draw, range(8), 1, 2):
            at[n] = place(draw, 100)
        street = scene.part(INPUT, "street")
        for n in sorted(seen):
            scene.put(street, "walker", f"walker-{n}", **look[n], **at[n])
        yield scene


WORLDS = [ranks, seats, cards, grippers, lingering, nests, walkers]
