"""What the worlds draw from."""

from itertools import product

COLORS = ["red", "green", "blue", "yellow"]
SHAPES = ["cube", "sphere", "arch"]
SIZES = ["small", "large"]


def spells(draw, count=30):
    """The lengths of scenes. One in five is shorter than the threshold."""
    return [draw.randint(1, 8) if draw.random() < 0.2 else draw.randint(12, 35) for _ in range(count)]


def looks(draw, count):
    """No two looks are the same, though each colour, shape and size is shared."""
    chosen = draw.sample(list(product(COLORS, SHAPES, SIZES)), count)
    return [dict(zip(("color", "shape", "size"), look, strict=True)) for look in chosen]


def place(draw, side=10):
    return {"x": draw.randrange(side), "y": draw.randrange(side)}


def some(draw, things, least, most):
    return draw.sample(list(things), draw.randint(least, most))


def shuffled(draw, things):
    return draw.sample(list(things), len(things))


def restack(draw, below):
    """Move a clear block onto another, or onto the table, which is None."""
    moved, *others = shuffled(draw, [block for block in below if block not in below.values()])
    below[moved] = draw.choice([*others, *others, None])
