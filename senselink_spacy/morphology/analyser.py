"""Every reading of a word, from a cascade that always answers."""

from collections.abc import Iterable, Sequence
from typing import Protocol

import numpy as np

from senselink_spacy.morphology import unaccented
from senselink_spacy.morphology.forms import Forms
from senselink_spacy.morphology.guesser import ACRONYM, GUESSER, likely_names, shape_of
from senselink_spacy.morphology.language import Morphology, Prefix
from senselink_spacy.morphology.lattice import Lattice
from senselink_spacy.morphology.lexicon import LEXICON, TOO_COMMON_FOR_A_NEW_NAME, Lexicon
from senselink_spacy.morphology.readings import (
    AS_WRITTEN,
    CAPITALISED,
    LOWER,
    RARITIES,
    UPPER,
    Candidate,
    Edit,
    Reading,
    ReadingSet,
)
from senselink_spacy.morphology.table import ReadingTable
from senselink_spacy.morphology.user_words import USER, UserWords
from senselink_spacy.runtime.arrays import Array
from senselink_spacy.runtime.memo import Memo
from senselink_spacy.segmentation.normalising import normal_form

PREFIXED, DICTIONARY = "prefix", "dictionary"
_MOST_PREFIXES = 3
_SHORTEST_GUESSED_BASE = 5
_MOST_GUESSES = 32
# The bits of evidence from which a sentence is taken to have lost diacritics.
_UNACCENTED_THRESHOLD = 8
_BITS_PER_RARITY = 2


class Dictionary(Protocol):
    """An outside analyser. It gives no readings for a word that it does not know."""

    def readings(self, word: str) -> list[Reading]: ...


