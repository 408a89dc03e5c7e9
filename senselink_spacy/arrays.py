"""Array types, and ragged rows kept as one flat array with offsets."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def offsets_of(lengths: Iterable[int]) -> Array:
    """Where each row of the given lengths starts, and where the last one ends."""
    return np.cumsum([0, *lengths], dtype=np.int32)
