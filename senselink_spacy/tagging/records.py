"""What the tagger's features know of a word alone: five facts, and its last four letters.

Diacritics are left out, so that text without them has the same features.
"""

from functools import cache
from zlib import crc32

import numpy as np

from senselink_spacy.arrays import Array
from senselink_spacy.jit import int64, kernel
from senselink_spacy.morphology.forms import FIRST_LETTER, SHAPE_BITS, TRAITS
from senselink_spacy.morphology.guesser import GUESSER, SOURCES
from senselink_spacy.morphology.language import Morphology
from senselink_spacy.morphology.lattice import Lattice
from senselink_spacy.morphology.unaccented import UNACCENTED

# The first and the last of the facts are the CRC-32 of the word and of its start, in UTF-8.
IDENTITY, _LEMMA, _SHAPE, _ORIGIN, _START, _LAST_LETTER = range(6)
_START_LENGTH, _END_LENGTH = 3, 4
_UNSEEN = 1
_ORIGINS = {**dict.fromkeys([GUESSER, *SOURCES.values()], _UNSEEN), UNACCENTED: 2}
_ONES, _SPACE = 0xFFFFFFFF, ord(" ")
_CRC_STEPS = np.array([crc32(bytes([byte]), _ONES) ^ _ONES for byte in range(256)], np.int64)


def lemma_code(lemma: str) -> int:
    return crc32(lemma.encode())


def word_records(lattice: Lattice, morphology: Morphology, lemmas: Array) -> Array:
    """Each row of `lemmas` starts with the `lemma_code` of its word's first reading."""
    records = np.empty((len(lemmas), _LAST_LETTER + _END_LENGTH), np.uint32)
    table = lattice.table
    _fill(
        *lattice.forms.arrays(), morphology.plain_letters,
        lattice.sets, table.source_numbers, _origins(*table.sources), lemmas, records,
    )  # fmt: skip
    return records


@cache
def _origins(*sources: str) -> Array:
    return np.array([_ORIGINS.get(source, 0) for source in sources], np.int32)


@kernel
def _fill(
    numbers: Array, type_rows: Array, letters: Array, plain_letters: Array,
    sets: Array, sources: Array, origins: Array, lemmas: Array, records: Array,
) -> None:  # fmt: skip
    for word in range(len(numbers)):
        start = type_rows[numbers[word], FIRST_LETTER]
        checksum = opening = _ONES
        last = second = third = fourth = _SPACE
        for place in range(start, type_rows[numbers[word] + 1, FIRST_LETTER]):
            letter = int64(letters[place])
            letter = plain_letters[letter] if letter < len(plain_letters) else letter
            last, second, third, fourth = letter, last, second, third
            # UTF-8 has a leading byte, and then one for each further six bits.
            more = (letter > 0x7F) + (letter > 0x7FF) + (letter > 0xFFFF)
            byte = letter >> 6 * more | (0xF80 >> more & 0xF0) * (more > 0)
            for shift in range(6 * more - 6, -7, -6):
                checksum = _CRC_STEPS[(checksum ^ byte) & 0xFF] ^ checksum >> 8
                byte = 0x80 | letter >> max(shift, 0) & 0x3F
            opening = checksum if place < start + _START_LENGTH else opening
        origin = origins[sources[sets[word]]]
        records[word, IDENTITY] = ~checksum * (origin != _UNSEEN)
        records[word, _LEMMA] = int64(lemmas[word, 0]) * (origin != _UNSEEN)
        records[word, _SHAPE] = type_rows[numbers[word], TRAITS] & SHAPE_BITS
        records[word, _ORIGIN], records[word, _START] = origin, ~opening
        records[word, _LAST_LETTER], records[word, _LAST_LETTER + 1] = last, second
        records[word, _LAST_LETTER + 2], records[word, _LAST_LETTER + 3] = third, fourth
