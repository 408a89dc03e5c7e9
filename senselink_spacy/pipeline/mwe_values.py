"""How a Doc keeps its multi-word expressions, beside their spans.

Each member token has a tuple with a link for each expression that it belongs to, the best first:
its description (domain, dictionary form, source), and how many characters before and after the
token its neighbouring members start, or 0 at an end. So members are known wherever their tokens
go, with the spans or without.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from spacy.tokens import Doc, Span, Token

from senselink_spacy.pipeline.token_values import EXTENSION, stored

SPANS_KEY = "mwe"
# The number is the version of the format above.
MWE = "senselink.mwe.1"

Description = Sequence[str]
_BACK, _AHEAD = 1, 2


def value_name(spans_key: str) -> str:
    return MWE if spans_key == SPANS_KEY else f"{MWE}.{spans_key}"


def store_members(
    user_data: dict[Any, Any],
    name: str,
    description: Description,
    extents: list[tuple[int, int]],
) -> None:
    """Note an expression on its members. `extents` has the first and the end character of each."""
    start, end = extents[0]
    previous = start
    for following, its_end in (*extents[1:], extents[-1]):
        key = (EXTENSION, name, start, end)
        value = ((description, start - previous, following - start),)
        if (earlier := user_data.setdefault(key, value)) is not value:
            user_data[key] = (*earlier, *value)
        previous, start, end = start, following, its_end


def forget_members(doc: Doc, name: str) -> None:
    data: dict[Any, Any] = doc.user_data
    for key in [key for key in data if type(key) is tuple and name in key[1:2]]:
        del data[key]


def expressions_of(token: Token, name: str) -> Iterator[tuple[Description, list[int]]]:
    """The description and members' indices of each expression that has the token, and is whole."""
    for description, back, ahead in stored(token, name) or ():
        before = _follow(token, name, description, back, _BACK)
        after = _follow(token, name, description, ahead, _AHEAD)
        if before is not None and after is not None:
            yield description, [*reversed(before), token.i, *after]


def expression_at(span: Span) -> tuple[Description, list[int]] | None:
    if len(span):
        for name in value_names(span.doc):
            for description, members in expressions_of(span[0], name):
                if (members[0], members[-1] + 1) == (span.start, span.end) and (
                    not span.id or (span.label_, span.id_) == (description[0], description[1])
                ):
                    return description, members
    return None


def value_names(doc: Doc) -> list[str]:
    return [MWE, *[value_name(key) for key in doc.spans if key != SPANS_KEY]]


def member_indices(span: Span) -> Sequence[int]:
    """`token.i` of each member of an expression. Any other span's members are all its words."""
    start, end = span.start, span.end
    if end - start == 2:
        return start, start + 1
    if found := expression_at(span):
        return found[1]
    words = [token for token in span if not token.is_space]
    listed = span.id_.lower().split()
    if 1 < len(listed) < len(words) and all(word.isalpha() for word in listed):
        # A DocBin saved without user data has the span alone: the gap is what its id lacks.
        inner = [word for word in words[1:-1] if {word.lower_, word.lemma_.lower()} & {*listed}]
        words = [words[0], *inner[len(inner) - len(listed) + 2 :], words[-1]]
    return [word.i for word in words]


def _follow(
    token: Token, name: str, description: Description, distance: int, side: int
) -> list[int] | None:
    """The members on one side, or None where slicing or retokenising took one away."""
    doc, step = token.doc, 1 if side == _AHEAD else -1
    members = []
    while distance:
        goal = token.idx + step * distance
        while (goal - token.idx) * step > 0:
            if not 0 <= token.i + step < len(doc):
                return None
            token = doc[token.i + step]
        links = stored(token, name) if token.idx == goal else None
        for link in links or ():
            if link[_BACK + _AHEAD - side] == distance and link[0] == description:
                break
        else:
            return None
        members.append(token.i)
        distance = link[side]
    return members
