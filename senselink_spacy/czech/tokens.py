"""Czech tokens as the Prague treebanks cut them: every dot and hyphen stands alone."""

from senselink_spacy.segmentation.tokens import (
    PLAIN_NUMBER,
    RUN,
    WORD_CHARACTER,
    WORD_END,
    TokenRules,
)

_LETTER = "[a-zA-Zá-öø-žÁ-ÖØ-Þ]"
_PLAIN_WORD = rf"{_LETTER}{RUN}+(?=[ ,\n)\"“?!;]|\.\s|\.?\Z)"
# 5.5.2021 and 5.5. are dates; 3.5 and 18.30 are numbers.
_DAY, _MONTH = r"(?:[12]\d|3[01]|0?[1-9])", r"(?:1[0-2]|0?[1-9])"
_DAY_OF_DATE = rf"{_DAY}(?=\.{_MONTH}\.)"
_MONTH_OF_DATE = rf"(?<=\d\.){_MONTH}(?=\.)"
_THOUSANDS = r"\d{1,3}(?:\.\d{3}){2,6}(?:,\d{1,30})?"
_DECIMAL = r"\d{1,30}(?:\.\d{3})?[.,]\d{1,30}"
_WITH_APOSTROPHE = rf"{WORD_CHARACTER}{{1,60}}+['’](?=[^\W\d]){WORD_CHARACTER}{{1,60}}"

TOKENS = TokenRules(
    common=rf"{_PLAIN_WORD}|[,.()„“]|[-:\"](?= )|\"(?=[\w.,])|{PLAIN_NUMBER}",
    special=[
        _DAY_OF_DATE,
        _MONTH_OF_DATE,
        _THOUSANDS + WORD_END,
        _DECIMAL + WORD_END,
        _WITH_APOSTROPHE,
    ],
)
