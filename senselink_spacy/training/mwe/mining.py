"""Terms and proper names that a tagged Czech corpus repeats: adjectives with their noun."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field

from senselink_spacy.mwe.entry import PHRASE, SPECIES, TOPONYM
from senselink_spacy.training.corpus import Sentence
from senselink_spacy.training.mwe.items import Item
from senselink_spacy.training.mwe.spellings import Spellings
from senselink_spacy.training.mwe.written import written, written_section

SOURCE = "corpus"

# A term's words meet this often, with this Dice coefficient, unless a dictionary has the pair.
_LEAST_COUNT = 3
_LEAST_DICE = 0.06
_LEAST_NAME_COUNT = 2
# Adjectives made from nouns and verbs name a kind (*zubní*); the others, a quality (*bílý*).
_RELATIONAL = ("ní", "ový", "ský", "cký", "cí")
_ENDINGS = {"F": {"ý": "á", "ův": "ova", "in": "ina"}, "N": {"ý": "é", "ův": "ovo", "in": "ino"}}


@dataclass
class _Uses:
    """How a phrase occurs. A spelling is its lemmas with the capitals that its forms had.
    Nominatives are kept by number."""

    count: int = 0
    plural: int = 0
    continued: int = 0
    genders: Counter[str] = field(default_factory=Counter)
    spellings: Counter[tuple[str, ...]] = field(default_factory=Counter)
    nominatives: dict[str, Counter[tuple[str, ...]]] = field(default_factory=dict)


def mined_phrases(
    sentences: Iterable[Sentence], spellings: Spellings, dictionary: Container[str]
) -> Iterator[Item]:
    """`dictionary` has lower-case expressions, which need to occur only once."""
    light = written_section("cs_names", "light")
    not_species = written_section("cs_names", "no species")
    heads = dict(written("cs_heads"))
    for (is_postposed, *lemmas), uses in _phrases(sentences).items():
        if not uses.spellings or not (words := _dictionary_form(uses, is_postposed)):
            continue
        text, noun = " ".join(words), lemmas[0 if is_postposed else -1]
        is_listed = text.lower() in dictionary
        if is_postposed:
            if is_listed and text.islower():
                yield Item(text, PHRASE if noun in not_species else SPECIES, SOURCE)
        elif text[0].isupper() and not lemmas[0].endswith(("ův", "in")):
            domain = heads.get(noun) or TOPONYM * words[-1].istitle()
            is_whole = 2 * uses.continued < uses.count and "M" not in uses.genders
            if domain and is_whole and (is_listed or uses.count >= _LEAST_NAME_COUNT):
                yield Item(text, domain, SOURCE)
        elif is_listed:
            yield Item(text, heads.get(noun, PHRASE) if text[0].isupper() else PHRASE, SOURCE)
        elif (
            len(lemmas) == 2
            and text.islower()
            and uses.count >= _LEAST_COUNT
            and 2 * uses.count >= _LEAST_DICE * sum(spellings.lemmas[lemma] for lemma in lemmas)
            and lemmas[0].endswith(_RELATIONAL)
            and lemmas[0] not in light
        ):
            yield Item(text, PHRASE, SOURCE)


def _phrases(sentences: Iterable[Sentence]) -> dict[tuple[str, ...], _Uses]:
    """Each key has the phrase's lemmas in lower case, after a flag for a noun that comes first."""
    phrases: dict[tuple[str, ...], _Uses] = defaultdict(_Uses)
    for words in sentences:
        for place, noun in enumerate(words):
            if not noun.tag.startswith("NN") or not noun.form.isalpha() or len(noun.form) < 2:
                continue
            for start, end in ((place - 1, place + 1), (place - 2, place + 1), (place, place + 2)):
                phrase = words[max(start, 0) : end]
                adjectives = phrase[1:] if start == place else phrase[:-1]
                if len(phrase) < end - start or not all(
                    _agrees(adjective.tag, noun.tag) and adjective.form.isalpha()
                    for adjective in adjectives
                ):
                    continue
                lemmas = [word.lemma.lower() for word in phrase]
                uses = phrases[("after" * (start == place), *lemmas)]
                uses.count += 1
                uses.plural += noun.tag[3] == "P"
                uses.genders[noun.tag[2]] += 1
                following = words[end].tag if end < len(words) else ""
                uses.continued += following[:2] in ("AA", "NN") and following[4] == "2"
                forms = tuple(word.form for word in phrase)
                shows_case = forms[0].islower() or (start and words[start - 1].form[0].isalnum())
                if shows_case and not any(map(str.isupper, forms)):
                    uses.spellings[tuple(map(_cased, lemmas, forms))] += 1
                    if noun.tag[4] == "1" or (noun.tag[3:5] == "P4" and noun.tag[2] != "M"):
                        uses.nominatives.setdefault(noun.tag[3], Counter())[forms] += 1
    return phrases


def _agrees(adjective: str, noun: str) -> bool:
    """Comparatives and negated adjectives are left out: their lemmas hide what they are."""
    return (adjective[:2] == "AU" or adjective[:2] + adjective[9:11] == "AA1A") and (
        adjective[2:5] == noun[2:5]
    )


def _cased(lemma: str, form: str) -> str:
    return lemma.capitalize() if form[0].isupper() else lemma


def _dictionary_form(uses: _Uses, is_postposed: str) -> tuple[str, ...]:
    """The nominative as the corpus has it. Only a common noun's singular is safe to make up."""
    lemmas = _commonest(uses.spellings)
    is_name = lemmas[0].istitle()
    is_plural = uses.plural > (0.5 if is_name else 0.9) * uses.count and (is_name or uses.count > 4)
    if is_plural or is_name:
        attested = uses.nominatives.get("P" if is_plural else "S")
        return _commonest(attested) if attested else ()
    if lemmas[-1].endswith("y") and not is_postposed:  # a noun without a singular: *nůžky*
        return ()
    endings = _ENDINGS.get(uses.genders.most_common(1)[0][0], {})
    noun = 0 if is_postposed else len(lemmas) - 1
    return tuple(
        lemma if place == noun else _declined(lemma, endings) for place, lemma in enumerate(lemmas)
    )


def _commonest(counts: Counter[tuple[str, ...]]) -> tuple[str, ...]:
    return counts.most_common(1)[0][0]


def _declined(adjective: str, endings: dict[str, str]) -> str:
    for masculine, ending in endings.items():
        if adjective.endswith(masculine):
            return adjective.removesuffix(masculine) + ending
    return adjective
