"""Annotated Docs as columns of text.

Writing must cost less than annotating, so the work is done once for each distinct value, and no
`Token` is made.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np
from spacy import attrs
from spacy.strings import StringStore
from spacy.tokens import Doc
from spacy.vocab import Vocab

from senselink_spacy.arrays import Array
from senselink_spacy.czech import brno
from senselink_spacy.czech.prague import is_prague
from senselink_spacy.formats.content import EMPTY
from senselink_spacy.formats.options import MWE_FIELDS, SENSE_FIELDS, Tagset
from senselink_spacy.memo import Memo
from senselink_spacy.morphology.readings import Reading
from senselink_spacy.pipeline.batch import Batch
from senselink_spacy.pipeline.mwe_spans import expressions_in
from senselink_spacy.pipeline.readings import READINGS, filtered_readings
from senselink_spacy.pipeline.sense_values import SENSES
from senselink_spacy.senses.choice import IDENTITY, LISTED, TIED, best_score, decode
from senselink_spacy.senses.roget_sense import RogetSense

Text = TypeVar("Text", str, bytes)

ATTRIBUTES = {
    "word": attrs.ORTH,
    "lemma": attrs.LEMMA,
    "tag": attrs.TAG,
    "upos": attrs.POS,
    "feats": attrs.MORPH,
}
_FETCHED = [*ATTRIBUTES.values(), attrs.LOWER, attrs.IDX, attrs.LENGTH]
_BEST_END = IDENTITY + 2  # of the best paragraph in a stored sense
_SEPARATORS = str.maketrans(dict.fromkeys("\t\n\r", " "))


def one_line(text: str) -> str:
    return text.translate(_SEPARATORS)


def strings_of(hashes: list[int], strings: StringStore) -> list[str]:
    return list(map(strings.__getitem__, hashes))


def listed_readings(readings: Sequence[Reading]) -> str:
    return " ".join(map("/".join, readings))


class Distinct(NamedTuple):
    """A column as its distinct values, and each word's index into them."""

    values: list[str]
    indices: Array

    def spread(self, rendered: Sequence[Text]) -> list[Text]:
        """For each word, what `rendered` has for its value."""
        column: list[Text] = np.fromiter(rendered, object, len(rendered))[self.indices].tolist()
        return column

    def at(self, word: int) -> str:
        return self.values[int(self.indices[word])]

    def mask(self, test: Callable[[str], bool]) -> Array:
        mask: Array = np.array(list(map(test, self.values)), np.bool_)[self.indices]
        return mask


class Expression(NamedTuple):
    label: str
    lemma: str
    members: Sequence[int]
    """Positions among all the words."""


class Sense(NamedTuple):
    wordnet: str
    roget: RogetSense | None

    def fields(self) -> tuple[str, str, str]:
        """The values of `SENSE_FIELDS`."""
        roget = self.roget
        return (self.wordnet, roget.id, roget.head_name) if roget else (self.wordnet, "", "")


class Verdict(NamedTuple):
    score: float
    tied: bool
    listed: bool


