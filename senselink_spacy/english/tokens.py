"""English tokens as the English Web Treebank cuts them."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

from senselink_spacy.english.abbreviations import AMBIGUOUS, BEFORE_NUMBER, IN_CITATIONS, LEADING
from senselink_spacy.segmentation.tokens import (
    PLAIN_NUMBER,
    RUN,
    WORD_CHARACTER,
    WORD_END,
    TokenRules,
)


def _any_of(words: Iterable[str]) -> str:
    """Grouped by their first letters, so that few are tried."""
    groups = groupby(sorted(words), itemgetter(0))
    choices = (f"{first}(?:{'|'.join(word[1:] for word in group)})" for first, group in groups)
    return f"(?i:{'|'.join(choices)})"


# Words written as one and counted as two: the first half, by what must follow it.
_FUSED = {
    "not": "can",
    "na": "gon wan",
    "ta": "got out",
    "nt": "ai are ca could did do does had has have is should was were wo would",
    "m": "i",
    "ve": "i they you",
    "re": "they you",
    "s": "that there what",
}
_FIRST_HALF = "|".join(
    f"{_any_of(firsts.split())}(?=(?i:{second}){WORD_END})" for second, firsts in _FUSED.items()
)
_FUSED_WORDS = [first + second for second, firsts in _FUSED.items() for first in firsts.split()]
# Most words are cleared by their last two letters. A look-behind has one length.
_NOT_FUSED = "(?:(?<!{})|{})".format(
    "|".join(sorted({word[-2:] for word in _FUSED_WORDS} | {"Im"})),
    "".join(
        rf"(?<!\b{_any_of(word for word in _FUSED_WORDS if len(word) == length)})"
        for length in sorted(set(map(len, _FUSED_WORDS)))
    ),
)
_PLAIN_WORD = rf"[a-zA-Z]{RUN}+(?=[ ,\n)\"”?!;]|: |['’]s ){_NOT_FUSED}"
_SHORTENED = _any_of(LEADING | AMBIGUOUS | BEFORE_NUMBER | {"etc"})
# A word before the dot that ends a sentence.
_LAST_WORD = rf"(?=[a-z]{{2,60}}+\.(?!\w))(?!{_SHORTENED}\.)[a-z]++{_NOT_FUSED}"
_PLAIN_MARK = r"[,()\"“”]|\.(?=[\s\"”]|\Z)|(?<=\w)['’]s(?= )|[-:](?= )"

_BEFORE_NEGATION = rf"[a-zA-Z]{{1,10}}(?=(?i:n['’]t){WORD_END})"
_CLITIC = rf"(?i:n['’]t|(?<=[\w.])['’`](?:s|m|d|ll|re|ve)){WORD_END}"
_WITH_APOSTROPHE = rf"[^\W\d]{{1,60}}+['’](?!(?i:s|m|d|ll|re|ve){WORD_END})[^\W\d]{{1,60}}"
_PREFIXES = "anti co counter cross e ex inter intra mid mis multi neo non over post pre pro re semi"
_PREFIXED = rf"{_any_of([*_PREFIXES.split(), 'sub', 'un', 'vice'])}-{WORD_CHARACTER}{{1,60}}"

_CITED = "|".join(sorted(map(str.capitalize, IN_CITATIONS)))
# At the end of the text, the dot is the sentence's.
_INNER_DOT = r"\.(?!\.|\s{0,9}\Z)"
_ABBREVIATION = "|".join(
    [
        rf"(?:[A-Za-z]\.|Ph\.){{1,6}}[A-Za-z]{WORD_END}(?:{_INNER_DOT})?",
        rf"(?:{_any_of(LEADING | AMBIGUOUS)}|[A-HJ-Z]|v){_INNER_DOT}",
        rf"(?=[A-Z])(?:{_CITED})\.(?= ?[a-z\d(,;]| [A-Z][a-z]{{0,9}}\.)",
        rf"{_any_of(BEFORE_NUMBER)}\.(?= ?\d)",
        r"etc\.(?= ?[a-z,;)?])",
    ]
)
_FILE_NAME = rf"[\w-]{{0,60}}+\.(?i:docx?|gif|html?|jpe?g|pdf|ppt|txt|xlsx?|zip){WORD_END}"
_WITH_AMPERSAND = rf"[A-Z]{{1,3}}&[A-Z]{{1,3}}{WORD_END}"
_TELEPHONE = r"(?:\d{3}[-/])?\d{3}-\d{4}(?!\d)"
_NUMBER = r"\d{1,30}(?:[.,:/]\d{1,30}){1,8}"
_BEFORE_UNIT = rf"\d{{1,30}}(?=(?i:[ap]m|k|kg|km|lbs?|mg|mm|m|ft|hrs?|min){WORD_END})"
_DECADE = rf"['’]\d0s{WORD_END}|\d{{1,3}}0['’]s{WORD_END}"
_SHORTHAND = r"(?i:b/c|w/o|n/a|w/)(?![\w/])"
_PUNCTUATION_RUN = "|".join([f"[.!?]{RUN}", "''", "``", *(rf"\{mark}{RUN}" for mark in "-*=+<>~$")])

# As in spaCy's own tokenizer.
_NORMS = {
    "n't": "not", "'ll": "will", "'re": "are", "'ve": "have", "'m": "am",
    "ca n't": "can not", "wo n't": "will not", "sha n't": "shall not",
    "gon na": "going to", "wan na": "want to", "got ta": "got to",
}  # fmt: skip

TOKENS = TokenRules(
    norms={
        tuple(spell(text).replace("'", mark).split()): tuple(norms.split())
        for text, norms in _NORMS.items()
        for spell in (str.lower, str.capitalize, str.upper)
        for mark in "'’´ʼ"
    },
    common=f"{_PLAIN_WORD}|{_PLAIN_MARK}|{_LAST_WORD}|{PLAIN_NUMBER}",
    # The look-aheads spare most words the long lists.
    special=[
        rf"(?=[a-zA-Z]{{2,8}}{WORD_END})(?:{_FIRST_HALF})",
        _BEFORE_NEGATION,
        _CLITIC,
        _WITH_APOSTROPHE,
        rf"(?=[a-zA-Z]{{1,7}}+-){_PREFIXED}",
        _FILE_NAME,
        rf"(?=[a-zA-Z]{{1,10}}+\.)(?:{_ABBREVIATION})",
        _WITH_AMPERSAND,
        _TELEPHONE,
        _NUMBER,
        _BEFORE_UNIT,
        _DECADE,
        _SHORTHAND,
        _PUNCTUATION_RUN,
    ],
)
