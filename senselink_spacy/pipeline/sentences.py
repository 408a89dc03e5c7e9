"""Sets sentence boundaries on Docs that have none."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from spacy.attrs import ORTH, SENT_START, SPACY
from spacy.tokens import Doc

from senselink_spacy.morphology.forms import FormColumn
from senselink_spacy.pipeline.columns import columns_of
from senselink_spacy.pipeline.known_forms import KNOWN_FORMS
from senselink_spacy.segmentation.sentence_rules import SentenceRules
from senselink_spacy.segmentation.sentences import Boundaries, may_end_sentence

_COLUMNS = [SPACY, ORTH]
_INSIDE: Any = np.array([-1]).astype(np.uint64)
_may_end = FormColumn(lambda texts: [not t.isalpha() and may_end_sentence(t) for t in texts])


class _Texts:
    """The tokens' texts, fetched only where the rules look."""

    __slots__ = ("_numbers", "_texts")

    def __init__(self, texts: list[str], numbers: Sequence[int]) -> None:
        self._texts = texts
        self._numbers = numbers

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, index: int) -> str:
        return self._texts[self._numbers[index]]


@cache
def sentence_rules(lang: str) -> SentenceRules:
    if lang == "cs":
        from senselink_spacy.czech.sentences import SENTENCES
    elif lang == "en":
        from senselink_spacy.english.sentences import SENTENCES
    else:
        return SentenceRules()
    return SENTENCES


def ensure_sentences(docs: Sequence[Doc], rules: SentenceRules | None = None) -> None:
    """Set every token's `is_sent_start` in each Doc that has no boundaries of its own."""
    docs = [doc for doc in docs if not doc.has_annotation(SENT_START)]
    if not docs:
        return
    rows = columns_of(docs, _COLUMNS)
    with KNOWN_FORMS.lock:
        forms = KNOWN_FORMS.of(rows, 1, docs[0].vocab.strings)
        candidates = _may_end.of(forms).nonzero()[0].tolist()
    # Slices of a memoryview cost less than NumPy's, or than lists.
    numbers, spaces, column = forms.numbers.data, rows[:, 0].data, _INSIDE.repeat(len(rows))
    marks, start = column.data, 0
    for doc in docs:
        end = start + len(doc)
        marks[start] = 1
        if inner := candidates[bisect_left(candidates, start) : bisect_left(candidates, end - 1)]:
            texts = _Texts(forms.types.texts, numbers[start:end])
            boundaries = Boundaries(rules or sentence_rules(doc.lang_), texts, spaces[start:end])
            for first in boundaries.starts([candidate - start for candidate in inner]):
                marks[start + first] = 1
        doc.from_array([SENT_START], column[start:end])
        start = end
