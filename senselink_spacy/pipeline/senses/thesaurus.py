"""`Thesaurus`, and a word's synonyms: the alignment joined with each language's words."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache

from senselink_spacy.czech.sense_lexicon import DerivingLexicon, PlacedWord
from senselink_spacy.errors import InputError, ModelError
from senselink_spacy.pipeline.senses.models import sense_lexicon
from senselink_spacy.runtime.textfiles import StrPath
from senselink_spacy.senses.alignment import Alignment
from senselink_spacy.senses.browsing import Book, ParagraphWord, english_words, original_entries
from senselink_spacy.senses.lexicon import lexicon_form
from senselink_spacy.senses.related import LEAST_SHARE
from senselink_spacy.thesaurus.inventory import POS


class Thesaurus(Book):
    """Roget's Thesaurus with today's labels, and the words that the alignment places in it.

    lang: "en" or "cs", the language of the words and of the heads' labels.
    model: a folder from `senselink build roget`, in place of the packaged alignment.
    original_words: give the entries and keywords of 1911, of which some are slurs.
    """

    def __init__(
        self, lang: str = "en", *, model: StrPath | None = None, original_words: bool = False
    ) -> None:
        if lang not in ("en", "cs"):
            raise InputError(f'The thesaurus has words in "en" and "cs", but not in {lang!r}.')
        if original_words and lang != "en":
            raise InputError("The original words are English. Ask for them or for Czech ones.")
        alignment = Alignment.load(model)
        if original_words:
            super().__init__(alignment, lang, original_entries, alignment.original_keywords)
        else:
            words = english_words if lang == "en" else _czech_words
            super().__init__(alignment, lang, words, alignment.keywords)


def czech_synonyms(alignment: Alignment, sense: int, lemma: str) -> list[str]:
    """The other Czech lemmas that are usually in the sense's synset, the commonest first."""
    lemmas = _czech_synsets(alignment).get(alignment.inventory.synset.item(sense), Counter())
    others = (other for other, _ in lemmas.most_common() if other != lemma.lower())
    # An adjective such as "daňový" has the sense of its noun, but can't stand for it.
    kinds = _parts_of_speech(lemma) or frozenset([alignment.inventory.pos(sense)])
    return [other for other in others if kinds & _parts_of_speech(other)]


@lru_cache(maxsize=50_000)
def _parts_of_speech(lemma: str) -> frozenset[str]:
    lexicon, form = sense_lexicon("cs"), lexicon_form(lemma)
    return frozenset(pos for pos in POS if lexicon.find(form, pos) is not None)


def _czech_words(alignment: Alignment) -> Iterator[ParagraphWord]:
    for link in _czech_links(alignment):
        yield ParagraphWord(link.lemma, link.paragraph, link.share * link.frequency)


@lru_cache(maxsize=2)
def _czech_synsets(alignment: Alignment) -> dict[int, Counter[str]]:
    lemmas: dict[int, Counter[str]] = defaultdict(Counter)
    for link in _czech_links(alignment):
        if link.share >= LEAST_SHARE:
            synset = alignment.inventory.synset.item(link.sense)
            lemmas[synset].update({link.lemma: link.share * link.frequency})
    return dict(lemmas)


def _czech_links(alignment: Alignment) -> list[PlacedWord]:
    lexicon = sense_lexicon("cs")
    if not isinstance(lexicon, DerivingLexicon):
        raise ModelError(
            "This model of Czech senses has no counts of its words. Reinstall the package."
        )
    return lexicon.placed_words(alignment)
