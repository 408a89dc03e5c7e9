"""English for the recogniser: what inflects, where gaps may be, and names that no entry lists."""

import re
from collections.abc import Iterator, Sequence

from senselink_spacy.mwe import traits as t
from senselink_spacy.mwe.database import Database
from senselink_spacy.mwe.entry import (
    ABBREVIATION,
    ORGANISATION,
    PERSON,
    PHRASAL_VERB,
    TOPONYM,
    Entry,
)
from senselink_spacy.mwe.language import MweLanguage, Name, Word
from senselink_spacy.mwe.matcher import NAME_CUE, NAME_JOINER, NAME_PART, OPENS_SENTENCE
from senselink_spacy.mwe.patterns import Pattern, Slot
from senselink_spacy.mwe.word_index import WordLists


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PARTICLES = _words(
    "about across ahead along apart around aside away back by down forth forward in off on out "
    "over round through together under up"
)
PREPOSITIONS = PARTICLES | _words("after against as at for from into of onto to upon with without")
_OBJECT = t.PRON | t.DET | t.ADJ | t.NOUN | t.PROPN | t.NUM | t.ADV | t.PART
_MODIFIERS = t.DET | t.ADJ | t.ADV | t.PRON
_PLACEHOLDERS = {
    "one's": "my your his her its our their",
    "someone's": "my your his her its our their",
    "oneself": "myself yourself himself herself itself ourselves yourselves themselves",
}
# For pipelines that set Penn tags alone: the first two letters tell enough.
_PENN = {
    "NN": "NOUN",
    "VB": "VERB",
    "JJ": "ADJ",
    "RB": "ADV",
    "RP": "ADP",
    "IN": "ADP",
    "TO": "ADP",
    "DT": "DET",
    "PR": "PRON",
    "CD": "NUM",
    "MD": "AUX",
    "CC": "CCONJ",
    "PO": "PART",
}

_TITLES = _words(
    "mr mrs ms miss dr doctor prof professor sir lady lord rev president senator sen gov judge"
)
_PLACES = _words(
    "street st road rd avenue ave boulevard blvd lane drive square park bay beach island islands "
    "river lake valley hill hills mountain mountains mount county city sea ocean coast canyon "
    "bridge heights springs falls fort port san santa los las north south east west"
)
_FIRMS = _words(
    "inc corp co ltd llc company group bank university college school hotel restaurant center "
    "centre club association institute services house church hospital cafe shop store"
)
_NAME_OPENERS = _words(
    "new north south east west northern southern eastern western central national international "
    "federal royal united american british european grand saint golden"
)
_JOINERS = {"'s": "s", "'": "s", "&": "&", "-": "&", "of": "o", "the": "t", ".": "."}
_JOINERS |= dict.fromkeys(["de", "van", "von", "del", "da", "bin", "al"], "o")
# A run is spelled with a letter for each word: a proper Noun, another Capitalised word, an
# Initial or title, a joiner, or x.
_NAME = re.compile(r"(?:[NC]|I\.?)(?:(?:&|s|ot?)?(?:[NC]|I\.?))*")


