"""How a Doc keeps its multi-word expressions, beside their spans.

Each member token has a tuple with a pair for each expression that it belongs to, the best first:
how many characters before the token the expression starts, and its record. A record is (domain,
dictionary form, source, bounds); the bounds are each member's start and end, in characters from
the expression's start. So members are known wherever their tokens go, with the spans or without.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from spacy.tokens import Doc, Span, Token

from senselink_spacy.pipeline.token_values import EXTENSION, stored

SPANS_KEY = "mwe"
# The number is the version of the format above.
MWE = "senselink.mwe.1"

Record = Sequence[Any]


def value_name(spans_key: str) -> str:
    return MWE if spans_key == SPANS_KEY else f"{MWE}.{spans_key}"


def store_members(
    user_data: dict[Any, Any],
    name: str,
    description: tuple[str, ...],
    extents: list[tuple[int, int]],
) -> None:
    """Note an expression on its members. `extents` has the `idx` and the length of each."""
    origin = extents[0][0]
    bounds: tuple[int, ...] = ()
    for start, length in extents:
        bounds += (start - origin, start - origin + length)
    record = (*description, bounds)
    for start, length in extents:
        key, value = (EXTENSION, name, start, start + length), ((start - origin, record),)
        if (earlier := user_data.setdefault(key, value)) is not value:
            user_data[key] = (*earlier, *value)


def forget_members(doc: Doc, name: str) -> None:
    for key in [key for key in doc.user_data if type(key) is tuple and name in key[1:2]]:
        del doc.user_data[key]


def expressions_of(token: Token, name: str) -> Iterator[tuple[Record, list[int]]]:
    """The record and the members' indices of each expression that has the token, and is whole."""
    for back, record in stored(token, name) or ():
        if members := _members(token, name, back, record):
            yield record, members


def record_of(span: Span) -> tuple[Record, list[int]] | None:
    if len(span):
        for name in value_names(span.doc):
            for record, members in expressions_of(span[0], name):
                if (members[0], members[-1] + 1) == (span.start, span.end) and (
                    not span.id or (span.label_, span.id_) == (record[0], record[1])
                ):
                    return record, members
    return None


def value_names(doc: Doc) -> list[str]:
    return [MWE, *[value_name(key) for key in doc.spans if key != SPANS_KEY]]


def member_indices(span: Span) -> Sequence[int]:
    """`token.i` of each member of an expression. Any other span's members are all its words."""
    start, end = span.start, span.end
    if end - start == 2:
        return start, start + 1
    if found := record_of(span):
        return found[1]
    words = [token for token in span if not token.is_space]
    listed = span.id_.lower().split()
    if 1 < len(listed) < len(words) and all(word.isalpha() for word in listed):
        # A DocBin saved without user data has the span alone: the gap is what its id lacks.
        inner = [word for word in words[1:-1] if {word.lower_, word.lemma_.lower()} & {*listed}]
        words = [words[0], *inner[len(inner) - len(listed) + 2 :], words[-1]]
    return [word.i for word in words]


def _members(token: Token, name: str, back: int, record: Record) -> list[int]:
    doc, bounds = token.doc, record[3]
    origin = token.idx - back
    index = token.i
    while index > 0 and doc[index].idx > origin:
        index -= 1
    members = []
    for start, end in zip(bounds[::2], bounds[1::2], strict=True):
        while index < len(doc) and doc[index].idx < origin + start:
            index += 1
        if index == len(doc):
            return []
        member = doc[index]
        # Slicing and retokenising can take a member away, and put a stranger in its place.
        if (member.idx, len(member)) != (origin + start, end - start) or not any(
            offset == start and other[1] == record[1]
            for offset, other in stored(member, name) or ()
        ):
            return []
        members.append(index)
    return members
