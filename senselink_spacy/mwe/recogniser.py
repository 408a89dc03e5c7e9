"""Finds a batch's expressions: listed ones, reflexive verbs and names, then the longest of them."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import repeat
from operator import and_, or_
from threading import Lock
from typing import NamedTuple, Protocol

import numpy as np

from senselink_spacy.arrays import Array
from senselink_spacy.memo import Memo
from senselink_spacy.morphology.readings import Reading
from senselink_spacy.mwe.database import Database
from senselink_spacy.mwe.entry import fold, fold_all
from senselink_spacy.mwe.language import RULES, Description, MweLanguage, NewWords, Reflexive, Word
from senselink_spacy.mwe.matcher import (
    TAG_WIDTH,
    WORD_WIDTH,
    Words,
    find_name_runs,
    find_patterns,
)
from senselink_spacy.mwe.traits import CHANGED_FORM, UNCAPITALISED, Grammar
from senselink_spacy.mwe.type_table import TypeTable

# Sorted, the longest comes first: minus the number of members, the distance that they cover, a
# rank among equals, minus the entry's number. Then the members' positions, the description
# (domain, dictionary form, source) and the readings that it needs in place of the tagger's.
Match = tuple[int, int, int, int, tuple[int, ...], Description, tuple[tuple[int, Reading], ...]]
_NAME_BY_CAPITALS, _LISTED, _NAME_WITHOUT_PROOF, _UNLISTED = range(4)
# Texts with their lemmas, their grammar, and what stands before them.
_Run = tuple[tuple[tuple[str, str], ...], tuple[Grammar, ...], int]
_LONGEST_KEPT_RUN = 9


class Text(Protocol):
    """A batch. `hashes` has a row for each word: form, lemma, tag, part of speech, features."""

    hashes: Array
    sentence_starts: Array
    has_readings: bool

    def spellings(self, positions: list[int]) -> tuple[list[str], list[str]]:
        """The texts and the lemmas."""

    def other_lemmas(
        self, positions: list[int], forms: list[str], lemmas: list[str]
    ) -> list[tuple[int, str]]:
        """The lemmas of the words' other readings, each with its word's place in the lists."""

    def tagging(self, position: int) -> tuple[str, str, dict[str, str]]:
        """The tag, UPOS and features."""

    def readings(self, position: int) -> Sequence[Reading]:
        """Those that survived the filter."""


class _Pattern(NamedTuple):
    entry: int
    description: Description
    clitic: int
    slots: list[list[int]]
    last_capital: int


class Recogniser:
    def __init__(self, language: MweLanguage, database: Database) -> None:
        self.language = language
        self.database = database
        language.use_database(database)
        # Words that came without readings have no other lemmas, so they are kept apart.
        self._words = [TypeTable[tuple[str, str]](0, 1, WORD_WIDTH, 200_000) for _ in range(2)]
        self._tags = TypeTable[Grammar](2, 4, TAG_WIDTH, 20_000)
        self._patterns = Memo(self._pattern, 30_000)
        self._names = Memo(self._names_in, 10_000)
        self._grammars: Memo[str, Grammar] = Memo(lambda tag: language.grammar(tag, "", {}))
        self._lock = Lock()

    def find(self, text: Text, *, longest: bool, unlisted: bool) -> list[Match]:
        """The matches, the best first."""
        with self._lock:
            words = self.words(text)
            notes = self._words[text.has_readings].notes
            reflexives = self.language.reflexives(words, notes)
            matches = self._listed(text, words, notes, reflexives)
            for verb, clitic, _, expression in reflexives:
                if expression and (unlisted or expression[0] >= 0):
                    pair = (verb, clitic) if verb < clitic else (clitic, verb)
                    entry, description = expression
                    matches.append((-2, pair[1] - pair[0], _LISTED, -entry, pair, description, ()))
            if unlisted:
                matches += self._unlisted_names(words, notes)
        matches.sort()
        return _longest(matches) if longest else _distinct(matches)

    def words(self, text: Text) -> Words:
        table = self._words[text.has_readings]
        types = table.numbers(text.hashes, lambda positions: self._word_rows(text, positions))
        tags = self._tags.numbers(text.hashes, lambda positions: self._tag_rows(text, positions))
        return Words(text.sentence_starts, types, table.rows, tags, self._tags.rows)

    def _word_rows(self, text: Text, positions: list[int]) -> tuple[Array, list[tuple[str, str]]]:
        """Column by column: a fifth of a text's words may be new."""
        number, plain = self.database.word_numbers.get, self.language.plain_lemma
        texts, lemmas = text.spellings(positions)
        lemmas = [lemma if lemma.isalpha() else plain(lemma) or lemma for lemma in lemmas]
        forms, folded = fold_all(texts), fold_all(lemmas)
        new = NewWords(texts, forms, folded, text.other_lemmas(positions, forms, folded))
        by_form = list(map(number, forms, repeat(-1)))
        by_lemma = list(map(number, folded, repeat(-1)))
        first, second = [-1] * len(texts), [-1] * len(texts)
        for place, other in new.others:
            symbol = number(other, -1)
            if symbol >= 0 and symbol != by_form[place] and second[place] < 0:
                (first if first[place] in (-1, symbol) else second)[place] = symbol
        spellings = [0 if word[0].isupper() else UNCAPITALISED for word in texts]
        columns = [by_form, by_lemma, first, second, spellings, *self.language.word_columns(new)]
        return np.array(columns, np.int64).T, list(zip(texts, lemmas, strict=True))

    def _tag_rows(
        self, text: Text, positions: list[int]
    ) -> tuple[list[tuple[int, ...]], list[Grammar]]:
        grammars = [self.language.grammar(*text.tagging(position)) for position in positions]
        return [(*grammar, self.language.tag_name_bits(grammar)) for grammar in grammars], grammars

    def _pattern(self, number: int) -> _Pattern:
        first, length, entry, _, clitic = self.database.patterns[number].tolist()
        slots = self.database.slots[first : first + length].tolist()
        capitals = [place for place, slot in enumerate(slots) if slot[2] & UNCAPITALISED]
        return _Pattern(
            entry, self.database.describe(entry), clitic, slots, max(capitals, default=-1)
        )

    def _listed(
        self, text: Text, words: Words, notes: list[tuple[str, str]], reflexives: list[Reflexive]
    ) -> list[Match]:
        matches: list[Match] = []
        clitics: dict[tuple[int, int], int] = {}
        for number, first, second, opening, doubtful in find_patterns(words, self.database):
            entry, description, kind, slots, last_capital = self._patterns[number]
            members: tuple[int, ...] = (first, second)
            if len(slots) > 2:
                members = (first, *range(second, second + len(slots) - 1))
            amendments: tuple[tuple[int, Reading], ...] | None = ()
            if doubtful and text.has_readings:
                amendments = self._fitting_readings(text, words, notes, members, slots)
            if amendments is None or (doubtful and not text.has_readings):
                continue
            rank = _LISTED
            if last_capital >= 0:
                # A sentence's first letter, or a word all in capitals, proves no name.
                last = members[last_capital]
                proven = last > opening and not notes[words.types.item(last)][0].isupper()
                rank = _NAME_BY_CAPITALS if proven else _NAME_WITHOUT_PROOF
            if kind:
                clitics = clitics or {(verb, its): clitic for verb, clitic, its, _ in reflexives}
                if (clitic := clitics.get((first, kind))) is None:
                    continue
                members = tuple(sorted({*members, clitic}))
            distance = members[-1] - members[0]
            matches.append(
                (-len(members), distance, rank, -entry, members, description, amendments)
            )
        return matches

    def _fitting_readings(
        self,
        text: Text,
        words: Words,
        notes: list[tuple[str, str]],
        members: tuple[int, ...],
        slots: list[list[int]],
    ) -> tuple[tuple[int, Reading], ...] | None:
        """Surviving readings that make the pattern fit where the tagger's don't, or None."""
        choices: dict[int, list[tuple[int, Reading | None]]] = {}
        for position, (form, lemma, forbidden) in zip(members, slots, strict=True):
            word, chosen_lemma = notes[words.types[position]]
            options: list[tuple[str, Grammar, Reading | None]] = [
                (chosen_lemma, self._tags.notes[words.tags[position]], None),
                *[(read.lemma, self._grammars[read.tag], read) for read in text.readings(position)],
            ]
            any_lemma = fold(word) == self.database.words[form]
            fitting = [
                (grammar.agreement, reading)
                for option, grammar, reading in options
                if (any_lemma or fold(option) == self.database.words[lemma])
                and not grammar.traits & forbidden
            ]
            if not fitting:
                return None
            if not forbidden & CHANGED_FORM:
                choices[position] = fitting
        allowed = [reduce(or_, [mask for mask, _ in fitting]) for fitting in choices.values()]
        if not (agreement := reduce(and_, allowed, -1)):
            return None
        # The last word is usually the noun: keep the tagger's choices, from there backwards.
        amendments = []
        for position, fitting in reversed(choices.items()):
            mask, reading = next(choice for choice in fitting if choice[0] & agreement)
            agreement &= mask
            if reading:
                amendments.append((position, reading))
        return tuple(amendments)

    def _unlisted_names(self, words: Words, notes: list[tuple[str, str]]) -> Iterator[Match]:
        grammars, types, tags = self._tags.notes, words.types.data, words.tags.data
        for start, end, before in find_name_runs(words):
            spellings = tuple(map(notes.__getitem__, types[start:end]))
            run = spellings, tuple(map(grammars.__getitem__, tags[start:end])), before
            names = self._names[run] if end - start < _LONGEST_KEPT_RUN else self._names_in(run)
            for first, last, description in names:
                members = tuple(range(start + first, start + last))
                yield first - last, last - first - 1, _UNLISTED, 0, members, description, ()

    def _names_in(self, run: _Run) -> list[tuple[int, int, Description]]:
        spellings, grammars, before = run
        words = [Word(*pair, grammar) for pair, grammar in zip(spellings, grammars, strict=True)]
        names = self.language.names(words, before)
        return [(first, last, (domain, text, RULES)) for first, last, domain, text in names]


def _longest(matches: list[Match]) -> list[Match]:
    taken: set[int] = set()
    kept = []
    for match in matches:
        if taken.isdisjoint(match[4]):
            taken.update(match[4])
            kept.append(match)
    return kept


def _distinct(matches: list[Match]) -> list[Match]:
    """The same words are one expression for each domain."""
    best: dict[tuple[tuple[int, ...], str], Match] = {}
    for match in matches:
        best.setdefault((match[4], match[5][0]), match)
    return list(best.values())
