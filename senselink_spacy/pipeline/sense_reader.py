"""Reads a batch of Docs as the sense model needs it: a word or a whole expression at a time."""

from collections.abc import Container
from typing import NamedTuple

from spacy import parts_of_speech
from spacy.strings import StringStore

from senselink_spacy.arrays import Array
from senselink_spacy.mwe.entry import PERSON, TOPONYM
from senselink_spacy.pipeline.batch import Batch
from senselink_spacy.pipeline.mwe_spans import expressions_in
from senselink_spacy.pipeline.sense_words import UPOS, WordReader
from senselink_spacy.senses.lexicons import Lexicon
from senselink_spacy.senses.thesaurus import spelling
from senselink_spacy.senses.word_facts import (
    CONTEXT,
    ENTRY,
    MERE_NAME,
    NO_ENTRY,
    SKIPPED,
    TRAITS,
    UNKNOWN,
    Facts,
)

_KEPT_EXPRESSIONS = 15_000


class Text(NamedTuple):
    words: Array
    """A row of `word_facts` for each position. An expression has its facts at its first member."""
    leaders: dict[int, int]
    """For each later member of an expression that counts as one word, the first member."""
    names: dict[int, int]
    """For each first member, the hash of the expression's dictionary form."""


class SenseReader:
    def __init__(self, lexicon: Lexicon, own_words: Container[str]) -> None:
        """An expression among the user's `own_words` is one word even if WordNet lacks it."""
        self._lexicon = lexicon
        self._own_words = own_words
        self._words = WordReader(lexicon)
        self.attributes = self._words.attributes
        self._expressions: dict[tuple[int, ...], Facts | None] = {}

    def read(self, batch: Batch, given: dict[int, int]) -> Text:
        """`given` has the senses set beforehand. A member's own sense parts an expression."""
        text = Text(self._words.read(batch), {}, {})
        if not (expressions := expressions_in(batch)):
            return text
        words, tags, known = text.words.data, batch.hashes.data, self._expressions
        if len(known) > _KEPT_EXPRESSIONS:
            known.clear()
        taken: set[int] = set()
        for members, label, name in sorted(expressions, key=lambda each: -len(each[0])):
            leader = members[0]
            key = name, label, tags[leader, UPOS], tags[members[-1], UPOS]
            if (facts := known.get(key, ())) == ():
                facts = known[key] = self._expression_facts(batch.docs[0].vocab.strings, *key)
            if not facts or not taken.isdisjoint(members):
                continue
            if given and not self._agree(facts[ENTRY], {given[m] for m in members if m in given}):
                continue
            taken.update(members)
            text.names[leader] = name
            words[leader, ENTRY], words[leader, CONTEXT], words[leader, TRAITS] = facts
            for member in members[1:]:
                words[member, ENTRY], words[member, CONTEXT] = NO_ENTRY, SKIPPED
                text.leaders[member] = leader
        return text

    def _agree(self, entry: int, senses: set[int]) -> bool:
        return len(senses) < 2 and senses.issubset(self._lexicon.links(entry))

    def _expression_facts(
        self, strings: StringStore, name_hash: int, label_hash: int, *tags: int
    ) -> Facts | None:
        name, label = strings[name_hash], strings[label_hash]
        if label == PERSON:
            return MERE_NAME
        first, last = map(parts_of_speech.NAMES.__getitem__, tags)
        if facts := self._lexicon.read_expression(name, label, first, last):
            return facts
        if label == TOPONYM:
            return MERE_NAME
        return (NO_ENTRY, UNKNOWN, 0) if spelling(name) in self._own_words else None