class Words:
    """The words of some Docs, without whitespace tokens. Don't change the lists that it gives."""

    def __init__(self, docs: Sequence[Doc], tagset: Tagset = Tagset.PRAGUE) -> None:
        self.docs = docs
        self.lang = docs[0].lang_ if docs else ""
        self.tagset = tagset if self.lang == "cs" else Tagset.PRAGUE
        self._batch = Batch(list(docs) or [Doc(Vocab())], _FETCHED)
        self._strings = self._batch.docs[0].vocab.strings
        self._arrays = dict(zip(_FETCHED, self._batch.hashes.T, strict=False))
        self._distinct: dict[int, Distinct] = {}
        self._columns: dict[int | str, list[str]] = {}
        self.sentence_starts: list[int] = self._batch.sentence_starts.tolist()
        self.doc_bounds = self._batch.doc_bounds[: len(docs)]
        self.starts: Array = self._arrays[attrs.IDX]
        self.ends: Array = self.starts + self._arrays[attrs.LENGTH]

    def __len__(self) -> int:
        return len(self._batch)

    def has(self, field: str) -> bool:
        """Whether any word has a value in a field of `ATTRIBUTES`."""
        return bool(self._arrays[ATTRIBUTES[field]].any())

    def are_among(self, lowers: Array) -> Array:
        """Whether each word in small letters has one of these hashes."""
        return np.isin(self._arrays[attrs.LOWER], lowers)

    def distinct(self, attribute: int) -> Distinct:
        if attribute not in self._distinct:
            hashes, indices = np.unique(self._arrays[attribute], return_inverse=True)
            values = strings_of(hashes.tolist(), self._strings)
            self._distinct[attribute] = Distinct(values, indices)
        return self._distinct[attribute]

    def column(self, attribute: int) -> list[str]:
        if attribute not in self._columns:
            distinct = self.distinct(attribute)
            self._columns[attribute] = distinct.spread(distinct.values)
        return self._columns[attribute]

    @cached_property
    def tags(self) -> Distinct:
        """The tags in the chosen tagset."""
        tags = self.distinct(attrs.TAG)
        if self.tagset == Tagset.PRAGUE:
            return tags
        prague, lemmas = self.column(attrs.TAG), self.column(attrs.LEMMA)
        converted = _BRNO_TAGS.many(zip(lemmas, prague, strict=True))
        for word in (
            tags.mask(lambda t: is_prague(t) and brno.needs_context(t)).nonzero()[0].tolist()
        ):
            sentence = bisect_right(self.sentence_starts, word)
            start, end = self.sentence_starts[sentence - 1 : sentence + 1]
            before = prague[max(start, word - brno.CONTEXT) : word]
            after = prague[word + 1 : min(end, word + 1 + brno.CONTEXT)]
            converted[word] = brno.to_brno(lemmas[word], prague[word], before, after)
        numbers = {tag: number for number, tag in enumerate(dict.fromkeys(converted))}
        return Distinct(list(numbers), np.array([numbers[tag] for tag in converted], np.intp))

    def field(self, name: str) -> list[str]:
        """A cell of a tab-separated line for each word, with `_` for nothing."""
        if name not in self._columns:
            self._columns[name] = self._cells(name)
        return self._columns[name]

    def _cells(self, name: str) -> list[str]:
        if name in ATTRIBUTES:
            distinct = self.tags if name == "tag" else self.distinct(ATTRIBUTES[name])
            values, joined = distinct.values, "".join(distinct.values)
            if name == "feats":
                values = _SORTED_FEATURES.many(values)
            if "" in values or "\t" in joined or "\n" in joined or "\r" in joined:
                values = [one_line(value) or EMPTY for value in values]
            return distinct.spread(values)
        if name in SENSE_FIELDS:
            return self.senses(_SENSE_CELLS[name])
        if name in MWE_FIELDS:
            cells, place = [EMPTY] * len(self), MWE_FIELDS.index(name)
            for word, membership in self.memberships.items():
                cells[word] = membership[place] or EMPTY
            return cells
        return self.readings(_readings_cell)

    @cached_property
    def is_glued(self) -> Array:
        """Whether the next word follows with no space."""
        glued = np.zeros(len(self), np.bool_)
        glued[:-1] = self.ends[:-1] == self.starts[1:]
        glued[[end - 1 for start, end in self.doc_bounds if start < end]] = False
        return glued

    @cached_property
    def spaces(self) -> list[str]:
        spaces: list[str] = np.array([" ", ""], object)[self.is_glued.view(np.int8)].tolist()
        return spaces

    def line_starts(self) -> list[int]:
        """The words that start both a sentence and a line, inside a Doc."""
        starts, indices = self._batch.sentence_starts[1:-1], self._batch.token_indices
        spaced = starts[indices[starts] - indices[starts - 1] > 1]
        places = zip(spaced.tolist(), self._batch.doc_numbers[spaced], indices[spaced], strict=True)
        return [word for word, doc, index in places if "\n" in self.docs[doc][index - 1].text]

    @cached_property
    def _spaced(self) -> list[str]:
        return interleave(self.field("word"), self.spaces)

    def text(self, start: int, end: int) -> str:
        """Some words, with one space for any whitespace between them."""
        return "".join(self._spaced[2 * start : 2 * end - 1])

    def tree(self) -> tuple[Array, list[str]]:
        """The position of each word's syntactic head, or -1, and its relation."""
        offsets, relations = self._batch.columns([attrs.HEAD, attrs.DEP]).T
        offsets = offsets.astype(np.int64)
        doc_offsets = np.cumsum([0, *map(len, self.docs)])[self._batch.doc_numbers]
        tokens = self._batch.token_indices + doc_offsets
        heads = tokens.searchsorted(tokens + offsets).clip(max=len(self) - 1)
        heads = np.where((offsets != 0) & (tokens[heads] == tokens + offsets), heads, -1)
        return heads, strings_of(relations.tolist(), self._strings)

    @cached_property
    def expressions(self) -> list[Expression]:
        """In the order of their first members."""
        found, strings = sorted(expressions_in(self._batch), key=lambda e: e[0][0]), self._strings
        return [Expression(strings[label], strings[name], [*words]) for words, label, name in found]

    @cached_property
    def memberships(self) -> dict[int, tuple[str, str]]:
        """The `MWE_FIELDS` of each member. Expressions are numbered within their sentence."""
        cells: dict[int, tuple[str, str]] = {}
        number = sentence = 0
        for label, lemma, members in self.expressions:
            previous, sentence = sentence, bisect_right(self.sentence_starts, members[0])
            number = number + 1 if sentence == previous else 1
            cell = f"{number}:{_PLAIN[label]}", _PLAIN[lemma]
            for word in members:
                other = cells.get(word)
                cells[word] = (f"{other[0]};{cell[0]}", f"{other[1]};{cell[1]}") if other else cell
        return cells

    @cached_property
    def stored_readings(self) -> list[Any]:
        return self._batch.fetch(READINGS)

    def readings(
        self, render: Callable[[Sequence[Reading]], str], chosen_first: bool = False
    ) -> list[str]:
        """What `render` makes of the readings that each word has kept."""

        def compute(key: tuple[Any, ...]) -> str:
            word, value, *chosen = key
            kept = list(filtered_readings(word, value).kept) if value else []
            kept = [Reading(*chosen), *kept] if chosen else kept
            if self.tagset == Tagset.BRNO:
                kept = [Reading(lemma, _to_brno(lemma, tag)) for lemma, tag in kept]
            return render(list(dict.fromkeys(kept)))

        keys = [self.column(attrs.ORTH), self.stored_readings]
        if chosen_first and self.has("tag"):
            keys += [self.column(attrs.LEMMA), self.field("tag")]
        return Memo(compute).many(zip(*keys, strict=True))

    @cached_property
    def stored_senses(self) -> list[bytes | None]:
        return self._batch.fetch(SENSES)

    def senses(self, render: Callable[[Sense], Text]) -> list[Text]:
        """What `render`, a module-level function, makes of each word's sense."""
        return _rendered_senses(render).many(self._identities)

    def verdicts(self, render: Callable[[Verdict | None], Text]) -> list[Text]:
        """Likewise for how sure the choice of each word's paragraph is."""
        keys = [value and value[IDENTITY:_BEST_END] for value in self.stored_senses]
        return _rendered_verdicts(render).many(keys)

    @cached_property
    def _identities(self) -> list[bytes | None]:
        return [value and value[:IDENTITY] for value in self.stored_senses]