class English(MweLanguage):
    letter_bits, capitalised_bits = NAME_PART, NAME_PART | NAME_CUE

    def usual_domain(self, words: Sequence[str]) -> str:
        if len(words) == 2 and words[0].islower() and words[1] in PARTICLES:
            return PHRASAL_VERB
        return super().usual_domain(words)

    def derive(self, words: tuple[str, ...], domain: str, pos: str) -> tuple[tuple[str, ...], int]:
        if domain == PHRASAL_VERB or pos in ("VERB", "AUX"):
            return words, 1
        if domain in (ABBREVIATION, PERSON, TOPONYM) or pos not in ("", "NOUN"):
            return words, 0
        ends = (place for place, word in enumerate(words) if word in PREPOSITIONS and place)
        return words, next(ends, len(words))

    def patterns(self, entry: Entry) -> Iterator[Pattern]:
        words, lemmas = entry.words, entry.lemmas
        if lemmas and len(words) > 1 and (entry.domain == PHRASAL_VERB or entry.pos == "VERB"):
            yield from _verb_patterns(entry)
            return
        slots = [*map(Slot.of, words, lemmas), *map(Slot.of, words[len(lemmas) :])]
        if entry.pos == "AUX":
            slots[-1] = Slot.of(words[-1], None, t.ADP)
        if entry.pos == "NOUN" and lemmas:
            head = len(lemmas) - 1
            slots[:head] = map(Slot.of, words[:head])
            slots[head] = Slot.of(words[head], lemmas[head], t.VERB | t.AUX | t.ADV)
            if head:
                slots[0] = Slot.of(words[0], None, t.AUX | t.PRON)
        yield Pattern(tuple(slots))

    def grammar(self, tag: str, upos: str, features: dict[str, str]) -> t.Grammar:
        upos = upos or ("PROPN" if tag.startswith("NNP") else _PENN.get(tag[:2], "X" * bool(tag)))
        traits = t.Grammar.of(upos, {}).traits
        return t.Grammar(traits | t.PREPOSITION * (tag in ("IN", "TO")), t.ANY_AGREEMENT)

    def use_database(self, database: Database) -> None:
        self._given_names = _words(self.resources["given_names"])

    def word_lists(self) -> WordLists:
        return WordLists(small_bits=dict.fromkeys(_JOINERS, NAME_JOINER))

    def tag_name_bits(self, grammar: t.Grammar) -> int:
        return NAME_PART | NAME_CUE if grammar.traits & t.PROPN else 0

    def names(self, run: Sequence[Word], before: int) -> list[Name]:
        opens_sentence = bool(before & OPENS_SENTENCE)
        letters = "".join([_letter(word, opens_sentence and not n) for n, word in enumerate(run)])
        names: list[Name] = []
        for match in _NAME.finditer(letters):
            start, end = match.span()
            # Capitals that start with the sentence may be those of a heading.
            is_name = "N" in match[0] or (match[0].count("C") > 1 and not opens_sentence)
            if is_name and end - start > 1:
                words = [word.text for word in run[start:end]]
                text = re.sub(r" (?=['’.])| (-) ", lambda joint: joint[1] or "", " ".join(words))
                names.append((start, end, self._domain(words), text))
        return names

    def _domain(self, words: list[str]) -> str:
        first, last = words[0].lower().rstrip("."), words[-1].lower().rstrip(".")
        if last in _FIRMS or "&" in words:
            return ORGANISATION
        if last in _PLACES or first in _PLACES:
            return TOPONYM
        is_personal = first in _TITLES or first.title() in self._given_names or len(first) == 1
        return PERSON if is_personal and "'s" not in words else ORGANISATION


def _letter(word: Word, opens_sentence: bool) -> str:
    text, traits = word.text.lower().replace("’", "'"), word.grammar.traits
    if text in _JOINERS:
        return _JOINERS[text]
    if traits & t.PROPN:
        return "I" if word.text[0].isupper() and (len(text) == 1 or text in _TITLES) else "N"
    if opens_sentence:
        return "C" if text in _NAME_OPENERS else "x"
    return "C" if traits & (t.ADJ | t.NOUN | t.NUM | t.VERB) and not word.text.isupper() else "x"


def _verb_patterns(entry: Entry) -> Iterator[Pattern]:
    verb = Slot.of(entry.words[0], entry.lemmas[0], t.NOUN | t.PROPN | t.ADJ | t.ADP)
    rest = entry.words[1:]
    if len(rest) == 1 and rest[0] in PARTICLES:
        yield Pattern((verb, Slot.of(rest[0], None, t.PREPOSITION)), _OBJECT)
        if entry.pos != "VERB":  # a user's *rely on* may well have a preposition
            yield Pattern((verb, Slot.of(rest[0])), t.ADV)
    elif len(entry.lemmas) == 3 and rest[0] in ("a", "an") and len(rest) == 2:
        # An object that inflects takes any determiner: *made the same mistakes*.
        yield Pattern((verb, Slot.of(rest[1], entry.lemmas[2], t.VERB)), _MODIFIERS)
    elif len(rest) == 1 and rest[0] not in PREPOSITIONS:
        yield Pattern((verb, Slot.of(rest[0], rest[0], t.VERB * (entry.pos == ""))), _MODIFIERS)
    else:
        placeholder = next((word for word in rest if word in _PLACEHOLDERS), "")
        for filler in [placeholder, *_PLACEHOLDERS.get(placeholder, "").split()]:
            slots = [Slot.of(filler if word == placeholder else word) for word in rest]
            if rest == ("to",):
                slots = [Slot.of("to", None, t.PART)]
            has_object = len(rest) > 1 and rest[0] in PREPOSITIONS
            yield Pattern((verb, *slots), t.PRON | t.ADV if has_object else t.ADV)
