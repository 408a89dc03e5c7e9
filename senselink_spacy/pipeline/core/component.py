"""What every component shares: batching, serialisation and pickling."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.vocab import Vocab

from senselink_spacy.errors import PipelineError
from senselink_spacy.pipeline.core.batch import Batch
from senselink_spacy.pipeline.core.encoding import EncoderLink
from senselink_spacy.pipeline.core.running import batches
from senselink_spacy.pipeline.core.splitter import Splitter
from senselink_spacy.runtime.compiling_ahead import expect
from senselink_spacy.runtime.shared import in_turn
from senselink_spacy.runtime.stack import with_roomy_stack
from senselink_spacy.runtime.store import ModelData, ModelFormat

if TYPE_CHECKING:
    from senselink_spacy.encoder.encoding import Encoding

Scorer = Callable[..., dict[str, Any]]

_ANY_LANGUAGE = {None, "", "xx"}


class Component(Pipe):
    """A subclass takes `(vocab, name, **settings)`, passes them all on to this class, and
    writes `annotate`, `state` and `restore`. Settings must be picklable. With the settings `tier`
    and `encoder`, it can use `encoding` too.
    """

    format: ClassVar[ModelFormat]
    # Finds the sentences of Docs that have none; by default, with their language's rules.
    splitter: Splitter | None = None

    def __init__(
        self, vocab: Vocab, name: str, *, scorer: Scorer | None = None, **settings: Any
    ) -> None:
        self.vocab = vocab
        self.name = name
        self.scorer = scorer
        self._settings = settings
        self._accepted: Vocab | None = None
        self.kernel_group = f"{vocab.lang}:{type(self).__name__}"
        expect(self.kernel_group)
        self.encoder = EncoderLink.of(settings)

    def annotate(self, batch: Batch) -> None:
        """Write to the batch's Docs, and `give` the batch what later components can use."""
        raise NotImplementedError

    def run(self, batch: Batch) -> None:
        """`annotate`, in its turn at the shared tables. The slow encoder needs no turn."""
        if self.encoder:
            self.encoder.encoding(batch)
        in_turn(self.annotate, batch)

    def encoding(self, batch: Batch) -> "Encoding | None":
        """The encoder's scores for the batch's words; None in the fast tier."""
        return self.encoder.encoding(batch) if self.encoder else None

    def state(self) -> ModelData:
        """All that a saved pipeline needs, the packaged model included: it must give the same
        results after the package is upgraded."""
        raise NotImplementedError

    def restore(self, state: ModelData) -> None:
        raise NotImplementedError

    def process(self, docs: list[Doc], batch: Batch | None = None) -> Batch:
        """`batch` is that of these Docs, if one of our components has just annotated them."""
        if docs[0].vocab is not self._accepted:
            self._accept(docs[0].vocab)
            # The first call loads kernels, or compiles them.
            return with_roomy_stack(self.process)(docs, batch)
        if batch is None:
            batch = Batch(docs, self.splitter)
        self.run(batch)
        return batch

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
        self.process([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for batch in batches([self], stream, batch_size):
            yield from batch.docs

    def _whole_state(self) -> ModelData:
        return self.state() | ({"encoder": self.encoder.stored()} if self.encoder else {})

    def _restore_whole(self, state: ModelData) -> None:
        stored = state.pop("encoder", None)
        self.restore(state)
        if self.encoder:
            self.encoder.restore(stored)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self.format.to_bytes(self._whole_state())

    def from_bytes(self, stored: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self._restore_whole(self.format.from_bytes(stored, f"The data of {self.name}"))
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self.format.save(Path(path), self._whole_state())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        self._restore_whole(self.format.load(Path(path)))
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        settings = {**self._settings, **({"scorer": self.scorer} if self.scorer else {})}
        return _unpickle, (type(self), self.vocab, self.name, settings, self.to_bytes())


def _unpickle(
    cls: type[Component], vocab: Vocab, name: str, settings: dict[str, Any], stored: bytes
) -> Component:
    return cls(vocab, name, **settings).from_bytes(stored)
