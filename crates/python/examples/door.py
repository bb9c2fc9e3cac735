"""A guard crosses a hall. A door closes, and the path changes."""

import numpy as np

import gridbench

PLAN = [
    "....#....",
    ".........",
    "....#....",
    "....#....",
    ".........",
]
hall = gridbench.Octile(np.array([list(row) for row in PLAN]) == ".")
guard, alarm, door = (0, 0), (0, 8), (1, 4)

for is_open in True, False:
    hall.set_open(door, is_open)
    path = hall.path(guard, alarm)
    assert path is not None
    (row,) = path[path[:, 1] == 4, 0]
    print(f"through row {row}: {hall.distance(guard, alarm):.2f}")
