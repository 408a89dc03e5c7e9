"""`czech_morph_filter`: every reading of each word, less those that a rule removes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from senselink_spacy.czech.rules import RuleSet
from senselink_spacy.errors import PipelineError
from senselink_spacy.morphology.lattice import Filtered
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
        self._rule_names = VERDICT_SEPARATOR.join(self.rules.names)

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

    def annotate(self, docs: list[Doc], before: Batch | None) -> Batch:
        batch = Batch(docs, before=before)
        blocks: Sequence[tuple[Any, ...] | None] = [None] * len(docs)
        if len(batch):
            lattice = self._lattices.of(batch)
            verdicts = self.rules.apply(lattice)
            # Unlike lists, tuples of strings are soon left alone by the garbage collector.
            encoded, marks = tuple(lattice.table.encoded(lattice.sets)), verdicts.tobytes()
            nodes, names = lattice.offsets.data, self._rule_names
            blocks = [
                (encoded[a:b], marks[nodes[a] : nodes[b]], names) for a, b in batch.doc_bounds
            ]
            batch.passed_on[READINGS] = Filtered(lattice, verdicts, self.rules.names)
        batch.store(READINGS, blocks)
        return batch

    def state(self) -> ModelData:
        return {**super().state(), "scorers": {}}
