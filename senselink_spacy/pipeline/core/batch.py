"""The words of some Docs as flat arrays, and what components hand over about them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, compress, pairwise
from typing import Any, Generic, TypeVar

import numpy as np
from spacy.attrs import ENT_TYPE, LEMMA, MORPH, ORTH
from spacy.tokens import Doc, MorphAnalysis, Token

from senselink_spacy.morphology.forms import Forms
from senselink_spacy.pipeline.core.columns import ENTITY, FORM, LAYOUT, columns_of
from senselink_spacy.pipeline.core.known_forms import KNOWN_FORMS
from senselink_spacy.pipeline.core.layout import Layout
from senselink_spacy.pipeline.core.splitter import Splitter
from senselink_spacy.pipeline.core.token_values import TokenValues
from senselink_spacy.runtime.arrays import Array

Value = TypeVar("Value")


class HandOver(Generic[Value]):
    """Names a result that one component passes to later ones. `read` finds it in the Docs, for a
    batch that the component has not run on."""

    def __init__(self, read: Callable[["Batch"], Value]) -> None:
        self.read = read


class Batch:
    """Whitespace tokens are left out: position `p` counts the words of all the Docs.

    `doc_starts` and `sentence_starts` (int32) each end with the number of words. A Doc without
    sentence boundaries is given some. Components share these arrays: don't change them.

    A batch lasts only while no other code can change its Docs, so it reads nothing twice.
    """

    def __init__(self, docs: Sequence[Doc], splitter: Splitter | None = None) -> None:
        self.docs = docs
        self.layout = layout = Layout(docs, columns_of(docs, LAYOUT), splitter)
        self.forms: Forms = layout.forms
        self.doc_starts: Array = layout.doc_starts
        self.doc_bounds: list[tuple[int, int]] = layout.doc_bounds
        self.sentence_starts: Array = layout.sentence_starts
        # For each Doc, what a block of `token_values` starts with.
        self.places: list[bytes] = layout.places
        rows = layout.by_word(layout.rows)
        self._columns: dict[int, Array] = {ENT_TYPE: rows[:, ENTITY], ORTH: rows[:, FORM]}
        self._results: dict[HandOver[Any], Any] = {}

    def __len__(self) -> int:
        return len(self.layout.tokens)

    def give(self, name: HandOver[Value], result: Value) -> None:
        """Hand over a result that the Docs have just been given too."""
        self._results[name] = result

    def given(self, name: HandOver[Value]) -> Value | None:
        """The result, if it is at hand."""
        return self._results.get(name)

    def get(self, name: HandOver[Value]) -> Value:
        """The result, read from the Docs if it is not at hand."""
        if name not in self._results:
            self._results[name] = name.read(self)
        result: Value = self._results[name]
        return result

    @cached_property
    def doc_numbers(self) -> Array:
        """For each position, the index of its Doc."""
        return np.arange(len(self.docs)).repeat(np.diff(self.doc_starts))

    @cached_property
    def token_indices(self) -> Array:
        """For each position, `token.i`."""
        layout = self.layout
        indices: Array = layout.tokens - layout.token_starts[self.doc_numbers]
        return indices

    def lemmas(self) -> Forms:
        """A word without a lemma gets its own form."""
        return self.get(_LEMMAS)

    def forms_of(self, hashes: Array) -> Forms:
        """The strings whose hashes are in the first column. A zero becomes the word's own form."""
        first = hashes[:, 0]
        if np.count_nonzero(first) < len(first):
            np.copyto(first, self._columns[ORTH], where=first == 0)
        return KNOWN_FORMS.of(hashes, 0, self.docs[0].vocab.strings)

    def spaces(self) -> list[Token]:
        """The whitespace tokens, which have no position."""
        if self.layout.is_whole:
            return []
        starts, spaces = self.layout.token_starts, (~self._are_words).nonzero()[0]
        numbers = starts.searchsorted(spaces, "right") - 1
        pairs = zip(numbers.tolist(), (spaces - starts[numbers]).tolist(), strict=True)
        return [self.docs[number][index] for number, index in pairs]

    @cached_property
    def _are_words(self) -> Array:
        mask = np.zeros(len(self.layout.rows), np.bool_)
        mask[self.layout.tokens] = True
        return mask

    def column(self, attribute: int) -> Array:
        """One spaCy attribute of each word, as uint64. Don't change it."""
        if attribute not in self._columns:
            self._read([attribute])
        return self._columns[attribute]

    def columns(self, attributes: Sequence[int]) -> Array:
        """A new uint64 row of spaCy attributes for each word."""
        if unread := [attribute for attribute in attributes if attribute not in self._columns]:
            self._read(unread)
        rows = np.empty((len(self), len(attributes)), np.uint64)
        for place, attribute in enumerate(attributes):
            rows[:, place] = self._columns[attribute]
        return rows

    def _read(self, attributes: list[int]) -> None:
        self.note_columns(attributes, self.layout.by_word(columns_of(self.docs, attributes)))

    def note_columns(self, attributes: Sequence[int], rows: Array) -> None:
        """Tell the batch of values that the words have been given, as by `Doc.set_ents`."""
        for place, attribute in enumerate(attributes):
            self._columns[attribute] = rows[:, place]
        if LEMMA in attributes:
            self._results.pop(_LEMMAS, None)

    def set_columns(
        self, attributes: list[Any], rows: Array, morph_keys: Array, morphs: Iterator[MorphAnalysis]
    ) -> None:
        """The reverse of `columns`; whitespace tokens get zeros. Each word gets one of the `morphs`
        too, which `Doc.from_array` would look up by its text for every token."""
        layout = self.layout
        self.note_columns(attributes, rows)
        self._columns[MORPH] = morph_keys
        if not layout.is_whole:
            words, rows = rows, np.zeros((len(layout.rows), len(attributes)), np.uint64)
            rows[layout.tokens] = words
        for doc, (start, end) in zip(self.docs, pairwise(layout.token_starts.data), strict=True):
            doc.from_array(attributes, rows[start:end])  # type: ignore[arg-type]
            tokens = doc if layout.is_whole else compress(doc, self._are_words[start:end].tolist())
            for token, morph in zip(tokens, morphs, strict=False):
                token.morph = morph

    def store(self, values: TokenValues, contents: Iterable[tuple[Any, ...] | None]) -> None:
        """Give each Doc a block with its content, in place of the values that it had."""
        for doc, places, content in zip(self.docs, self.places, contents, strict=True):
            values.replace(doc, (places, *content) if content and places else None)

    def fetch(self, values: TokenValues) -> list[Any]:
        """The value stored for each position, or None."""
        return list(chain.from_iterable(map(values.of_words, self.docs, self.places)))


_LEMMAS = HandOver(lambda batch: batch.forms_of(batch.columns([LEMMA])))
