"""A thousand agents walk to their goals, a step each turn."""

import numpy as np

import gridbench

level = gridbench.Map(gridbench.generate("warehouse", (84, 170)))
free = np.argwhere(level.open)
agents, goals = free[np.random.default_rng(1).integers(len(free), size=(2, 1000))]

MOVES = np.array([(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)])
turns = 0
while (steps := level.around(agents, goals))[:, 0].max() > 0:
    # The first side that is a step nearer. An agent that has arrived has none, and stays.
    is_nearer = (steps == steps[:, :1] - 1) & (steps >= 0)
    agents += MOVES[is_nearer.argmax(axis=1)]
    turns += 1
print(f"everyone arrived after {turns} turns")
