"""The words of some Docs as flat arrays, and plain values stored per token."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, islice, pairwise, repeat
from operator import itemgetter
from typing import Any
from weakref import ref

import numpy as np
from spacy.attrs import IDX, IS_SPACE, LENGTH, ORTH, SENT_START
from spacy.tokens import Doc, Token

from senselink_spacy.arrays import Array
from senselink_spacy.pipeline.sentences import ensure_sentences
from senselink_spacy.pipeline.token_values import EXTENSION

# A Doc's text is fixed, so these tell whether its tokens and sentences are as they were. They
# are also the cheapest to read, since they are not in the lexeme.
_CUTS = [IDX, SENT_START]
_LEXEME_COLUMNS = [ORTH, LENGTH, IS_SPACE]
# The ids of some words, such as "case" and "mark", are small numbers and not hashes.
_MIXER = np.int64(0x2545F4914F6CDD1D)


def _rows(docs: Sequence[Doc], attributes: list[Any]) -> Array:
    if len(docs) == 1:
        return docs[0].to_array(attributes)
    return np.concatenate([doc.to_array(attributes) for doc in docs])


class _Layout:
    """Where the words and sentences of a batch are."""

    def __init__(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            if not doc.has_annotation(SENT_START):
                ensure_sentences(doc)
        cuts, rows = _rows(docs, _CUTS), _rows(docs, _LEXEME_COLUMNS)
        self._docs, self._cuts = list(map(ref, docs)), cuts.tobytes()
        self.word_counts = list(map(len, docs))
        self.token_starts = np.array([0, *accumulate(self.word_counts)], np.int32)
        self.doc_starts = self.token_starts
        self.is_whole = not np.count_nonzero(rows[:, 2])
        marked = (cuts[:, 1] == 1).nonzero()[0]
        if not self.is_whole:
            self.places = (rows[:, 2] == 0).nonzero()[0]
            cuts, rows = cuts.take(self.places, 0), rows.take(self.places, 0)
            self.doc_starts = self.places.searchsorted(self.token_starts).astype(np.int32)
            self.word_counts = np.diff(self.doc_starts).tolist()
            # A boundary on a whitespace token passes to the next word.
            marked = self.places.searchsorted(marked)
        starts = {*marked.tolist(), *self.doc_starts.tolist()}
        self.sentence_starts = np.array(sorted(starts), np.int32)
        self.orth_array = rows[:, 0].view(np.int64)
        self.starts = cuts[:, 0].tolist()
        self.ends = (cuts[:, 0] + rows[:, 1]).tolist()
        self.passed_on: dict[str, Any] = {}

    def describes(self, docs: Sequence[Doc]) -> bool:
        return [doc() for doc in self._docs] == docs and _rows(docs, _CUTS).tobytes() == self._cuts


class Batch:
    """Whitespace tokens are left out: position `p` counts the words of all the Docs.

    `doc_starts` and `sentence_starts` (int32) each end with the number of words. A Doc without
    sentence boundaries is given some. Components share the arrays and lists: don't change them.
    """

    # Components in a row see the same Docs.
    _latest: _Layout | None = None

    def __init__(self, docs: Sequence[Doc]) -> None:
        layout = Batch._latest
        if layout is None or not layout.describes(docs):
            layout = Batch._latest = _Layout(docs)
        self.docs = docs
        self._layout = layout
        self.orth_array: Array = layout.orth_array
        # Each word's first character in its Doc, and the one after its last.
        self.starts: list[int] = layout.starts
        self.ends: list[int] = layout.ends
        self.doc_starts: Array = layout.doc_starts
        self.sentence_starts: Array = layout.sentence_starts

    def __len__(self) -> int:
        return len(self.orth_array)

    @property
    def words(self) -> list[str]:
        return self.words_at(slice(None))

    def words_at(self, positions: list[int] | slice) -> list[str]:
        orths = self.orth_array[positions].view(np.uint64).tolist()
        return list(map(self.docs[0].vocab.strings.__getitem__, orths))

    def keys(self, numbers: Array | int = 0) -> Array:
        """For a `TypeTable`: a column that hashes each word together with its number."""
        column: Array = (self.orth_array * _MIXER + numbers).view(np.uint64)[:, None]
        return column

    @property
    def passed_on(self) -> dict[str, Any]:
        """What a component has stored in these Docs, in a form that saves the next one's time."""
        return self._layout.passed_on

    @cached_property
    def doc_numbers(self) -> Array:
        """For each position, the index of its Doc."""
        return np.arange(len(self.docs)).repeat(self._layout.word_counts)

    @cached_property
    def token_indices(self) -> Array:
        """For each position, `token.i`."""
        layout = self._layout
        places = np.arange(len(self)) if layout.is_whole else layout.places
        indices: Array = places - layout.token_starts[self.doc_numbers]
        return indices

    def spaces(self) -> list[Token]:
        """The whitespace tokens, which have no position."""
        if self._layout.is_whole:
            return []
        return [doc[i] for doc in self.docs for i in doc.to_array(IS_SPACE).nonzero()[0].tolist()]

    def columns(self, attributes: list[Any]) -> Array:
        """A uint64 row of two or more spaCy attributes for each position."""
        rows = _rows(self.docs, attributes)
        return rows if self._layout.is_whole else rows.take(self._layout.places, 0)

    def set_columns(self, attributes: list[Any], rows: Array) -> None:
        """The reverse of `columns`."""
        if not self._layout.is_whole:
            words, rows = rows, _rows(self.docs, attributes)
            rows[self._layout.places] = words
        bounds = pairwise(self._layout.token_starts.tolist())
        for doc, (start, end) in zip(self.docs, bounds, strict=True):
            doc.from_array(attributes, rows[start:end])  # type: ignore[arg-type]

    def store(self, name: str, values: Iterable[Any], *, sparse: bool = False) -> None:
        """Keep a plain value for each position; `token_values.stored` reads it. `sparse` skips
        the empty ones, which saves time where there are no older values to replace."""
        items = zip(self._keys(name), values, strict=True)
        for doc, count in zip(self.docs, self._layout.word_counts, strict=True):
            own = islice(items, count)
            doc.user_data.update(filter(itemgetter(1), own) if sparse else own)

    def fetch(self, name: str) -> list[Any]:
        """The value stored for each position, or None."""
        keys = self._keys(name)
        values: list[Any] = []
        for doc, count in zip(self.docs, self._layout.word_counts, strict=True):
            values += map(doc.user_data.get, islice(keys, count))
        return values

    def _keys(self, name: str) -> Iterator[Any]:
        return zip(repeat(EXTENSION), repeat(name), self.starts, self.ends)
