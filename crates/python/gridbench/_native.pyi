import os
from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = ["Map", "Octile", "Terrain", "TerrainToward", "Toward", "generate"]

_Position: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
_Positions: TypeAlias = Sequence[_Position] | NDArray[np.integer[Any]]

@final
class Map:
    """A map of open cells and walls. A position is `(row, column)`, from 0."""

    def __new__(cls, open: NDArray[np.bool_] | Sequence[Sequence[bool]]) -> Map:
        """The map of a 2-D `bool` array, in which True is open. A masked cell is a wall."""

    @staticmethod
    def read(path: str | os.PathLike[str]) -> Map:
        """The map in a file, such as a Moving AI map."""

    @property
    def open(self) -> NDArray[np.bool_]:
        """A read-only copy of its cells."""

    def set_open(self, cell: _Position, is_open: bool) -> None:
        """Opens or closes a cell, in constant time. After a change the map searches again."""

    @property
    def has_index(self) -> bool:
        """Whether the map has an index now."""

    def prepare(self) -> None:
        """Builds the index now, and reads paths from it too. They may be other shortest paths."""

    def distance(self, a: _Position, b: _Position) -> int | None:
        """The steps between two cells, or None if there is no way."""

    def distances(self, starts: _Positions, goals: _Positions | _Position) -> NDArray[np.int32]:
        """The steps of each pair, with -1 where there is no way. One goal may serve all."""

    def around(self, cells: _Positions, goals: _Positions | _Position) -> NDArray[np.int32]:
        """The steps to each goal from its cell, and from above, below, left and right of that.

        -1 is for no way, and -2 for a neighbour that is a wall or off the map.
        """

    def next_step(self, cell: _Position, goal: _Position) -> tuple[int, int] | None:
        """The first of the cells above, below, left and right of `cell` that is nearer to `goal`.

        It is None if there is no way, and at the goal itself.
        """

    def toward(self, goal: _Position) -> Toward:
        """The distances to one goal, in place of a planner's table. Edits do not change them."""

    def nearest(self, a: _Position, targets: _Positions) -> tuple[int, int] | None:
        """The index of the nearest target and its steps, or None if there is no way."""

    def path(self, a: _Position, b: _Position) -> NDArray[np.int32] | None:
        """A shortest path with both its ends, or None if there is no way."""

    def field(self, sources: _Positions) -> NDArray[np.int32]:
        """The steps to every cell from the nearest source; -1 on walls and out of reach."""

    def diameter(self) -> tuple[int, tuple[int, int], tuple[int, int]] | None:
        """The longest shortest path's steps and ends, or None if no cell is open."""

@final
class Toward:
    """The distances to one goal on a `Map`. It belongs to one thread at a time."""

    def distance(self, cell: _Position) -> int | None:
        """The steps from a cell to the goal, or None if there is no way."""

@final
class Octile:
    """A map on which a straight step costs 1, and a diagonal one the root of 2.

    A diagonal step needs both cells beside it open.
    """

    def __new__(cls, open: NDArray[np.bool_] | Sequence[Sequence[bool]]) -> Octile:
        """The map of a 2-D `bool` array, in which True is open. A masked cell is a wall."""

    @staticmethod
    def read(path: str | os.PathLike[str]) -> Octile:
        """The map in a file, such as a Moving AI map."""

    @property
    def open(self) -> NDArray[np.bool_]:
        """A read-only copy of its cells."""

    def set_open(self, cell: _Position, is_open: bool) -> None:
        """Opens or closes a cell, in constant time. A change drops the index."""

    def prepare(self) -> None:
        """Builds the index now, and lets paths use it too. They may be other shortest paths."""

    @property
    def has_index(self) -> bool:
        """Whether it has an index now. It builds one for distances once that pays."""

    def distance(self, a: _Position, b: _Position) -> float | None:
        """The length of a shortest path, or None if there is no way."""

    def distances(self, starts: _Positions, goals: _Positions | _Position) -> NDArray[np.float64]:
        """The length of each pair, with -1 where there is no way. One goal may serve all."""

    def path(self, a: _Position, b: _Position) -> NDArray[np.int32] | None:
        """Every cell of a shortest path, with both its ends, or None if there is no way."""

    def turns(self, a: _Position, b: _Position) -> NDArray[np.int32] | None:
        """The ends of that path and each cell where it turns, or None if there is no way."""

@final
class Terrain:
    """A map on which a cell costs 1 to 255, and 0 is a wall.

    A step costs the cell that it enters, times `straight` or `diagonal`.
    """

    def __new__(
        cls,
        costs: NDArray[np.integer[Any] | np.bool_] | Sequence[Sequence[int]],
        straight: SupportsIndex = 1,
        diagonal: SupportsIndex | None = None,
        cut_corners: bool = False,
    ) -> Terrain:
        """The terrain of a 2-D integer array. A masked cell is a wall.

        With no `diagonal`, moves go four ways. A diagonal step needs both cells beside it open,
        unless it may `cut_corners`.
        """

    @property
    def costs(self) -> NDArray[np.uint8]:
        """A read-only copy of its costs."""

    def set_cost(self, cell: _Position, cost: SupportsIndex) -> None:
        """Changes a cell, in constant time."""

    def distance(self, a: _Position, b: _Position) -> int | None:
        """The least total cost from one cell to another, or None if there is no way."""

    def distances(self, starts: _Positions, goals: _Positions | _Position) -> NDArray[np.int32]:
        """The total of each pair, with -1 where there is no way. One goal may serve all."""

    def path(self, a: _Position, b: _Position, closest: bool = False) -> NDArray[np.int32] | None:
        """A cheapest path with both its ends, or None if there is no way.

        With `closest`, if `b` is a wall or cut off, it ends at the reachable cell that is nearest
        to `b` in a straight line. Then `a` may be a wall too.
        """

    def field(
        self,
        sources: _Positions,
        start: Sequence[SupportsIndex] | NDArray[np.integer[Any]] | None = None,
        limit: SupportsIndex | None = None,
    ) -> NDArray[np.int32]:
        """The least total cost to every cell from any source; -1 on walls and out of reach.

        `start` has a first total for each source. Cells past `limit` are out of reach.
        """

    def toward(
        self,
        goals: _Positions,
        start: Sequence[SupportsIndex] | NDArray[np.integer[Any]] | None = None,
        limit: SupportsIndex | None = None,
    ) -> TerrainToward:
        """The cheapest way from every cell to any goal.

        `start` has a total for each goal, which makes it less attractive. Cells past `limit` are
        out of reach.
        """

    def descend(self, field: NDArray[np.integer[Any]], a: _Position) -> NDArray[np.int32] | None:
        """The path from `a` down a field to its source, or None if `a` is out of its reach."""

    def nearest(self, a: _Position, targets: _Positions) -> tuple[int, int] | None:
        """The index of the target that is cheapest to reach and its total, or None."""

@final
class TerrainToward:
    """The cheapest ways to some goals, on the `Terrain` as it was when this was made."""

    def distance(self, cell: _Position) -> int | None:
        """The least that a walker pays to reach a goal, plus that goal's start, or None."""

    def next_step(self, cell: _Position) -> tuple[int, int] | None:
        """The next cell of that way. It is None where staying is best, or there is no way."""

    @property
    def field(self) -> NDArray[np.int32]:
        """The distance of every cell, read-only; -1 on walls and out of reach."""

def generate(family: str, size: int | tuple[int, int], seed: int = 0) -> NDArray[np.bool_]:
    """The map of `gridbench gen treasure` with those flags."""
