"""The attributes of several Docs' tokens as one array."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy.tokens import Doc

from senselink_spacy.arrays import Array


def columns_of(docs: Sequence[Doc], attributes: list[Any]) -> Array:
    """A uint64 row of two or more attributes for each token."""
    if len(docs) == 1:
        return docs[0].to_array(attributes)
    return np.concatenate([doc.to_array(attributes) for doc in docs])