class Analyser:
    """Asks the user's words, a dictionary if there is one, the lexicon, prefixes, the guesser."""

    def __init__(
        self,
        lexicon: Lexicon,
        morphology: Morphology,
        user_words: UserWords | None = None,
        dictionary: Dictionary | None = None,
    ) -> None:
        self.lexicon = lexicon
        self.morphology = morphology
        self.user_words = user_words or UserWords()
        self.dictionary = dictionary
        self._respeller = unaccented.Respeller(lexicon, morphology)
        self._evidence = Memo(self._respeller.evidence)
        self._forget()

    def _forget(self) -> None:
        self._table = self.lexicon.table
        self._sets = Memo(self.set_of)
        self._unaccented_sets = Memo(self._analyse_unaccented)
        self._prefixed = Memo(self._attach)
        self._or_acronym = Memo(self._add_acronym)
        self._as_written = Memo(self._keep_capitals)

    def _trim(self) -> None:
        self.lexicon.trim()
        if self._table is not self.lexicon.table:
            self._forget()

    @property
    def table(self) -> ReadingTable:
        self._trim()
        return self._table

    @property
    def has_additions(self) -> bool:
        return bool(self.dictionary or self.user_words.entries)

    def readings(self, word: str) -> list[Reading]:
        return self.reading_set(word).readings(word)

    def reading_set(self, word: str) -> ReadingSet:
        return self.table[self._sets[word]]

    def lattice(self, words: Sequence[str], sentence_starts: Array) -> Lattice:
        self._trim()
        sets = np.array(self._sets.many(words), np.int32)
        return self.lattice_of(Forms.of(words), sets, sentence_starts)

    def lattice_of(self, forms: Forms, sets: Array, sentence_starts: Array) -> Lattice:
        """From each word's `set_of`, which is replaced where a sentence has lost its diacritics."""
        if self.morphology.accents:
            for start, end in unaccented.suspect_sentences(
                forms, sets, self._table, sentence_starts
            ):
                sentence = forms.texts(start, end)
                if sum(self._evidence.many(sentence)) >= _UNACCENTED_THRESHOLD:
                    sets[start:end] = self._unaccented_sets.many(sentence)
        return Lattice(self._table, forms, sets, sentence_starts)

    def sets_of(self, words: list[str]) -> list[int]:
        if self.has_additions:
            return list(map(self.set_of, words))
        # Most words are in small letters and listed as they stand.
        form_of, sets, set_of = self.lexicon.forms.get, self.lexicon.form_sets.data, self.set_of
        return [
            set_of(word) if not word.islower() or (form := form_of(word)) is None else sets[form]
            for word in words
        ]

    def set_of(self, word: str) -> int:
        """An id in `table`, as it was when last asked for."""
        word = normal_form(word)
        found = self._known(word, _MOST_PREFIXES)
        if self.dictionary and (listed := self.dictionary.readings(word)):
            found = self._with_dictionary(word, listed, found)
        if self.user_words.entries and (own := self.user_words.readings(word)):
            found = self._with_user_words(word, own, found)
        if found is None and self.user_words.entries:
            found = self._prefixed_user_word(word)
        if found is None:
            found = self._restore(word) if self.lexicon.is_unaccented(word) else self._guess(word)
        has_inner_capital = (
            not (word[1:].islower() or word.isupper()) and word[1:].lower() != word[1:]
        )
        return self._as_written[found, word[0].isupper()] if has_inner_capital else found

    def _keep_capitals(self, key: tuple[int, bool]) -> int:
        """For words like *McDonaldu* and *iPhonem*."""
        found, starts_with_capital = key
        readings = self._table[found]
        is_guessed = readings.source == GUESSER
        lost = (CAPITALISED, LOWER) if is_guessed else (CAPITALISED,) * starts_with_capital
        candidates = [
            c._replace(edit=c.edit._replace(case=AS_WRITTEN)) if c.edit.case in lost else c
            for c in readings.candidates
        ]
        return self._add(readings.source, candidates)

    def _known(self, word: str, prefixes_left: int) -> int | None:
        found = self.lexicon.reading_set(word)
        if found is not None:
            return (
                self._or_acronym[found] if word.isupper() and shape_of(word) == ACRONYM else found
            )
        if prefixes_left:
            options = [
                (prefix, base)
                for prefix, rest in self.morphology.prefixes_of(word.lower())
                if (base := self._known(rest, prefixes_left - 1)) is not None
            ]
            if options:
                # With a capital, it may be a name that only looks like a prefixed word.
                guess = self.lexicon.guess(word)[0] if word[0].isupper() else None
                return self._prefixed[PREFIXED, guess, tuple(options)]
        return None

    def _prefixed_user_word(self, word: str) -> int | None:
        """A user's verb or adjective is also known when negated."""
        options = tuple(
            (prefix, self.set_of(rest))
            for prefix, rest in self.morphology.prefixes_of(word.lower())
            if prefix.inflectional and self.user_words.readings(rest)
        )
        return self._prefixed[PREFIXED, None, options]

    def _guess(self, word: str) -> int:
        guess = self.lexicon.guess(word)[0]
        options = tuple(
            (prefix, self.lexicon.guess(rest)[0])
            for prefix, rest in self.morphology.prefixes_of(word.lower())
            if prefix.inflectional and len(rest) >= _SHORTEST_GUESSED_BASE
        )
        return (options and self._prefixed[GUESSER, guess, options]) or guess

    def _attach(self, key: tuple[str, int | None, tuple[tuple[Prefix, int], ...]]) -> int | None:
        source, guess, options = key
        candidates = [
            attached
            for prefix, base in options
            for candidate in self._table[base].candidates
            if (attached := prefix.attach(candidate))
        ]
        if not candidates:
            return None
        guesses = () if guess is None else self._table[guess].candidates
        if source == PREFIXED:
            guesses = likely_names(guesses)
        readings = ReadingSet.ranked(source, candidates).widened(guesses, 1)
        return self._table.add(readings._replace(candidates=readings.candidates[:_MOST_GUESSES]))

    def _add_acronym(self, found: int) -> int:
        readings = self._table[found]
        guess = self.lexicon.guesses.get(ACRONYM)
        if guess is None or any(c.edit.case in (UPPER, AS_WRITTEN) for c in readings.candidates):
            return found
        guesses = [c for c in self._table[guess].candidates if c.rarity <= 1]
        return self._table.add(readings.widened(guesses, 3))

    def _with_user_words(self, word: str, own: list[Reading], found: int | None) -> int:
        tags = {reading.tag for reading in own}
        others = self._table[found].candidates if found is not None else ()
        demoted = [c._replace(rarity=c.rarity + 2) for c in others if c.tag not in tags]
        return self._add(USER, [*ReadingSet.of(USER, word, own).candidates, *demoted])

    def _with_dictionary(self, word: str, listed: list[Reading], found: int | None) -> int:
        """The dictionary says what is possible, and the lexicon what is usual."""
        ours = self._table[self._guess(word) if found is None else found]
        tags = {reading.tag for reading in listed}
        kept = [c for c in ours.candidates if c.tag in tags] if found is not None else []
        if found is not None and ours.source == LEXICON:
            # The lexicon's convention differs from the dictionary's in a few usual readings.
            kept = [c for c in ours.candidates if c.tag in tags or not c.rarity]
        rarities = {c.tag: c.rarity for c in reversed(ours.candidates)}
        kept_tags = {candidate.tag for candidate in kept}
        missing = RARITIES - 1 if kept else 2
        added = [
            Candidate(Edit.between(word, lemma), tag, min(rarities.get(tag, missing), missing))
            for lemma, tag in listed
            if tag not in kept_tags
        ]
        return self._add(DICTIONARY, kept + added)

    def _analyse_unaccented(self, word: str) -> int:
        plain = self._sets[word]
        if not (word.isalpha() and word.isascii()) or self._table.source(plain) == USER:
            return plain
        forms = self._respeller.accented_forms(word)
        if len(forms) == 1 and self.lexicon.find(word) in forms.values():
            return plain
        if forms:
            return self._of_accented(word, forms)
        return self._guess_unaccented(word) if self._table.source(plain) == GUESSER else plain

    def _restore(self, word: str) -> int:
        """A word that exists only with diacritics has lost them, whatever its neighbours have."""
        forms = self._respeller.accented_forms(word)
        frequency = max(map(self.lexicon.form_frequencies.item, forms.values()), default=0)
        # With a capital, it is likelier to be a foreign name than a rare word.
        if not forms or (word.istitle() and frequency < TOO_COMMON_FOR_A_NEW_NAME - 2):
            return self._guess(word)
        return self._of_accented(word, forms)

    def _of_accented(self, word: str, forms: dict[str, int]) -> int:
        frequencies = {text: int(self.lexicon.form_frequencies[n]) for text, n in forms.items()}
        best = max(frequencies.values())
        candidates = [
            Candidate(
                Edit.between(word, edit.apply(text)),
                tag,
                rarity + (best - frequency) // _BITS_PER_RARITY,
            )
            for text, frequency in frequencies.items()
            for edit, tag, rarity in self._table[
                self.lexicon.form_sets.item(forms[text])
            ].candidates
        ]
        return self._add(unaccented.UNACCENTED, candidates)

    def _guess_unaccented(self, word: str) -> int:
        guesses = {self.lexicon.guess(text) for text in unaccented.endings(self.morphology, word)}
        longest = max(length for _, length in guesses)
        candidates = [
            candidate._replace(rarity=candidate.rarity + longest - length)
            for found, length in sorted(guesses)
            if length >= longest - 1
            for candidate in self._table[found].candidates
        ]
        by_tag = {c.tag: c for c in reversed(_likeliest_first(candidates))}
        return self._add(GUESSER, _likeliest_first(by_tag.values())[:_MOST_GUESSES])

    def _add(self, source: str, candidates: Iterable[Candidate]) -> int:
        return self._table.add(ReadingSet.ranked(source, candidates))


def _likeliest_first(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: candidate.rarity)
