"""Text typed without diacritics: finding such sentences, and the words that they stand for."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from senselink_spacy.morphology.forms import Forms
from senselink_spacy.morphology.language import Morphology
from senselink_spacy.morphology.lexicon import Lexicon
from senselink_spacy.morphology.table import ReadingTable
from senselink_spacy.morphology.word_types import FIRST_LETTER
from senselink_spacy.runtime.arrays import Array
from senselink_spacy.runtime.jit import kernel
from senselink_spacy.runtime.memo import Memo

UNACCENTED = "unaccented"
_LONGEST_WORD = 40
_GUESSED_LETTERS = 4
_MOST_STARTS = 30_000
# A word that is in the lexicon only with diacritics might also be a word that it lacks.
_UNKNOWN_WORD_FREQUENCY = 3
_ACCENTED_WORD_EVIDENCE = -4


def suspect_sentences(
    forms: Forms, sets: Array, table: ReadingTable, sentence_starts: Array
) -> list[list[int]]:
    """The start and end of each sentence that has no diacritics, or a word that lost its own."""
    found = np.empty((len(sentence_starts), 2), np.int32)
    restored = table.sources.get(UNACCENTED, -1)
    count = _find(*forms.arrays(), sets, table.source_numbers, restored, sentence_starts, found)
    return found[:count].tolist() if count else []


@kernel
def _find(
    numbers: Array, type_rows: Array, letters: Array, sets: Array, sources: Array, restored: int,
    sentence_starts: Array, found: Array,
) -> int:  # fmt: skip
    count = 0
    for sentence in range(len(sentence_starts) - 1):
        start, end = sentence_starts[sentence], sentence_starts[sentence + 1]
        found[count, 0], found[count, 1] = start, end
        is_plain, has_restored = True, False
        for word in range(start, end):
            has_restored |= sources[sets[word]] == restored
            if is_plain:
                number = numbers[word]
                first, last = type_rows[number, FIRST_LETTER], type_rows[number + 1, FIRST_LETTER]
                for letter in range(first, last):
                    code = letters[letter]
                    # The small Latin letters past ASCII, and the combining accents.
                    is_latin = (code >= 0xDF) & (code <= 0x24F) & (code != 0xF7)
                    is_plain &= ~is_latin & ((code < 0x300) | (code > 0x36F))
        count += is_plain | has_restored
    return count


class Respeller:
    """Finds the words of a lexicon that a word without diacritics may stand for."""

    def __init__(self, lexicon: Lexicon, morphology: Morphology) -> None:
        self._lexicon, self._morphology = lexicon, morphology
        # Words share their first letters, which have the most spellings.
        self._starts = Memo(self._spell_start, _MOST_STARTS)

    def _spell_start(self, start: str) -> tuple[str, ...]:
        """The spellings with which some form starts."""
        shorter = self._starts[start[:-1]] if len(start) > 1 else ("",)
        longer = map("".join, product(shorter, _choices(self._morphology, start[-1])))
        return tuple(filter(self._lexicon.has_prefix, longer))

    def accented_forms(self, word: str) -> dict[str, int]:
        """The forms that lose their diacritics to give `word`, each with its number."""
        if not 0 < len(word) <= _LONGEST_WORD:
            return {}
        found: dict[str, int] = {}
        for cased in dict.fromkeys([word.lower(), word if word.islower() else word.capitalize()]):
            for spelling in self._starts[cased]:
                if (form := self._lexicon.forms.get(spelling)) is not None:
                    found.pop(spelling.lower(), None)
                    found[spelling] = form
        return found

    def evidence(self, word: str) -> int:
        """How much likelier a word is in text without diacritics than in other text, in bits."""
        if word.isalpha() and not word.isascii():
            return _ACCENTED_WORD_EVIDENCE
        frequency, plain = self._lexicon.form_frequencies.item, self._lexicon.find(word)
        as_written: int = _UNKNOWN_WORD_FREQUENCY if plain is None else frequency(plain)
        best: int = max([as_written, *map(frequency, self.accented_forms(word).values())])
        return best - as_written


def endings(morphology: Morphology, word: str) -> Iterator[str]:
    """The word with each spelling of its last letters."""
    stem, ending = word[:-_GUESSED_LETTERS], word[-_GUESSED_LETTERS:]
    for letters in product(*[_choices(morphology, letter) for letter in ending]):
        yield stem + "".join(letters)


def _choices(morphology: Morphology, letter: str) -> str:
    accented = morphology.accents.get(letter.lower(), "")
    return letter + (accented.upper() if letter.isupper() else accented)
