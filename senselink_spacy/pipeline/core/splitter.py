"""Sets sentence boundaries on Docs that have none."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np
from spacy.attrs import SENT_START
from spacy.strings import get_string_id
from spacy.tokens import Doc

from senselink_spacy.languages import LANGUAGES
from senselink_spacy.morphology import word_types as types
from senselink_spacy.morphology.forms import Forms
from senselink_spacy.pipeline.core.columns import FORM, OPENS, SPACE
from senselink_spacy.runtime.arrays import Array
from senselink_spacy.runtime.jit import inlined, kernel
from senselink_spacy.segmentation.normalising import normal_form
from senselink_spacy.segmentation.sentence_rules import SentenceRules
from senselink_spacy.segmentation.sentences import Boundaries

_INSIDE = np.uint64((1 << 64) - 1)
_DOT = np.uint64(get_string_id("."))
_CAPITALISED = types.IS_ALPHA | types.STARTS_UPPER


class _Texts:
    """The tokens' texts, fetched only where the rules look."""

    __slots__ = ("_numbers", "_texts")

    def __init__(self, texts: list[str], numbers: Sequence[int]) -> None:
        self._texts = texts
        self._numbers = numbers

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, index: int) -> str:
        return normal_form(self._texts[self._numbers[index]])


def sentence_rules(lang: str) -> SentenceRules:
    return LANGUAGES[lang].sentence_rules if lang in LANGUAGES else SentenceRules()


class Splitter:
    def __init__(self, rules: SentenceRules) -> None:
        self._rules = rules
        listed = rules.leading | rules.ambiguous | rules.trailing
        listed |= set(map(str.capitalize, listed | rules.capitalised))
        self._abbreviations = np.array(sorted(map(get_string_id, listed)), np.uint64)

    def split(self, docs: Sequence[Doc], doc_starts: Array, rows: Array, forms: Forms) -> None:
        """Set every token's `is_sent_start` in each Doc that has no boundaries of its own, and in
        `rows`. These end in `columns.LAYOUT`; all the arrays count tokens."""
        doubtful, ends = np.empty(len(rows), np.int32), np.empty(len(docs), np.int32)
        hooked = bytes(["sents" in doc.user_hooks for doc in docs])
        _mark_plain_ends(
            rows, forms.numbers, forms.types.rows, self._abbreviations, doc_starts, hooked,
            doubtful, ends,
        )  # fmt: skip
        first, opens = 0, rows[:, OPENS]
        bounds = pairwise(doc_starts.tolist())
        for doc, (start, end), last in zip(docs, bounds, ends.tolist(), strict=True):
            if last < 0:
                continue
            marks = opens[start:end]
            if first < last:
                texts = _Texts(forms.types.texts, forms.numbers[start:end].data)
                boundaries = Boundaries(self._rules, texts, rows[start:end, SPACE].data)
                for token in boundaries.starts(doubtful[first:last].tolist()):
                    marks[token] = 1
            doc.from_array([SENT_START], marks)  # type: ignore[arg-type]
            first = last


@cache
def default_splitter(lang: str) -> Splitter:
    return Splitter(sentence_rules(lang))


@kernel
def _mark_plain_ends(
    rows: Array, numbers: Array, type_rows: Array, abbreviations: Array, doc_starts: Array,
    hooked: bytes, doubtful: Array, ends: Array,
) -> None:  # fmt: skip
    """Settles the dot between a whole word and a capitalised one, and lists for the rules the other
    tokens that may end a sentence. A Doc's list stops at its `ends`: -1 if it has boundaries."""
    count = 0
    for doc in range(len(ends)):
        start, end = doc_starts[doc], doc_starts[doc + 1]
        has_own = hooked[doc] != 0 or end - start < 2
        for token in range(start + 1, end):
            has_own |= rows[token, OPENS] != 0
        ends[doc] = -1
        if has_own:
            continue
        rows[start, OPENS] = 1
        for token in range(start, end - 1):
            rows[token + 1, OPENS] = _INSIDE
            if not type_rows[numbers[token], types.TRAITS] & types.MAY_END_SENTENCE:
                continue
            stem, following = max(start, token - 1), type_rows[numbers[token + 1], types.TRAITS]
            if (
                (rows[token, FORM] == _DOT)
                & (rows[token, SPACE] != 0)
                & (type_rows[numbers[stem], types.TRAITS] & types.IS_PLAIN != 0)
                & (following & _CAPITALISED == _CAPITALISED)
            ) and not _is_among(abbreviations, rows[stem, FORM]):
                rows[token + 1, OPENS] = 1
            else:
                doubtful[count] = token - start
                count += 1
        ends[doc] = count


@inlined
def _is_among(ordered: Array, value: int) -> bool:
    low, high = 0, len(ordered)
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if ordered[middle] < value else (low, middle)
    return low < len(ordered) and bool(ordered[low] == value)
