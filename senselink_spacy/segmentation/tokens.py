"""Cuts text into tokens with one regular expression."""

import re
from collections.abc import Iterable, Mapping

from senselink_spacy.segmentation.normalising import BEFORE_RAISED_MARK, WHOLE_MARK
from senselink_spacy.segmentation.tidying import IsWord, Tokens, is_untidy, split_untidy

# Longer runs are cut into pieces, which keeps every later step linear and loses no text.
MAX_TOKEN_LENGTH = 1000

# Combining marks, which Python's \w leaves out.
MARKS = r"\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff"
WORD_CHARACTER = rf"[\w{MARKS}]"
WORD_END = rf"(?!{WORD_CHARACTER})"
RUN = rf"{{1,{MAX_TOKEN_LENGTH}}}"
WORD = WORD_CHARACTER + RUN
PLAIN_NUMBER = r"[0-9]{1,30}+(?=,? )"

_TOP_DOMAINS = "com|cz|de|edu|eu|gov|info|io|net|org|sk|uk"
_ADDRESS_CHARACTER = r"""[^\s<>"„“”‚‘’«»()\[\]]"""
_ADDRESS_TAIL = (
    rf"(?:{_ADDRESS_CHARACTER}|\(\w{{1,60}}\)){{1,{MAX_TOKEN_LENGTH // 2}}}(?<![.,;:!?'…])"
)
_URL = rf"(?i:https?://|ftp://|www\.){_ADDRESS_TAIL}"
_EMAIL = r"\w[\w.+-]{0,63}@\w[\w-]{0,62}(?:\.\w[\w-]{0,62}){1,6}"
_DOMAIN = rf"(?:\w[\w-]{{0,62}}\.){{1,4}}(?:{_TOP_DOMAINS}){WORD_END}(?:/(?:{_ADDRESS_TAIL})?)?"
# The look-ahead spares ordinary words the three patterns.
_ADDRESS = rf"(?=[\w+-]{{1,64}}+[.@:][\w/])(?:{_URL}|{_EMAIL}|{_DOMAIN})"

_EMOTICON = r"(?<![\w)])[:;]-?[()DP](?![\w(])"
_AFTER_MARK = r"(?!\w)"
_FLAG = r"[\U0001f1e6-\U0001f1ff]{2}"
_KEYCAP = r"[0-9#*]\ufe0f?\u20e3"
_MODIFIERS = r"[\ufe0e\ufe0f\u0300-\u036f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]{0,12}"
_SYMBOL = rf"\S{_MODIFIERS}(?:\u200d[^\w\s]{_MODIFIERS}){{0,8}}"


class TokenRules:
    """A language's tokens.

    `common` is tried first and should take most tokens at little cost. `special` patterns are
    tried in order after web addresses. What none takes is a word, an emoji or one character.
    `norms` gives the full words of contractions, by their tokens.
    """

    def __init__(
        self,
        *,
        common: str,
        special: Iterable[str],
        norms: Mapping[tuple[str, ...], tuple[str, ...]] | None = None,
    ) -> None:
        tokens = [common, rf"\s{RUN}", _ADDRESS, _KEYCAP, WHOLE_MARK + _AFTER_MARK, *special]
        tokens += [BEFORE_RAISED_MARK, WORD, _EMOTICON, _FLAG, _SYMBOL]
        self._token = re.compile(f"({'|'.join(tokens)})( ?)")
        self.norms = norms or {}

    def split(self, text: str, is_word: IsWord | None = None) -> Tokens:
        """Return the tokens and, for each, the space that follows it or an empty string.

        As in spaCy, whitespace other than that one space is a token. `is_word` helps to judge a
        hyphen at a line's end.
        """
        return split_untidy(text, self._split, is_word) if is_untidy(text) else self._split(text)

    def _split(self, text: str) -> Tokens:
        parts = self._token.split(text)
        return parts[1::3], parts[2::3]
