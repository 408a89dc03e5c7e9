"""Cuts a stream of Docs into batches, and passes each batch through some of our components."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from spacy.tokens import Doc

from senselink_spacy.pipeline.core.batch import Batch
from senselink_spacy.runtime.collector import without_collections

if TYPE_CHECKING:
    from senselink_spacy.pipeline.core.component import Component

# Enough words to spread the cost of a call, and of filling the processor's cache for each step.
BATCH_WORDS = 40_000


def annotate(components: Iterable["Component"], docs: list[Doc]) -> Batch | None:
    """Gives None if a component failed and its error handler let that pass."""
    batch = None
    for component in components:
        try:
            batch = component.process(docs, batch)
        except Exception as error:
            component.get_error_handler()(component.name, component, docs, error)
            return None
    return batch


def batches(
    components: Sequence["Component"], stream: Iterable[Doc], most_docs: int
) -> Iterator[Batch]:
    # Most of a batch's objects are gone by its end, and would only bring on a full collection.
    annotate_group = without_collections(annotate)
    for docs in doc_groups(stream, most_docs):
        if (batch := annotate_group(components, docs)) is not None:
            yield batch


def doc_groups(stream: Iterable[Doc], most_docs: int) -> Iterator[list[Doc]]:
    docs: list[Doc] = []
    words = 0
    for doc in stream:
        if docs and doc.vocab is not docs[0].vocab:
            yield docs
            docs, words = [], 0
        docs.append(doc)
        words += len(doc)
        if words >= BATCH_WORDS or len(docs) >= most_docs:
            yield docs
            docs, words = [], 0
    if docs:
        yield docs
