"""A unit of 2 x 2 cells, known by its top left cell, needs a wider door."""

import numpy as np

import gridbench

PLAN = [
    "......",
    "...#..",
    "......",
    "......",
]
cells = np.array([list(row) for row in PLAN]) == "."
# The unit can stand where all four of its cells are open.
fits = cells[:-1, :-1] & cells[1:, :-1] & cells[:-1, 1:] & cells[1:, 1:]
small, large = (gridbench.Map(it).distance((0, 0), (0, 4)) for it in (cells, fits))
print(f"small: {small}, large: {large}")
