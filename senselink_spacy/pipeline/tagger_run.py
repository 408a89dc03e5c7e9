"""The tagger's work on a batch, with all that it remembers about word types."""

from itertools import count
from operator import not_

import numpy as np
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.tokens import MorphAnalysis
from spacy.vocab import Vocab

from senselink_spacy.arrays import Array
from senselink_spacy.memo import BatchMemo, Memo
from senselink_spacy.morphology.analyser import DICTIONARY, Analyser
from senselink_spacy.morphology.lattice import Lattice
from senselink_spacy.morphology.readings import origin_of
from senselink_spacy.morphology.user_words import USER
from senselink_spacy.pipeline.batch import Batch
from senselink_spacy.pipeline.readings import READINGS, VERDICT_SEPARATOR
from senselink_spacy.tagging.context import RECORD_WIDTH, type_record
from senselink_spacy.tagging.scorer import Scorer
from senselink_spacy.tagging.tagset import Labels

_SPACE_TAG = "_SP"
_PLUGGED_IN = (USER, DICTIONARY)
_TAG_BITS = 16

# A reading set, and a byte for each reading that is 1 if it was kept.
_Choice = tuple[int, bytes]
_TokenLabels = tuple[str, int, MorphAnalysis]


class TaggerRun:
    """Valid for one analyser, table and vocabulary. It keeps strings, not their hashes, which a
    memory zone would leave stale."""

    def __init__(self, analyser: Analyser, scorer: Scorer, vocab: Vocab) -> None:
        self._analyser, self._scorer, self._vocab = analyser, scorer, vocab
        self._table = analyser.table
        self._choices = Memo(self._filtered_choice)
        self._records = BatchMemo[bytes]()
        self._results = BatchMemo[tuple[str, str, int, MorphAnalysis]]()
        self._token_labels = Memo(self._for_tokens)

    def serves(self, analyser: Analyser, vocab: Vocab) -> bool:
        return analyser is self._analyser and analyser.table is self._table and vocab is self._vocab

    def tag(self, batch: Batch) -> None:
        for token in batch.spaces():
            token.lemma_, token.tag_, token.pos_ = token.text, _SPACE_TAG, "SPACE"
        if not len(batch):
            return
        lattice, kept = self._lattice(batch)
        path = self._scorer.best_path(lattice, self._type_records(batch, lattice), kept)

        def result(word: int) -> tuple[str, str, int, MorphAnalysis]:
            lemma, tag = lattice.reading(word, path.item(word))
            return lemma, *self._token_labels[self._scorer.tagset.labels(lemma, tag)]

        readings = (lattice.edits[path].astype(np.int64) << _TAG_BITS) + lattice.tags[path]
        results = self._results.many((batch.orth_array ^ readings).tolist(), result)
        for token, labels in zip(batch.tokens(), results, strict=True):
            token.lemma_, token.tag_, token.pos, token.morph = labels

    def _lattice(self, batch: Batch) -> tuple[Lattice, Array]:
        """The filter's readings where it left some, and the tagger's own elsewhere."""
        values = batch.fetch(READINGS)
        if not any(values):
            lattice = self._analyser.lattice(batch.words, batch.sentence_starts)
            return lattice, np.ones(len(lattice.tags), np.bool_)
        try:
            choices = self._choices.many(values)
        except TypeError:  # serialising a Doc turns tuples into lists
            choices = self._choices.many([value and tuple(value) for value in values])
        if not all(choices) or self._analyser.has_additions:
            self._complete(batch, choices)
        sets, kept = zip(*choices, strict=True)
        lattice = Lattice(self._table, batch.words, np.array(sets, np.int32), batch.sentence_starts)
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

    def _complete(self, batch: Batch, choices: list[_Choice | None]) -> None:
        own = self._analyser.sets(batch.words, batch.sentence_starts)
        sources, offsets = self._table.sources, self._table.offsets
        for word, choice, number in zip(count(), choices, own):
            filtered = choice and sources[choice[0]]
            if not filtered or (
                sources[number] in _PLUGGED_IN and filtered not in (USER, sources[number])
            ):
                choices[word] = number, b"\1" * (offsets.item(number + 1) - offsets.item(number))

    def _type_records(self, batch: Batch, lattice: Lattice) -> Array:
        table, morphology, words, sets = (
            self._table,
            self._analyser.morphology,
            batch.words,
            lattice.sets,
        )
        packed = self._records.many(
            (batch.orth_array ^ sets).tolist(),
            lambda word: type_record(table, morphology, words[word], sets.item(word)),
        )
        return np.frombuffer(bytearray().join(packed), np.uint32).reshape(-1, RECORD_WIDTH)

    def _for_tokens(self, labels: Labels) -> _TokenLabels:
        return (
            labels.tag,
            POS_IDS.get(labels.upos, POS_IDS["X"]),
            MorphAnalysis(self._vocab, labels.feats),
        )
