from typing import Any, TypeAlias, TypedDict, final

import numpy as np
from numpy.typing import NDArray

_Grid: TypeAlias = NDArray[np.int64]
_Heights: TypeAlias = NDArray[np.integer[Any]]
_Interrupt: TypeAlias = BaseException | None
# A label, or else the text of a number or a picture.
_Choice: TypeAlias = int | str
_Figure: TypeAlias = tuple[float, float, int, str]

class _Figures(TypedDict):
    draws: int
    summary: list[tuple[str, _Figure | None]]
    capacities: list[_Figure]
    shares: list[_Figure]
    patterns: list[tuple[int, _Figure]]

__all__ = [
    "VERSION",
    "Batches",
    "capacity",
    "census",
    "check",
    "draw",
    "estimate",
    "levels",
    "maximum",
    "occurrence",
    "occurrences",
    "pattern",
    "read",
    "record",
    "sample",
    "search",
    "squares",
    "water",
]

VERSION: str

@final
class Batches:
    def __iter__(self) -> Batches: ...
    def __next__(self) -> tuple[NDArray[np.uint8], NDArray[np.uint16], NDArray[np.uint32]]: ...

def capacity(heights: _Heights, threads: int | None) -> int | NDArray[np.int64]: ...
def levels(heights: _Heights, threads: int | None) -> _Heights: ...
def water(heights: _Grid) -> tuple[int, int | None, str | None]: ...
def check(heights: _Grid, kind: str) -> tuple[list[str], list[str]]: ...
def record(order: int, kind: str) -> tuple[int, bool, str] | None: ...
def draw(grids: list[tuple[str, _Grid]]) -> str: ...
def pattern(order: int, choice: _Choice) -> tuple[int, int | None, str]: ...
def read(
    name: str, text: bytes, shape: tuple[int, int] | None
) -> tuple[list[_Grid], list[str]]: ...
def census(order: int, kind: str, threads: int | None) -> list[tuple[int, int, int]]: ...
def squares(
    order: int,
    kind: str,
    capacity: tuple[int, int] | None,
    choice: _Choice | None,
    centre: int | None,
    threads: int | None,
) -> Batches: ...
def search(
    order: int,
    kind: str,
    choice: _Choice | None,
    seconds: float,
    steps: int | None,
    until: int | None,
    seed: int,
    start: _Grid | None,
    threads: int | None,
) -> tuple[_Grid | None, _Interrupt]: ...
def maximum(order: int, kind: str, threads: int | None) -> tuple[tuple[_Grid, int], _Interrupt]: ...
def occurrence(
    order: int, kind: str, choice: _Choice, threads: int | None
) -> tuple[str, _Grid | None, str | None]: ...
def occurrences(
    order: int, kind: str, threads: int | None
) -> tuple[list[tuple[int, int, str, str, _Grid | None]], _Interrupt]: ...
def estimate(
    order: int, kind: str, seconds: float, draws: int | None, seed: int, threads: int | None
) -> tuple[_Figures, _Interrupt]: ...
def sample(
    order: int, kind: str, count: int, seed: int, threads: int | None
) -> tuple[NDArray[np.int64], _Interrupt]: ...