def interleave(*columns: Sequence[Text]) -> list[Text]:
    pieces: list[Any] = [None] * (len(columns) * len(columns[0]))
    for place, column in enumerate(columns):
        pieces[place :: len(columns)] = column
    return pieces


@cache
def _rendered_senses(render: Callable[[Sense], Any]) -> Memo[bytes | None, Any]:
    return Memo(lambda identity: render(_sense(identity)), limit=50_000)


def _sense(identity: bytes | None) -> Sense:
    if not identity:
        return Sense("", None)
    choice = decode(identity.ljust(_BEST_END, b"\0") if len(identity) == IDENTITY else identity)
    return Sense(choice.wordnet_sense or "", choice.best)


@cache
def _rendered_verdicts(render: Callable[[Verdict | None], Any]) -> Memo[bytes | None, Any]:
    return Memo(lambda tail: render(_verdict(tail) if tail else None))


def _verdict(tail: bytes) -> Verdict:
    packed = int.from_bytes(b"\0\0" + tail, "little")
    return Verdict(best_score(bytes(IDENTITY) + tail), bool(packed & TIED), bool(packed & LISTED))


def _sense_cell(place: int) -> Callable[[Sense], str]:
    return lambda sense: one_line(sense.fields()[place]) or EMPTY


_SENSE_CELLS = {name: _sense_cell(place) for place, name in enumerate(SENSE_FIELDS)}


def _readings_cell(readings: Sequence[Reading]) -> str:
    return one_line(listed_readings(readings)) or EMPTY


def _to_brno(lemma: str, tag: str) -> str:
    return brno.to_brno(lemma, tag) if is_prague(tag) else tag


_BRNO_TAGS = Memo[tuple[str, str], str](lambda reading: _to_brno(*reading), limit=100_000)
# UD ignores letter case, so Number comes before NumForm; spaCy has them the other way round.
_SORTED_FEATURES = Memo[str, str](lambda feats: "|".join(sorted(feats.split("|"), key=str.lower)))
_PLAIN = Memo[str, str](lambda text: " ".join(text.split()), limit=50_000)
