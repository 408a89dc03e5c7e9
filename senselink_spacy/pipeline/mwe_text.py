"""A batch of Docs, as the recogniser of expressions reads it."""

from collections.abc import Sequence
from itertools import count, pairwise

import numpy as np
from spacy import attrs
from spacy.morphology import Morphology
from spacy.parts_of_speech import NAMES

from senselink_spacy.memo import Memo
from senselink_spacy.morphology.readings import Reading
from senselink_spacy.mwe.entry import fold
from senselink_spacy.pipeline.batch import Batch
from senselink_spacy.pipeline.readings import READINGS, decode_set, filtered_readings
from senselink_spacy.pipeline.token_values import EXTENSION

_COLUMNS = [attrs.ORTH, attrs.LEMMA, attrs.TAG, attrs.POS, attrs.MORPH, attrs.IDX, attrs.LENGTH]
START, LENGTH = 5, 6


def _lemma_edits(encoded: str) -> tuple[tuple[int, int | None, str], ...]:
    """How to cut a folded form and what to add, for each of its lemmas."""
    edits = dict.fromkeys(
        (start, -end or None, fold(ending))
        for (_, start, end, ending), _, _ in decode_set(encoded).candidates
    )
    return tuple(edits)


_edits = Memo(_lemma_edits, 20_000)


class BatchText:
    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.hashes = batch.columns(_COLUMNS)
        self.sentence_starts = batch.sentence_starts
        self._strings = batch.docs[0].vocab.strings
        self.has_readings = self._value(0) is not None

    def lacks_lemmas(self) -> bool:
        """Whether some Doc has words, and a lemma for none of them."""
        lemmas = self.hashes[:, 1]
        return np.count_nonzero(lemmas) < len(lemmas) and any(
            start < end and not lemmas[start:end].any()
            for start, end in pairwise(self.batch.doc_starts.tolist())
        )

    def spellings(self, positions: list[int]) -> tuple[list[str], list[str]]:
        string = self._strings.__getitem__
        forms, lemmas = self.hashes[positions, :2].T.tolist()
        words = list(map(string, forms))
        return words, [
            string(lemma) if lemma and lemma != form else word
            for word, form, lemma in zip(words, forms, lemmas, strict=True)
        ]

    def other_lemmas(
        self, positions: list[int], forms: list[str], lemmas: list[str]
    ) -> list[tuple[int, str]]:
        if not self.has_readings:
            return []
        getters = [doc.user_data.get for doc in self.batch.docs]
        numbers = self.batch.doc_numbers[positions].tolist()
        starts, lengths = self.hashes[positions, START:].T.tolist()
        words = zip(count(), numbers, starts, lengths, forms, lemmas)
        return [
            (place, other)
            for place, number, start, length, form, lemma in words
            if (value := getters[number]((EXTENSION, READINGS, start, start + length)))
            for first, last, ending in _edits[value[0]]
            if (other := form[first:last] + ending) != lemma
        ]

    def tagging(self, position: int) -> tuple[str, str, dict[str, str]]:
        tag, pos, features = self.hashes[position, 2:5].tolist()
        return self._strings[tag], NAMES[pos], Morphology.feats_to_dict(self._strings[features])

    def readings(self, position: int) -> Sequence[Reading]:
        value = self._value(position)
        word = self._strings[self.hashes.item(position, 0)]
        return filtered_readings(word, value).kept if value else ()

    def _value(self, position: int) -> Sequence[str] | None:
        start, length = self.hashes[position, START:].tolist()
        doc = self.batch.docs[self.batch.doc_starts.searchsorted(position, "right") - 1]
        value: Sequence[str] | None = doc.user_data.get(
            (EXTENSION, READINGS, start, start + length)
        )
        return value
