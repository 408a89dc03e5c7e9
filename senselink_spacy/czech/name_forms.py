"""The dictionary forms of Czech names: *Bruselu* is *Brusel*, and *Václavu Havlovi* *Václav
Havel*."""

import re
from collections.abc import Sequence
from operator import add

from senselink_spacy.czech.dictionary_forms import CASE, GENDER, NUMBER, dictionary_form
from senselink_spacy.czech.person_cases import Declension, KnownNames
from senselink_spacy.czech.regular_plurals import regular_plural
from senselink_spacy.runtime.memo import Memo
from senselink_spacy.runtime.store import ModelData

# Case endings, and the changes that they cause in a stem: *Praze*, *Liberci*, *Dvoře*.
STEMMING = {
    "endings": (
        "a á e é ě i í o u ů y ý ou em ěm ém ím ým ám ům ách ech ích ých ami emi ími ými ovi "
        "ého ému ího ímu um"
    ).split(),
    "fleeting": "eě",
    "alternations": dict(zip("ůzgcřňďť", "ohhkrndt", strict=True)),
}

_OBLIQUE = (*"aeěiíouůyéAEIOUYM", *"em ém ím ým im ym ům ám ech ách ích ých".split())
_HIS, _HER = re.compile(r"(..+)(?:ův|ov(?:[aouěyi]|ou|ým|ých|ými))"), re.compile(r"(..+)in.{0,3}")
_LONGEST_ACRONYM = 4
_SOFT_STEM = re.compile(r"i([aeiíou]|em|um|ou|ích|ím)$", re.IGNORECASE)
_PLURAL = re.compile(r"(...+)ům?")
_POSSESSIVE = ("ova", "ovo", "ovy", "ovu", "ově", "ovým", "ových", "ovými")
PARTICLES = frozenset("van von de da di du del della der den la le al el bin ibn ben".split())
# What follows these says where someone is from, and keeps its case: *Jiřího z Poděbrad*.
_FROM = ("z", "ze")


