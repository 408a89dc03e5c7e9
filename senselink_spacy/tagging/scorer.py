"""What the HMM and the perceptron share: the tags' codes, and the search."""

from abc import ABC, abstractmethod
from typing import Protocol

import numpy as np

from senselink_spacy.arrays import Array
from senselink_spacy.memo import Memo
from senselink_spacy.morphology.lattice import Lattice
from senselink_spacy.morphology.table import ReadingTable
from senselink_spacy.store import ModelData
from senselink_spacy.tagging.codes import TagCodes, Transitions
from senselink_spacy.tagging.tagset import Tagset
from senselink_spacy.tagging.viterbi import viterbi

MOST_STATES = 24


class Nodes(Protocol):
    """The arrays of a `Lattice` that scoring needs."""

    sentence_starts: Array
    offsets: Array
    tags: Array
    rarities: Array
    spellings: Array


class Scorer(ABC):
    """`data` has the `transitions` (features) and a `beam`. A subclass sets the `weights`, and
    their `keys` if no two features may share a weight."""

    weights: Array
    keys: Array | None = None

    def __init__(self, data: ModelData, tagset: Tagset) -> None:
        self.data = data
        self.tagset = tagset
        self._facets = Memo(tagset.facets)
        self._prepared_for: tuple[ReadingTable, int] | None = None

    def best_path(self, lattice: Lattice, records: Array, verdicts: Array) -> Array:
        """Each word's best node among those whose verdict is 0; `records` are a `Recorder`'s."""
        self.prepare(lattice.table)
        return self.search(lattice, self._emissions(lattice, records, verdicts))

    def search(self, lattice: Nodes, emissions: Array) -> Array:
        path = np.empty(len(lattice.offsets) - 1, np.int32)
        viterbi(
            lattice.sentence_starts,
            lattice.offsets,
            lattice.tags,
            emissions,
            *self.transitions,
            self.weights,
            self.keys,
            self.data["beam"],
            MOST_STATES,
            path,
        )
        return path

    def prepare(self, table: ReadingTable) -> None:
        """Catch up with the table: a dictionary or a user can bring tags that training lacked."""
        if self._prepared_for != (table, len(table.tags)):
            codes = TagCodes(self._facets.many(table.tags))
            self.transitions = Transitions.of(codes, self.data["transitions"])
            self.parts_of_speech = codes.view("pos")
            self._prepare_tags(codes)
            self._prepared_for = (table, len(table.tags))

    @abstractmethod
    def _prepare_tags(self, codes: TagCodes) -> None: ...

    @abstractmethod
    def _emissions(self, lattice: Lattice, records: Array, verdicts: Array) -> Array: ...
