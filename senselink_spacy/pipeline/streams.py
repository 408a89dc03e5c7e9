"""Cuts a stream of Docs into batches, and hands a batch whole from one component to the next."""

from collections import deque
from collections.abc import Iterable, Iterator

from spacy.tokens import Doc

from senselink_spacy.pipeline.batch import Batch

# Enough words to spread the cost of a call, and of filling the processor's cache for each step.
BATCH_WORDS = 20_000

# Some Docs, and the batch in which a component has just annotated them, if one has.
Portion = tuple[list[Doc], Batch | None]


class Annotated(Iterator[Doc]):
    """What a component's `pipe` returns."""

    def __init__(self, portions: Iterator[Portion]) -> None:
        self._portions = portions
        self._waiting: deque[Doc] = deque()
        self._portion: Portion = [], None

    def __next__(self) -> Doc:
        if not self._waiting:
            self._portion = [], None
            self._portion = next(self._portions)
            self._waiting.extend(self._portion[0])
        return self._waiting.popleft()

    def take_all(self, most_docs: int) -> Portion | None:
        """The portion whose first Doc has just been taken, if so it was."""
        if not len(self._waiting) + 1 == len(self._portion[0]) <= most_docs:
            return None
        self._waiting.clear()
        return self._portion


def portions(stream: Iterable[Doc], most_docs: int) -> Iterator[Portion]:
    docs: list[Doc] = []
    words = 0
    for doc in stream:
        # spaCy wraps each `pipe` in `yield from`, where no one else's code can change the Docs.
        source = None if docs else getattr(stream, "gi_yieldfrom", stream)
        if isinstance(source, Annotated) and (whole := source.take_all(most_docs)):
            yield whole
            continue
        if docs and doc.vocab is not docs[0].vocab:
            yield docs, None
            docs, words = [], 0
        docs.append(doc)
        words += len(doc)
        if words >= BATCH_WORDS or len(docs) >= most_docs:
            yield docs, None
            docs, words = [], 0
    if docs:
        yield docs, None
