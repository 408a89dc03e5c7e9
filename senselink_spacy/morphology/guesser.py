"""Readings for a word that no lexicon has, from its shape and ending."""

import re

LONGEST_SUFFIX = 6
SMALL, CAPITAL, ACRONYM, ROMAN, NUMBER, SYMBOL, CODE, INITIAL = SHAPES = "scarnpxi"
SOURCES = {NUMBER: "number", SYMBOL: "symbol"}
GUESSER = "guesser"

_ROMAN = re.compile(r"M{0,3}(C[MD]|D?C{0,3})(X[CL]|L?X{0,3})(I[XV]|V?I{0,3})")
_LETTER = re.compile(r"[^\W\d_]")
_DIGIT = re.compile(r"\d")
_WORD_END = re.compile(r"[^\W\d_]{3}$")
_ADDRESS = re.compile(r"[@/:.]")
_LONGEST_ACRONYM = 5


def shape_of(word: str) -> str:
    if not word.isalpha():
        if not _LETTER.search(word):
            return NUMBER if _DIGIT.search(word) else SYMBOL
        if not _WORD_END.search(word) or _ADDRESS.search(word):
            return CODE
    if not word[0].isupper():
        return SMALL
    if len(word) == 1:
        return INITIAL
    if word.isupper():
        if _ROMAN.fullmatch(word):
            return ROMAN
        if len(word) <= _LONGEST_ACRONYM:
            return ACRONYM
    return CAPITAL


def suffix_keys(word: str, shape: str) -> list[str]:
    """The guesser's keys for a word, the most telling first. The last is the shape alone."""
    lower = word.lower()
    longest = min(LONGEST_SUFFIX, len(lower) - 2) if shape in (SMALL, CAPITAL) else 0
    return [shape + lower[-length:] for length in range(longest, 0, -1)] + [shape]
