"""The compiled loops of `senses.context_model`. Sums are over integers, so that they vectorise."""

import math

import numpy as np

from senselink_spacy.arrays import Array
from senselink_spacy.jit import inlined, kernel
from senselink_spacy.senses.word_facts import (
    CAPITALISED,
    CONTEXT,
    ENTRY,
    NAME,
    OUTSIDE,
    SKIPPED,
    TRAITS,
)

NEAR_WEIGHTS = (5, 5, 3, 3)
"""How much the nearest words count towards the topic, by distance."""
NEAR = len(NEAR_WEIGHTS)
REACH = 3
"""The network sees this many neighbours on each side."""
COLLOCATIONS = ((0, 0), (-1, -1), (1, 1), (-2, -2), (2, 2), (-1, 1), (-2, -1), (1, 2))
"""Pairs of distances. The word itself counts by its form, and its neighbours by their stems."""
PASSAGE_WORDS = 2000
SCRATCH = 256
"""More than the size of any vector, and than the number of any word's senses."""
FIXED_POINT = 1 << 14
_LONGEST_SENTENCE = 256
_NEGLIGIBLE = 0.01


def collocation_slot(entry: Array, template: int, one: Array, other: Array, slots: int) -> Array:
    """Where the weights of an entry's senses start. `slots` is a power of two."""
    key = ((entry * 8 + template) * 65_537 + one) * 65_537 + other
    slot: Array = key * -0x61C8864680B583EB >> 36 & slots - 1
    return slot


_slot = inlined(collocation_slot)


@inlined
def _clear(values: Array, size: int) -> None:
    for d in range(size):
        values[d] = 0


@inlined
def _add(sums: Array, vectors: Array, row: int, weight: int) -> None:
    if weight:
        for d in range(vectors.shape[1]):
            sums[d] += weight * vectors[row, d]


@inlined
def _add_direction(query: Array, sums: Array, own: Array, own_weight: int, length: float) -> None:
    """Adds a sum of vectors, less the word's own, scaled to a length."""
    squares = 1
    for d in range(len(own)):
        rest = np.int32(sums[d] - own_weight * own[d])
        squares += rest * rest
    factor = np.float32(length * FIXED_POINT / math.sqrt(squares))
    for d in range(len(own)):
        query[d] += np.int32(np.float32(np.int32(sums[d] - own_weight * own[d])) * factor)


@inlined
def _dot(query: Array, vectors: Array, row: int) -> float:
    total = 0
    for d in range(vectors.shape[1]):
        total += query[d] * vectors[row, d]
    return np.int32(total) / FIXED_POINT


@inlined
def _apply(layer: Array, source: Array, target: Array, floor: float) -> None:
    """The layer's last row is its bias. Inputs at or below the floor count as zero."""
    for d in range(layer.shape[1]):
        target[d] = layer[len(layer) - 1, d]
    for k in range(len(layer) - 1):
        value = source[k]
        if value > floor:
            for d in range(layer.shape[1]):
                target[d] += value * layer[k, d]


