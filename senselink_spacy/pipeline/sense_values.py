"""How a Doc keeps its senses: each word has the bytes of `senses.choice`, or nothing."""

from operator import itemgetter
from typing import TYPE_CHECKING

from spacy.tokens import Doc, Span, Token

from senselink_spacy.pipeline.mwe_values import member_indices
from senselink_spacy.pipeline.token_values import stored

if TYPE_CHECKING:
    from senselink_spacy.senses.choice import Choice

SENSES = "senses"

_name_of_key = itemgetter(1)


def choice_of(words: Token | Span) -> "Choice | None":
    """A span has the sense that all its members share."""
    from senselink_spacy.senses.choice import decode

    if isinstance(words, Token):
        value = stored(words, SENSES)
    else:
        values = {stored(words.doc[index], SENSES) for index in member_indices(words)}
        value = values.pop() if len(values) == 1 else None
    return decode(value) if value else None


def may_have_senses(doc: Doc) -> bool:
    """Far cheaper than asking each token."""
    try:
        return SENSES in map(_name_of_key, doc.user_data)
    except (TypeError, IndexError):  # the user keeps a key of their own there
        return True
