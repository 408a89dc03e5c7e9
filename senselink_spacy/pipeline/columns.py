"""The attributes of several Docs' tokens as one array."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy.tokens import Doc

from senselink_spacy.arrays import Array


def columns_of(docs: Sequence[Doc], attributes: list[Any]) -> Array:
    """A uint64 row of attributes for each token."""
    arrays = [doc.to_array(attributes) for doc in docs]
    rows = arrays[0] if len(arrays) == 1 else np.concatenate(arrays)
    return rows if len(attributes) > 1 else rows[:, None]
