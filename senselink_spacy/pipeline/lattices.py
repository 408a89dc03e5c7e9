"""The lattice of a batch, for which each word type is analysed once."""

import numpy as np

from senselink_spacy.arrays import Array
from senselink_spacy.memo import DEFAULT_LIMIT
from senselink_spacy.morphology.analyser import Analyser
from senselink_spacy.morphology.lattice import Lattice
from senselink_spacy.morphology.table import ReadingTable
from senselink_spacy.pipeline.batch import Batch
from senselink_spacy.type_table import TypeTable


class Lattices:
    def __init__(self, analyser: Analyser) -> None:
        self.analyser = analyser
        self._table: ReadingTable | None = None

    def of(self, batch: Batch) -> Lattice:
        if (table := self.analyser.table) is not self._table:
            self._table = table
            self._types = TypeTable[str](0, 0, 1, DEFAULT_LIMIT, np.int32)

        def analyse(positions: list[int]) -> tuple[Array, list[str]]:
            words = batch.words_at(positions)
            return np.array(list(map(self.analyser.set_of, words)))[:, None], words

        numbers = self._types.numbers(batch.keys(), analyse)
        words = self._types.notes_of(numbers)
        return self.analyser.lattice_of(
            words, self._types.rows.take(numbers), batch.sentence_starts
        )
