"""Names the calls of `Map` that planners use. Add to it, and never change what it holds."""

import runpy
from pathlib import Path

import numpy as np
import pytest

from gridbench import Map, Toward, generate

# A ring around a pillar, a wall, and a lone cell.
OPEN = np.array([[1, 1, 1, 0, 1], [1, 0, 1, 0, 0], [1, 1, 1, 0, 0]], dtype=bool)


def test_every_call_on_a_small_map():
    level = Map(OPEN)
    assert (level.next_step((1, 0), (1, 2)), level.next_step((1, 0), (1, 0))) == ((0, 0), None)
    assert level.nearest((1, 0), [(2, 1), (0, 4), (0, 1)]) == (2, 2)
    assert level.nearest((1, 0), [(0, 4)]) is level.nearest((1, 0), []) is None
    for goal in (0, 2), [0, 2], np.array([0, 2]):
        assert level.distances([(0, 0), (0, 4)], goal).tolist() == [2, -1]
    assert level.around([(0, 0)], (0, 2)).tolist() == [[2, -2, 3, -2, 1]]
    table = level.toward((0, 2))
    assert isinstance(table, Toward)
    assert (table.distance((2, 0)), table.distance((0, 4))) == (4, None)
    with pytest.raises(ValueError, match="on a wall"):
        table.distance((1, 1))
    with pytest.raises(ValueError, match="on a wall"):
        level.toward((1, 1))


def test_a_table_outlives_its_map_and_equals_a_field():
    cells = generate("rooms", 40)
    free = np.argwhere(cells)
    table, field = Map(cells).toward(free[0]), Map(cells).field(free[:1])
    found = [table.distance(cell) for cell in free]
    assert [-1 if steps is None else steps for steps in found] == field[cells].tolist()


def test_a_large_unit_takes_the_wide_door(capsys):
    runpy.run_path(str(Path(__file__).parents[1] / "examples" / "large_units.py"))
    assert capsys.readouterr().out == "small: 4, large: 8\n"
