"""The words of some Docs as flat arrays."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain, compress, pairwise
from typing import Any
from weakref import ref

import numpy as np
from spacy.attrs import IDX, ORTH, SENT_START
from spacy.tokens import Doc, Token

from senselink_spacy.arrays import Array
from senselink_spacy.jit import kernel
from senselink_spacy.morphology.forms import IS_SPACE, TRAITS, Forms
from senselink_spacy.pipeline.columns import columns_of
from senselink_spacy.pipeline.known_forms import KNOWN_FORMS
from senselink_spacy.pipeline.sentences import ensure_sentences
from senselink_spacy.pipeline.token_values import OFFSET_SHIFT, ORTH_BITS, TokenValues

# A Doc's text is fixed, so these tell whether its tokens and sentences are as they were. They
# are also the cheapest to read, since they are not in the lexeme.
_CUTS = [IDX, SENT_START]


class _Layout:
    """Where the words and sentences of a batch are. `rows` end in `_CUTS` and `ORTH`."""

    def __init__(self, docs: Sequence[Doc], rows: Array) -> None:
        self.docs, self.rows = list(map(ref, docs)), rows
        forms = KNOWN_FORMS.of(rows, -1, docs[0].vocab.strings)
        self.token_starts = [0, *accumulate(map(len, docs))]
        self.doc_starts = np.array(self.token_starts, np.int32)
        sentence_starts = np.empty(len(rows) + 1, np.int32)
        tokens, places = np.empty(len(rows), np.intp), np.empty(len(rows), np.int64)
        sentences = _lay_out(
            rows, forms.numbers, forms.types.rows, self.doc_starts, sentence_starts, tokens, places
        )
        self.sentence_starts = sentence_starts[: sentences + 1]
        self.doc_bounds = list(pairwise(self.doc_starts.tolist()))
        words = self.doc_bounds[-1][1]
        self.is_whole = words == len(rows)
        self.forms = forms if self.is_whole else Forms(forms.types, forms.numbers[:words])
        self.tokens = tokens[:words]
        self.places = [places[start:end].tobytes() for start, end in self.doc_bounds]
        self.passed_on: dict[object, Any] = {}


class Batch:
    """Whitespace tokens are left out: position `p` counts the words of all the Docs.

    `hashes` has a uint64 row for each position, which starts with the spaCy `attributes`.
    `doc_starts` and `sentence_starts` (int32) each end with the number of words. A Doc without
    sentence boundaries is given some. Components share the other arrays: don't change them.
    """

    # Components in a row see the same Docs.
    _latest: _Layout | None = None

    def __init__(
        self, docs: Sequence[Doc], attributes: Sequence[int] = (), before: "Batch | None" = None
    ) -> None:
        """`before` is a batch of the same Docs, which nothing else has changed since."""
        self.docs = docs
        # What components have put into the Docs: columns by attribute, expressions by their key.
        self.written: dict[int | str, Any] = before.written if before is not None else {}
        if before is None:
            self._layout, self.hashes = self._read(attributes)
        else:
            self._layout = before._layout
            self.hashes = self._recalled(attributes)
        layout = self._layout
        self.forms: Forms = layout.forms
        self.doc_starts: Array = layout.doc_starts
        self.doc_bounds: list[tuple[int, int]] = layout.doc_bounds
        self.sentence_starts: Array = layout.sentence_starts
        # For each Doc, what a block of `token_values` starts with.
        self.places: list[bytes] = layout.places
        # The filter's lattice. Unlike `written`, it holds as long as the tokens are the same.
        self.passed_on = layout.passed_on

    def _read(self, attributes: Sequence[int]) -> tuple[_Layout, Array]:
        docs, layout = self.docs, Batch._latest
        if layout and layout.docs[0]() is docs[0] and [doc() for doc in layout.docs] == docs:
            rows = columns_of(docs, [*attributes, *_CUTS])
            layout = layout if _have_same_cuts(rows, layout.rows) else None
        else:
            layout = None
        if layout is None:
            ensure_sentences(docs)
            rows = columns_of(docs, [*attributes, *_CUTS, ORTH])
            layout = Batch._latest = _Layout(docs, rows)
        return layout, rows if layout.is_whole else rows.take(layout.tokens, 0)

    def _recalled(self, attributes: Sequence[int]) -> Array:
        columns = dict(self.written)
        if unread := [attribute for attribute in attributes if attribute not in columns]:
            columns.update(zip(unread, self.columns(unread).T, strict=True))
        rows = np.empty((len(self._layout.tokens), len(attributes)), np.uint64)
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
        layout = self._layout
        indices: Array = layout.tokens - np.array(layout.token_starts)[self.doc_numbers]
        return indices

    def lemmas(self) -> Forms:
        """For a batch whose first attribute is `LEMMA`. A word without one gets its own form."""
        lemmas = self.hashes[:, 0]
        if np.count_nonzero(lemmas) < len(lemmas):
            np.copyto(lemmas, self._layout.rows[self._layout.tokens, -1], where=lemmas == 0)
        return KNOWN_FORMS.of(self.hashes, 0, self.docs[0].vocab.strings)

    def words(self) -> Iterator[Token]:
        """The token at each position."""
        tokens = chain.from_iterable(self.docs)
        return tokens if self._layout.is_whole else compress(tokens, self._are_words.tolist())

    def spaces(self) -> list[Token]:
        """The whitespace tokens, which have no position."""
        if self._layout.is_whole:
            return []
        starts, spaces = np.array(self._layout.token_starts), (~self._are_words).nonzero()[0]
        numbers = starts.searchsorted(spaces, "right") - 1
        pairs = zip(numbers.tolist(), (spaces - starts[numbers]).tolist(), strict=True)
        return [self.docs[number][index] for number, index in pairs]

    @cached_property
    def _are_words(self) -> Array:
        mask = np.zeros(len(self._layout.rows), np.bool_)
        mask[self._layout.tokens] = True
        return mask

    def columns(self, attributes: list[Any]) -> Array:
        """A uint64 row of spaCy attributes for each position."""
        rows = columns_of(self.docs, attributes)
        return rows if self._layout.is_whole else rows.take(self._layout.tokens, 0)

    def set_columns(self, attributes: list[Any], rows: Array) -> None:
        """The reverse of `columns`. Whitespace tokens get zeros."""
        layout = self._layout
        self.written.update(zip(attributes, rows.T, strict=True))
        if not layout.is_whole:
            words, rows = rows, np.zeros((len(layout.rows), len(attributes)), np.uint64)
            rows[layout.tokens] = words
        for doc, (start, end) in zip(self.docs, pairwise(layout.token_starts), strict=True):
            doc.from_array(attributes, rows[start:end])  # type: ignore[arg-type]

    def store(self, values: TokenValues, contents: Iterable[tuple[Any, ...] | None]) -> None:
        """Give each Doc a block with its content, in place of the values that it had."""
        for doc, places, content in zip(self.docs, self.places, contents, strict=True):
            values.replace(doc, (places, *content) if content and places else None)

    def fetch(self, values: TokenValues) -> list[Any]:
        """The value stored for each position, or None."""
        return list(chain.from_iterable(map(values.of_words, self.docs, self.places)))


@kernel
def _lay_out(
    rows: Array,
    numbers: Array,
    type_rows: Array,
    doc_starts: Array,
    sentence_starts: Array,
    tokens: Array,
    places: Array,
) -> int:
    """`numbers` and `doc_starts` come by token and leave by word. Returns the sentences' count."""
    word = sentence = token = 0
    for doc in range(1, len(doc_starts)):
        opens = True
        while token < doc_starts[doc]:
            # A boundary on a whitespace token passes to the next word.
            opens |= rows[token, -2] == 1
            if not type_rows[numbers[token], TRAITS] & IS_SPACE:
                sentence_starts[sentence] = word
                sentence += opens
                opens = False
                numbers[word], tokens[word] = numbers[token], token
                offset, orth = np.int64(rows[token, -3]), np.int64(rows[token, -1])
                places[word] = offset << OFFSET_SHIFT | orth & ORTH_BITS
                word += 1
            token += 1
        doc_starts[doc] = word
    sentence_starts[sentence] = word
    return sentence


@kernel
def _have_same_cuts(rows: Array, earlier: Array) -> bool:
    same = len(rows) == len(earlier)
    for token in range(len(rows) * same):
        same &= (rows[token, -2] == earlier[token, -3]) & (rows[token, -1] == earlier[token, -2])
    return same
