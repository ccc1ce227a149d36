"""Estimates and random squares, for orders too large to walk."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import MAX_COUNT, budget, finish, optional, whole

Table = dict[str, NDArray[Any]]


class Measure(NamedTuple):
    """An estimated quantity.

    Attributes:
        value: The estimate. It is 0 for what was not seen, which need not be impossible.
        standard_error: One standard error.
        draws: The draws that it rests on.
        status: "ok", "few draws" if the error is not to be trusted, or "not seen".
    """

    value: float
    standard_error: float
    draws: int
    status: str


@dataclass(frozen=True, eq=False)
class Estimate:
    """The census of a class and order, estimated. Its tables are ready for `pandas.DataFrame`.

    Attributes:
        draws: How many draws were made.
        squares: The number of squares. From order 14 or 15 it is too large for a float, and inf.
        log10_squares: Its logarithm to base 10.
        mean_capacity: The mean capacity.
        dry_share: The share of the squares that hold nothing.
        standard_deviation: That of the capacity. This and the next two are None for magic squares
            up to order 6.
        mean_wet_cells: The mean number of wet cells.
        mean_bodies: The mean number of bodies of water.
        capacities: The columns `capacity`, `squares`, `standard_error`, `draws` and `status`.
            Above order 6, `share` takes the place of `squares`.
        patterns: The same by `pattern`, up to order 6.
    """

    draws: int
    squares: Measure
    log10_squares: Measure
    mean_capacity: Measure
    dry_share: Measure
    standard_deviation: Measure | None
    mean_wet_cells: Measure | None
    mean_bodies: Measure | None
    capacities: Table = field(repr=False)
    patterns: Table | None = field(repr=False)


def estimate(
    order: int,
    kind: str = "magic",
    *,
    seconds: float | None = None,
    draws: int | None = None,
    seed: int = 0,
    threads: int | None = None,
) -> Estimate:
    """Estimates how many squares there are, and how much water they hold.

    Args:
        order: From 3 to 32.
        kind: "magic", "semi-magic" or "number".
        seconds: How long to sample: 10 unless given.
        draws: How many draws to make instead, which gives the same result on any machine.
        seed: The seed of the draws.
        threads: The most threads to use.

    Raises:
        KeyboardInterrupt: On Ctrl-C, with the estimate from the draws so far as its `result`.
    """
    figures, interrupt = _native.estimate(
        whole("order", order),
        kind,
        *budget(seconds, "draws", draws),
        whole("seed", seed, MAX_COUNT),
        optional("threads", threads),
    )
    summary: dict[str, Any] = {name: of and Measure(*of) for name, of in figures["summary"]}
    if figures["shares"]:
        capacities = _table("capacity", "share", enumerate(figures["shares"]))
    else:
        capacities = _table("capacity", "squares", enumerate(figures["capacities"]))
    patterns = _table("pattern", "squares", figures["patterns"]) if figures["patterns"] else None
    found = Estimate(figures["draws"], **summary, capacities=capacities, patterns=patterns)
    return finish(found, interrupt)


def _table(key: str, value: str, rows: Iterable[tuple[int, tuple[Any, ...]]]) -> Table:
    columns = zip(*((first, *measure) for first, measure in rows), strict=True)
    return dict(zip((key, value, *Measure._fields[1:]), map(np.array, columns), strict=True))


def sample(
    order: int, kind: str = "magic", *, count: int = 1, seed: int = 0, threads: int | None = None
) -> NDArray[np.int64]:
    """Uniformly random squares in Frénicle standard form, as a stack of shape (count, n, n).

    Args:
        order: From 3 to 32.
        kind: "magic", "semi-magic" or "number".
        count: How many.
        seed: The same seed gives the same squares, which are those of the `sample` command.
        threads: The most threads to use.

    Raises:
        KeyboardInterrupt: On Ctrl-C, with the squares so far as its `result`.
    """
    order, count = whole("order", order), whole("count", count, MAX_COUNT)
    seed, threads = whole("seed", seed, MAX_COUNT), optional("threads", threads)
    numbers, interrupt = _native.sample(order, kind, count, seed, threads)
    return finish(numbers.reshape(-1, order, order), interrupt)
