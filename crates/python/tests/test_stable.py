"""Names every item of the package. Add to it, and never change what it holds."""

import multiprocessing
import pickle
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from gridbench import Map, generate

# A ring of eight cells around a pillar, a wall, and a lone cell.
RING = np.array([[letter == "." for letter in row] for row in ["...#.", ".#.##", "...##"]])


def plain_field(cells: np.ndarray, source: tuple[int, int]) -> np.ndarray:
    steps = np.full(cells.shape, -1)
    steps[source] = 0
    queue = deque([source])
    while queue:
        row, col = queue.popleft()
        for near in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
            is_inside = 0 <= near[0] < cells.shape[0] and 0 <= near[1] < cells.shape[1]
            if is_inside and cells[near] and steps[near] < 0:
                steps[near] = steps[row, col] + 1
                queue.append(near)
    return steps


def test_every_call_on_a_small_map() -> None:
    ring = Map(RING)
    assert (ring.distance((0, 1), (2, 1)), ring.distance([0, 0], np.array([0, 4]))) == (4, None)
    results = [
        (ring.distances([(0, 0), (0, 0)], np.array([(2, 2), (0, 4)], np.uint8)), [4, -1]),
        (ring.around([(1, 0), (0, 4)], [(0, 2)] * 2), [[3, 2, 4, -2, -2], [-1, -2, -2, -2, -2]]),
        (ring.path((1, 0), (0, 1)), [[1, 0], [0, 0], [0, 1]]),
        (ring.field([(0, 0), (2, 2)]), [[0, 1, 2, -1, -1], [1, -1, 1, -1, -1], [2, 1, 0, -1, -1]]),
    ]
    for found, expected in results:
        assert (found.dtype, found.tolist()) == (np.int32, expected)
    assert ring.path((0, 0), (0, 4)) is None
    steps, a, b = ring.diameter()
    assert steps == ring.distance(a, b) == 4
    assert Map(np.zeros((2, 2), bool)).diameter() is None


def test_answers_are_the_same_before_and_after_it_prepares_itself() -> None:
    cells = generate("caves", (60, 70), seed=3)
    level, free = Map(cells), np.argwhere(cells)
    field = plain_field(cells, tuple(free[0]))
    assert np.array_equal(level.field(free[:1]), field)
    for cell in free[::7]:
        steps, path = field[tuple(cell)], level.path(cell, free[0])
        assert level.distance(cell, free[0]) == (steps if steps >= 0 else None)
        assert steps == (-1 if path is None else len(path) - 1)
    goals = np.broadcast_to(free[0], free.shape)
    for asked in level, Map(cells):
        assert np.array_equal(asked.distances(free, goals), field[cells])
        assert np.array_equal(asked.around(free, goals)[:, 0], field[cells])


def test_any_memory_order_is_copied_and_kept_read_only() -> None:
    for cells in RING.copy(), np.asfortranarray(RING), np.repeat(RING, 2, axis=1)[:, ::2]:
        ring = Map(cells)
        cells[:] = False
        assert ring.open.dtype == bool and np.array_equal(ring.open, RING)
    with pytest.raises(ValueError, match="read-only"):
        ring.open[0, 0] = False


def test_empty_lists_give_empty_results() -> None:
    ring = Map(RING)
    assert ring.distances([], []).shape == (0,)
    assert ring.around(np.empty((0, 2), int), []).shape == (0, 5)
    assert (ring.field([]) == -1).all()


def test_bad_arguments_are_named() -> None:
    ring = Map(RING)
    for error, message, call in [
        (TypeError, "0 and 1", lambda: Map(RING.astype(int))),
        (ValueError, "2 dimensions", lambda: Map(RING[0])),
        (ValueError, "over the limit", lambda: Map(np.broadcast_to(True, (10**5, 10**5)))),
        (ValueError, r"b = \(1, 1\) is on a wall", lambda: ring.distance((0, 0), (1, 1))),
        (ValueError, r"a = \(-1, 0\) is off", lambda: ring.path((-1, 0), (0, 0))),
        (ValueError, "a = .* is off", lambda: ring.path((2**70, 0), (0, 0))),
        (ValueError, r"sources\[1\] = \(4294967296, 0\)", lambda: ring.field([(0, 0), (2**32, 0)])),
        (ValueError, r"goals\[0\] = .* is off", lambda: ring.around([(0, 0)], [(0, 2**70)])),
        (ValueError, "1 starts but 0 goals", lambda: ring.distances([(0, 0)], [])),
        (ValueError, r"shape \(n, 2\)", lambda: ring.field((0, 0))),
        (TypeError, "integers", lambda: ring.field([(0.5, 0)])),
        (ValueError, "moon", lambda: generate("moon", 9)),
    ]:
        with pytest.raises(error, match=message):
            call()


def test_a_map_is_read_from_a_file(tmp_path: Path) -> None:
    file = tmp_path / "ring.map"
    with pytest.raises(FileNotFoundError, match="ring.map"):
        Map.read(file)
    file.write_text("type octile\r\nheight 3\r\nwidth 5\r\nmap\r\n...@.\r\n.T.@@\r\n...@@\r\n")
    assert np.array_equal(Map.read(file).open, RING)
    file.write_text("2 2\n..\n.?\n")
    with pytest.raises(ValueError, match="line 3"):
        Map.read(str(file))


def test_generated_maps_depend_on_their_flags_alone() -> None:
    assert generate("open", 3).tolist() == [[True] * 3] * 3
    assert np.array_equal(generate("noise:land=60", (4, 9)), generate("noise:land=60", (4, 9), 0))
    assert not np.array_equal(generate("noise", 9), generate("noise", 9, seed=1))


def total(level: Map) -> int:
    free = np.tile(np.argwhere(level.open), (20, 1))
    return int(level.distances(free, free[::-1]).sum())


def test_threads_share_a_map_and_processes_get_copies() -> None:
    level = Map(generate("rooms", 50))
    expected = total(pickle.loads(pickle.dumps(level)))
    with multiprocessing.Pool(1) as pool:
        assert pool.apply_async(total, (level,)).get(timeout=120) == expected
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(total, [level] * 6)) == [expected] * 6
