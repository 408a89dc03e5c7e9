"""A batch of Docs, as the recogniser of expressions reads it."""

from typing import Any

import numpy as np
from spacy import attrs
from spacy.morphology import Morphology
from spacy.parts_of_speech import NAMES
from spacy.tokens import Doc

from senselink_spacy.pipeline.batch import Batch
from senselink_spacy.pipeline.lattices import stored_lattice

_COLUMNS = [attrs.LEMMA, attrs.TAG, attrs.POS, attrs.MORPH]


class BatchText:
    """`lacks_lemmas` says whether some Doc has words, and a lemma for none of them."""

    def __init__(self, docs: list[Doc], before: Batch | None = None) -> None:
        self.batch = batch = Batch(docs, _COLUMNS, before)
        self.forms = batch.forms
        self.hashes = batch.hashes
        self.sentence_starts = batch.sentence_starts
        self.readings = stored_lattice(batch)
        self._strings: Any = docs[0].vocab.strings
        lemmas = self.hashes[:, 0]
        self.lacks_lemmas = np.count_nonzero(lemmas) < len(lemmas) and any(
            start < end and not lemmas[start:end].any() for start, end in batch.doc_bounds
        )
        self.lemmas = batch.lemmas()

    def replace_lemmas(self, lemmas: dict[int, str]) -> None:
        for position, lemma in lemmas.items():
            self.hashes[position, 0] = self._strings.add(lemma)
        self.lemmas = self.batch.lemmas()

    def tagging(self, position: int) -> tuple[str, str, dict[str, str]]:
        tag, pos, features = self.hashes[position, 1:4].tolist()
        return self._strings[tag], NAMES[pos], Morphology.feats_to_dict(self._strings[features])
