"""Wolves chase a hero across a swamp, and rabbits flee from the hero."""

import numpy as np

import gridbench

rng = np.random.default_rng(1)
costs = np.where(gridbench.generate("rooms", (40, 60)), rng.choice([1, 1, 1, 5], (40, 60)), 0)
level = gridbench.Terrain(costs, straight=2, diagonal=3)
hero, *others = rng.choice(np.argwhere(costs), 7, replace=False)
wolves, rabbits = others[:3], others[3:]

# One search serves every wolf.
chase = level.toward([hero])

# To flee, every cell is a goal, with a penalty for being near the hero. Doubling that penalty
# makes a distant refuge worth the walk, so a rabbit does not stay in the nearest corner.
reach = level.field([hero])
danger = reach.max() - reach[reach >= 0]
flee = level.toward(np.argwhere(reach >= 0), start=2 * danger)

for animal, way, pack in ("wolf", chase, wolves), ("rabbit", flee, rabbits):
    for first in pack:
        cell = tuple(first)
        while (step := way.next_step(cell)) is not None:
            cell = step
        print(f"A {animal} went from {reach[tuple(first)]} to {reach[cell]} away from the hero")
