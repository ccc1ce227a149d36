"""The three names of a pattern."""

from typing import NamedTuple

from . import _native
from ._arguments import choice, whole


class Pattern(NamedTuple):
    """Which interior cells of a square are wet, up to rotation and reflection.

    Attributes:
        number: What the `pattern` columns of results hold.
        label: Its place in the atlas, up to order 6.
        picture: Its rows joined by "/", with "w" for wet and "." for dry.
    """

    number: int
    label: int | None
    picture: str


def pattern(order: int, pattern: int | str | None = None, *, label: int | None = None) -> Pattern:
    """A pattern of order 3 to 13, from its number, its picture in any orientation, or its label."""
    chosen = choice(pattern, label)
    if chosen is None:
        raise TypeError("give a pattern's number, its picture or its label")
    return Pattern(*_native.pattern(whole("order", order), chosen))
