"""A map stays the same map, whatever was asked of it and however it is copied."""

import copy
import multiprocessing
import pickle
import threading
import time

import numpy as np
import pytest

from gridbench import Map, generate


def paths(level):
    free = np.argwhere(level.open)
    pairs = free[np.random.default_rng(1).integers(len(free), size=(40, 2))]
    found = [level.path(a, b) for a, b in [free[[0, -1]], *pairs]]
    return [None if path is None else path.tolist() for path in found]


@pytest.mark.parametrize("cells", [np.ones((6, 6), bool), generate("caves", 70)])
def test_only_prepare_may_change_a_path(cells):
    level, free = Map(cells), np.argwhere(cells)
    searched = paths(level)
    level.distances(free, free[::-1])
    level.around(free[:1], free[:1])
    assert paths(level) == searched == paths(pickle.loads(pickle.dumps(level)))

    level.prepare()
    prepared = paths(level)
    assert [len(path or []) for path in prepared] == [len(path or []) for path in searched]
    assert paths(pickle.loads(pickle.dumps(level))) == prepared == paths(copy.copy(level))


def test_the_cells_cannot_be_changed_through_open():
    level = Map(np.ones((2, 3), bool))
    with pytest.raises(ValueError, match="WRITEABLE"):
        level.open.setflags(write=True)
    assert isinstance(level.open.base, bytes)
    level.open.resize((3, 2))
    assert pickle.loads(pickle.dumps(level)).open.tolist() == [[True] * 3] * 2


def test_a_stored_pickle_opens():
    # The class `gridbench.Map`, called with its cells.
    stored = b"cgridbench\nMap\n(cnumpy\narray\n(((I01\nI00\nlltRtR."
    assert pickle.loads(stored).open.tolist() == [[True, False]]


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_child_answers_when_forked_while_another_thread_prepares():
    level = Map(generate("rooms", 400))
    cell = np.argwhere(level.open)[:1]
    thread = threading.Thread(target=level.around, args=(cell, cell))
    child = multiprocessing.get_context("fork").Process(target=level.around, args=(cell, cell))
    thread.start()
    time.sleep(0.001)
    child.start()
    child.join(60)
    child.kill()
    thread.join()
    assert child.exitcode == 0
