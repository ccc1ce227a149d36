"""Every square of a class and order: counted, or handed over in batches."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import MAX_COUNT, MAX_SIZE, choice, optional, whole

# A notebook draws this many squares of a batch.
DRAWN_SQUARES = 3


def census(
    order: int, kind: str = "magic", *, threads: int | None = None
) -> dict[str, NDArray[np.int64]]:
    """Counts every square of order 3, 4 or 5, each once for its 8 rotations and reflections.

    Returns:
        The columns `pattern`, `capacity` and `squares`, ready for `pandas.DataFrame`. There is a
        row for each pattern and capacity that occur together.
    """
    rows = _native.census(whole("order", order), kind, optional("threads", threads))
    columns = np.array(rows, np.int64).reshape(-1, 3).T.copy()
    return dict(zip(("pattern", "capacity", "squares"), columns, strict=True))


@dataclass(frozen=True, eq=False)
class Batch:
    """Some squares with their water. `len` counts them, and a mask or a slice picks from them.

    Any call takes it as a stack. Its types are narrow for speed, and signed so that differences
    come out right.

    Attributes:
        squares: Of shape (k, n, n), in Frénicle standard form.
        capacity: What each holds.
        pattern: The number of each one's pattern.
    """

    squares: NDArray[np.int8]
    capacity: NDArray[np.int32]
    pattern: NDArray[np.int32]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.squares, dtype) if copy else np.asarray(self.squares, dtype)

    def __len__(self) -> int:
        return len(self.capacity)

    def __getitem__(self, which: slice | NDArray[Any] | list[int]) -> "Batch":
        capacity = self.capacity[which]
        if capacity.ndim != 1:
            raise TypeError("a batch takes a mask or a slice: for one square, index its .squares")
        return Batch(self.squares[which], capacity, self.pattern[which])

    def _repr_svg_(self) -> str | None:
        first = enumerate(self.squares[:DRAWN_SQUARES].astype(np.int64), 1)
        drawn = [(f"{place} of {len(self):,}", square) for place, square in first]
        return _native.draw(drawn) if drawn else None


def squares(
    order: int,
    kind: str = "magic",
    *,
    capacity: int | range | tuple[int | None, int | None] | None = None,
    pattern: int | str | None = None,
    label: int | None = None,
    centre: int | None = None,
    limit: int | None = None,
    threads: int | None = None,
) -> Iterator[Batch]:
    """The squares that pass some filters, in batches, in the order of the `list` command.

    At order 5 they are made as they are needed, in constant memory. No batch is empty.

    Args:
        order: From 3 to 5; or 6 or 7, if `capacity` starts near the greatest.
        kind: The class of square.
        capacity: One capacity, a range, or (least, most) with both included. None leaves an end
            open.
        pattern: A pattern's number or picture.
        label: A pattern's label, instead.
        centre: The number in the centre, at odd orders.
        limit: The most squares to give.
        threads: The most threads to use.
    """
    order, limit = whole("order", order), optional("limit", limit, MAX_COUNT)
    filters = _capacities(capacity), choice(pattern, label), optional("centre", centre)
    batches = _native.squares(order, kind, *filters, optional("threads", threads))
    return _wrapped(batches, order, MAX_COUNT if limit is None else limit)


def _wrapped(batches: _native.Batches, order: int, left: int) -> Iterator[Batch]:
    while left > 0 and (columns := next(batches, None)):
        numbers, capacities, patterns = columns
        grids = numbers.view(np.int8).reshape(-1, order, order)
        batch = Batch(grids, capacities.astype(np.int32), patterns.view(np.int32))
        if len(batch):
            yield batch if len(batch) <= left else batch[:left]
        left -= len(batch)


def _capacities(capacity: object) -> tuple[int, int] | None:
    """The least and the most."""
    match capacity:
        case None:
            return None
        case range(step=1) if capacity:
            least, most = capacity.start, capacity.stop - 1
        case range():
            raise ValueError(
                f"a range of capacities has step 1 and is not empty, unlike {capacity}"
            )
        case tuple((least, most)):
            pass
        case _ if hasattr(capacity, "__index__"):
            least = most = whole("capacity", capacity)
        case _:
            raise TypeError(
                f"capacity is an int, a range or a tuple (least, most), not {capacity!r}"
            )
    return optional("capacity", least) or 0, MAX_SIZE if most is None else whole("capacity", most)
