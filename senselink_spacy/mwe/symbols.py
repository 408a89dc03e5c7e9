"""Looks a word's form, and the lemmas of all its readings, up among the database's words."""

from collections.abc import Sequence

import numpy as np

from senselink_spacy.arrays import Array, code_points
from senselink_spacy.jit import inlined, int64, kernel
from senselink_spacy.morphology.forms import FIRST_LETTER, Forms, TypeRows
from senselink_spacy.morphology.lattice import Lattice
from senselink_spacy.morphology.readings import ReadingSet
from senselink_spacy.morphology.table import ReadingTable
from senselink_spacy.mwe.entry import LOOK_ALIKES
from senselink_spacy.prefetch import AHEAD, prefetch

# The columns of a type's row: the reading set that it was filled for, plus one; the number of its
# form; those of its first lemmas that differ, or -1; the first of its lemmas among the verbs, or 0.
FILLED_FOR, OWN_SYMBOL, FIRST_LEMMA, SOME_VERB = 0, 1, 2, 5
_WIDTH = 6

_MIXER = 0x2545F4914F6CDD1D
# A slot has the high bits of a word's hash, above its number plus one.
_NUMBER_BITS = (1 << 24) - 1
_NEW_LINE = ord("\n")
_REPLACED = tuple((ord(letter), ord(plain)) for letter, plain in LOOK_ALIKES.items())
# Without readings, every word has this one empty set.
_NO_READINGS = ReadingTable()
_NO_READINGS.add(ReadingSet("", ()))


class Symbols:
    """`words` and `verbs` are folded. No word matches the first of the verbs."""

    def __init__(self, words: Sequence[str], verbs: Sequence[str]) -> None:
        self._indices = _index(words), _index(verbs)
        self._known = TypeRows(_WIDTH, np.int32)

    def rows(self, forms: Forms, lattice: Lattice | None) -> Array:
        """A row for each type. Words of one type have one set, unless diacritics were lost."""
        table = lattice.table if lattice else _NO_READINGS
        sets = lattice.sets if lattice else np.zeros(len(forms), np.int32)
        found = np.empty((len(forms), _WIDTH), np.int32)
        _look_up(
            *forms.arrays(), sets, table.offsets, table.rows, *table.edit_arrays(),
            *self._indices, self._known.of(forms.types, table), found,
        )  # fmt: skip
        return found


def _index(words: Sequence[str]) -> Array:
    slots = np.zeros(2 << len(words).bit_length(), np.int64)
    _fill(code_points("\n".join([*words, ""])), slots)
    return slots


@inlined
def _hashed(code: int, letters: Array, start: int, end: int) -> int:
    for place in range(start, end):
        letter = int64(letters[place])
        for replaced, plain in _REPLACED:
            letter = plain if letter == replaced else letter
        code = ((code ^ code >> 31) + letter + 1) * _MIXER
    return code


@inlined
def _slot(slots: Array, code: int) -> int:
    slot = (code ^ code >> 32) & len(slots) - 1
    while slots[slot] != 0 and (slots[slot] ^ code) & ~_NUMBER_BITS:
        slot = slot + 1 & len(slots) - 1
    return slot


@kernel
def _fill(lines: Array, slots: Array) -> None:
    start = number = int64(0)
    for end in range(len(lines)):
        if lines[end] == _NEW_LINE:
            code = _hashed(int64(0), lines, start, end)
            start, number = end + 1, number + 1
            slots[_slot(slots, code)] = code & ~_NUMBER_BITS | number


@kernel
def _look_up(
    numbers: Array, type_rows: Array, letters: Array,
    sets: Array, set_offsets: Array, readings: Array, cuts: Array, endings: Array,
    words: Array, verbs: Array, known: Array, found: Array,
) -> None:  # fmt: skip
    for word in range(len(numbers)):
        prefetch(known, numbers[min(word + AHEAD, len(numbers) - 1)] * _WIDTH)
        number, own_set = numbers[word], sets[word]
        if known[number, FILLED_FOR] != own_set + 1:
            start = int64(type_rows[number, FIRST_LETTER])
            end = int64(type_rows[number + 1, FIRST_LETTER])
            code = _hashed(int64(0), letters, start, end)
            own = (words[_slot(words, code)] & _NUMBER_BITS) - 1
            first = second = third = previous = -1
            verb = 0
            for reading in range(set_offsets[own_set], set_offsets[own_set + 1]):
                edit = readings[reading, 1]
                if edit == previous:
                    continue
                previous = edit
                code = _hashed(int64(0), letters, start + cuts[edit, 0], end - cuts[edit, 1])
                code = _hashed(code, endings, int64(cuts[edit, 2]), int64(cuts[edit, 3]))
                symbol = (words[_slot(words, code)] & _NUMBER_BITS) - 1
                if (symbol != own) & (symbol != first) & (symbol != second) & (third < 0):
                    third = symbol if second >= 0 else third
                    second = symbol if (first >= 0) & (second < 0) else second
                    first = symbol if first < 0 else first
                if verb == 0:
                    verb = max((verbs[_slot(verbs, code)] & _NUMBER_BITS) - 1, 0)
            known[number, FILLED_FOR], known[number, OWN_SYMBOL] = own_set + 1, own
            known[number, FIRST_LEMMA], known[number, FIRST_LEMMA + 1] = first, second
            known[number, FIRST_LEMMA + 2], known[number, SOME_VERB] = third, verb
        for column in range(_WIDTH):
            found[word, column] = known[number, column]
