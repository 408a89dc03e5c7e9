"""Personal names of several words, in any case, and their dictionary forms."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from senselink_spacy.memo import Memo
from senselink_spacy.morphology.readings import normal_form
from senselink_spacy.mwe import traits as t
from senselink_spacy.mwe.entry import PERSON
from senselink_spacy.mwe.language import Name, Word
from senselink_spacy.mwe.matcher import (
    AFTER_PERSON,
    AFTER_THING,
    NAME_CUE,
    NAME_JOINER,
    NAME_PART,
    OPENS_SENTENCE,
)
from senselink_spacy.mwe.word_index import ENDING
from senselink_spacy.store import ModelData

PARTICLES = frozenset("van von de da di du del della der den la le al el bin ibn ben".split())
# After these, a name is that of a firm, a street or a work, even if it was a person's first.
_THINGS = (
    "firma společnost koncern skupina kapela značka hotel restaurace penzion agentura automobilka "
    "nakladatelství časopis deník list ulice ul ul. náměstí nám nám. nábřeží nábř nábř. memoriál "
    "letiště stadion město městečko jezero řeka ostrov film seriál muzikál album skladba loď "
    "systém program projekt klub tým model"
)
_PERSONS = "pan paní slečna manželka dcera sestra herečka zpěvačka ředitelka ministryně mluvčí"
CONTEXTS = {
    **dict.fromkeys(_THINGS.split(), AFTER_THING),
    **dict.fromkeys(_PERSONS.split(), AFTER_PERSON),
}
_DEGREES = frozenset(
    degree + stop
    for degree in "bc doc dr ing judr mga mgr mudr mvdr paeddr phdr prof rndr rsdr thdr".split()
    for stop in ("", ".")
)
SMALL_WORDS = {
    **dict.fromkeys([*PARTICLES, ".", "-"], NAME_JOINER),
    **dict.fromkeys(_DEGREES, NAME_PART | NAME_CUE),
}
_NATIONALS = frozenset(
    "Čech Slovák Polák Němec Rus Francouz Ital Španěl Brit Švéd Nor Fin Dán Maďar Švýcar Srb "
    "Chorvat Rumun Bulhar Řek Turek Ir Skot Japonec Ukrajinec Brazilec Argentinec Nizozemec "
    "Slovinec Izraelec Australan Češka Němka Ruska Polka Slovenka Francouzka Britka".split()
)
_INHABITANT = re.compile(r"...[čňťďřšž]an(ka)?$")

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
_FEMININE = tuple(stem + ending for stem in ("ov", "sk", "ck") for ending in ("á", "é", "ou"))
_CUE_ENDINGS = (*_FEMININE, ".")
# No oblique case ends so.
_NOMINATIVE_ENDINGS = tuple("bcčdďfghjklnňprřsštťvwxzžáý")
_ROMAN = re.compile(r"[IVX]{1,5}\.?$")
_INITIALS = re.compile(r"(\w\.|Ch\.)+$|\w$|Ch$")
# The singular's cases of a man, then of a woman.
_CELLS = [
    t.agreement_of([case], ["Sing"], [gender]) for gender in ("Anim", "Fem") for case in t.CASES
]
_ANIMATE = t.agreement_of(genders=["Anim"])
_FUNCTION_WORD = t.ADP | t.CCONJ | t.SCONJ | t.PRON | t.DET | t.AUX

# A run is spelled with a letter for each word: Degree, Given name, Initial, Roman numeral, Feminine
# surname, Man's surname by its tag, Unknown or other name, Common word, particle, or as it is.
_SURNAME = r"(?:p{1,2}-?)?[GFMUC](?:-[GFMUC])?"
_GIVEN_FIRST = (
    rf"(?:G(?:-G)?|I\.?)(?:G|I\.?){{0,3}}"
    rf"(?:R\.?[MU]?|{_SURNAME}(?:[FM]|p{{1,2}}[GFMU])?)"
)
# A given name with a surname after it starts a name of its own.
_LAST_GIVEN = r"G(?![GFMUC])"
_OTHERWISE = (
    rf"[MU]{{1,2}}(?:I\.)?(?:p{{1,2}}-?)?(?:[FM]|{_LAST_GIVEN})(?:-[FMU])?"
    rf"|M(?:I\.|p{{1,2}})?U|MR\.?|F{_LAST_GIVEN}"
)
_NAME = re.compile(rf"(?:D\.?)*({_GIVEN_FIRST}|{_OTHERWISE})|(?:D\.?)+{_SURNAME}")


class _Declension(NamedTuple):
    """For each of the cells, how well the word fits it, and what its nominative then is."""

    scores: tuple[float, ...]
    nominatives: tuple[str, ...]


class PersonalNames:
    """The model has `male` and `female` given names and all their `forms` in lower case, the
    forms that are `ambiguous` with common words, and `surnames` in the nominative."""

    def __init__(self, model: ModelData) -> None:
        self._given = frozenset(model["male"].split()), frozenset(model["female"].split())
        self._given_forms = frozenset(model["forms"].split())
        self._surnames = frozenset(model["surnames"].split())
        self._ambiguous = frozenset(model["ambiguous"].split())
        self._declensions = Memo(self._declension, 4_000)

    def cues(self) -> dict[str, int]:
        """The folded forms that suggest a name when they have a capital."""
        endings = [ENDING + ending for ending in _CUE_ENDINGS]
        return dict.fromkeys([*self._given_forms, *_DEGREES, *endings], NAME_CUE)

    def find(self, run: Sequence[Word], before: int) -> list[Name]:
        opens_sentence = bool(before & OPENS_SENTENCE)
        letters = [self._letter(word, opens_sentence and not n) for n, word in enumerate(run)]
        if letters[0] == "R" and len(run[0].text.rstrip(".")) == 1:
            letters[0] = "I"
        # *Američan* or *Ředitel* is no part of the name, but says that one follows.
        start = 0
        while start < len(run) - 1 and letters[start] not in "DG" and _is_title(run[start]):
            letters[start], before = "x", AFTER_PERSON
            start += 1
        names = []
        for match in _NAME.finditer("".join(letters)):
            # A degree is part of the name, but of its dictionary form only with a bare surname.
            first, end = match.span(1 if match[1] else 0)
            words, spelled = run[first:end], match.string[first:end]
            context = before if match.start() == start else 0
            if match.start():
                context |= CONTEXTS.get(run[match.start() - 1].lemma, 0)
            if match[0][0] == "D" or self._is_plausible(words, spelled, context):
                names.append(Name(*match.span(), PERSON, self._dictionary_form(words, spelled)))
        return names

    def _letter(self, word: Word, opens_sentence: bool) -> str:
        text, lemma, (traits, agreement) = word
        spelling = _spelling(text)
        lower = spelling.lower()
        if lower in _DEGREES and not text.isupper():
            return "D"
        if not text[0].isupper():
            return "p" if text in PARTICLES else text[0]
        if text.isupper() or text[-1] == "." or text == "Ch":
            if _ROMAN.match(text) and (len(text.rstrip(".")) > 1 or traits & (t.NUM | t.ADJ)):
                return "R"
            if _INITIALS.match(spelling):
                return "x" if traits & (t.ADP | t.CCONJ) and opens_sentence else "I"
        if not spelling[-1].isalpha():
            return "x"
        is_common = lemma[0].islower() and not traits & t.PROPN
        if lower in self._given_forms:
            doubted = spelling in self._ambiguous and (opens_sentence or text.isupper())
            return "C" if doubted and is_common else "G"
        if is_common and traits & _FUNCTION_WORD:
            return "p" if lower in PARTICLES else "x"
        if text.isupper() and (len(text) < 5 or is_common):
            return "x"
        if lower.endswith(_FEMININE) and len(lower) > 4 and not (is_common and opens_sentence):
            return "F" if "ov" in lower[-4:] or not is_common else "C"
        if is_common:
            return "C"
        return "M" if agreement & _ANIMATE and traits & (t.PROPN | t.NOUN) else "U"

    def _is_plausible(self, words: Sequence[Word], letters: str, before: int) -> bool:
        # *firma Hugo Boss* is a firm, but *firma Petra Nováka* has an owner.
        is_declined = words[-1].lemma.lower() != words[-1].text.lower()
        if before & AFTER_THING and not (is_declined and letters[0] == "G"):
            return False
        if letters[0] == "I":
            # A letter is an initial only with its full stop.
            return (words[0].text.endswith(".") or letters[1] == ".") and "R" not in letters
        if letters[0] == "G" or "F" in letters or "I" in letters or before & AFTER_PERSON:
            return True
        # Unknown words are more often a band or a product.
        if letters.replace("p", "") not in ("MM", "UM", "MG", "UG"):
            return False
        surname = words[0 if letters[-1] == "G" else -1]
        return surname.lemma in self._surnames or all(
            word.lemma.lower() != word.text.lower() for word in words if word.text.istitle()
        )

    def _dictionary_form(self, words: Sequence[Word], letters: str) -> str:
        parts = [word.text for word in words]
        if not (words[-1].text.endswith(_NOMINATIVE_ENDINGS) and words[0].lemma == words[0].text):
            for place, nominative in self._agreeing_nominatives(words, letters):
                parts[place] = nominative
        return normal_form(" ".join(parts).replace(" .", ".").replace(" - ", "-"))

    def _agreeing_nominatives(self, words: Sequence[Word], letters: str) -> list[tuple[int, str]]:
        """The words are taken in the gender and case that they fit best together."""
        declined = {
            place: self._declensions[word, place < len(words) - 1]
            for place, word in enumerate(words)
            if letters[place] in "GFMUC"
        }
        totals = list(map(sum, zip(*[scores for scores, _ in declined.values()], strict=True)))
        cell = totals.index(max(totals))
        return [(place, nominatives[cell]) for place, (_, nominatives) in declined.items()]

    def _declension(self, key: tuple[Word, bool]) -> _Declension:
        (text, lemma, grammar), may_be_given = key
        word = _spelling(text)
        # A name may stay as it is: a woman's foreign one often does, a man's seldom.
        scores = [-2.0] * 7 + [-2.0 if word[-1] in "aá" else -0.5] * 7
        nominatives = [word] * 14
        is_given = may_be_given and word.lower() in self._given_forms
        if is_given and word in self._given[1] and word[-1] != "a":
            scores[7:] = [2.9 if word[-1] == "e" else 3.1] * 7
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


def name_forms(name: str, female: int) -> set[str]:
    """The case forms of a name. The vocative in -o is left out: too many brands end so."""
    fleeting = name[:-2] + name[-1]
    stems = {
        name,
        name[:-1],
        name[:-2],
        fleeting,
        re.sub("něk$", "ňk", name),
        re.sub("děk$", "ďk", name),
    }
    forms = (stem + ending for stem in stems for ending in _ENDINGS[female])
    return {
        form
        for form in forms
        if any(whole == name and cases != "5" for whole, cases in _nominatives(form, female))
    }


def _is_title(word: Word) -> bool:
    traits, agreement = word.grammar
    if word.lemma[0].islower():
        return bool(traits & t.NOUN and not agreement & ~_ANIMATE)
    return word.lemma in _NATIONALS or _INHABITANT.search(word.lemma) is not None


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
