"""Array types, and ragged rows kept as one flat array with offsets."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def offsets_of(lengths: Iterable[int]) -> Array:
    """Where each row of the given lengths starts, and where the last one ends."""
    return np.cumsum([0, *lengths], dtype=np.int32)


def with_room(values: Array, length: int) -> Array:
    """The array, or a longer copy that ends in zeros, so that appending takes linear time."""
    if length <= len(values):
        return values
    grown = np.zeros((length + length // 2 + 64, *values.shape[1:]), values.dtype)
    grown[: len(values)] = values
    return grown


def code_points(text: str) -> Array:
    """A text as a kernel can read it."""
    return np.frombuffer(bytearray(text, "utf-32-le", "surrogatepass"), np.int32)
