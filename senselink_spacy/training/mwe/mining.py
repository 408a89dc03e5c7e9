"""Counts over a tagged Czech corpus: its terms, its names, and how it spells its words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from senselink_spacy.mwe.entry import PHRASE, Entry
from senselink_spacy.training.corpus import Sentence
from senselink_spacy.training.mwe.czech_sources import GivenNames, Item
from senselink_spacy.training.mwe.written import written_section

# An adjective and a noun make a term if they meet this often, and this is their Dice coefficient.
_LEAST_COUNT = 8
_LEAST_DICE = 0.12
_EVERYDAY = 300
_FUNCTION_WORDS = written_section("cs_names", "function")
_RELATIONAL = ("ní", "ový", "ský", "cký", "cí")


class CorpusCounts:
    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self._light = written_section("cs_names", "light")
        self.lemmas: Counter[str] = Counter()
        self.verbs: Counter[str] = Counter()
        self.lower_case: Counter[str] = Counter()
        # Capitalised, and not first in the sentence.
        self.capitalised: Counter[str] = Counter()
        self.men: Counter[str] = Counter()
        self.terms: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for words in sentences:
            for place, (form, lemma, upos, tag, _) in enumerate(words):
                self.lemmas[lemma] += 1
                if upos in ("VERB", "AUX") and lemma.islower():
                    self.verbs[lemma] += 1
                if form.islower():
                    self.lower_case[form] += 1
                elif place and form.istitle() and words[place - 1].form[0].isalnum():
                    self.capitalised[form] += 1
                    self.men[form] += tag.startswith("NNMS1")
            for first, second in pairwise(words):
                if (
                    first.tag.startswith("AA")
                    and second.tag.startswith("NN")
                    and (first.tag[2:5] == second.tag[2:5] and (first.form + second.form).islower())
                ):
                    spelling = f"{first.form} {second.form}" if first.tag[4] == "1" else ""
                    self.terms[first.lemma, second.lemma][spelling] += 1

    def mined_terms(self) -> Iterator[Item]:
        for (adjective, noun), spellings in self.terms.items():
            count = spellings.total()
            dice = 2 * count / (self.lemmas[adjective] + self.lemmas[noun])
            nominatives = [text for text, _ in spellings.most_common() if text]
            if (
                count >= _LEAST_COUNT
                and dice >= _LEAST_DICE
                and nominatives
                and adjective.endswith(_RELATIONAL)
                and adjective not in self._light
            ):
                singular = (text for text in nominatives if text.endswith(f" {noun}"))
                yield Item(next(singular, nominatives[0]), PHRASE, "corpus")

    def is_expression(self, entry: Entry) -> bool:
        """Whether a dictionary's entry is safe to match. Dictionaries also hold free combinations
        of everyday words (*být dobrý*, *na to*), and titles that are just such (*Nový život*)."""
        words = [word.lower() for word in entry.words]
        if all(self.lower_case[word] > _EVERYDAY for word in words):
            return False
        if entry.text[0].isupper():
            return (
                entry.domain != PHRASE
                or not entry.text[1:].islower()
                or (self.lower_case[words[0]] <= self.capitalised[entry.words[0]])
            )
        heads = {lemma.lower() for lemma in entry.lemmas[:1]}
        return heads.isdisjoint(self._light) and _FUNCTION_WORDS.isdisjoint([words[0], words[-1]])

    def name_model(self, names: GivenNames, surnames: Iterable[str]) -> dict[str, str]:
        """A name is `ambiguous` if it is a common word too, and left out if it is mostly one."""
        male, female = (
            {
                name
                for name in listed
                if self.lower_case[name.lower()] <= 20 * self.capitalised[name]
            }
            for listed in names
        )
        ambiguous = {word for word in self.capitalised if self.lower_case[word.lower()] > 1}
        stems = {name[:3] for name in male | female}
        return {
            "male": " ".join(sorted(male)),
            "female": " ".join(sorted(female)),
            "surnames": " ".join(sorted({*surnames, *[w for w, n in self.men.items() if n > 1]})),
            "ambiguous": " ".join(sorted(word for word in ambiguous if word[:3] in stems)),
        }
