"""The sentence splitter as a component."""

from collections.abc import Sequence

from spacy.pipeline.senter import senter_score
from spacy.tokens import Doc
from spacy.vocab import Vocab

from senselink_spacy.pipeline.batch import Batch
from senselink_spacy.pipeline.component import Component, Scorer
from senselink_spacy.pipeline.sentences import Splitter, sentence_rules
from senselink_spacy.store import ModelData, ModelFormat


class SentenceSplitter(Component):
    """Its rules are code and settings, so it has no state to save."""

    format = ModelFormat("sentence splitter", 1, "nlp.to_disk")

    def __init__(
        self,
        vocab: Vocab,
        name: str,
        *,
        abbreviations: Sequence[str] = (),
        scorer: Scorer = senter_score,
    ) -> None:
        super().__init__(vocab, name, scorer=scorer, abbreviations=abbreviations)
        self._splitter = Splitter(sentence_rules(vocab.lang).with_abbreviations(abbreviations))

    def annotate(self, docs: list[Doc], before: Batch | None) -> Batch:
        return Batch(docs, before=before, splitter=self._splitter)

    def state(self) -> ModelData:
        return {}

    def restore(self, state: ModelData) -> None:
        pass
