"""Names every item of `Octile`. Add to it, and never change what it holds."""

import pickle
import runpy
from math import sqrt
from pathlib import Path

import numpy as np
import pytest

from gridbench import Octile, generate

# A room with a pillar, a wall, and a lone cell.
OPEN = np.array([[1, 1, 1, 0, 1], [1, 1, 1, 0, 0], [1, 0, 1, 0, 0]], dtype=bool)


@pytest.mark.parametrize("is_prepared", [False, True])
def test_every_call_on_a_small_map(is_prepared):
    level = Octile(OPEN)
    if is_prepared:
        level.prepare()
    assert level.distance((0, 0), (1, 1)) == sqrt(2)
    assert (level.distance((2, 0), (2, 2)), level.distance((0, 0), (0, 4))) == (4.0, None)
    lengths = level.distances([(0, 0), (0, 4)], [(1, 2), (0, 0)])
    assert (lengths.dtype, lengths.tolist()) == (np.float64, [1 + sqrt(2), -1])
    assert level.distances([(0, 0), (0, 1)], (0, 2)).tolist() == [2, 1]
    assert level.path((2, 0), (2, 2)).tolist() == [[2, 0], [1, 0], [1, 1], [1, 2], [2, 2]]
    assert (level.path((0, 4), (0, 4)).tolist(), level.path((0, 0), (0, 4))) == ([[0, 4]], None)
    assert level.turns((2, 0), (2, 2)).tolist() == [[2, 0], [1, 0], [1, 2], [2, 2]]
    assert (level.turns((0, 0), (0, 4)), level.has_index) == (None, is_prepared)
    level.set_open((2, 1), True)
    assert not level.has_index
    assert (level.distance((2, 0), (2, 2)), level.open[2, 1]) == (2.0, True)
    assert repr(level) == "<gridbench.Octile of 3x5 cells>"


def test_a_file_and_a_pickle_give_the_same_map(tmp_path):
    (tmp_path / "a.map").write_text("type octile\nheight 1\nwidth 3\nmap\n.@.\n")
    assert Octile.read(tmp_path / "a.map").open.tolist() == [[True, False, True]]
    level = Octile(generate("caves", 60))
    level.prepare()
    copy, cells = pickle.loads(pickle.dumps(level)), np.argwhere(level.open)
    for goal in cells[::97]:
        assert np.array_equal(copy.path(cells[0], goal), level.path(cells[0], goal))


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match=r"b = \(2, 1\) is on a wall"):
        Octile(OPEN).distance((0, 0), (2, 1))
    with pytest.raises(ValueError, match="off the map"):
        Octile(OPEN).set_open((3, 0), True)
    with pytest.raises(TypeError, match="bool"):
        Octile(OPEN.astype(int))


def test_a_door_closes_and_the_path_changes(capsys):
    runpy.run_path(str(Path(__file__).parents[1] / "examples" / "door.py"))
    assert capsys.readouterr().out == "through row 1: 8.83\nthrough row 4: 12.49\n"
