"""A small network that marks labelled spans, for names and for noun chunks.

Each word has a row of *atoms*: keys of its form, its tag and so on. A template makes a feature of
two atoms near the word. The features' rows are summed into a hidden layer, which scores the word as
outside, or as the first, an inner, the last or the only word of a span with each label. Viterbi's
algorithm then picks the best consistent spans.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from senselink_spacy.phrases.hashing import mix, slot_of
from senselink_spacy.runtime.arrays import Array
from senselink_spacy.runtime.jit import inlined, int64, kernel, unsigned
from senselink_spacy.runtime.prefetch import prefetch
from senselink_spacy.runtime.store import ModelData

WIDTH = 32
# What one unit of the integer weights is worth.
ROW_UNIT, OUTPUT_UNIT = 1 / 24, 1 / 256

# A word's class is 0 outside spans, and else `1 + PARTS * label + part`.
FIRST, INNER, LAST, ONLY = range(4)
PARTS = 4

# The first atom says whether a span may start at the word, only go on through it, or not hold it.
ROLE = 0
MAY_CONTINUE, MAY_START, TAKEN = range(3)

# A span is followed no further once it is this far behind the best path, in nats.
_BEAM = 6.0
_IMPOSSIBLE = -1e9
_NO_EXTRA = np.zeros((0, 0), np.float32)

# An atom, its offset from the word, and the same for a second atom.
Template = tuple[int, int, int, int]


def class_count(labels: int) -> int:
    return 1 + PARTS * labels


def classes_of(spans: Iterable[tuple[int, int, int]], words: int) -> Array:
    """Each word's class, from the start, end and label of each span."""
    classes = np.zeros(words, np.int32)
    for start, end, label in spans:
        base = 1 + PARTS * label
        classes[start:end] = base + INNER
        classes[end - 1] = base + LAST
        classes[start] = base + (FIRST if end - start > 1 else ONLY)
    return classes


@dataclass(frozen=True, eq=False)
class SpanNetwork:
    """`rows` (int8) go with the features in `keys`. `output` (int32) has a row for each class,
    which ends with its bias. A span has at most `longest` words."""

    labels: tuple[str, ...]
    templates: Array
    keys: Array
    rows: Array
    output: Array
    longest: int

    def to_data(self) -> ModelData:
        return {**vars(self), "labels": list(self.labels)}

    @classmethod
    def from_data(cls, data: ModelData) -> Self:
        return cls(**{**data, "labels": tuple(data["labels"])})

    def spans(self, atoms: Array, starts: Array, extra: Array | None = None) -> tuple[Array, Array]:
        """A row of start, end and label for each span, and the scores of its words' classes. No
        span crosses one of `starts`, which end with the number of words. `extra` is added to the
        scores."""
        words = len(atoms)
        scores = np.empty((words + 2, len(self.output)), np.float32)
        spans = np.empty((words, 3), np.int32)
        first = _find_spans(
            atoms, starts, self.templates, self.keys, self.rows, self.output, self.longest,
            _NO_EXTRA if extra is None else extra, np.empty(WIDTH, np.int32),
            np.empty(len(self.templates), np.int32), scores, spans,
        )  # fmt: skip
        return spans[first:], scores


@inlined
def _feature(atoms: Array, word: int, start: int, end: int, templates: Array, number: int) -> int:
    one, other = word + templates[number, 1], word + templates[number, 3]
    column, other_column = unsigned(templates[number, 0]), unsigned(templates[number, 2])
    first = int64(atoms[unsigned(one), column]) if start <= one < end else -1
    second = int64(atoms[unsigned(other), other_column]) if start <= other < end else -1
    return mix(first + (number << 24), second + number)


@kernel
def fill_features(
    atoms: Array, starts: Array, templates: Array, words: Array, features: Array
) -> None:
    """The features of some words, which are in ascending order."""
    segment = 0
    for row in range(len(words)):
        word = int64(words[row])
        while starts[segment + 1] <= word:
            segment += 1
        start, end = int64(starts[segment]), int64(starts[segment + 1])
        for number in range(len(templates)):
            features[row, number] = _feature(atoms, word, start, end, templates, number)


@kernel
def _find_spans(
    atoms: Array, starts: Array, templates: Array, keys: Array, rows: Array, output: Array,
    longest: int, extra: Array, hidden: Array, features: Array, scores: Array,
    spans: Array,
) -> int:  # fmt: skip
    """Leaves the spans at the end of `spans`, and returns the index of the first.

    Paths are scored against the best one that has no span open. The last two rows of `scores` hold,
    for each label, the score of the best path with such a span open, and that span's length.
    """
    words, labels = len(atoms), len(output) // PARTS
    for segment in range(len(starts) - 1):
        start, end = int64(starts[segment]), int64(starts[segment + 1])
        is_open = False
        for word in range(start, end):
            # The start and the label of the span that ends here on the best path.
            spans[word, 0] = -1
            role = atoms[word, ROLE]
            if role == TAKEN or (role == MAY_CONTINUE and not is_open):
                is_open = False
                continue
            for number in range(len(templates)):
                key = features[number] = _feature(atoms, word, start, end, templates, number)
                prefetch(keys, key & len(keys) - 1)
                prefetch(rows, (key & len(keys) - 1) * WIDTH)
            for unit in range(WIDTH):
                hidden[unit] = 0
            for number in range(len(templates)):
                slot = unsigned(slot_of(keys, int64(features[number])))
                # With a constant bound, this loop would be unrolled and not vectorised.
                for unit in range(rows.shape[1]):
                    hidden[unit] += rows[slot, unit]
            for number in range(len(output)):
                total = output[number, WIDTH]
                for unit in range(WIDTH):
                    total = np.int32(total + max(hidden[unit], np.int32(0)) * output[number, unit])
                scores[word, number] = total * (ROW_UNIT * OUTPUT_UNIT)
                if len(extra):
                    scores[word, number] += extra[word, number]
            best = np.float64(scores[word, 0])
            for label in range(labels):
                base = 1 + PARTS * label
                before = np.float64(scores[words, label]) if is_open else _IMPOSSIBLE
                length = int64(scores[words + 1, label]) if is_open else 0
                alone, closing = scores[word, base + ONLY], before + scores[word, base + LAST]
                if max(alone, closing) > best:
                    best = max(alone, closing)
                    spans[word, 0], spans[word, 2] = word - length * (closing > alone), label
                opening, going_on = scores[word, base + FIRST], before + scores[word, base + INNER]
                goes_on = going_on > opening and length + 2 <= longest
                scores[words, label] = going_on if goes_on else opening
                scores[words + 1, label] = 1 + length * goes_on
            is_open = False
            for label in range(labels):
                scores[words, label] -= best
                is_open |= scores[words, label] > -_BEAM
    first, word = words, words - 1
    while word >= 0:
        start = int64(spans[word, 0])
        if start >= 0:
            first -= 1
            spans[first, 2], spans[first, 1], spans[first, 0] = spans[word, 2], word + 1, start
            word = start
        word -= 1
    return first
