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
WEIGHT_STEPS = 1 << 10
"""The layers work in 16-bit integers, which is three times as fast as in floats."""
_VALUE_STEPS = 1 << 8


class Usages(NamedTuple):
    words: Array
    word_scales: Array
    synsets: Array
    synset_scales: Array
    gates: Array
    """By part of speech and slot."""
    shapes: Array
    hidden: Array
    hidden_biases: Array
    output: Array
    output_biases: Array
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
def _apply(
    layer: Array, biases: Array, least: int, source: Array, sums: Array, target: Array
) -> None:
    for k in range(len(layer)):
        total = 0
        for d in range(layer.shape[1]):
            total += source[d] * layer[k, d]
        sums[k] = total  # storing in 32 bits lets the compiler sum in 32 bits
    for k in range(len(layer)):
        target[k] = max((sums[k] + biases[k] * _VALUE_STEPS) // WEIGHT_STEPS, least)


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
    hidden_biases: Array,
    output: Array,
    output_biases: Array,
    collocations: Array,
    trust: Array,
    pools: Array,
    values: Array,
    sums: Array,
    starts: Array,
    scores: Array,
) -> None:
    """Adds to `scores`. `pools`, `values` (a row for each layer) and `sums` are scratch."""
    width = vectors.shape[1]
    inputs, middle, query = values[0], values[1], values[2]
    for word in range(len(words)):
        entry, start = words[word, ENTRY], starts[word]
        size = starts[word + 1] - start
        if size < 2:
            continue
        pos, rare = entry_pos[entry], rarity[entry]
        for pool in range(1, len(pools)):
            for d in range(width):
                pools[pool, d] = 0
        shape = words[word, TRAITS] % SHAPES
        for d in range(width):
            pools[0, d] = shapes[pos, shape, d]
        for slot in range(len(POOLS)):
            row, pool = slots[word, slot], POOLS[slot]
            scale = word_scales[row]
            for d in range(width):
                pools[pool, d] += gates[pos, slot, d] * scale * np.float32(vectors[row, d])
        for pool in range(len(pools)):
            for d in range(width):
                inputs[np.uint64(pool * width + d)] = pools[pool, d] * np.float32(_VALUE_STEPS)
        _apply(hidden, hidden_biases, 0, inputs, sums, middle)
        _apply(output, output_biases, -(1 << 15), middle, sums, query)
        weight = (trust[0, 0] + (trust[0, 1] - trust[0, 0]) * rare) / _VALUE_STEPS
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
