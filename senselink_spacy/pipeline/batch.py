"""The words of some Docs as flat arrays."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, compress, pairwise
from typing import Any

import numpy as np
from spacy.attrs import ENT_TYPE, ORTH
from spacy.tokens import Doc, MorphAnalysis, Token

from senselink_spacy.arrays import Array
from senselink_spacy.morphology.forms import Forms
from senselink_spacy.pipeline.columns import CUTS, ENTITY, FORM, LAYOUT, columns_of
from senselink_spacy.pipeline.known_forms import KNOWN_FORMS
from senselink_spacy.pipeline.layout import Layout
from senselink_spacy.pipeline.sentences import Splitter
from senselink_spacy.pipeline.token_values import TokenValues


class Batch:
    """Whitespace tokens are left out: position `p` counts the words of all the Docs.

    `hashes` has a uint64 row for each position, which starts with the spaCy `attributes`.
    `doc_starts` and `sentence_starts` (int32) each end with the number of words. A Doc without
    sentence boundaries is given some. Components share the other arrays: don't change them.
    """

    # Components in a row see the same Docs.
    _latest: Layout | None = None

    def __init__(
        self,
        docs: Sequence[Doc],
        attributes: Sequence[int] = (),
        before: "Batch | None" = None,
        splitter: Splitter | None = None,
    ) -> None:
        """`before` is a batch of the same Docs, which nothing else has changed since."""
        self.docs = docs
        # What is known to be in the Docs: columns by attribute, expressions by their key.
        self.known: dict[int | str, Any] = before.known if before is not None else {}
        if before is None:
            self.layout, self.hashes = self._read(attributes, splitter)
        else:
            self.layout = before.layout
            self.hashes = self._recalled(attributes)
        layout = self.layout
        self.forms: Forms = layout.forms
        self.doc_starts: Array = layout.doc_starts
        self.doc_bounds: list[tuple[int, int]] = layout.doc_bounds
        self.sentence_starts: Array = layout.sentence_starts
        # For each Doc, what a block of `token_values` starts with.
        self.places: list[bytes] = layout.places
        # The filter's lattice. Unlike `known`, it holds as long as the tokens are the same.
        self.passed_on = layout.passed_on

    def _read(self, attributes: Sequence[int], splitter: Splitter | None) -> tuple[Layout, Array]:
        docs, layout = self.docs, Batch._latest
        if layout and layout.is_of(docs):
            rows = columns_of(docs, [*attributes, *CUTS])
            if layout.fits(rows):
                return layout, layout.by_word(rows)
        rows = columns_of(docs, [*attributes, *LAYOUT])
        layout = Batch._latest = Layout(docs, rows, splitter)
        rows = layout.by_word(rows)
        self.known[ENT_TYPE], self.known[ORTH] = rows[:, ENTITY], rows[:, FORM]
        return layout, rows

    def _recalled(self, attributes: Sequence[int]) -> Array:
        columns = dict(self.known)
        if unread := [attribute for attribute in attributes if attribute not in columns]:
            columns.update(zip(unread, self.columns(unread).T, strict=True))
        rows = np.empty((len(self.layout.tokens), len(attributes)), np.uint64)
        for place, attribute in enumerate(attributes):
            rows[:, place] = columns[attribute]
        return rows

    def __len__(self) -> int:
        return len(self.hashes)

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
        """For a batch whose first attribute is `LEMMA`. A word without one gets its own form."""
        lemmas = self.hashes[:, 0]
        if np.count_nonzero(lemmas) < len(lemmas):
            np.copyto(lemmas, self.layout.rows[self.layout.tokens, FORM], where=lemmas == 0)
        return KNOWN_FORMS.of(self.hashes, 0, self.docs[0].vocab.strings)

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

    def columns(self, attributes: list[Any]) -> Array:
        """A uint64 row of spaCy attributes for each position."""
        return self.layout.by_word(columns_of(self.docs, attributes))

    def set_columns(
        self, attributes: list[Any], rows: Array, morphs: Iterator[MorphAnalysis]
    ) -> None:
        """The reverse of `columns`; whitespace tokens get zeros. Each word gets one of the `morphs`
        too, which `Doc.from_array` would look up by its text for every token."""
        layout = self.layout
        for place, attribute in enumerate(attributes):
            self.known[attribute] = rows[:, place]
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
