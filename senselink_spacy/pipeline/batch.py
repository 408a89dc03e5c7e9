"""The words of some Docs as flat arrays, and plain values stored per token."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain, compress, islice, repeat
from typing import Any

import numpy as np
from spacy.attrs import IDX, IS_SPACE, LENGTH, ORTH, SENT_START
from spacy.tokens import Doc, Token

from senselink_spacy.arrays import Array
from senselink_spacy.pipeline.sentences import ensure_sentences
from senselink_spacy.pipeline.token_values import EXTENSION

_LAYOUT_COLUMNS = [ORTH, IDX, LENGTH, IS_SPACE, SENT_START]


class _Layout:
    """Where the words and sentences of a batch are."""

    def __init__(self, packed: bytes, doc_lengths: tuple[int, ...]) -> None:
        rows = np.frombuffer(packed, np.uint64).reshape(-1, len(_LAYOUT_COLUMNS))
        token_starts = np.array((0, *doc_lengths)).cumsum()
        self.places = (rows[:, 3] == 0).nonzero()[0]
        self.is_whole = len(self.places) == len(rows)
        self.doc_starts = self.places.searchsorted(token_starts).astype(np.int32)
        self.token_starts = token_starts
        # A boundary on a whitespace token passes to the next word.
        opens = np.zeros(len(self.places) + 1, np.bool_)
        opens[self.places.searchsorted((rows[:, 4] == 1).nonzero()[0])] = True
        opens[self.doc_starts] = True
        self.sentence_starts = opens.nonzero()[0].astype(np.int32)
        self.word_counts = (self.doc_starts[1:] - self.doc_starts[:-1]).tolist()
        words = rows if self.is_whole else rows[self.places]
        self.orth_array = words[:, 0].view(np.int64)
        self.orths = words[:, 0].tolist()
        self.starts = words[:, 1].tolist()
        self.ends = (words[:, 1] + words[:, 2]).tolist()
        self.words: list[str] | None = None


# Components in a row see the same batch. The key is the content, so it can't go stale.
_layout = lru_cache(maxsize=2)(_Layout)


class Batch:
    """Whitespace tokens are left out: position `p` counts the words of all the Docs.

    `doc_starts` and `sentence_starts` (int32) each end with the number of words. A Doc without
    sentence boundaries is given some. Components share the arrays and lists: don't change them.
    """

    def __init__(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            if not doc.has_annotation(SENT_START):
                ensure_sentences(doc)
        self.docs = docs
        packed = b"".join([doc.to_array(_LAYOUT_COLUMNS).tobytes() for doc in docs])
        self._layout = layout = _layout(packed, tuple(map(len, docs)))
        self.orths: list[int] = layout.orths
        self.orth_array: Array = layout.orth_array
        self.doc_starts: Array = layout.doc_starts
        self.sentence_starts: Array = layout.sentence_starts

    def __len__(self) -> int:
        return len(self.orths)

    @property
    def words(self) -> list[str]:
        if self._layout.words is None:
            strings = self.docs[0].vocab.strings
            self._layout.words = list(map(strings.__getitem__, self.orths))
        return self._layout.words

    @cached_property
    def doc_numbers(self) -> Array:
        """For each position, the index of its Doc."""
        return np.arange(len(self.docs)).repeat(self._layout.word_counts)

    @cached_property
    def token_indices(self) -> Array:
        """For each position, `token.i`."""
        indices: Array = self._layout.places - self._layout.token_starts[self.doc_numbers]
        return indices

    def tokens(self) -> Iterator[Token]:
        tokens = chain.from_iterable(self.docs)
        if self._layout.is_whole:
            return tokens
        is_word = np.zeros(self._layout.token_starts[-1], np.bool_)
        is_word[self._layout.places] = True
        return compress(tokens, is_word.tolist())

    def spaces(self) -> list[Token]:
        """The whitespace tokens, which have no position."""
        if self._layout.is_whole:
            return []
        return [doc[i] for doc in self.docs for i in doc.to_array(IS_SPACE).nonzero()[0].tolist()]

    def columns(self, attributes: list[int]) -> Array:
        """A uint64 row of two or more spaCy attributes for each position."""
        rows = np.concatenate([doc.to_array(attributes) for doc in self.docs])
        return rows if self._layout.is_whole else rows[self._layout.places]

    def store(self, name: str, values: Iterable[Any]) -> None:
        """Keep a plain value for each position; `token_values.stored` reads it."""
        items = zip(self._keys(name), values, strict=True)
        for doc, count in zip(self.docs, self._layout.word_counts, strict=True):
            doc.user_data.update(islice(items, count))

    def fetch(self, name: str) -> list[Any]:
        """The value stored for each position, or None."""
        keys = self._keys(name)
        values: list[Any] = []
        for doc, count in zip(self.docs, self._layout.word_counts, strict=True):
            values += map(doc.user_data.get, islice(keys, count))
        return values

    def _keys(self, name: str) -> Iterator[tuple[str, str, int, int]]:
        return zip(repeat(EXTENSION), repeat(name), self._layout.starts, self._layout.ends)
