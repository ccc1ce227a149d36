"""Water on the user's own grids."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import optional
from ._heights import Heights, as_grid, as_heights

# A drawing of more cells than this would slow a notebook down.
MAX_DRAWN_CELLS = 100 * 100


def capacity(a: ArrayLike, *, threads: int | None = None) -> Any:
    """The water that a grid holds, as an int; or for a stack of grids, an int64 array.

    Args:
        a: A grid of shape (rows, columns) or a stack of shape (k, rows, columns): nested lists, a
            DataFrame or an array. Its heights are integers of up to 64 bits, or whole floats.
        threads: The most threads to use.

    Raises:
        ValueError: If the shape is wrong, or a height is not whole or too large.
        TypeError: If a height is not a number.
    """
    return _native.capacity(as_heights(a), optional("threads", threads))


def levels(a: ArrayLike, *, threads: int | None = None) -> Heights:
    """The level of the water over each cell of a grid or a stack. A dry cell's is its height.

    The result has the shape of `a`, and its type if that is an integer type. The arguments are
    those of `capacity`.
    """
    heights = as_heights(a)
    return _native.levels(heights, optional("threads", threads)).reshape(heights.shape)


@dataclass(frozen=True, eq=False)
class Scored:
    """A grid with its water. A notebook draws it, and any call takes it as a grid.

    Attributes:
        square: The heights. From `score` and `check`, they may be any rectangle.
        capacity: The water that it holds.
        pattern: The number of its pattern, for a square of order 3 to 13.
        picture: The picture of its pattern, such as "ww./.../...", for a square of order 3 or more.
    """

    square: NDArray[np.int64]
    capacity: int
    pattern: int | None
    picture: str | None

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.square, dtype) if copy else np.asarray(self.square, dtype)

    def _caption(self) -> str:
        return " x ".join(map(str, self.square.shape))

    def _repr_svg_(self) -> str | None:
        is_small = self.square.size <= MAX_DRAWN_CELLS
        return _native.draw([(self._caption(), self.square)]) if is_small else None


def score(a: ArrayLike) -> Scored:
    """One grid with its capacity and pattern, to look at in a notebook."""
    grid = as_grid(a)
    return Scored(grid, *_native.water(grid))


class Record(NamedTuple):
    """The greatest published capacity of a class and order, and whether none can be greater."""

    capacity: int
    proved: bool
    source: str


def record(order: int, kind: str) -> Record | None:
    """The record of a class and order, if one has been published."""
    found = _native.record(order, kind)
    return Record(*found) if found else None


@dataclass(frozen=True, eq=False)
class Check(Scored):
    """A grid that was checked against the rules of a class. It is true if it is valid.

    Attributes:
        valid: Whether it is a square of the class.
        faults: Each way in which it is not, in words. They count rows and columns from 1.
        kinds: All the classes that it is of, apart from "number".
        record: The published record to compare with, if there is one.
    """

    valid: bool
    faults: list[str]
    kinds: list[str]
    record: Record | None

    def __bool__(self) -> bool:
        return self.valid

    def _caption(self) -> str:
        return "valid" if self.valid else f"invalid, since {self.faults[0]}"


def check(a: ArrayLike, kind: str = "magic") -> Check:
    """Checks that one grid is a square of a class, with the numbers 1 to n²."""
    grid = as_grid(a)
    faults, kinds = _native.check(grid, kind)
    published = record(len(grid), kind) if len(grid) == len(grid.T) else None
    return Check(grid, *_native.water(grid), not faults, faults, kinds, published)
