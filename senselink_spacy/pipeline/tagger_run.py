"""The tagger's work on a batch, with all that it remembers about word types."""

from operator import not_
from uuid import uuid4

import numpy as np
from spacy.attrs import LEMMA, MORPH, POS, TAG
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.vocab import Vocab

from senselink_spacy.arrays import Array
from senselink_spacy.memo import DEFAULT_LIMIT, Memo
from senselink_spacy.morphology.analyser import DICTIONARY
from senselink_spacy.morphology.lattice import Lattice
from senselink_spacy.morphology.readings import normal_form, origin_of
from senselink_spacy.morphology.user_words import USER
from senselink_spacy.pipeline.batch import Batch
from senselink_spacy.pipeline.lattices import Lattices
from senselink_spacy.pipeline.readings import READINGS, VERDICT_SEPARATOR
from senselink_spacy.tagging.context import RECORD_WIDTH, type_record
from senselink_spacy.tagging.scorer import Scorer
from senselink_spacy.tagging.tagset import Labels
from senselink_spacy.type_table import TypeTable

_SPACE_TAG = "_SP"
_PLUGGED_IN = (USER, DICTIONARY)
_TAG_BITS = np.int64(16)
_WRITTEN = [LEMMA, TAG, POS, MORPH]

# A reading set, and a byte for each reading that is 1 if it was kept.
_Choice = tuple[int, bytes]


class TaggerRun:
    """Valid for one analyser, table and vocabulary, until a memory zone that it met has ended."""

    def __init__(self, lattices: Lattices, scorer: Scorer, vocab: Vocab) -> None:
        self._lattices, self._scorer, self._vocab = lattices, scorer, vocab
        self._table = lattices.analyser.table
        self._choices = Memo(self._filtered_choice)
        self._records = TypeTable[None](0, 0, RECORD_WIDTH, DEFAULT_LIMIT, np.uint32)
        self._forget_hashes()

    def _forget_hashes(self) -> None:
        self._results = TypeTable[None](0, 0, len(_WRITTEN), DEFAULT_LIMIT, np.uint64)
        self._label_ids = Memo(self._ids_of)
        self._zone_mark = ""

    def serves(self, lattices: Lattices, vocab: Vocab) -> bool:
        same_table = lattices.analyser.table is self._table
        return lattices is self._lattices and same_table and vocab is self._vocab

    def tag(self, batch: Batch) -> None:
        for token in batch.spaces():
            token.lemma_, token.tag_, token.pos_ = token.text, _SPACE_TAG, "SPACE"
        if len(batch):
            self._watch_memory_zone()
            lattice, kept = self._lattice(batch)
            path = self._scorer.best_path(lattice, self._type_records(batch, lattice), kept)
            batch.set_columns(_WRITTEN, self._token_columns(batch, lattice, path))

    def _watch_memory_zone(self) -> None:
        """Strings added in a zone vanish at its end, and a string of our own vanishes with them."""
        strings = self._vocab.strings
        if self._zone_mark and self._zone_mark not in strings:
            self._forget_hashes()
        if not self._zone_mark and self._vocab.in_memory_zone:  # type: ignore[attr-defined]
            self._zone_mark = uuid4().hex
            strings.add(self._zone_mark)

    def _lattice(self, batch: Batch) -> tuple[Lattice, Array]:
        """The filter's readings where it left some, and the tagger's own elsewhere."""
        has_additions = self._lattices.analyser.has_additions
        filtered: tuple[Lattice, Array] | None = batch.passed_on.get(READINGS)
        if filtered and filtered[0].table is self._table and not has_additions:
            return filtered
        own = self._lattices.of(batch)
        values = batch.fetch(READINGS) if any(doc.user_data for doc in batch.docs) else []
        if not any(values):
            return own, np.ones(len(own.tags), np.bool_)
        # Serialising a Doc turns tuples into lists.
        choices = self._choices.many([value and tuple(value) for value in values])
        if has_additions or not all(choices):
            self._complete(choices, own.sets.tolist())
        sets, kept = zip(*choices, strict=True)
        lattice = Lattice(self._table, own.words, np.array(sets, np.int32), batch.sentence_starts)
        return lattice, np.frombuffer(bytearray().join(kept), np.bool_)

    def _filtered_choice(self, value: tuple[str, str] | None) -> _Choice | None:
        """None also for another lexicon's readings, whose tags the model may not know."""
        if value is None:
            return None
        encoded, verdict = value
        source, lexicon = origin_of(encoded)
        if lexicon != self._table.name and source not in _PLUGGED_IN:
            return None
        kept = bytes(map(not_, verdict.split(VERDICT_SEPARATOR))) if verdict else None
        return self._table.by_encoding[encoded], kept or b"\1" * encoded.count("\n")

    def _complete(self, choices: list[_Choice | None], own: list[int]) -> None:
        sources, offsets = self._table.sources, self._table.offsets
        for word, (choice, number) in enumerate(zip(choices, own, strict=True)):
            filtered = choice and sources[choice[0]]
            if not filtered or (
                sources[number] in _PLUGGED_IN and filtered not in (USER, sources[number])
            ):
                choices[word] = number, b"\1" * (offsets.item(number + 1) - offsets.item(number))

    def _type_records(self, batch: Batch, lattice: Lattice) -> Array:
        def describe(positions: list[int]) -> tuple[Array, list[None]]:
            table, morphology = self._table, self._lattices.analyser.morphology
            words, number = lattice.words, lattice.sets.item
            packed = [type_record(table, morphology, words[p], number(p)) for p in positions]
            rows = np.frombuffer(b"".join(packed), np.uint32).reshape(-1, RECORD_WIDTH)
            return rows, [None] * len(rows)

        numbers = self._records.numbers(batch.keys(lattice.sets), describe)
        return self._records.rows.take(numbers, 0)

    def _token_columns(self, batch: Batch, lattice: Lattice, path: Array) -> Array:
        edits, tags = lattice.edits.take(path), lattice.tags.take(path)

        def describe(positions: list[int]) -> tuple[list[tuple[int, int, int, int]], list[None]]:
            all_edits, all_tags = self._table.edits.in_order, self._table.tags.in_order
            labels, add_string = self._scorer.tagset.labels, self._vocab.strings.add
            rows = []
            for p in positions:
                lemma = all_edits[edits.item(p)].apply(normal_form(lattice.words[p]))
                ids = self._label_ids[labels(lemma, all_tags[tags.item(p)])]
                rows.append((add_string(lemma), *ids))
            return rows, [None] * len(rows)

        numbers = self._results.numbers(batch.keys((edits << _TAG_BITS) + tags), describe)
        return self._results.rows.take(numbers, 0)

    def _ids_of(self, labels: Labels) -> tuple[int, int, int]:
        return (
            self._vocab.strings.add(labels.tag),
            POS_IDS.get(labels.upos, POS_IDS["X"]),
            self._vocab.morphology.add(labels.feats),
        )
