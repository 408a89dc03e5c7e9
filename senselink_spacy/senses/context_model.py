"""Picks WordNet senses from context, with static vectors.

A sense's score is the sum of
- its bias, which says how common it is;
- how well its topic vector fits the nearest words, the sentence and the passage;
- how well its usage vector fits what a small network makes of the neighbours, in their order;
- the weights of its collocations with those neighbours.

Czech has the first two alone.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from senselink_spacy.arrays import Array
from senselink_spacy.senses.context_kernel import SCRATCH, choose_senses
from senselink_spacy.senses.inventory import packaged_inventory
from senselink_spacy.senses.lexicons import FORMAT, LEXICONS, PACKAGED, check_language
from senselink_spacy.senses.packing import unpack
from senselink_spacy.store import ModelData

LIKELY_SENSES = 6
BIAS_STEPS = 12
RARITY_STEPS = 63
_EXCLUDED = -100.0
_NIBBLES = np.array([(byte % 16 - 8, byte // 16 - 8) for byte in range(256)], np.int8)


class Links(NamedTuple):
    """The lexicon's arrays, and more by entry (`pos`, `rarity`) and by link (the rest)."""

    first: Array
    senses: Array
    pos: Array
    rarity: Array
    """From 0 to 1: how little training has seen of the entry."""
    biases: Array
    """One row for a word in lower case, and one for a word with a capital."""
    rows: Array
    """Where the synset's vectors are."""
    is_person: Array


class Weights(NamedTuple):
    """Vectors have 4 bits a number, and a scale each."""

    word_topics: Array
    word_weights: Array
    synset_topics: Array
    word_usages: Array
    word_scales: Array
    synset_usages: Array
    synset_scales: Array
    stems: Array
    collocations: Array
    collocation_scale: float
    trust: Array
    """By part of speech: the weight of each of the four contexts, and what rarity adds to it."""
    gates: Array
    shapes: Array
    hidden: Array
    output: Array

    def to_data(self) -> ModelData:
        return {
            name: _to_nibbles(value) if name in _IN_NIBBLES else value
            for name, value in self._asdict().items()
        }

    @classmethod
    def from_data(cls, data: ModelData) -> "Weights":
        weights = cls(**{k: _from_nibbles(v) if k in _IN_NIBBLES else v for k, v in data.items()})
        return weights._replace(
            word_weights=weights.word_weights.astype(np.int32),
            word_scales=weights.word_scales.astype(np.float32),
            synset_scales=weights.synset_scales.astype(np.float32),
            stems=weights.stems.astype(np.int32),
        )


_IN_NIBBLES = ("word_topics", "synset_topics", "word_usages", "synset_usages", "collocations")


class ContextModel:
    def __init__(self, data: ModelData) -> None:
        self.data = data
        self.lang: str = data["lang"]
        self.lexicon = lexicon = LEXICONS[self.lang](data)
        self.weights = Weights.from_data(data["weights"])
        inventory = packaged_inventory()
        self._synsets = synsets = inventory.synset[lexicon.senses]
        self.links = Links(
            lexicon.first,
            lexicon.senses,
            inventory.synset_pos[synsets[lexicon.first[:-1]]],
            unpack(data["rarity"]).astype(np.float32) / RARITY_STEPS,
            unpack(data["biases"]).reshape(2, -1).astype(np.float32) / -BIAS_STEPS,
            (unpack(data["has_vectors"]).cumsum(dtype=np.int32) - 1)[synsets],
            unpack(data["is_person"]).astype(bool)[synsets],
        )

    def preferring(self, synsets: Array) -> Links:
        """Links by which a word gets one of the flagged synsets, if it has any of them."""
        penalties = np.where(synsets[self._synsets], 0, _EXCLUDED).astype(np.float32)
        return self.links._replace(biases=self.links.biases + penalties)

    def choose(
        self, words: Array, sentence_starts: Array, doc_starts: Array, links: Links | None = None
    ) -> tuple[Array, Array]:
        """For each row of `word_facts`, the likely senses (the best first, then -1) and their
        probabilities."""
        senses = np.empty((len(words), LIKELY_SENSES), np.int32)
        probabilities = np.empty(senses.shape, np.float32)
        choose_senses(
            words,
            sentence_starts,
            doc_starts,
            *(links or self.links),
            *self.weights,
            np.zeros(len(self.weights.word_weights), np.int16),
            np.empty((5, SCRATCH), np.int32),
            np.empty((3, SCRATCH), np.float32),
            senses,
            probabilities,
        )
        return senses, probabilities


@cache
def packaged_context_model(lang: str) -> ContextModel:
    return ContextModel(FORMAT.load(PACKAGED[check_language(lang)]))


def _to_nibbles(values: Array) -> Array:
    shifted = (values + 8).astype(np.uint8)
    nibbles: Array = shifted[..., ::2] | shifted[..., 1::2] << 4
    return nibbles


def _from_nibbles(nibbles: Array) -> Array:
    values: Array = _NIBBLES.view(np.int16)[:, 0].take(nibbles).view(np.int8)
    return values
