"""Wolves chase a hero across a swamp, and rabbits flee from the hero."""

import numpy as np

import gridbench

rng = np.random.default_rng(1)
costs = np.where(gridbench.generate("rooms", (40, 60)), rng.choice([1, 1, 1, 5], (40, 60)), 0)
level = gridbench.Terrain(costs, straight=2, diagonal=3)
hero, *others = rng.choice(np.argwhere(costs), 7, replace=False)
wolves, rabbits = others[:3], others[3:]

# One field serves every wolf: downhill is towards the hero.
chase = level.field([hero])

# To flee, every cell is a source, and the farther from the hero the better. The factor over 1 makes
# a far refuge worth more than the way there, so a rabbit does not stay in the nearest corner.
cells = np.argwhere(chase >= 0)
danger = chase.max() - chase[chase >= 0]
flee = level.field(cells, start=danger * 6 // 5)

for name, field, pack in ("wolves", chase, wolves), ("rabbits", flee, rabbits):
    paths = [path for cell in pack if (path := level.descend(field, cell)) is not None]
    before, after = (sum(int(chase[tuple(path[end])]) for path in paths) for end in (0, -1))
    print(f"{len(paths)} {name} went from a total distance of {before} to {after}")
