"""Checks of the arguments that several calls share, and the end of an interrupted call."""

import operator
import sys
from typing import Any, TypeVar

T = TypeVar("T")

# The time that a search or an estimate takes unless it is told otherwise.
USUAL_SECONDS = 10.0
# The greatest number that the core takes for a size, on any machine, and for a count or a seed.
MAX_SIZE = 2 * sys.maxsize + 1
MAX_COUNT = 2**64 - 1


def whole(name: str, value: Any, most: int = MAX_SIZE) -> int:
    """An argument as an int from 0 to `most`."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    number = operator.index(value)
    if number < 0:
        raise ValueError(f"{name} cannot be negative, but is {number}")
    if number > most:
        raise ValueError(f"{name} is too large: {number} is more than {most}")
    return number


def optional(name: str, value: Any, most: int = MAX_SIZE) -> int | None:
    """Like `whole`, for an argument that may be None."""
    return None if value is None else whole(name, value, most)


def budget(seconds: float | None, name: str, count: int | None) -> tuple[float, int | None]:
    """A time, and the count that overrides it if there is one."""
    if seconds is not None and count is not None:
        raise ValueError(f"give seconds or {name}, not both")
    return USUAL_SECONDS if seconds is None else seconds, optional(name, count, MAX_COUNT)


def choice(pattern: int | str | None, label: int | None) -> int | str | None:
    """A pattern as the compiled half takes it: an int is a label, and anything else is text."""
    if pattern is None:
        return optional("label", label)
    if label is not None:
        raise ValueError("give a pattern or a label, not both")
    return pattern if isinstance(pattern, str) else str(whole("pattern", pattern, 2**128 - 1))


def finish(result: T, interrupt: BaseException | None) -> T:
    """Returns a call's result, or raises what interrupted the call, with the result attached."""
    if interrupt is None:
        return result
    vars(interrupt)["result"] = result
    raise interrupt
