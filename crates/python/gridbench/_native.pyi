import os
from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = ["Map", "generate"]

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
        """Its cells, read-only."""

    def prepare(self) -> None:
        """Builds the index now, and reads paths from it too. They may be other shortest paths."""

    def distance(self, a: _Position, b: _Position) -> int | None:
        """The steps between two cells, or None if there is no way."""

    def distances(self, starts: _Positions, goals: _Positions) -> NDArray[np.int32]:
        """The steps of each pair, with -1 where there is no way."""

    def around(self, cells: _Positions, goals: _Positions) -> NDArray[np.int32]:
        """The steps to each goal from its cell, and from above, below, left and right of that.

        -1 is for no way, and -2 for a neighbour that is a wall or off the map.
        """

    def path(self, a: _Position, b: _Position) -> NDArray[np.int32] | None:
        """A shortest path with both its ends, or None if there is no way."""

    def field(self, sources: _Positions) -> NDArray[np.int32]:
        """The steps to every cell from the nearest source; -1 on walls and out of reach."""

    def diameter(self) -> tuple[int, tuple[int, int], tuple[int, int]] | None:
        """The longest shortest path's steps and ends, or None if no cell is open."""

def generate(family: str, size: int | tuple[int, int], seed: int = 0) -> NDArray[np.bool_]:
    """The map of `gridbench gen treasure` with those flags."""
