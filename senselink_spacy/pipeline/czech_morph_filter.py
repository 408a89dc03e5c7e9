"""`czech_morph_filter`: every reading of each word, less those that a rule removes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from senselink_spacy.czech.rules import RuleSet
from senselink_spacy.errors import PipelineError
from senselink_spacy.memo import BatchMemo
from senselink_spacy.morphology.lattice import Lattice, fingerprints
from senselink_spacy.morphology.table import ReadingTable
from senselink_spacy.pipeline.analysing import AnalysingComponent
from senselink_spacy.pipeline.batch import Batch
from senselink_spacy.pipeline.component import Scorer
from senselink_spacy.pipeline.readings import READINGS, VERDICT_SEPARATOR
from senselink_spacy.store import ModelData, ModelFormat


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
        self._values = BatchMemo[tuple[str, str]]()

    def initialize(  # type: ignore[override]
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
            lattice = self.analyser.lattice(batch.words, batch.sentence_starts)
            batch.store(READINGS, self._filtered(lattice))

    def _filtered(self, lattice: Lattice) -> list[tuple[str, str]]:
        if lattice.table is not self._table:
            self._table = lattice.table
            self._values.clear()
        verdicts = self.rules.apply(lattice)
        names = ["", *self.rules.names]

        def value(word: int) -> tuple[str, str]:
            own = verdicts[lattice.offsets[word] : lattice.offsets[word + 1]].tolist()
            verdict = VERDICT_SEPARATOR.join([names[rule] for rule in own]) if any(own) else ""
            return lattice.table.encoded[lattice.sets.item(word)], verdict

        keys = fingerprints(lattice.sets, lattice.offsets, verdicts)
        return self._values.many(keys.tolist(), value)

    def state(self) -> ModelData:
        return {**super().state(), "scorers": {}}
