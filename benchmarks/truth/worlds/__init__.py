"""The worlds. Each is a function of a random generator that yields scenes."""

import random

from . import agents, change, decoys, household, identity, layouts, states, structure

WORLDS = {
    world.__name__: world
    for module in (identity, change, structure, decoys, states, layouts, household, agents)
    for world in module.WORLDS
}


def scenes_of(world, seed):
    return list(WORLDS[world](random.Random(f"{world} {seed}")))
