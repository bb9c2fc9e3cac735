"""Names every item of `Terrain`. Add to it, and never change what it holds."""

import pickle
import re
import runpy
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from gridbench import Terrain, TerrainToward

# A road around a swamp, a wall, and a lone cell.
COSTS = np.array([[1, 9, 2, 0, 1], [1, 1, 1, 0, 0]])
MAX = 2**31 - 1


def test_every_call_on_a_small_map():
    level = Terrain(COSTS)
    assert (level.distance((0, 0), (0, 2)), level.distance((0, 2), (0, 0))) == (5, 4)
    limited = level.field([(0, 0), (0, 2)], start=[0, 1], limit=2)
    for found, expected in [
        (level.path((1, 1), (0, 2)), [[1, 1], [1, 2], [0, 2]]),
        (level.path((1, 1), (0, 4), closest=True), [[1, 1], [1, 2], [0, 2]]),
        (level.path((1, 1), (1, 3), closest=True), [[1, 1], [1, 2]]),
        (level.field([(0, 0)]), [[0, 9, 5, -1, -1], [1, 2, 3, -1, -1]]),
        (level.field([], start=[]), [[-1] * 5] * 2),
        (limited, [[0, -1, 1, -1, -1], [1, 2, 2, -1, -1]]),
        (level.descend(limited, (1, 2)), [[1, 2], [0, 2]]),
        (level.descend(np.asfortranarray(limited, np.int64), (1, 2)), [[1, 2], [0, 2]]),
    ]:
        assert (found.dtype, found.tolist()) == (np.int32, expected)
    assert level.distance((0, 0), (0, 4)) is level.path((0, 0), (0, 4)) is None
    assert level.descend(limited, (0, 1)) is None
    assert level.descend(np.ma.masked_equal(limited, 2), (1, 2)) is None
    assert level.nearest((1, 2), [(0, 4), (0, 0), (0, 2), (1, 0)]) == (2, 2)
    assert level.nearest((0, 4), [(0, 0)]) is level.nearest((0, 4), []) is None


def test_an_edit_changes_the_terrain_and_its_copies_keep_their_moves():
    level = Terrain(COSTS, straight=2, diagonal=3, cut_corners=True)
    level.set_cost((1, 3), 1)
    for asked in level, pickle.loads(pickle.dumps(level)):
        assert asked.distance((1, 2), (0, 4)) == 5
    assert Terrain(level.costs, 2, None, cut_corners=True).distance((1, 2), (0, 4)) is None
    assert Terrain(level.costs, 2, 3).distance((1, 2), (0, 4)) is None
    assert (level.costs.dtype, level.costs[1, 3], COSTS[1, 3]) == (np.uint8, 1, 0)
    with pytest.raises(ValueError, match="read-only"):
        level.costs[0, 0] = 2


def test_any_integers_are_costs_and_a_masked_cell_is_a_wall():
    for dtype in "u1", "i1", ">i2", "u8":
        assert np.array_equal(Terrain(np.asfortranarray(COSTS, dtype)).costs, COSTS)
    assert np.array_equal(Terrain(np.ma.masked_less(np.where(COSTS, COSTS, -99), 0)).costs, COSTS)
    assert np.array_equal(Terrain(COSTS > 0).costs, COSTS > 0)


@pytest.mark.parametrize(
    ("costs", "expected"),
    [
        (np.array([[0.1, np.inf, np.nan, 0, -1, 0.5, 1e-9]]), [51, 0, 0, 0, 0, 255, 1]),
        (np.array([[1, -1, -5, 0, -1, 9]], "i1"), [1, 0, 0, 0, 0, 9]),
        (np.array([[200, 1000, 0, -1, 1]]), [51, 255, 0, 0, 1]),
    ],
)
def test_the_advice_for_refused_costs_keeps_the_walls_and_the_ratios(costs, expected):
    with pytest.raises((TypeError, ValueError), match="0 is a wall") as refusal:
        Terrain(costs)
    advice = re.findall("`(.*?)`", str(refusal.value))[0]
    assert Terrain(eval(advice, {"np": np, "costs": costs})).costs.tolist() == [expected]


