"""The expressions in a batch's spans, which a user may have changed since they were found."""

from collections.abc import Sequence
from typing import NamedTuple

from senselink_spacy.pipeline.batch import Batch
from senselink_spacy.pipeline.mwe_values import SPANS_KEY, member_indices, memberships


class Expression(NamedTuple):
    label: str
    lemma: str
    members: Sequence[int]
    """Positions in the batch."""


def expressions_in(batch: Batch) -> list[Expression]:
    """In the order of the spans. A span without an id has the lemmas of its words."""
    found = []
    for doc, places, (start, end) in zip(batch.docs, batch.places, batch.doc_bounds, strict=True):
        if not (spans := doc.spans.data.get(SPANS_KEY)):
            continue
        positions: Sequence[int] = range(end - start)
        if end - start < len(doc):
            positions = table = [-1] * len(doc)
            for position, index in enumerate(batch.token_indices[start:end].tolist()):
                table[index] = position
        block = memberships(SPANS_KEY).block_of(doc, places)
        stored = {(m[0], m[-1], d[0], d[1]): m for d, m in reversed(block[1])} if block else {}
        for span in map(spans.__getitem__, range(len(spans))):
            label, name, first, last = span.label_, span.id_, span.start, span.end - 1
            if not first <= last < len(doc):
                continue
            members = stored.get((positions[first], positions[last], label, name))
            members = members or [positions[index] for index in member_indices(span)]
            if members := [start + member for member in members if member >= 0]:
                found.append(Expression(label, name or span.lemma_, members))
    return found
