"""Similarity by counting edges in the thesaurus's hierarchy: 1 for none, 0 for all sixteen.

Two places are two edges further apart for each level at which they differ: semicolon group,
paragraph, part of speech, head, lowest heading, subsection, section and class.
"""

from functools import lru_cache

import numpy as np

from senselink_spacy.arrays import Array
from senselink_spacy.senses.alignment import Alignment
from senselink_spacy.senses.inventory import POS, wordnet_pos

LEVELS = 8
NO_GROUP = -1


def word_similarity(
    first: str, second: str, pos: str | None = None, alignment: Alignment | None = None
) -> float | None:
    """The similarity of two lemmas in their closest senses; None if either has no sense."""
    return listed_similarity(first, second, alignment or Alignment.load(), pos and wordnet_pos(pos))


def listed_similarity(
    first: str, second: str, alignment: Alignment, pos: str | None = None
) -> float | None:
    """Plain edge counting, between the closest paragraphs that list the two words."""
    ancestors = _ancestors(alignment)
    one, other = (
        ancestors[[p for each in pos or POS for p in alignment.listing(word, each)]]
        for word in (first, second)
    )
    return float(_shared(one, other).max() / LEVELS) if len(one) and len(other) else None


def sense_similarity(
    alignment: Alignment,
    first_sense: int | None,
    first_paragraph: int,
    second_sense: int | None,
    second_paragraph: int,
) -> float:
    """The similarity of two senses, each in a given paragraph, as two tokens have them."""
    ancestors = _ancestors(alignment)
    shared = int((ancestors[first_paragraph] == ancestors[second_paragraph]).sum())
    if first_paragraph == second_paragraph:
        shared += _share_a_group(alignment, first_sense, second_sense, first_paragraph)
    return shared / LEVELS


def _share_a_group(
    alignment: Alignment, first: int | None, second: int | None, paragraph: int
) -> bool:
    if first is None or second is None:
        return False
    if alignment.inventory.synset[first] == alignment.inventory.synset[second]:
        return True
    ranking = alignment.ranking()
    one, other = (
        alignment.groups[rows][ranking.paragraphs[rows] == paragraph]
        for rows in map(ranking.rows, (first, second))
    )
    return bool(np.isin(one, other).any())


def _shared(first: Array, second: Array) -> Array:
    shared: Array = (first[:, None] == second).sum(2)
    return shared


@lru_cache(maxsize=4)
def _ancestors(alignment: Alignment) -> Array:
    """For each paragraph, a number for its place at each level from the class down to itself."""
    places: dict[object, int] = {}
    above = []
    for head in alignment.heads:
        headings = head.path[:-1]
        section = headings.index(head.section, 1) + 1 if head.section in headings[1:] else 1
        depths = 1, section, section + 1, len(headings)
        above.append([places.setdefault(headings[:depth], len(places)) for depth in depths])
    heads = alignment.paragraph_head
    kinds, pos = np.unique(alignment.paragraph_pos, return_inverse=True)
    return np.column_stack(
        [np.array(above)[heads], heads, heads * len(kinds) + pos, np.arange(len(heads))]
    )
