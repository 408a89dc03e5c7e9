"""Reads a batch of Docs as the sense model needs it: a word or a whole expression at a time."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from spacy import attrs, parts_of_speech
from spacy.strings import StringStore

from senselink_spacy.arrays import Array
from senselink_spacy.memo import DEFAULT_LIMIT, Memo
from senselink_spacy.mwe.entry import PERSON
from senselink_spacy.mwe.type_table import TypeTable
from senselink_spacy.pipeline.batch import Batch
from senselink_spacy.pipeline.mwe_values import SPANS_KEY, member_indices
from senselink_spacy.senses import word_facts as facts
from senselink_spacy.senses.lexicons import Lexicon
from senselink_spacy.senses.word_facts import NO_ENTRY, Facts

_COLUMNS = [attrs.ORTH, attrs.LEMMA, attrs.POS, attrs.ENT_TYPE]
_PERSON_LABELS = ("PERSON", "PER")


class Text(NamedTuple):
    words: Array
    """A row of `word_facts` for each position. An expression has its facts at its first member."""
    followers: list[int]
    """The other members of the expressions that have a sense as a whole."""
    leaders: list[int]
    """For each follower, its expression's first member."""


class SenseReader:
    def __init__(self, lexicon: Lexicon, strings: StringStore) -> None:
        self._lexicon = lexicon
        self._strings = strings
        first_column = 0 if lexicon.reads_forms else 1
        self._types: TypeTable[None] = TypeTable(first_column, len(_COLUMNS) - 1, 3, DEFAULT_LIMIT)
        self._expressions = Memo(self._expression_facts, DEFAULT_LIMIT // 4)

    def read(self, batch: Batch, given: dict[int, int]) -> Text:
        """`given` has the senses set beforehand. A member's own sense parts an expression."""
        hashes = batch.columns(_COLUMNS)
        numbers = self._types.numbers(hashes, partial(self._describe, hashes))
        text = Text(self._types.rows.take(numbers[: len(hashes)], 0), [], [])
        words, taken = text.words.data, set()
        for members, span_id, label in _expressions(batch):
            leader = members[0]
            tags = hashes.item(leader, 2), hashes.item(members[-1], 2)
            found = self._expressions[span_id, label, *tags]
            if not found or not taken.isdisjoint(members):
                continue
            entry = found[facts.ENTRY]
            if given and any(
                given[m] not in self._lexicon.links(entry) for m in members if m in given
            ):
                continue
            taken.update(members)
            for member in members:
                words[member, facts.ENTRY], words[member, facts.CONTEXT] = NO_ENTRY, facts.SKIPPED
            words[leader, facts.ENTRY], words[leader, facts.CONTEXT] = found[:2]
            words[leader, facts.TRAITS] = found[facts.TRAITS]
            text.followers.extend(members[1:])
            text.leaders.extend([leader] * (len(members) - 1))
        return text

    def _describe(self, hashes: Array, positions: list[int]) -> tuple[list[Facts], list[None]]:
        strings, read, tags = self._strings, self._lexicon.read, parts_of_speech.NAMES
        rows = [
            facts.PERSONAL_NAME
            if entity and strings[entity] in _PERSON_LABELS and tag == parts_of_speech.PROPN
            else read(strings[form], strings[lemma or form], tags[tag])
            for form, lemma, tag, entity in hashes[positions].tolist()
        ]
        return rows, [None] * len(rows)

    def _expression_facts(self, key: tuple[str, str, int, int]) -> Facts | None:
        text, label, *tags = key
        if label == PERSON:
            return facts.PERSONAL_NAME
        first, last = (parts_of_speech.NAMES[tag] for tag in tags)
        return self._lexicon.read_expression(text, label, first, last)


def _expressions(batch: Batch) -> Iterator[tuple[Sequence[int], str, str]]:
    """Each expression's members by position, its dictionary form and its label; longest first."""
    found = []
    bounds = batch.doc_starts.tolist()
    for doc, start, end in zip(batch.docs, bounds, bounds[1:], strict=False):
        if not (spans := doc.spans.get(SPANS_KEY)):
            continue
        positions: Sequence[int] = range(start, end)
        if end - start < len(doc):
            table = np.full(len(doc), -1)
            table[batch.token_indices[start:end]] = positions
            positions = table.tolist()
        for span in spans:
            members = [positions[index] for index in member_indices(span)]
            if members and -1 not in members:
                found.append((members, span.id_ or span.lemma_, span.label_))
    found.sort(key=lambda expression: -len(expression[0]))
    return iter(found)