class NameForms:
    """The model has `male` and `female` given names, `surnames`, and `peoples`, in the
    nominative."""

    def __init__(self, model: ModelData) -> None:
        male, female, surnames, self._peoples = (
            frozenset(model.get(key, "").split())
            for key in ("male", "female", "surnames", "peoples")
        )
        self._known = KnownNames((male, female), surnames)
        self._given = male | female
        self._declensions = Memo(self._declension, 10_000)

    def of_person(self, forms: list[str], lemmas: Sequence[str], tags: Sequence[str]) -> list[str]:
        last, tag = forms[-1], tags[-1]
        if tag[:2] == "AU" or last.endswith("ův"):
            return [*forms[:-1], self._owner(last)]
        # A possessive that the tagger has missed. *Novákovi* and *Novákovou* are more often nouns.
        if last.endswith(_POSSESSIVE) and (owner := self._owner(last)) in self._known.surnames:
            return [*forms[:-1], owner]
        if len(forms) == 1 and (plural := self._plural(last, lemmas[0], tag)):
            return [plural]
        if self._is_nominative(forms, lemmas, tag):
            return forms
        # The words are taken in the gender and case that they fit best together.
        totals: Sequence[float] = ()
        declined = []
        for index, word in enumerate(forms):
            if word in _FROM:
                break
            if word[0].isupper() and word[-1] != "." and len(word) > 2 and word not in PARTICLES:
                grammar = tags[index][2:5]
                key = word, grammar and lemmas[index], grammar, index < len(forms) - 1
                scores, nominatives = self._declensions[key]
                totals = list(map(add, totals, scores)) if totals else scores
                declined.append((index, nominatives))
        words = forms.copy()
        cell = totals.index(max(totals)) if totals else 0
        for index, nominatives in declined:
            words[index] = nominatives[cell]
        return words

    def of_thing(
        self, forms: list[str], lemmas: Sequence[str], tags: Sequence[str], listed: str, place: bool
    ) -> list[str]:
        """`listed` has the dictionary forms of the listed names with the same stems, between
        tabs."""
        if "\t" in listed:
            listed = _likeliest(listed.split("\t"), forms, lemmas, tags[0])
        first, words = forms[0], listed.split(" ")
        # *Florencii* has the stem of *Florenc*, and *Amazon* that of *Amazonie*.
        is_form = bool(_SOFT_STEM.search(first)) == bool(_SOFT_STEM.search(words[0]))
        # Only a name in -a or -á has a form in -ou: *Loučnou* is none of *Loučeň*.
        is_form &= not first.endswith("ou") or words[0].endswith(("a", "á", "ou"))
        if listed and len(words) == len(forms) and is_form:
            if first.isupper() and len(words) == 1:
                return [listed.upper()] if len(first) > _LONGEST_ACRONYM else forms
            # The text's own initial is kept: *Ministerstvo financí*, *ministerstvo financí*.
            is_common = words[0].islower() and len(words) > 1
            return [first[0] + words[0][1:], *words[1:]] if is_common else words
        if tags[0][:1] == "N":
            # Taggers find Czech endings in foreign names: *Nomura*, *Tea Party*, *Islámábád*.
            is_foreign = not place and first[-1] == "a" and tags[0][GENDER] != "N"
            if (
                is_foreign
                or not first.endswith(_OBLIQUE)
                or (len(forms) == 1 and first == lemmas[0])
            ):
                return forms
        elif len(forms) == 1:
            # A street or a town that is named by an adjective: *ve Spálené*.
            is_feminine = tags[0][:4] == "AAFS" and first.endswith(("é", "ou"))
            return [re.sub("(é|ou)$", "á", first)] if is_feminine else forms
        return dictionary_form(forms, lemmas, tags, None)

    def _is_nominative(self, forms: list[str], lemmas: Sequence[str], tag: str) -> bool:
        """Plainly so. Most names are, and weighing their cases is slow."""
        last, known = forms[-1], self._known
        if last[-1] in "áý":
            return True
        if len(forms) == 1 and last[-1] == "o":
            return last[:-1] + "a" not in self._given
        if len(forms) == 1 and tag[:5] == "NNMS1" and last.lower() == lemmas[0]:
            return True
        if forms[0] != lemmas[0]:
            return False
        if not last.endswith(_OBLIQUE):
            return True
        is_known = last in known.surnames or (len(forms) > 1 and forms[0] in known.given[0])
        return is_known and last == lemmas[-1] and tag[CASE : CASE + 1] == "1"

    def _plural(self, word: str, lemma: str, tag: str) -> str:
        """Of a people or a family. The ending counts for more than the tag, which is often a
        guess."""
        if word.endswith("ané") or (word.endswith("ové") and word[:-3] in self._peoples):
            return word
        if tag[NUMBER : NUMBER + 1] == "P" and lemma in self._peoples:
            return (
                word if tag[CASE] == "1" and word[-1] in "ié" else regular_plural(lemma, "M", "1")
            )
        if (match := _PLURAL.fullmatch(word)) and word not in self._known.surnames:
            return regular_plural(self._man(match[1]), "M", "1")
        return ""

    def _man(self, stem: str) -> str:
        return self._declensions[stem + "ovi", "", "MS3", False].nominatives[2]

    def _owner(self, word: str) -> str:
        if match := _HIS.fullmatch(word):
            return self._man(match[1])
        match = _HER.fullmatch(word)
        return re.sub("č$", "k", re.sub("ř$", "r", match[1])) + "a" if match else word

    def _declension(self, key: tuple[str, str, str, bool]) -> Declension:
        word, lemma, grammar, may_be_given = key
        if not word.isupper():
            return self._known.declension(word, lemma, grammar, may_be_given)
        scores, nominatives = self._known.declension(word.title(), lemma, grammar, may_be_given)
        return Declension(scores, [nominative.upper() for nominative in nominatives])


def _likeliest(names: list[str], forms: list[str], lemmas: Sequence[str], tag: str) -> str:
    """Of names with one stem, such as *Tatry* and *Tatra*. The first is the best known."""
    text, lemma = " ".join(forms), " ".join(lemmas)
    is_direct = tag[CASE : CASE + 1] not in ("2", "3", "6", "7")
    wanted = (text, lemma) if is_direct else (lemma,)
    is_soft = bool(_SOFT_STEM.search(forms[0]))
    alike = (name for name in names if bool(_SOFT_STEM.search(name.split(" ")[0])) == is_soft)
    return next((name for name in wanted if name in names), next(alike, names[0]))
