"""Names the edits and the index of `Map`. Add to it, and never change what it holds."""

import pickle

import numpy as np
import pytest

from gridbench import Map, generate


def test_an_edit_changes_the_map_but_not_what_was_taken_from_it() -> None:
    level = Map(np.array([[True, False, True], [True, True, True]]))
    cells, table = level.open, level.toward((0, 2))
    level.set_open((0, 1), True)
    assert (level.distance((0, 0), (0, 2)), table.distance((0, 0))) == (2, 4)
    assert level.open.all()
    assert not cells.all()
    assert pickle.loads(pickle.dumps(level)).open.all()
    with pytest.raises(ValueError, match="off the"):
        level.set_open((2, 0), True)


def test_the_index_comes_when_it_pays_and_goes_with_an_edit() -> None:
    level = Map(generate("maze", 61))
    free = np.argwhere(level.open)
    level.distance(free[0], free[1])
    states = [level.has_index]
    level.distances(free, free[::-1])
    states.append(level.has_index)
    level.set_open(free[0], False)
    states.append(level.has_index)
    level.prepare()
    assert [*states, level.has_index] == [False, True, False, True]
