"""One token's plain values. `Batch` reads and writes the same values in bulk.

They sit in `Doc.user_data` under spaCy's key for a span extension. spaCy therefore moves them in
`Span.as_doc` and `Doc.from_docs`, and a token that retokenising made finds no other's value.
"""

from typing import Any

from spacy.tokens import Token

EXTENSION = "._."


def stored(token: Token, name: str) -> Any:
    return token.doc.user_data.get(_key(token, name))


def store(token: Token, name: str, value: Any) -> None:
    token.doc.user_data[_key(token, name)] = value


def _key(token: Token, name: str) -> Any:
    """A tuple, though spaCy's stubs allow only strings as keys."""
    start = token.idx
    return EXTENSION, name, start, start + len(token)
