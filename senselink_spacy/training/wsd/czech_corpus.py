"""The content words and expressions of Czech text, as the packaged pipeline reads them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from spacy.tokens import Doc

import senselink_spacy
from senselink_spacy.mwe.entry import PHRASE, REFLEXIVE_VERB
from senselink_spacy.pipeline.mwe_values import SPANS_KEY, member_indices
from senselink_spacy.senses.lexicons import CZECH_NAME, POS_OF_UPOS, spelling
from senselink_spacy.textfiles import read_lines
from senselink_spacy.training.corpus import read_treebank

Entry = tuple[str, str]
"""A lemma as `spelling` writes it, and its part of speech."""

# So that no one source decides what is common.
LINES_A_FILE = 20_000


def read_sentences(treebank: Path, raw: Path) -> list[list[Entry]]:
    nlp = senselink_spacy.load("cs", exclude=["roget_sense"])
    tagged = (Doc(nlp.vocab, [word.form for word in words]) for words in read_treebank(treebank))
    lines = (
        line for path in sorted(raw.iterdir()) for _, line in islice(read_lines(path), LINES_A_FILE)
    )
    shared: dict[Entry, Entry] = {}
    return [
        [shared.setdefault(entry, entry) for entry in _entries(doc)]
        for doc in nlp.pipe(chain(tagged, lines))
    ]


def count_entries(sentences: Iterable[list[Entry]]) -> Counter[Entry]:
    return Counter(chain.from_iterable(sentences))


def _entries(doc: Doc) -> Iterator[Entry]:
    reflexive: set[int] = set()
    for span in doc.spans[SPANS_KEY]:
        if span.label_ == REFLEXIVE_VERB:
            reflexive.update(member_indices(span))
            yield spelling(span.id_), "v"
        elif span.label_ == PHRASE:
            yield spelling(span.id_), "n" if span[0].pos_ in ("ADJ", "NOUN") else "r"
    for token in doc:
        pos = CZECH_NAME if token.pos_ == "PROPN" else POS_OF_UPOS.get(token.pos_)
        if pos and token.i not in reflexive:
            yield spelling(token.lemma_), pos
