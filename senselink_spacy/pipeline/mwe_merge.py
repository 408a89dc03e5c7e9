"""Merges expressions into single tokens, and keeps the Doc's spans true."""

from bisect import bisect_left, bisect_right
from typing import Any

from spacy.tokens import Doc, Span, SpanGroup

from senselink_spacy.errors import PipelineError
from senselink_spacy.pipeline.mwe_values import (
    SPANS_KEY,
    expression_at,
    forget_members,
    member_indices,
    store_members,
    value_name,
)
from senselink_spacy.pipeline.sense_values import SENSES
from senselink_spacy.pipeline.token_values import EXTENSION

# The part of speech that heads an expression, the likeliest first.
_HEADS = ("VERB", "NOUN", "PROPN")


def merge_expressions(doc: Doc, spans_key: str = SPANS_KEY) -> Doc:
    """An expression without a gap becomes one token, with its dictionary form as the lemma and its
    head's tag. Those with gaps keep their tokens. Of overlapping ones, the longest is merged."""
    if spans_key not in doc.spans:
        raise PipelineError(
            f'The Doc has no spans[{spans_key!r}] to merge. Run "mrec_matcher" on it first.'
        )
    chosen = _mergeable(doc.spans[spans_key])
    # spaCy moves neither spans nor our values when it merges, so they are put back by offset.
    groups = {key: (group.attrs, list(map(_note, group))) for key, group in doc.spans.items()}
    shared = [item for span in chosen for item in _shared_senses(span)]
    with doc.retokenize() as retokenizer:
        for span in chosen:
            first = "VERB" if span.label_.endswith("_verb") else span[0].pos_
            heads = _HEADS if first == "VERB" else (*_HEADS[1:], "VERB")
            head = next((token for pos in heads for token in span if token.pos_ == pos), span[0])
            attrs: dict[Any, Any] = {
                "LEMMA": span.id_ or span.lemma_,
                "TAG": head.tag,
                "POS": head.pos,
            }
            retokenizer.merge(span, attrs={**attrs, "MORPH": str(head.morph)})
    doc.user_data.update(shared)
    starts = [token.idx for token in doc]
    for key, (group_attrs, notes) in groups.items():
        forget_members(doc, value_name(key))
        spans = []
        for (start, end), label, kb_id, span_id, _, _ in notes:
            cut = bisect_right(starts, start) - 1 if end > start else bisect_left(starts, start)
            spans.append(
                Span(doc, cut, bisect_left(starts, end), label, kb_id=kb_id, span_id=span_id)
            )
        doc.spans[key] = SpanGroup(doc, name=key, attrs=group_attrs, spans=spans)
        for *_, description, members in sorted(notes, key=lambda note: -len(note[5])):
            tokens = [doc[i] for i in dict.fromkeys(bisect_right(starts, m) - 1 for m in members)]
            if description:
                extents = [(token.idx, token.idx + len(token)) for token in tokens]
                store_members(doc.user_data, value_name(key), description, extents)
    return doc


def _mergeable(spans: SpanGroup) -> list[Span]:
    taken: set[int] = set()
    chosen = []
    for span in sorted(spans, key=len, reverse=True):
        members = member_indices(span)
        if taken.isdisjoint(members):
            taken.update(members)
            if len(members) == sum(not token.is_space for token in span) > 1:
                chosen.append(span)
    return chosen


def _note(span: Span) -> tuple[tuple[int, int], int, int, int, tuple[str, ...], list[int]]:
    description, members = expression_at(span) or ((), [])
    offsets = [span.doc[member].idx for member in members]
    return (
        (span.start_char, span.end_char),
        span.label,
        span.kb_id,
        span.id,
        tuple(description),
        offsets,
    )


def _shared_senses(span: Span) -> list[tuple[Any, object]]:
    """The sense that all the members have passes to the token that they become."""
    data: dict[Any, Any] = span.doc.user_data
    values = [
        data.get((EXTENSION, SENSES, token.idx, token.idx + len(token)))
        for token in span
        if not token.is_space
    ]
    if values[0] is None or values.count(values[0]) < len(values):
        return []
    return [((EXTENSION, SENSES, span.start_char, span.end_char), values[0])]
