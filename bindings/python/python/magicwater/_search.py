"""The search for records."""

import secrets
from dataclasses import dataclass

from numpy.typing import ArrayLike

from . import _native
from ._arguments import MAX_COUNT, budget, choice, finish, optional, whole
from ._heights import as_grid
from ._water import Record, Scored, record


@dataclass(frozen=True, eq=False)
class Found(Scored):
    """The best square that a search found.

    Attributes:
        seed: The search's seed.
        record: The published record of the class and order, if there is one.
    """

    seed: int
    record: Record | None

    def _caption(self) -> str:
        return "the best found"


def search(
    order: int,
    kind: str = "magic",
    *,
    pattern: int | str | None = None,
    label: int | None = None,
    seconds: float | None = None,
    steps: int | None = None,
    until: int | None = None,
    seed: int | None = None,
    start: ArrayLike | None = None,
    threads: int | None = None,
) -> Found | None:
    """Looks for a square that holds much water.

    Args:
        order: From 3 to 64.
        kind: "magic", "semi-magic", "associative", "pandiagonal" or "number".
        pattern: The number or picture of the pattern that it must have.
        label: That pattern's label, instead.
        seconds: How long to search: 10 unless given.
        steps: How many steps to make instead. With a seed, the result is then always the same.
        until: Ends early, once a square holds this much.
        seed: Random unless given.
        start: A square to start from. The result holds no less.
        threads: The most threads to use.

    Returns:
        The best square. Only a search for a pattern can give None, which proves nothing.

    Raises:
        KeyboardInterrupt: On Ctrl-C, with the best so far as its `result`.
    """
    order = whole("order", order)
    seed = secrets.randbits(32) if seed is None else whole("seed", seed, MAX_COUNT)
    square, interrupt = _native.search(
        order,
        kind,
        choice(pattern, label),
        *budget(seconds, "steps", steps),
        optional("until", until),
        seed,
        None if start is None else as_grid(start),
        optional("threads", threads),
    )
    if square is None:
        return finish(None, interrupt)
    return finish(Found(square, *_native.water(square), seed, record(order, kind)), interrupt)
