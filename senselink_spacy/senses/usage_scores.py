"""Scores an English word's senses by how it is used: a small network reads its neighbours in
their order, and each sense has weights for its collocations with them."""

from typing import NamedTuple

import numpy as np

from senselink_spacy.arrays import Array
from senselink_spacy.jit import inlined, kernel
from senselink_spacy.senses.word_facts import ENTRY, SHAPES, TRAITS

POOLS = (0, 1, 1, 1, 2, 2, 3, 3, 3, 4, 4)
"""By slot of `senses.neighbours`: the part of the network's input that its word is added to."""
COLLOCATIONS = ((0, 0), (1, 1), (6, 6), (1, 6), (1, 2), (6, 7), (4, 4), (9, 9), (5, 5))
"""Pairs of slots."""
COLLOCATION_PLACES = 1 << 21
MOST_SENSES = 64
"""More than any entry of WordNet has: *break*, the verb, has 59."""
_FIXED_POINT = 1 << 12


class Usages(NamedTuple):
    words: Array
    word_scales: Array
    synsets: Array
    synset_scales: Array
    gates: Array
    """By part of speech and slot."""
    shapes: Array
    hidden: Array
    """A layer's last row is its bias."""
    output: Array
    collocations: Array
    trust: Array
    """Of the network and of the collocations, for a familiar entry and for a rare one."""


def collocation_place(entry: Array, template: Array | int, one: Array, other: Array) -> Array:
    """Where the weights of an entry's senses start. They lie together, in one cache line."""
    key = ((entry * 16 + template) * 65_537 + one) * 65_537 + other
    place: Array = key * -0x61C8864680B583EB >> 36 & COLLOCATION_PLACES - 1
    return place


_place = inlined(collocation_place)


@inlined
def _apply(layer: Array, source: Array, target: Array) -> None:
    for d in range(layer.shape[1]):
        target[d] = layer[len(layer) - 1, d]
    # Four inputs at a time, as storing the sums costs more than computing them.
    for k in range(0, len(layer) - 1, 4):
        a, b, c, e = source[k], source[k + 1], source[k + 2], source[k + 3]
        for d in range(layer.shape[1]):
            target[d] += (a * layer[k, d] + b * layer[k + 1, d]) + (
                c * layer[k + 2, d] + e * layer[k + 3, d]
            )


@kernel
def score_usages(
    words: Array,
    slots: Array,
    first: Array,
    entry_pos: Array,
    rarity: Array,
    link_rows: Array,
    vectors: Array,
    word_scales: Array,
    synsets: Array,
    synset_scales: Array,
    gates: Array,
    shapes: Array,
    hidden: Array,
    output: Array,
    collocations: Array,
    trust: Array,
    inputs: Array,
    middle: Array,
    query: Array,
    starts: Array,
    scores: Array,
) -> None:
    """Adds to `scores`. `inputs`, `middle` and `query` are scratch."""
    width = vectors.shape[1]
    for word in range(len(words)):
        entry, start = words[word, ENTRY], starts[word]
        size = starts[word + 1] - start
        if size < 2:
            continue
        pos, rare = entry_pos[entry], rarity[entry]
        for d in range(len(inputs)):
            inputs[d] = 0
        for d in range(width):
            inputs[d] = shapes[pos, words[word, TRAITS] % SHAPES, d]
        for slot in range(len(POOLS)):
            row, pool = slots[word, slot], inputs[POOLS[slot] * width :]
            scale = word_scales[row]
            for d in range(width):
                pool[d] += gates[pos, slot, d] * scale * np.float32(vectors[row, d])
        _apply(hidden, inputs, middle)
        for d in range(len(middle)):
            middle[d] = max(middle[d], np.float32(0))
        _apply(output, middle, inputs)
        for d in range(width):
            query[d] = np.int32(inputs[d] * np.float32(_FIXED_POINT))
        weight = (trust[0, 0] + (trust[0, 1] - trust[0, 0]) * rare) / _FIXED_POINT
        for k in range(size):
            row, fit = link_rows[first[entry] + k], 0
            for d in range(width):
                fit += query[d] * synsets[row, d]
            scores[start + k] += np.int32(fit) * synset_scales[row] * weight
        weight = trust[1, 0] + (trust[1, 1] - trust[1, 0]) * rare
        for template in range(len(COLLOCATIONS)):
            one, other = COLLOCATIONS[template]
            place = _place(entry, template, slots[word, one], slots[word, other])
            for k in range(size):
                scores[start + k] += collocations[place + k] * weight