@kernel
def choose_senses(
    words: Array,
    sentence_starts: Array,
    doc_starts: Array,
    first: Array,
    link_senses: Array,
    entry_pos: Array,
    rarity: Array,
    biases: Array,
    link_rows: Array,
    is_person: Array,
    word_topics: Array,
    word_weights: Array,
    synset_topics: Array,
    word_usages: Array,
    word_scales: Array,
    synset_usages: Array,
    synset_scales: Array,
    stems: Array,
    collocations: Array,
    collocation_scale: float,
    trust: Array,
    gates: Array,
    shapes: Array,
    hidden: Array,
    output: Array,
    counts: Array,
    sums: Array,
    layers: Array,
    senses: Array,
    probabilities: Array,
) -> None:
    """Fills `senses` and `probabilities`. `counts` (zeros), `sums` and `layers` are scratch."""
    near, sentence, passage, query, around = sums[0], sums[1], sums[2], sums[3], sums[4]
    mixed, middle, scores = layers[0], layers[1], layers[2]
    topic_size, usage_size = word_topics.shape[1], word_usages.shape[1]
    doc = number = passage_start = passage_end = piece_end = 0
    for word in range(len(words)):
        if word == passage_end:
            while doc_starts[doc + 1] <= word:
                doc += 1
            for other in range(passage_start, passage_end):
                counts[max(words[other, CONTEXT], 0)] = 0
            left = doc_starts[doc + 1] - word
            passage_start, passage_end = word, word + left // (1 + (left - 1) // PASSAGE_WORDS)
            for other in range(passage_start, passage_end):
                counts[max(words[other, CONTEXT], 0)] -= 1
            _clear(passage, topic_size)
            for other in range(passage_start, passage_end):
                row = max(words[other, CONTEXT], 0)
                if counts[row] < 0:
                    # From here on, the count stands for the word's weight in the passage.
                    counts[row] = int(math.sqrt(-counts[row]) * word_weights[row])
                    _add(passage, word_topics, row, counts[row])
        if word == piece_end:
            while sentence_starts[number + 1] <= word:
                number += 1
            piece_end = min(sentence_starts[number + 1], word + _LONGEST_SENTENCE)
            _clear(sentence, topic_size)
            for other in range(word, piece_end):
                row = max(words[other, CONTEXT], 0)
                _add(sentence, word_topics, row, word_weights[row])

        senses[word, 0] = -1
        entry, own, traits = words[word, ENTRY], words[word, CONTEXT], words[word, TRAITS]
        if entry < 0:
            continue
        start = first[entry]
        size = first[entry + 1] - start
        for k in range(size):
            scores[k] = biases[traits // CAPITALISED & 1, start + k]
        if size > 1:
            around[NEAR] = own
            _clear(near, topic_size)
            for side in range(-1, 2, 2):
                other = word
                for distance in range(NEAR):
                    row = SKIPPED
                    while row == SKIPPED:
                        other += side
                        inside = sentence_starts[number] <= other < sentence_starts[number + 1]
                        row = words[other, CONTEXT] if inside else OUTSIDE
                    around[NEAR + side * (distance + 1)] = row
                    _add(near, word_topics, row, NEAR_WEIGHTS[distance] * word_weights[row])

            pos = entry_pos[entry]
            _clear(query, topic_size)
            for context in range(3):
                weight = trust[pos, 0, context] + trust[pos, 1, context] * rarity[entry]
                own_weight = (0, np.int64(word_weights[own]), np.int64(counts[own]))[context]
                _add_direction(query, sums[context], word_topics[own], own_weight, weight)
            for k in range(size):
                row = link_rows[start + k]
                scores[k] += _dot(query, synset_topics, row) * synset_scales[row, 0]

            if usage_size:
                for d in range(usage_size):
                    mixed[d] = shapes[pos, traits & NAME - 1, d]
                for place in range(2 * REACH + 1):
                    row = around[NEAR - REACH + place]
                    scale = word_scales[row]
                    for d in range(usage_size):
                        mixed[d] += gates[pos, place, d] * scale * np.float32(word_usages[row, d])
                _apply(hidden, mixed, middle, -np.inf)
                _apply(output, middle, mixed, 0.0)
                weight = (trust[pos, 0, 3] + trust[pos, 1, 3] * rarity[entry]) * FIXED_POINT
                for d in range(usage_size):
                    query[d] = np.int32(mixed[d] * np.float32(weight))
                for k in range(size):
                    row = link_rows[start + k]
                    scores[k] += _dot(query, synset_usages, row) * synset_scales[row, 1]
                for template in range(len(COLLOCATIONS)):
                    one, two = COLLOCATIONS[template]
                    pair = (stems[around[NEAR + one]], stems[around[NEAR + two]])
                    if one == 0:
                        pair = (own, own)
                    slot = _slot(entry, template, pair[0], pair[1], len(collocations) - SCRATCH)
                    for k in range(size):
                        scores[k] += collocations[slot + k] * collocation_scale

        top, total = scores[0], 0.0
        for k in range(size):
            top = max(top, scores[k])
        for k in range(size):
            scores[k] = math.exp(scores[k] - top)
            total += scores[k]
        for place in range(senses.shape[1]):
            best = 0
            for k in range(size):
                if scores[k] > scores[best]:
                    best = k
            is_personal_name = place == 0 and traits & NAME and is_person[start + best]
            if is_personal_name or scores[best] < _NEGLIGIBLE * total:
                senses[word, place] = -1
                break
            senses[word, place] = link_senses[start + best]
            probabilities[word, place] = scores[best] / total
            scores[best] = 0
