"""A batch of Docs, as the recogniser of expressions reads it."""

from collections.abc import Sequence

from spacy import attrs
from spacy.morphology import Morphology
from spacy.parts_of_speech import NAMES

from senselink_spacy.memo import Memo
from senselink_spacy.morphology.readings import Edit, Reading, normal_form
from senselink_spacy.pipeline.batch import Batch
from senselink_spacy.pipeline.readings import READINGS, decode_set, filtered_readings
from senselink_spacy.pipeline.token_values import EXTENSION

_COLUMNS = [attrs.ORTH, attrs.LEMMA, attrs.TAG, attrs.POS, attrs.MORPH, attrs.IDX, attrs.LENGTH]
START, LENGTH = 5, 6


def _several_edits(encoded: str) -> tuple[Edit, ...]:
    edits = tuple(dict.fromkeys(candidate.edit for candidate in decode_set(encoded).candidates))
    return edits if len(edits) > 1 else ()


_edits = Memo(_several_edits, 20_000)


class BatchText:
    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.hashes = batch.columns(_COLUMNS)
        self.sentence_starts = batch.sentence_starts
        self._strings = batch.docs[0].vocab.strings
        self.has_readings = self._value(0) is not None

    def spellings(self, positions: list[int]) -> list[tuple[str, str]]:
        strings = self._strings
        return [
            (word := strings[form], strings[lemma] if lemma and lemma != form else word)
            for form, lemma in self.hashes[positions, :2].tolist()
        ]

    def other_lemmas(self, positions: list[int], texts: list[str]) -> list[Sequence[str]]:
        if not self.has_readings:
            return [()] * len(positions)
        docs = self.batch.docs
        numbers = self.batch.doc_numbers[positions].tolist()
        starts = self.hashes[positions, START].tolist()
        lemmas: list[Sequence[str]] = []
        for number, start, text in zip(numbers, starts, texts, strict=True):
            value = docs[number].user_data.get((EXTENSION, READINGS, start, start + len(text)))
            edits = _edits[value[0]] if value else ()
            lemmas.append([edit.apply(normal_form(text)) for edit in edits] if edits else ())
        return lemmas

    def tagging(self, position: int) -> tuple[str, str, dict[str, str]]:
        tag, pos, features = self.hashes[position, 2:5].tolist()
        return self._strings[tag], NAMES[pos], Morphology.feats_to_dict(self._strings[features])

    def readings(self, position: int) -> Sequence[Reading]:
        value = self._value(position)
        word = self._strings[self.hashes.item(position, 0)]
        return filtered_readings(word, value).kept if value else ()

    def _value(self, position: int) -> Sequence[str] | None:
        start, length = self.hashes[position, START:].tolist()
        doc = self.batch.docs[self.batch.doc_starts.searchsorted(position, "right") - 1]
        value: Sequence[str] | None = doc.user_data.get(
            (EXTENSION, READINGS, start, start + length)
        )
        return value
