"""The sentence splitter as a component."""

from spacy.pipeline.senter import senter_score
from spacy.tokens import Doc
from spacy.vocab import Vocab

from senselink_spacy.pipeline.component import Component, Scorer
from senselink_spacy.pipeline.sentences import ensure_sentences
from senselink_spacy.store import ModelData, ModelFormat


class SentenceSplitter(Component):
    """Its rules are code, so it has no state to save."""

    format = ModelFormat("sentence splitter", 1, "nlp.to_disk")

    def __init__(self, vocab: Vocab, name: str, *, scorer: Scorer = senter_score) -> None:
        super().__init__(vocab, name, scorer=scorer)

    def annotate(self, docs: list[Doc]) -> None:
        for doc in docs:
            ensure_sentences(doc)

    def state(self) -> ModelData:
        return {}

    def restore(self, state: ModelData) -> None:
        pass
