"""Finds a batch's expressions: listed ones, reflexive verbs and names, then the longest of them."""

from collections.abc import Iterator
from itertools import repeat
from threading import Lock
from typing import Protocol

import numpy as np

from senselink_spacy.arrays import Array
from senselink_spacy.memo import DEFAULT_LIMIT, Memo
from senselink_spacy.mwe.database import FIRST_SLOT, Database
from senselink_spacy.mwe.entry import fold, fold_all
from senselink_spacy.mwe.language import RULES, Description, MweLanguage, NewWords, Reflexive, Word
from senselink_spacy.mwe.matcher import (
    LISTED,
    TAG_WIDTH,
    UNLISTED,
    WORD_WIDTH,
    Words,
    find_name_runs,
    find_patterns,
)
from senselink_spacy.mwe.traits import (
    ALL_CAPITALS,
    ANY_AGREEMENT,
    CHANGED_FORM,
    UNCAPITALISED,
    Grammar,
)
from senselink_spacy.type_table import TypeTable

# Sorted, the longest comes first: minus the number of members, the distance that they cover, a
# rank among equals, minus the entry's number. Then the members' positions and the description.
Match = tuple[int, int, int, int, tuple[int, ...], Description]
_LONGEST_KEPT_RUN, _KEPT_RUNS = 9, 20_000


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

    def readings(self, position: int, form: str) -> list[tuple[str, str]]:
        """The folded lemmas and the tags that survived the filter."""


class Recogniser:
    def __init__(self, language: MweLanguage, database: Database) -> None:
        self.language = language
        self.database = database
        language.use_database(database)
        # Words that came without readings have no other lemmas, so they are kept apart.
        self._words = [
            TypeTable[tuple[str, str]](0, 1, WORD_WIDTH, DEFAULT_LIMIT) for _ in range(2)
        ]
        self._tags = TypeTable[Grammar](2, 4, TAG_WIDTH, 20_000)
        # By a run's hashes and what stands before it.
        self._names: dict[tuple[bytes, int], tuple[tuple[int, int, Description], ...]] = {}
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
                    matches.append((-2, pair[1] - pair[0], LISTED, -entry, pair, description))
            if unlisted:
                settled = {match[4] for match in matches} if longest else set()
                matches += self._unlisted_names(text, words, notes, settled)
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
        spellings = [
            ALL_CAPITALS * word.isupper() if word[0].isupper() else UNCAPITALISED for word in texts
        ]
        columns = [by_form, by_lemma, first, second, spellings, *self.language.word_columns(new)]
        return np.array(columns, np.int64).T, list(zip(texts, lemmas, strict=True))

    def _tag_rows(
        self, text: Text, positions: list[int]
    ) -> tuple[list[tuple[int, ...]], list[Grammar]]:
        grammars = [self.language.grammar(*text.tagging(position)) for position in positions]
        return [(*grammar, self.language.tag_name_bits(grammar)) for grammar in grammars], grammars

    def _listed(
        self, text: Text, words: Words, notes: list[tuple[str, str]], reflexives: list[Reflexive]
    ) -> list[Match]:
        matches: list[Match] = []
        clitics = {(verb, kind): clitic for verb, clitic, kind, _ in reflexives}
        describe = self.database.describe
        found = find_patterns(words, self.database)
        for pattern, first, second, length, entry, kind, rank, doubtful in found:
            members = (
                (first, second) if length == 2 else (first, *range(second, second + length - 1))
            )
            if kind and (first, kind) not in clitics:
                continue
            if doubtful and not self._fits_otherwise(text, words, notes, members, pattern):
                continue
            if kind:
                members = tuple(sorted({*members, clitics[first, kind]}))
            distance = members[-1] - members[0]
            matches.append((-len(members), distance, rank, -entry, members, describe(entry)))
        return matches

    def _fits_otherwise(
        self,
        text: Text,
        words: Words,
        notes: list[tuple[str, str]],
        members: tuple[int, ...],
        pattern: int,
    ) -> bool:
        """Whether surviving readings make the pattern fit where the tagger's don't."""
        if not text.has_readings:
            return False
        first, spelled = self.database.patterns.item(pattern, FIRST_SLOT), self.database.words
        slots = self.database.slots[first : first + len(members)].tolist()
        shared = ANY_AGREEMENT
        for position, (form, lemma, forbidden) in zip(members, slots, strict=True):
            word, chosen = map(fold, notes[words.types.item(position)])
            wanted, any_lemma = spelled[lemma], word == spelled[form]
            grammars = [
                self._grammars[tag]
                for option, tag in text.readings(position, word)
                if any_lemma or option == wanted
            ]
            if any_lemma or chosen == wanted:
                grammars.append(self._tags.notes[words.tags.item(position)])
            allowed = 0
            for traits, agreement in grammars:
                if not traits & forbidden:
                    allowed |= ANY_AGREEMENT if forbidden & CHANGED_FORM else agreement
            if not (shared := shared & allowed):
                return False
        return True

    def _unlisted_names(
        self, text: Text, words: Words, notes: list[tuple[str, str]], settled: set[tuple[int, ...]]
    ) -> Iterator[Match]:
        """`settled` has the members of expressions within which no name is wanted."""
        grammars, known = self._tags.notes, self._names
        if len(known) > _KEPT_RUNS:
            known.clear()
        for start, end, before in find_name_runs(words):
            if tuple(range(start, end)) in settled:
                continue
            key = text.hashes[start:end].tobytes(), before
            if (names := known.get(key)) is None:
                pairs = zip(words.types.data[start:end], words.tags.data[start:end], strict=True)
                run = [(*notes[word], grammars[tag]) for word, tag in pairs]
                found = self.language.names(list(map(Word._make, run)), before)
                names = tuple([(a, b, (domain, name, RULES)) for a, b, domain, name in found])
                if end - start < _LONGEST_KEPT_RUN:
                    known[key] = names
            for first, last, description in names:
                members = tuple(range(start + first, start + last))
                yield first - last, last - first - 1, UNLISTED, 0, members, description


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
