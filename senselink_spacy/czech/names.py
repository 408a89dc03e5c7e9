"""Personal names of several words, in any case, and their dictionary forms."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from senselink_spacy.memo import Memo
from senselink_spacy.morphology.readings import normal_form
from senselink_spacy.mwe import traits as t
from senselink_spacy.mwe.entry import PERSON
from senselink_spacy.mwe.language import Name, Word
from senselink_spacy.mwe.matcher import NAME_CUE, NAME_JOINER, NAME_PART
from senselink_spacy.store import ModelData

PARTICLES = frozenset(
    [
        "van",
        "von",
        "de",
        "da",
        "di",
        "du",
        "del",
        "della",
        "der",
        "den",
        "la",
        "le",
        "al",
        "el",
        "bin",
    ]
)

# For each ending of a singular: the endings of its nominative, the likeliest first, each with the
# cases (1 to 7) in which it has that ending. `e~` puts back the fleeting e of *Karel*, *Karla*.
_MALE_ENDINGS = {
    "": ":1",
    "a": "e~:24 :24 o:24",
    "e": "e~:24 :245 a:2",
    "ě": "ň:24 a:2",
    "ovi": "e~:36 :36 a:36 o:36 e:36",
    "u": "a:4 e~:356 :356",
    "i": ":356 a:2",
    "em": "e~:7 :7 o:7 e:7",
    "y": "a:2",
    "ou": "a:7",
    "o": "a:5",
    "ého": "ý:24",
    "ému": "ý:3",
    "ém": "ý:6",
    "ým": "ý:7",
    "ího": "í:24",
    "ímu": "í:3",
    "ím": "í:67",
    **{v + end: f"{v}:{cases}" for v in "iyeé" for end, cases in [("ho", 24), ("mu", 3)]},
    "im": "i:67",
    "ym": "y:67",
}
_MALE_ENDINGS |= {"ého": "ý:24 é:24", "ému": "ý:3 é:3"}
_FEMALE_ENDINGS = {
    "": ":1",
    "y": "a:2",
    "u": "a:4",
    "o": "a:5",
    "ou": "á:47 a:7",
    "é": "á:236",
    "ě": "a:36",
    "e": "a:36",
    "ce": "ka:36",
    "ře": "ra:36",
    "ze": "ga:36 za:36",
    "i": "e:346 a:2",
    "í": "e:7",
}
_ENDINGS = [
    {
        ending: [(option.partition(":")[0], option.partition(":")[2]) for option in options.split()]
        for ending, options in table.items()
    }
    for table in (_MALE_ENDINGS, _FEMALE_ENDINGS)
]
_FLEETING = re.compile(r"(?<=[^aeiouyáéíóúůýě])([kc]|(?<=[vr])l)$")
_LIKELY_FLEETING = re.compile(r"([čšžřňďťlnbvmjdtrzs]k|[vmnlb]c|vl)$")
_FEMALE_SURNAME = re.compile(r"..(ov|sk|ck)(á|é|ou)$")
_ROMAN = re.compile(r"[IVX]{1,5}\.?$")
_INITIALS = re.compile(r"(\w\.|Ch\.)+$|\w$|Ch$")
# The singular's cases of a man, then of a woman.
_CELLS = [
    t.agreement_of([case], ["Sing"], [gender]) for gender in ("Anim", "Fem") for case in t.CASES
]
_ANIMATE = t.agreement_of(genders=["Anim"])

# A run is spelled with a letter for each word: Given name, Initial, Roman numeral, Feminine
# surname, Man's surname by its tag, Unknown or other name, Common word, particle, or as it is.
_SURNAME = r"(?:p{1,2}-?)?[GFMUC](?:-[GFMUC])?"
_NAME = re.compile(
    rf"(?:G(?:-G)?|I\.?)(?:G|I\.?){{0,3}}(?:R\.?(?:[MU])?|{_SURNAME}(?:[FMU]|p{{1,2}}[GFMU])?)"
    rf"|[MU]{{1,2}}(?:I\.)?(?:p{{1,2}}-?)?(?:F|[MG])(?:-[FMU])?|M(?:I\.|p{{1,2}})?U|MR\.?|FG"
)


class _Declension(NamedTuple):
    """For each of the cells, how well the word fits it, and what its nominative then is."""

    scores: tuple[float, ...]
    nominatives: tuple[str, ...]


class PersonalNames:
    """The model has `male` and `female` given names, and `surnames` in the nominative."""

    def __init__(self, model: ModelData) -> None:
        self._given = frozenset(model["male"].split()), frozenset(model["female"].split())
        self._surnames = frozenset(model["surnames"].split())
        self._ambiguous = frozenset(model["ambiguous"].split())
        self._stems = frozenset(name[:3] for names in self._given for name in names)
        self._is_given = Memo(self._look_up, 50_000)
        self._declensions = Memo(self._declension, 20_000)

    def bits(self, text: str) -> int:
        if not text[0].isupper():
            return NAME_JOINER if text in PARTICLES or text in ".-" else 0
        word = _spelling(text)
        if self._is_given[word] or _INITIALS.match(word) or _FEMALE_SURNAME.search(word):
            return NAME_PART | NAME_CUE
        return NAME_PART

    def find(self, run: Sequence[Word], opens_sentence: bool) -> list[Name]:
        letters = [self._letter(word, opens_sentence and not n) for n, word in enumerate(run)]
        names = []
        for match in _NAME.finditer("".join(letters)):
            start, end = match.span()
            words = run[start:end]
            if self._is_plausible(words, match[0], opens_sentence and not start):
                names.append(Name(start, end, PERSON, self._dictionary_form(words, match[0])))
        return names

    def _letter(self, word: Word, opens_sentence: bool) -> str:
        text, lemma, (traits, agreement) = word
        if not text[0].isupper():
            return "p" if text in PARTICLES else text[0]
        if _ROMAN.match(text) and (len(text.rstrip(".")) > 1 or traits & (t.NUM | t.ADJ)):
            return "R"
        spelling = _spelling(text)
        if _INITIALS.match(spelling):
            return "x" if traits & (t.ADP | t.CCONJ) else "I"
        is_common = lemma[0].islower() and not traits & t.PROPN
        if self._is_given[spelling]:
            doubted = spelling in self._ambiguous and (opens_sentence or text.isupper())
            return "C" if doubted and is_common else "G"
        if traits & (t.ADP | t.CCONJ | t.SCONJ | t.PRON | t.DET | t.AUX) and is_common:
            return "p" if text.lower() in PARTICLES else "x"
        if text.isupper() and (len(text) < 5 or is_common):
            return "x"
        if _FEMALE_SURNAME.search(spelling) and not (is_common and opens_sentence):
            return "F" if "ov" in spelling[-4:] or not is_common else "C"
        if is_common:
            return "C"
        return "M" if agreement & _ANIMATE and traits & (t.PROPN | t.NOUN) else "U"

    def _is_plausible(self, words: Sequence[Word], letters: str, opens_sentence: bool) -> bool:
        if letters[0] == "I":
            # A letter is an initial only with its full stop.
            return words[0].text.endswith(".") or letters[1] == "."
        return True

    def _look_up(self, word: str) -> bool:
        return (word[:3] in self._stems or len(word) < 5) and any(
            nominative in self._given[female]
            for female in (0, 1)
            for nominative, _ in _nominatives(word, female)
        )

    def _dictionary_form(self, words: Sequence[Word], letters: str) -> str:
        declined = {
            place: self._declensions[word, place < len(words) - 1]
            for place, word in enumerate(words)
            if letters[place] in "GFMUC"
        }
        totals = list(map(sum, zip(*[scores for scores, _ in declined.values()], strict=True)))
        cell = totals.index(max(totals))
        parts = [
            declined[place].nominatives[cell] if place in declined else normal_form(word.text)
            for place, word in enumerate(words)
        ]
        return " ".join(parts).replace(" .", ".").replace(" - ", "-")

    def _declension(self, key: tuple[Word, bool]) -> _Declension:
        (text, lemma, grammar), may_be_given = key
        word = _spelling(text)
        # A name may stay as it is: a woman's foreign one often does, a man's seldom.
        scores = [-2.0] * 7 + [-2.0 if word[-1] in "aá" else -0.5] * 7
        nominatives = [word] * 14
        is_given = may_be_given and self._is_given[word]
        for female in (0, 1):
            for order, (nominative, cases) in enumerate(_nominatives(word, female)):
                score = 0.6 * (nominative.lower() == lemma.lower()) - 0.1 * order
                if is_given:
                    score += 3 if nominative in self._given[female] else -3
                elif female:
                    score += 2 if nominative[-1] == "á" else -1
                else:
                    score += 0.8 * (nominative in self._surnames or nominative in self._given[0])
                    score -= 4 * (nominative.endswith(("á", "ého", "ému", "ovi", "ové", "ovou")))
                for case in cases:
                    cell = 7 * female + int(case) - 1
                    if score > scores[cell]:
                        scores[cell], nominatives[cell] = score, nominative
        for cell, bits in enumerate(_CELLS):
            scores[cell] += 0.7 * bool(bits & grammar.agreement)
        return _Declension(tuple(scores), tuple(nominatives))


def _spelling(text: str) -> str:
    return normal_form(text.title() if text.isupper() else text)


def _nominatives(word: str, female: int) -> Iterator[tuple[str, str]]:
    """What the word may be a form of, and in which cases."""
    endings = _ENDINGS[female]
    for cut in range(min(3, len(word) - 2), -1, -1):
        stem = word[: len(word) - cut]
        rare = []
        for ending, cases in endings.get(word[len(stem) :], ()):
            if ending != "e~":
                yield stem + ending, cases
            elif _FLEETING.search(stem):
                whole = f"{stem[:-1]}e{stem[-1]}".replace("ňe", "ně").replace("ďe", "dě")
                if _LIKELY_FLEETING.search(stem):
                    yield whole.replace("ťe", "tě"), cases
                else:
                    rare.append((whole, cases))
        yield from rare
