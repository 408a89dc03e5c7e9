"""A batch of Docs, as the recogniser of expressions reads it."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise, repeat
from typing import Any

import numpy as np
from spacy import attrs
from spacy.morphology import Morphology
from spacy.parts_of_speech import NAMES

from senselink_spacy.memo import Memo
from senselink_spacy.morphology.readings import Edit, tags_and_edits
from senselink_spacy.mwe.entry import fold
from senselink_spacy.pipeline.batch import Batch
from senselink_spacy.pipeline.readings import READINGS, VERDICT_SEPARATOR
from senselink_spacy.pipeline.token_values import EXTENSION

_COLUMNS = [attrs.ORTH, attrs.LEMMA, attrs.TAG, attrs.POS, attrs.MORPH]


def _cut(encoded: str) -> tuple[int, int | None, str]:
    """How to cut a folded form, and what to add, to get its folded lemma."""
    _, start, end, ending = Edit.decode(encoded)
    return start, -end or None, fold(ending)


def _lemma_cuts(encoded: str) -> tuple[tuple[int, int | None, str], ...]:
    return tuple(dict.fromkeys([_cuts[edit] for _, edit in tags_and_edits(encoded)]))


_cuts = Memo(_cut, 20_000)
_cuts_of_set = Memo(_lemma_cuts, 50_000)


class BatchText:
    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.hashes = batch.columns(_COLUMNS)
        self.sentence_starts = batch.sentence_starts
        self._strings: Any = batch.docs[0].vocab.strings
        self.doc_starts: list[int] = batch.doc_starts.tolist()
        self._stored: list[dict[Any, Any]] = [doc.user_data for doc in batch.docs]
        self.has_readings = self._values([0])[0] is not None

    def lacks_lemmas(self) -> bool:
        """Whether some Doc has words, and a lemma for none of them."""
        lemmas = self.hashes[:, 1]
        return int(np.count_nonzero(lemmas)) < len(lemmas) and any(
            start < end and not lemmas[start:end].any() for start, end in pairwise(self.doc_starts)
        )

    def spellings(self, positions: list[int]) -> tuple[list[str], list[str]]:
        string = self._strings.__getitem__
        forms, lemmas = self.hashes.take(positions, 0)[:, :2].T.tolist()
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
        return [
            (place, other)
            for place, value in enumerate(self._values(positions))
            if value
            for first, last, ending in _cuts_of_set[value[0]]
            if (other := forms[place][first:last] + ending) != lemmas[place]
        ]

    def tagging(self, position: int) -> tuple[str, str, dict[str, str]]:
        tag, pos, features = self.hashes[position, 2:5].tolist()
        return self._strings[tag], NAMES[pos], Morphology.feats_to_dict(self._strings[features])

    def readings(self, position: int, form: str) -> list[tuple[str, str]]:
        encoded, verdict = self._values([position])[0] or ("", "")
        rules = verdict.split(VERDICT_SEPARATOR) if verdict else repeat("")
        return [
            (form[first:last] + ending, tag)
            for (tag, edit), rule in zip(tags_and_edits(encoded), rules, strict=False)
            if not rule
            for first, last, ending in [_cuts[edit]]
        ]

    def _values(self, positions: list[int]) -> list[Sequence[str] | None]:
        stored, starts, ends = self._stored, self.batch.starts, self.batch.ends
        return [
            stored[bisect_right(self.doc_starts, position) - 1].get(
                (EXTENSION, READINGS, starts[position], ends[position])
            )
            for position in positions
        ]
