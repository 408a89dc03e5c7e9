"""Sets sentence boundaries on a Doc that has none."""

from collections.abc import Sequence
from functools import cache
from itertools import compress, count
from typing import Any

import numpy as np
from spacy.attrs import ORTH, SENT_START, SHAPE, SPACY
from spacy.strings import StringStore
from spacy.tokens import Doc

from senselink_spacy.segmentation.sentence_rules import SentenceRules
from senselink_spacy.segmentation.sentences import Boundaries, may_end_sentence

_COLUMNS = [ORTH, SHAPE, SPACY, SENT_START]
_INSIDE: Any = np.array([-1]).astype(np.uint64)
_MOST_SHAPES = 50_000

# Words have few shapes, and a shape keeps punctuation and whitespace as they are. The keys are
# hashes of the shapes' text, so they hold in every vocabulary.
_may_end: dict[int, bool] = {}


class _Texts:
    """The tokens' texts, fetched only where the rules look."""

    def __init__(self, strings: StringStore, orths: Sequence[int]) -> None:
        self._strings = strings
        self._orths = orths

    def __len__(self) -> int:
        return len(self._orths)

    def __getitem__(self, index: int) -> str:
        return self._strings[self._orths[index]]


@cache
def sentence_rules(lang: str) -> SentenceRules:
    if lang == "cs":
        from senselink_spacy.czech.sentences import SENTENCES
    elif lang == "en":
        from senselink_spacy.english.sentences import SENTENCES
    else:
        return SentenceRules()
    return SENTENCES


def _candidates(shapes: Sequence[int], strings: StringStore) -> list[int]:
    try:
        return list(compress(count(), map(_may_end.__getitem__, shapes)))
    except KeyError:
        # A very long token, or one from a bare Vocab, has no shape to go by.
        texts = {shape: strings[shape] for shape in set(shapes)}
        may_end = {s: t in ("", "LONG") or may_end_sentence(t) for s, t in texts.items()}
        if len(_may_end) > _MOST_SHAPES:
            _may_end.clear()
        _may_end.update(may_end)
        return list(compress(count(), map(may_end.__getitem__, shapes)))


def ensure_sentences(doc: Doc, rules: SentenceRules | None = None) -> None:
    """Set every token's `is_sent_start`, unless the Doc has boundaries of its own."""
    if len(doc) < 2 or "sents" in doc.user_hooks:
        return
    # Slices of a memoryview cost less than NumPy's, or than lists.
    cells = doc.to_array(_COLUMNS).ravel().data
    # spaCy marks the first token of every Doc, so that mark doesn't count.
    if any(cells[7::4]):
        return
    orths, shapes, spaces = cells[::4], cells[1::4], cells[2::4]
    strings = doc.vocab.strings
    candidates = _candidates(shapes, strings)
    column = _INSIDE.repeat(len(orths))
    column[0] = 1
    if candidates and candidates[0] < len(orths) - 1:
        rules = rules or sentence_rules(doc.lang_)
        for start in Boundaries(rules, _Texts(strings, orths), spaces).starts(candidates):
            column[start] = 1
    doc.from_array([SENT_START], column)
