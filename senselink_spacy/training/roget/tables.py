"""The parts of an alignment that need no learning: the outline and the paper's overlaps."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from senselink_spacy.senses.alignment import phrase_digest
from senselink_spacy.senses.packing import pack
from senselink_spacy.senses.thesaurus import Thesaurus
from senselink_spacy.senses.variants import overlaps
from senselink_spacy.store import ModelData


def paper_tables(thesaurus: Thesaurus, lemmas: Sequence[Any]) -> ModelData:
    """`lemmas` has NLTK's lemma for each sense id."""
    return {
        **_outline(thesaurus),
        "alone": _overlap_table(thesaurus, lemmas, in_phrases=False),
        "in_phrases": _overlap_table(thesaurus, lemmas, in_phrases=True),
        "phrases": pack(sorted(_context_phrases(thesaurus))),
    }


def _outline(thesaurus: Thesaurus) -> ModelData:
    headings = list(dict.fromkeys(head.path[:-1] for head in thesaurus.heads))
    paragraphs = thesaurus.paragraphs
    return {
        "headings": headings,
        "heads": [
            (head.number, head.name, headings.index(head.path[:-1]), head.section)
            for head in thesaurus.heads
        ],
        "paragraph_head": pack([paragraph.head for paragraph in paragraphs]),
        "paragraph_pos": [paragraph.pos for paragraph in paragraphs],
        "ordinals": pack([paragraph.ordinal for paragraph in paragraphs]),
        "lines": pack([paragraph.line for paragraph in paragraphs]),
        "keywords": [paragraph.keyword for paragraph in paragraphs],
    }


def _overlap_table(thesaurus: Thesaurus, lemmas: Sequence[Any], *, in_phrases: bool) -> ModelData:
    by_sense = [overlaps(thesaurus, lemma, in_phrases=in_phrases) for lemma in lemmas]
    rows = [overlap for found in by_sense for overlap in found]
    return {
        "sizes": pack([len(found) for found in by_sense]),
        "paragraphs": pack([row.paragraph for row in rows]),
        "counts": pack(np.array([row.counts for row in rows]).T.ravel()),
        "listed": pack([row.listed for row in rows]),
    }


def _context_phrases(thesaurus: Thesaurus) -> set[int]:
    """Only a phrase with a member that is an entry beside it can change a word's ranking."""
    return {
        phrase_digest(phrase, index)
        for index, paragraph in enumerate(thesaurus.paragraphs)
        for phrase in paragraph.phrases
        if len(words := phrase.split()) == 2 and not paragraph.phrases.isdisjoint(words)
    }
