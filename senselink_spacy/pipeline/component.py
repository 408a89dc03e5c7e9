"""What every component shares: batching, serialisation and pickling."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, ClassVar, Self

from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.vocab import Vocab

from senselink_spacy.collector import without_collections
from senselink_spacy.errors import PipelineError
from senselink_spacy.pipeline.batch import Batch
from senselink_spacy.pipeline.extensions import register_extensions
from senselink_spacy.pipeline.known_forms import KNOWN_FORMS
from senselink_spacy.pipeline.streams import Annotated, Portion, portions
from senselink_spacy.store import ModelData, ModelFormat

Scorer = Callable[..., dict[str, Any]]

_ANY_LANGUAGE = {None, "", "xx"}


class Component(Pipe):
    """A subclass takes `(vocab, name, **settings)`, passes them all on to this class, and
    writes `annotate`, `state` and `restore`. Settings must be picklable.
    """

    format: ClassVar[ModelFormat]

    def __init__(
        self, vocab: Vocab, name: str, *, scorer: Scorer | None = None, **settings: Any
    ) -> None:
        register_extensions()
        self.vocab = vocab
        self.name = name
        self.scorer = scorer
        self._settings = settings
        self._accepted: Vocab | None = None

    def annotate(self, docs: list[Doc], before: Batch | None) -> Batch:
        """Gives the batch that it has made with `before`, for the next component."""
        raise NotImplementedError

    def state(self) -> ModelData:
        """All that a saved pipeline needs, the packaged model included: it must give the same
        results after the package is upgraded."""
        raise NotImplementedError

    def restore(self, state: ModelData) -> None:
        raise NotImplementedError

    @without_collections
    def _annotate(self, docs: list[Doc], before: Batch | None = None) -> Batch:
        if docs[0].vocab is not self._accepted:
            self._accept(docs[0].vocab)
        with KNOWN_FORMS.lock:
            return self.annotate(docs, before)

    def _accept(self, vocab: Vocab) -> None:
        """A component sourced from another pipeline never met the factory's check."""
        ours, theirs = self._settings.get("lang"), vocab.lang
        if ours != theirs and not {ours, theirs} & _ANY_LANGUAGE:
            raise PipelineError(
                f"{self.name} is for the language {ours!r}, but the Doc's is {theirs!r}. Make the "
                f"Doc with a pipeline for {ours!r}, such as spacy.blank({ours!r})."
            )
        self._accepted = vocab

    def __call__(self, doc: Doc) -> Doc:
        self._annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        return Annotated(self._annotated(portions(stream, batch_size)))

    def _annotated(self, waiting: Iterator[Portion]) -> Iterator[Portion]:
        for docs, before in waiting:
            try:
                batch = self._annotate(docs, before)
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield docs, batch

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self.format.to_bytes(self.state())

    def from_bytes(self, stored: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self.restore(self.format.from_bytes(stored, f"The data of {self.name}"))
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self.format.save(Path(path), self.state())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        self.restore(self.format.load(Path(path)))
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        settings = {**self._settings, **({"scorer": self.scorer} if self.scorer else {})}
        return _unpickle, (type(self), self.vocab, self.name, settings, self.to_bytes())


def _unpickle(
    cls: type[Component], vocab: Vocab, name: str, settings: dict[str, Any], stored: bytes
) -> Component:
    return cls(vocab, name, **settings).from_bytes(stored)
