"""`czech_morph_filter`: every reading of each word, less those that a rule removes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from senselink_spacy.arrays import Array
from senselink_spacy.czech.rules import RuleSet
from senselink_spacy.errors import PipelineError
from senselink_spacy.memo import DEFAULT_LIMIT, Memo
from senselink_spacy.morphology.lattice import Lattice, fingerprints
from senselink_spacy.morphology.table import ReadingTable
from senselink_spacy.pipeline.analysing import AnalysingComponent
from senselink_spacy.pipeline.batch import Batch
from senselink_spacy.pipeline.component import Scorer
from senselink_spacy.pipeline.readings import READINGS, VERDICT_SEPARATOR
from senselink_spacy.store import ModelData, ModelFormat
from senselink_spacy.type_table import TypeTable


class CzechMorphFilter(AnalysingComponent):
    format = ModelFormat("morphological filter", 1, "nlp.to_disk")

    def __init__(
        self,
        vocab: Vocab,
        name: str,
        *,
        lang: str = "cs",
        disabled_rules: Sequence[str] = (),
        extra_rules: Sequence[Mapping[str, Any]] = (),
        scorer: Scorer | None = None,
    ) -> None:
        if lang != "cs":
            raise PipelineError(
                f"{name} is for Czech, but the pipeline's language is {lang!r}. Start from "
                "spacy.blank('cs'), or add hmm_tagger without the filter."
            )
        super().__init__(
            vocab,
            name,
            lang=lang,
            disabled_rules=disabled_rules,
            extra_rules=extra_rules,
            scorer=scorer,
        )
        self.rules = RuleSet(disabled_rules, extra_rules)
        self._table: ReadingTable | None = None
        self._verdict_texts = Memo(self._verdict_text, 20_000)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
        words: str | None = None,
        dictionary: str | None = None,
    ) -> None:
        """The filter learns nothing itself: a tagger that is trained gives it its lexicon."""
        self._initialize_words(words, dictionary)

    def annotate(self, docs: list[Doc]) -> None:
        batch = Batch(docs)
        if len(batch):
            lattice = self._lattices.of(batch)
            verdicts = self.rules.apply(lattice)
            batch.store(READINGS, self._token_values(lattice, verdicts))
            batch.passed_on[READINGS] = lattice, verdicts == 0

    def _token_values(self, lattice: Lattice, verdicts: Array) -> list[tuple[str, str]]:
        if lattice.table is not self._table:
            self._table = lattice.table
            self._values = TypeTable[tuple[str, str]](0, 0, 0, DEFAULT_LIMIT)

        def describe(words: list[int]) -> tuple[int, list[tuple[str, str]]]:
            marks, offset, number = verdicts.tobytes(), lattice.offsets.item, lattice.sets.item
            encoded, texts = lattice.table.encoded, self._verdict_texts
            return 0, [(encoded[number(w)], texts[marks[offset(w) : offset(w + 1)]]) for w in words]

        keys = fingerprints(lattice.sets, lattice.offsets, verdicts).view(np.uint64)[:, None]
        return self._values.notes_of(self._values.numbers(keys, describe))

    def _verdict_text(self, marks: bytes) -> str:
        names = ["", *self.rules.names]
        return VERDICT_SEPARATOR.join([names[mark] for mark in marks]) if any(marks) else ""

    def state(self) -> ModelData:
        return {**super().state(), "scorers": {}}
