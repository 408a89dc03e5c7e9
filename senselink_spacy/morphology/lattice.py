"""All the readings of a batch of sentences, as flat arrays."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from senselink_spacy.arrays import Array, offsets_of
from senselink_spacy.jit import kernel
from senselink_spacy.morphology.forms import FIRST_LETTER, Forms
from senselink_spacy.morphology.readings import AS_WRITTEN, CASES, Edit, ReadingSet, normal_form
from senselink_spacy.morphology.table import ReadingTable

_AS_WRITTEN = CASES.index(AS_WRITTEN)
_MIXER = 0x2545F4914F6CDD1D


class Lattice:
    """Word `w`, written `forms[w]`, has the reading set `sets[w]` of `table`, and owns the nodes
    `offsets[w]:offsets[w + 1]`. Each node has an id in `table.tags`, an id in `table.edits`,
    a rarity and its lemma's letter case. `sentence_starts` ends with the number of words.
    All arrays are int32.
    """

    def __init__(
        self, table: ReadingTable, forms: Forms, sets: Array, sentence_starts: Array
    ) -> None:
        self.table = table
        self.forms = forms
        self.sets = sets
        self.sentence_starts = sentence_starts
        self.offsets, nodes = _expand(sets, table.offsets, table.rows)
        self.tags: Array = nodes[0]
        self.edits: Array = nodes[1]
        self.rarities: Array = nodes[2]
        self.spellings: Array = nodes[3]

    @classmethod
    def of(
        cls, table: ReadingTable, sentences: Sequence[Sequence[tuple[str, ReadingSet]]]
    ) -> "Lattice":
        """From sentences whose words come with their readings."""
        words = [word for sentence in sentences for word, _ in sentence]
        sets = [table.add(readings) for sentence in sentences for _, readings in sentence]
        return cls(
            table, Forms.of(words), np.array(sets, np.int32), offsets_of(map(len, sentences))
        )

    def lemma(self, word: int, node: int) -> str:
        edit: Edit = self.table.edits.in_order[self.edits.item(node)]
        return edit.apply(normal_form(self.forms[word]))

    def lemma_keys(self, nodes: Array, tag_codes: Array) -> Array:
        """A column of hashes for one node of each word. Within one `forms.types`, nodes with the
        same hash have the same lemma and code of their tag; most with those have the same hash."""
        keys = np.empty((len(self.sets), 1), np.uint64)
        _hash_lemmas(
            *self.forms.arrays(), *self.table.edit_arrays(),
            nodes, self.tags, self.edits, self.spellings, tag_codes, keys,
        )  # fmt: skip
        return keys


class Filtered(NamedTuple):
    """`verdicts` has a byte for each node, which is 0 if the reading was kept."""

    lattice: Lattice
    verdicts: Array


@kernel
def _hash_lemmas(
    numbers: Array, type_rows: Array, letters: Array, cuts: Array, endings: Array,
    nodes: Array, tags: Array, edits: Array, spellings: Array, tag_codes: Array, keys: Array,
) -> None:  # fmt: skip
    for word in range(len(numbers)):
        number, node = numbers[word], nodes[word]
        edit = edits[node]
        start = type_rows[number, FIRST_LETTER] + cuts[edit, 0]
        end = type_rows[number + 1, FIRST_LETTER] - cuts[edit, 1]
        key = (tag_codes[tags[node]] + spellings[node]) * _MIXER
        if spellings[node] == _AS_WRITTEN or start >= end:
            key = ((key ^ key >> 31) * _MIXER - 1 - number) * _MIXER + edit
        for place in range(start, end):
            key = (key ^ key >> 31) * _MIXER + letters[place]
        for place in range(cuts[edit, 2], cuts[edit, 3]):
            key = (key ^ key >> 31) * _MIXER + endings[place]
        keys[word, 0] = key


@kernel
def _expand(sets: Array, set_offsets: Array, rows: Array) -> tuple[Array, Array]:
    offsets = np.empty(len(sets) + 1, np.int32)
    offsets[0] = 0
    for word in range(len(sets)):
        offsets[word + 1] = offsets[word] + set_offsets[sets[word] + 1] - set_offsets[sets[word]]
    nodes = np.empty((4, offsets[len(sets)]), np.int32)
    for word in range(len(sets)):
        shift = set_offsets[sets[word]] - offsets[word]
        for node in range(offsets[word], offsets[word + 1]):
            for column in range(4):
                nodes[column, node] = rows[node + shift, column]
    return offsets, nodes
