"""The expressions in a batch's spans, which a user may have changed since they were found."""

from collections.abc import Sequence

from spacy.tokens import Doc

from senselink_spacy.pipeline.batch import Batch
from senselink_spacy.pipeline.mwe_values import SPANS_KEY, member_indices, memberships

# Its members' positions in the batch, and the hashes of its label and of its dictionary form.
Expression = tuple[Sequence[int], int, int]


def expressions_in(batch: Batch) -> list[Expression]:
    """In the order of the spans. A span without an id has the lemmas of its words."""
    found: list[Expression] = batch.known.get(SPANS_KEY, [])
    if SPANS_KEY in batch.known:
        return found
    for doc, places, (start, end) in zip(batch.docs, batch.places, batch.doc_bounds, strict=True):
        if not (spans := doc.spans.data.get(SPANS_KEY)):
            continue
        positions: Sequence[int] = range(start, end)
        if end - start < len(doc):
            positions = table = [-1] * len(doc)
            for position, index in enumerate(batch.token_indices[start:end].tolist(), start):
                table[index] = position
        stored = None
        for span in map(spans.__getitem__, range(len(spans))):
            members = positions[span.start : span.end]
            label, name = span.label, span.id
            if len(members) > 2:
                stored = _stored(doc, places) if stored is None else stored
                if own := stored.get((members[0] - start, members[-1] - start, label, name)):
                    members = [start + member for member in own]
                else:
                    members = [positions[index] for index in member_indices(span)]
            if -1 in members:
                members = [member for member in members if member >= 0]
            if members:
                found.append((members, label, name or doc.vocab.strings.add(span.lemma_)))
    return found


def _stored(doc: Doc, places: bytes) -> dict[tuple[int, ...], Sequence[int]]:
    """The members of the longer expressions, which are slow to find token by token."""
    block, strings = memberships(SPANS_KEY).block_of(doc, places), doc.vocab.strings
    return {
        (members[0], members[-1], strings[label], strings[name]): members
        for (label, name, _), members in (reversed(block[1]) if block else ())
        if members[-1] - members[0] > 1
    }
