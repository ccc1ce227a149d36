"""Grids from text."""

import os
import re
import warnings
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import whole

LIKE_TEXT = re.compile(
    r"""[\n\r]                        # several lines
    | ^(?!.*[^\W\d]) (?=.*[\s,;])    # no letter, and a separator: (2,7,6), (9,5,1), (4,3,8)
    | [])}] \s? [])}] ;? \s? $       # nested brackets: matrix([[2,7,6], [9,5,1], [4,3,8]])
    """,
    re.VERBOSE,
)


def read(
    source: str | bytes | os.PathLike[str] | IO[str] | IO[bytes],
    *,
    shape: int | tuple[int, int] | None = None,
) -> list[NDArray[np.int64]]:
    """The grids of a file or a text, in any form that the `score` command takes.

    Where there was doubt about how to read a line, a warning says what was done.

    Args:
        source: A path, an open file, or the text itself. A str that names no file is text if it
            has several lines, or only numbers and punctuation, or ends in nested brackets.
        shape: Takes all the numbers in order as grids of this many rows and columns.

    Raises:
        ValueError: With the line and the cause, if a grid cannot be read or there is none.
    """
    size = None
    if shape is not None:
        sides = shape if isinstance(shape, (tuple, list)) else (shape, shape)
        if len(sides) != 2:
            raise ValueError(f"shape is (rows, columns), not {shape}")
        size = whole("shape", sides[0]), whole("shape", sides[1])
    name, text = _contents(source)
    grids, notes = _native.read(name, text.encode() if isinstance(text, str) else text, size)
    for note in notes:
        warnings.warn(note.replace("--shape", "shape=(rows, columns)"), stacklevel=2)
    return grids


def _contents(source: object) -> tuple[str, str | bytes]:
    """What messages call the source, and what is in it."""
    if isinstance(source, bytes):
        return "the text", source
    if isinstance(source, str) and LIKE_TEXT.search(source) and not os.path.exists(source):
        return "the text", source
    if isinstance(source, (str, os.PathLike)):
        # A path can have bytes that are no text.
        return str(source).encode(errors="replace").decode(), Path(source).read_bytes()
    if hasattr(source, "read"):
        return "the file", source.read()
    raise TypeError(f"read takes a path, an open file or text, not {type(source).__name__}")