def test_lists_and_steps_toward_goals():
    level = Terrain(COSTS, straight=2, diagonal=3)
    totals = level.distances([(0, 0), (0, 4), (0, 1)], (0, 2))
    assert (totals.dtype, totals.tolist()) == (np.int32, [9, -1, 4])
    assert level.path((0, 3), (1, 2), closest=True).tolist() == [[0, 3], [0, 2], [1, 2]]
    assert level.toward([(0, 0), (0, 2)], start=[9, 0], limit=4).distance((0, 0)) is None
    chase = level.toward([(0, 2)])
    level.set_cost((1, 1), 0)
    assert isinstance(chase, TerrainToward) and chase.field.dtype == np.int32
    assert chase.field.tolist() == [[9, 4, 0, -1, -1], [8, 6, 4, -1, -1]]
    assert (chase.distance((0, 0)), chase.next_step((0, 0))) == (9, (1, 1))
    assert chase.next_step((0, 2)) is chase.next_step((0, 4)) is chase.distance((0, 4)) is None
    with pytest.raises(ValueError, match=r"cell = \(0, 3\) is on a wall"):
        chase.next_step((0, 3))


def test_bad_arguments_are_named():
    level, far, one = Terrain(COSTS), Terrain(COSTS, MAX), [(0, 0)]
    assert far.distance((0, 0), (1, 0)) == far.field(one, limit=MAX).max() == MAX
    for error, message, call in [
        (ValueError, "costs .* to 255, not 256", lambda: Terrain([[1, 256]])),
        (ValueError, "over the limit", lambda: Terrain(np.broadcast_to(1, (10**5, 10**5)))),
        (TypeError, "not 1.41: straight=5", lambda: Terrain(COSTS, diagonal=1.41)),
        (ValueError, "not 0: .*None is four ways", lambda: Terrain(COSTS, diagonal=0)),
        (TypeError, "not True: straight=5", lambda: Terrain(COSTS, diagonal=True)),
        (TypeError, "not True", lambda: Terrain(COSTS, True)),
        (TypeError, "limit .* not False", lambda: level.toward(one, limit=False)),
        (ValueError, "cut_corners .* factor", lambda: Terrain(COSTS, cut_corners=True)),
        (ValueError, "not -1", lambda: Terrain(COSTS, straight=-1)),
        (ValueError, r"b = \(0, 3\) is on a wall", lambda: level.path((0, 0), (0, 3))),
        (ValueError, "b = .* is off", lambda: level.path((0, 0), (2, 0), closest=True)),
        (ValueError, "cell = .* is off", lambda: level.set_cost((-1, 0), 1)),
        (ValueError, "cost .* not 256", lambda: level.set_cost((0, 0), 256)),
        (ValueError, "start .* not -1", lambda: level.field(one, start=[-1])),
        (TypeError, "start must be integers", lambda: level.field(one, start=[0.5])),
        (ValueError, "for each source", lambda: level.field(one, start=[0, 0])),
        (ValueError, "masked", lambda: level.field(one, start=np.ma.masked_all(1, int))),
        (ValueError, "limit .* not -1", lambda: level.field(one, limit=-1)),
        (ValueError, "np.transpose", lambda: level.nearest((0, 0), np.nonzero(COSTS == 1))),
        (ValueError, "the map is 2x5", lambda: level.descend(COSTS.T, (0, 0))),
        (TypeError, "integers", lambda: level.descend(COSTS * -1.2, (0, 0))),
        (ValueError, "not -9", lambda: level.descend(-COSTS, (0, 1))),
        (ValueError, f"past {MAX}", lambda: level.field(one, start=[MAX])),
        (ValueError, f"past {MAX}", lambda: far.distance((0, 0), (1, 1))),
    ]:
        with pytest.raises(error, match=message):
            call()


def test_a_search_sees_one_state_while_another_thread_edits():
    level = Terrain(np.ones((1, 3000), int))

    def edit_and_ask(cost):
        level.set_cost((0, 1500), cost)
        return level.distance((0, 0), (0, 2999))

    with ThreadPoolExecutor(3) as threads:
        assert set(threads.map(edit_and_ask, [1, 2] * 20)) <= {2999, 3000}


def test_wolves_reach_the_hero_and_rabbits_get_away(capsys):
    runpy.run_path(str(Path(__file__).parent.parent / "examples" / "monsters.py"))
    moves = re.findall(r"A (\w+) went from (\d+) to (\d+)", capsys.readouterr().out)
    assert [animal for animal, _, _ in moves] == ["wolf"] * 3 + ["rabbit"] * 3
    for animal, before, after in moves:
        assert int(after) == 0 if animal == "wolf" else int(after) > int(before)
