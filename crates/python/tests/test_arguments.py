"""Arguments that numpy and Python give a meaning of their own."""

import errno
import re
from pathlib import Path

import numpy as np
import pytest

from gridbench import Map

OPEN = np.ones((6, 6), bool)


class Variable:
    """Gives a masked array when converted, as a netCDF variable does."""

    def __init__(self, array):
        self.array = array

    def __array__(self, dtype=None, copy=None):
        return self.array


def test_a_masked_cell_is_a_wall():
    heights = np.ma.masked_equal([[1, -9, 1], [1, 1, 1]], -9)
    cells = heights < 10
    for given in cells, list(cells), tuple(cells), Variable(cells), cells.T.copy().T:
        assert Map(given).distance((0, 0), (0, 2)) == 4
    assert cells.data.all()
    assert Map(np.ma.array(OPEN)).open.all()


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
def test_other_subclasses_are_plain_arrays():
    assert Map(np.matrix(OPEN)).field(np.matrix([[0, 5]]))[0, 0] == 5


def test_a_masked_position_is_refused():
    sources = np.ma.masked_equal([[0, 5], [3, 4]], 3)
    for given in sources, list(sources), Variable(sources):
        with pytest.raises(ValueError, match="sources has masked items"):
            Map(OPEN).field(given)
    with pytest.raises(TypeError):
        Map(OPEN).distance(sources[1], (0, 0))
    assert np.argwhere(Map(OPEN).field(np.ma.compress_rows(sources)) == 0).tolist() == [[0, 5]]


@pytest.mark.parametrize("cells", [[], [[0, 5]], [[0, 5], [3, 4]], [[0, 5], [3, 4], [5, 5]]])
def test_an_index_tuple_is_refused_and_its_cure_works(cells):
    level, mask = Map(OPEN), np.zeros_like(OPEN)
    for row, column in cells:
        mask[row, column] = True
    rows, columns = np.nonzero(mask)
    for index in (rows, columns), (rows.tolist(), columns.tolist()):
        with pytest.raises(ValueError, match=r"np.transpose\(sources\)"):
            level.field(index)
        with pytest.raises(ValueError, match=r"np.transpose\(goals\)"):
            level.distances(cells, index)
        assert np.argwhere(level.field(np.transpose(index)) == 0).tolist() == cells
    assert np.argwhere(level.field(tuple(map(tuple, cells))) == 0).tolist() == cells


@pytest.mark.parametrize(
    "cells",
    [
        np.array([[1, np.inf, 9]], np.float32),
        np.array([[1, np.nan, 0.5]]),
        np.array([[1.0, 0.0, 2.0]]),
        np.array([[0, 1, 0]]),
        np.array([list(".#.")]),
        np.array([[b".", b"#", b"."]]),
    ],
)
def test_the_advice_for_another_dtype_keeps_the_walls(cells):
    with pytest.raises(TypeError) as refusal:
        Map(cells)
    advice = re.findall("`(.*?)`", str(refusal.value))[0]
    assert Map(eval(advice, {"np": np, "cells": cells})).open.tolist() == [[True, False, True]]


def test_a_file_that_cannot_be_read_is_an_os_error(tmp_path: Path):
    for path, number in (tmp_path / "none.map", errno.ENOENT), (tmp_path, errno.EISDIR):
        with pytest.raises(OSError) as failure:
            Map.read(path)
        assert (failure.value.errno, failure.value.filename) == (number, str(path))
    with pytest.raises(TypeError):
        Map.read(0)
