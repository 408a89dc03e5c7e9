"""Which WordNet senses a Czech word or expression may have."""

from collections.abc import Callable
from typing import NamedTuple

import marisa_trie
import numpy as np

from senselink_spacy.czech import sense_cues
from senselink_spacy.czech.derivation import Lemma, bases, regular_bases
from senselink_spacy.mwe.entry import REFLEXIVE_VERB
from senselink_spacy.runtime.store import ModelData
from senselink_spacy.senses.alignment import Alignment
from senselink_spacy.senses.lexicon import POS_OF_UPOS, SenseLexicon, lexicon_form
from senselink_spacy.senses.word_facts import ENTRY, FIRST_CONTEXT_WORD, NO_ENTRY, UNKNOWN, Facts
from senselink_spacy.thesaurus.inventory import POS
from senselink_spacy.thesaurus.packing import unpack

CZECH_NAME = "N"
"""The part of speech of Czech names, which a common noun with the same letters must not get."""
CZECH_POS = POS_OF_UPOS | {"PROPN": CZECH_NAME}
# *Obžalovaný* and *cestující* are tagged now as nouns, now as adjectives.
_ADJECTIVAL_ENDINGS = {"ý": "ý", "í": "í", "á": "ý", "é": "ý"}
# A proper noun of this length that is spelled as a common one is mostly that noun, capitalised.
_LONG_NAME = 7


class PlacedWord(NamedTuple):
    lemma: str
    sense: int
    paragraph: int
    share: float
    """Of the lemma's uses."""
    frequency: int
    """The lemma's, in four million words."""


class CzechLexicon(SenseLexicon):
    """Czech lemmas with their links, as the models of release 0.2.0 have them: each lemma has an
    entry of its own, which is its context word too."""

    parts_of_speech = POS + CZECH_NAME

    def __init__(self, data: ModelData) -> None:
        self.first = np.append(0, unpack(data["links_per_entry"]).cumsum()).astype(np.int32)
        self.senses = unpack(data["senses"])
        self._lemmas = marisa_trie.Trie().frombytes(data["entries"])

    def find(self, lemma: str, pos: str) -> int | None:
        try:
            number: int | None = self._lemmas.get(f"{lemma} {pos}")
        except UnicodeEncodeError:  # a lone surrogate
            return None
        return number

    def read(self, form: str, lemma: str, upos: str) -> Facts:
        entry = self.find(lexicon_form(lemma), CZECH_POS.get(upos, ""))
        return (NO_ENTRY, UNKNOWN, 0) if entry is None else (entry, FIRST_CONTEXT_WORD + entry, 0)

    def read_expression(self, text: str, label: str, first: str, last: str) -> Facts | None:
        found = super().read_expression(text, label, first, last)
        if not found and self.find(lexicon_form(text), CZECH_NAME) is not None:
            found = self.read(text, text, "PROPN")
        if not found and label == REFLEXIVE_VERB:
            verb = text.partition(" ")[0]
            found = self.read(verb, verb, "VERB")
        return found if found and found[ENTRY] != NO_ENTRY else None


class DerivingLexicon(CzechLexicon):
    """Lemmas with the same links share an entry, as the two aspects of a verb do. A word that the
    lexicon lacks gets the entry of the word that it is formed from, unless it is negated.

    Its context words are the `other_words`, which have no entry, and then the entries. A word's
    CONTEXT is as `sense_cues` describes it, but without the grammar."""

    def __init__(self, data: ModelData) -> None:
        super().__init__(data)
        self._data = data
        self._entries = unpack(data["lemma_entries"])
        others = data["other_words"].split("\n")
        self._other_words = {word: number for number, word in enumerate(others, sense_cues.SE)}
        self.first_entry_context = sense_cues.SE + len(others)

    def find(self, lemma: str, pos: str) -> int | None:
        """`NO_ENTRY` for a word that is listed as having no sense."""
        number = super().find(lemma, pos)
        return None if number is None else self._entries.item(number)

    def read(self, form: str, lemma: str, upos: str) -> Facts:
        lemma, entry = lexicon_form(lemma), None
        if pos := CZECH_POS.get(upos):
            if pos in "nar" and is_negated(form.lower(), lemma):
                lemma = f"ne{lemma}"
            elif pos == "r" and self._has(form.lower(), pos):  # *později* is more than *pozdě*
                lemma = form.lower()
            entry = self.find(lemma, pos)
            if entry is None and pos != CZECH_NAME and (base := find_base(lemma, pos, self._has)):
                entry = self.find(*base)
            elif entry is None and pos == CZECH_NAME and len(lemma) >= _LONG_NAME:
                entry = self.find(lemma, "n")
        elif upos in ("PART", "DET"):  # *jen*, *asi* and *mnoho* are listed as adverbs
            entry = self.find(lemma, "r")
        if entry is not None and entry != NO_ENTRY:
            return entry, self.first_entry_context + entry << sense_cues.CONTEXT_SHIFT, 0
        word = "si" if lemma == "se" and form.lower() in ("si", "sis") else lemma
        return NO_ENTRY, self._other_words.get(word, 0) << sense_cues.CONTEXT_SHIFT, 0

    def context_words(self, lemma: str) -> set[int]:
        """Those that a lemma may have, whatever its part of speech."""
        entries = {self.find(lemma, pos) for pos in self.parts_of_speech} - {NO_ENTRY}
        found = {self.first_entry_context + entry for entry in entries if entry is not None}
        return found | ({self._other_words.get(lemma, 0)} - {0})

    def placed_words(self, alignment: Alignment) -> list[PlacedWord]:
        """The links of the lemmas that can be offered as synonyms: our own, and not offensive."""
        model, counts = sense_cues.CueModel(self._data, self), unpack(self._data["lemma_counts"])
        ids, shares, placed = model.link_paragraphs or [], np.exp(model.priors).tolist(), []
        for number in counts.nonzero()[0].tolist():
            key, entry = self._lemmas.restore_key(number), self._entries.item(number)
            text = key[:-2].replace("_", " ")
            for link in range(self.first[entry], self.first[entry + 1]) if entry >= 0 else ():
                if (paragraph := alignment.paragraph_index(ids[link])) is not None:
                    sense, count = self.senses.item(link), counts.item(number)
                    placed.append(PlacedWord(text, sense, paragraph, shares[link], count))
        return placed

    def _has(self, lemma: str, pos: str) -> bool:
        return self.find(lemma, pos) is not None


def is_negated(form: str, lemma: str) -> bool:
    """Whether the form has a *ne-* that its lemma lacks: *nebezpečný*, *nejnebezpečnější*."""
    plain = form if lemma.startswith("nej") else form.removeprefix("nej")
    is_negative = plain.startswith("ne") or form.startswith(f"ne{lemma[:3]}")
    return is_negative and (not lemma.startswith("ne") or plain.startswith(f"ne{lemma[:3]}"))


def find_base(lemma: str, pos: str, is_known: Callable[[str, str], bool]) -> Lemma | None:
    """The known word that an unknown one is formed from, in one step or in two."""
    if pos == "n" and (ending := _ADJECTIVAL_ENDINGS.get(lemma[-1:])):
        if is_known(lemma[:-1] + ending, "a"):
            return lemma[:-1] + ending, "a"
    elif other := next((it for it in "nar" if pos != "v" and is_known(lemma, it)), None):
        return lemma, other
    for base in bases(lemma, pos):
        if is_known(*base):
            return base
    further = (base for step in regular_bases(lemma, pos) for base in bases(*step))
    return next((base for base in further if is_known(*base)), None)
