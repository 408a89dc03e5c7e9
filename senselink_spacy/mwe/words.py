"""A batch as the matcher's kernels see it: a row of numbers for each word."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from senselink_spacy.arrays import Array
from senselink_spacy.jit import kernel
from senselink_spacy.memo import DEFAULT_LIMIT
from senselink_spacy.morphology import forms as word_types
from senselink_spacy.morphology.forms import FormColumn, Forms
from senselink_spacy.morphology.lattice import Filtered
from senselink_spacy.mwe.database import FORM, LEMMA, Database
from senselink_spacy.mwe.entry import fold_all
from senselink_spacy.mwe.language import MweLanguage
from senselink_spacy.mwe.matcher import (
    AGREEMENT,
    IDENTITY,
    NAME_BITS,
    ROLE,
    ROLE_SHIFT,
    TRAITS,
    VERB_ROW,
    WIDTH,
    WORD_TRAITS,
    Words,
)
from senselink_spacy.mwe.symbols import FIRST_LEMMA, OWN_SYMBOL, SOME_VERB, Symbols
from senselink_spacy.mwe.traits import ALL_CAPITALS, UNCAPITALISED, Grammar
from senselink_spacy.type_table import TypeTable

_MIXER = 0x2545F4914F6CDD1D
_NAME_MASK = (1 << ROLE_SHIFT) - 1


class Text(Protocol):
    """A batch. Each word's row of `hashes` starts with its lemma, tag, UPOS and features."""

    forms: Forms
    hashes: Array
    sentence_starts: Array
    readings: Filtered | None

    def lemmas(self, positions: list[int]) -> list[str]: ...

    def tagging(self, position: int) -> tuple[str, str, dict[str, str]]:
        """The tag, UPOS and features."""


class WordReader:
    def __init__(self, language: MweLanguage, database: Database) -> None:
        self._language = language
        self._number_of: Callable[[str, int], int] = database.word_numbers.get
        self._symbols = Symbols(database.words, language.verbs())
        self._marks = FormColumn(lambda texts: language.form_marks(texts, fold_all(texts)))
        # A lemma's row has its number in the database, its marks and its verb row.
        self._lemmas = TypeTable[str](0, 0, 3, DEFAULT_LIMIT)
        # A tag's has its traits, its agreement and its name bits.
        self._tags = TypeTable[Grammar](1, 3, 3, 20_000)

    def read(self, text: Text) -> Words:
        language, number_of = self._language, self._number_of

        def describe_lemmas(positions: list[int]) -> tuple[list[int], list[str]]:
            plain, columns = language.plain_lemma, language.lemma_columns
            lemmas = [t if t.isalpha() else plain(t) or t for t in text.lemmas(positions)]
            cells = []
            for lemma in fold_all(lemmas):
                cells.append(number_of(lemma, -1))
                cells += columns(lemma)
            return cells, lemmas

        def describe_tags(positions: list[int]) -> tuple[list[int], list[Grammar]]:
            grammars = [language.grammar(*text.tagging(position)) for position in positions]
            return [cell for g in grammars for cell in (*g, language.tag_name_bits(g))], grammars

        forms, hashes = text.forms, text.hashes
        lemmas = self._lemmas.numbers(hashes, describe_lemmas)
        tags = self._tags.numbers(hashes, describe_tags)
        rows = np.empty((len(hashes), WIDTH), np.int64)
        _combine(
            hashes, forms.numbers, forms.types.rows, self._marks.of(forms),
            self._symbols.rows(forms, text.readings.lattice if text.readings else None),
            lemmas, self._lemmas.rows, tags, self._tags.rows, rows,
        )  # fmt: skip
        return Words(
            text.sentence_starts, rows, forms, lemmas, self._lemmas.notes, tags, self._tags.notes
        )


@kernel
def _combine(
    hashes: Array, numbers: Array, type_rows: Array, form_marks: Array, symbols: Array,
    lemmas: Array, lemma_rows: Array, tags: Array, tag_rows: Array, rows: Array,
) -> None:  # fmt: skip
    for word in range(len(rows)):
        lemma, tag = lemmas[word], tags[word]
        symbol = lemma_rows[lemma, 0]
        first, second = symbols[word, FIRST_LEMMA], symbols[word, FIRST_LEMMA + 1]
        third = symbols[word, FIRST_LEMMA + 2]
        rows[word, FORM], rows[word, LEMMA] = symbols[word, OWN_SYMBOL], symbol
        rows[word, LEMMA + 1] = second if first == symbol else first
        rows[word, LEMMA + 2] = third if (first == symbol) | (second == symbol) else second
        spelling = type_rows[numbers[word], word_types.TRAITS]
        rows[word, WORD_TRAITS] = UNCAPITALISED * (
            spelling & word_types.STARTS_UPPER == 0
        ) | ALL_CAPITALS * (spelling & word_types.IS_UPPER != 0)
        rows[word, TRAITS], rows[word, AGREEMENT] = tag_rows[tag, 0], tag_rows[tag, 1]
        # What the form says comes before what the lemma does.
        bits, role = form_marks[word] & _NAME_MASK, form_marks[word] >> ROLE_SHIFT
        rows[word, NAME_BITS] = bits | lemma_rows[lemma, 1] & _NAME_MASK * (bits == 0)
        rows[word, NAME_BITS] |= tag_rows[tag, 2]
        rows[word, ROLE] = role | (lemma_rows[lemma, 1] >> ROLE_SHIFT) * (role == 0)
        verb = lemma_rows[lemma, 2]
        rows[word, VERB_ROW] = verb | symbols[word, SOME_VERB] * (verb == 0)
        code = numbers[word] + 1
        for column in range(4):
            code = (code ^ code >> 31) * _MIXER + np.int64(hashes[word, column])
        rows[word, IDENTITY] = code
