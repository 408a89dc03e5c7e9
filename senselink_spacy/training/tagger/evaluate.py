"""Scores a pipeline's tags on a treebank, with the treebank's own tokens and sentences."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, Token

from senselink_spacy.morphology.analyser import Analyser
from senselink_spacy.morphology.guesser import GUESSER
from senselink_spacy.training.corpus import Sentence, Word

_AGREEING = ("NOUN", "PROPN", "ADJ")
_AGREEMENT = ("Case=", "Number=", "Gender=")


class TaggerScores(NamedTuple):
    """Percentages. Lemmas are case-sensitive and leave out punctuation. Agreement is case, number
    and gender together, on nouns and adjectives. Guessed words are those in no lexicon."""

    tag: float
    lemma: float
    upos: float
    agreement: float
    guessed_share: float
    guessed_tag: float
    known_tag: float


def tagged_pairs(
    nlp: Language, sentences: Sequence[Sentence], respell: Callable[[str], str] = str
) -> Iterator[tuple[Word, Token]]:
    docs = (
        Doc(
            nlp.vocab,
            [respell(word.form) for word in sentence],
            sent_starts=[True] + [False] * (len(sentence) - 1),
        )
        for sentence in sentences
    )
    for sentence, doc in zip(sentences, nlp.pipe(docs), strict=True):
        yield from zip(sentence, doc, strict=True)


def score_tagger(pairs: Iterator[tuple[Word, Token]], analyser: Analyser) -> TaggerScores:
    right, total = Counter[str](), Counter[str]()
    for word, token in pairs:
        guessed = analyser.reading_set(word.form).source == GUESSER
        checks = {"guessed_share": guessed}
        if word.tag:
            checks["tag"] = checks["guessed_tag" if guessed else "known_tag"] = (
                token.tag_ == word.tag
            )
        if word.upos:
            checks["upos"] = token.pos_ == word.upos
        if word.lemma and word.upos != "PUNCT":
            checks["lemma"] = token.lemma_ == word.lemma
        if word.upos in _AGREEING:
            checks["agreement"] = _agreement(str(token.morph)) == _agreement(word.feats)
        total.update(checks.keys())
        right.update(name for name, passed in checks.items() if passed)
    return TaggerScores(*(100 * right[name] / max(total[name], 1) for name in TaggerScores._fields))


def _agreement(feats: str) -> list[str]:
    return sorted(feature for feature in feats.split("|") if feature.startswith(_AGREEMENT))
