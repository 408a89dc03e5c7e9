"""Finds sentence starts among tokens, whichever tokenizer cut them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Protocol

from senselink_spacy.segmentation.tokens import TokenRules

_TERMINALS = ".!?…;。！？؟।"
_CLOSERS = ")]}”’"
# These open or close, by language and by the spaces around them.
_QUOTES = "\"'“‘«»‹›`"
_MAY_END = re.compile(rf"[{_TERMINALS}][{re.escape(_CLOSERS + _QUOTES)}]?\Z|[\n\r\u2029]")
_BLANK_LINE = re.compile(r"\n[^\n]*\n|\r\r|\u2029")
_ROMAN = re.compile(r"(?=.)M{0,2}C{0,3}(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})")
_EMOTICON = re.compile(r"[:;]-?[()DP]+")
# How far the search for a next word, or for an open bracket or quote, goes.
_REACH = 12
_QUOTE_REACH = 120


class Tokens(Protocol):
    """A text's tokens, whitespace ones among them."""

    def __len__(self) -> int: ...

    def __getitem__(self, index: int, /) -> str: ...


class Spaces(Protocol):
    """Whether a space follows each token."""

    def __getitem__(self, index: int, /) -> object: ...


def fold(word: str) -> str:
    """Return the form under which the word lists hold a word."""
    return unicodedata.normalize("NFC", word).lower()


def may_end_sentence(token: str) -> bool:
    """Tell whether a boundary is worth looking for after this token, or any of its shape."""
    return _MAY_END.search(token) is not None


@dataclass(frozen=True, kw_only=True)
class SentenceRules:
    """What a language's dots mean. Words are folded, and have no dot."""

    # Abbreviations that never end a sentence; also pairs of words, such as "na nám".
    leading: frozenset[str] = frozenset()
    # Abbreviations that, like initials, end one only before an opener.
    ambiguous: frozenset[str] = frozenset()
    # Abbreviations that end one before a capital, but not before a number.
    trailing: frozenset[str] = frozenset()
    # Common words that are capitalised only at the start of a sentence.
    openers: frozenset[str] = frozenset()
    # After these, a number with a dot is an ordinal.
    before_ordinal: frozenset[str] = frozenset()
    # After these, a single letter is a label or a unit, not an initial.
    before_label: frozenset[str] = frozenset()
    # Matches the words that can't be unlisted abbreviations, even before a small letter.
    whole_word: re.Pattern[str] = re.compile(r"\w{8,}")
    dotted_ordinals: bool = True
    semicolon_ends: bool = False
    # Whether a small letter after a bare ? or ! starts a sentence.
    careless_capitals: bool = False

    def starts(self, tokens: Tokens, spaces: Spaces, candidates: Iterable[int]) -> list[int]:
        """Return the first token of each sentence but the first.

        `candidates` are the tokens, in order, for which `may_end_sentence` may hold.
        """
        text = _Text(self, tokens, spaces)
        starts = []
        settled = 0
        for index in candidates:
            if index >= settled:
                settled, is_start = text.judge(index)
                if is_start:
                    starts.append(settled)
        return starts

    def split(self, text: str, token_rules: TokenRules) -> Iterator[list[str]]:
        """Yield the words of each sentence, without whitespace."""
        tokens, spaces = token_rules.split(text)
        candidates = (i for i, t in enumerate(tokens) if not t.isalpha() and may_end_sentence(t))
        starts = self.starts(tokens, spaces, candidates)
        for start, end in zip([0, *starts], [*starts, len(tokens)], strict=True):
            if words := [token for token in tokens[start:end] if not token.isspace()]:
                yield words


class _Text:
    """The rules at work on one text."""

    def __init__(self, rules: SentenceRules, tokens: Tokens, spaces: Spaces) -> None:
        self.rules = rules
        self.tokens = tokens
        self.spaces = spaces
        self.length = len(tokens)

    def judge(self, index: int) -> tuple[int, bool]:
        """Return where a sentence would start after a candidate, and whether one does."""
        mark = self.tokens[index]
        if not may_end_sentence(mark):
            return index + 1, False
        end = index if mark.isspace() else self._end_of_marks(index)
        start, gap = end, ""
        while start < self.length and (first := self.tokens[start]).isspace():
            gap += first
            start += 1
        if start == self.length or end == 0:
            return start, False
        word = first if first[0].isalnum() else self._next_word(start)
        if len(word) == 1 and start + 1 < self.length and self.tokens[start + 1] == ".":
            word += "."  # An initial, though the letter alone may be an opener.
        if gap and _BLANK_LINE.search(gap) and (end > index or not word[:1].islower()):
            return start, True
        if end == index:
            return start, self._before(index)[1] == ":" and word[:1].isupper()
        if not word or first[0] in _TERMINALS:
            return start, False
        if mark == ";":
            return start, self.rules.semicolon_ends and not self._in_brackets(index)
        stem = mark.rstrip(_CLOSERS + _QUOTES)
        return start, self._ends(index, end, stem, word, joined=not (gap or self.spaces[end - 1]))

    def _ends(self, index: int, end: int, mark: str, word: str, *, joined: bool) -> bool:
        """Judge the marks from `index` to `end`, before `word`."""
        rest = "".join(self.tokens[i] for i in range(index + 1, end)) if end > index + 1 else ""
        if mark[-1] in "。！？":
            return True
        if joined and not (len(word) > 1 and word.istitle()):
            return False
        marks = mark + rest
        if mark[-1] != "." or ".." in marks or "?" in rest or "!" in rest:
            if word[0].islower():
                # Reported speech and a trailing-off go on in small letters.
                return marks[-1] in "?!" and self.rules.careless_capitals
            return not (rest.endswith(")") and self._in_brackets(index, reach=3))
        if mark == ".":
            index, stem = self._before(index)
        else:
            stem = mark[:-1]
        if rest and self._is_opener(word):
            return True
        return self._dot_ends(index, stem, word, closed=bool(rest))

    def _dot_ends(self, index: int, stem: str, word: str, *, closed: bool) -> bool:
        """Judge a single dot between `stem`, which is in token `index`, and `word`."""
        rules = self.rules
        folded = fold(stem)
        if "." in folded and not folded[-1].isdigit():
            # U.S. and s.r.o., where the tokenizer keeps them whole.
            return folded.replace(".", "") not in rules.leading and self._is_opener(word)
        if stem[-1:].isdigit():
            return self._number_ends(index, stem, word)
        if len(folded) == 1 and folded.isalpha():
            return self._letter_ends(index, stem, word)
        if folded in rules.leading:
            return False
        if folded in rules.ambiguous or (stem.isupper() and _ROMAN.fullmatch(stem)):
            return self._is_opener(word)
        if word[0].islower():
            return (
                not closed
                and folded not in rules.trailing
                and rules.whole_word.fullmatch(folded) is not None
            )
        if folded in rules.trailing:
            pair = f"{fold(self._before(index)[1])} {folded}"
            return not word[0].isdigit() and pair not in rules.leading
        return True

    def _number_ends(self, index: int, number: str, word: str) -> bool:
        if word[0].islower():
            return False
        index, before = self._before(index)
        if not before or (before in ".:" and len(number) < 3 and self._is_item_number(index)):
            return False
        if not (self.rules.dotted_ordinals and number.isdigit() and len(number) < 4):
            return True
        if word[0].isdigit():
            return False
        if fold(before) in self.rules.before_ordinal or before in ",(" or word.isupper():
            return self._is_opener(word)
        return True

    def _is_item_number(self, index: int) -> bool:
        """Tell whether the number after this mark opens an item, as opposed to 3:1 or 5. 5."""
        return not self._before(index)[1].isdigit()

    def _letter_ends(self, index: int, letter: str, word: str) -> bool:
        before = self._before(index)[1]
        if not before or not word[0].isupper():
            return False
        # A unit (5 m), or the last letter of a phrase (př. n. l.), as opposed to p. Novák.
        is_last = letter.islower() and (before[-1].isdigit() or before in "./")
        return is_last or fold(before) in self.rules.before_label or self._is_opener(word)

    def _is_opener(self, word: str) -> bool:
        return word[0].isupper() and fold(word) in self.rules.openers

    def _before(self, index: int) -> tuple[int, str]:
        """Return the last visible token before `index`, or an empty one."""
        for before in range(index - 1, max(index - _REACH, -1), -1):
            if not (token := self.tokens[before]).isspace():
                return before, token
        return 0, ""

    def _next_word(self, start: int) -> str:
        """Return the word past any opening marks; nothing if a comma or the like comes first."""
        for index in range(start, min(start + _REACH, self.length)):
            token = self.tokens[index]
            if token[0].isalnum():
                return token
            if token[0] in ",:;" and not _EMOTICON.fullmatch(token):
                break
        return ""

    def _end_of_marks(self, index: int) -> int:
        """Return the end of the run of final marks, closing brackets and quotes at `index`."""
        end = index + 1
        while end < self.length:
            token = self.tokens[end]
            if token[0].isalnum() or token.isspace():
                break
            if token[0] in _QUOTES:
                if not self._closes(end):
                    break
            elif token.strip(_TERMINALS + _CLOSERS) and not _is_smiley(token):
                break
            end += 1
        return end

    def _closes(self, index: int) -> bool:
        """Tell whether a quotation mark closes."""
        last = index + 1 == self.length or self.tokens[index + 1].isspace()
        if not self.spaces[index - 1]:
            return True
        if not (last or self.spaces[index]):
            return False
        # Spaces on both sides say nothing: see what came before the previous such mark.
        for before in range(index - 1, max(index - _QUOTE_REACH, -1), -1):
            token = self.tokens[before]
            if token in _QUOTES or token in "„‚":
                return (
                    token in "„‚"
                    or self._before(before)[1] not in (",", ".", "?", "!")
                    or (self.tokens[before + 1][0].isupper())
                )
        return False

    def _in_brackets(self, index: int, reach: int = 2 * _REACH) -> bool:
        for before in range(index - 1, max(index - reach, -1), -1):
            if (token := self.tokens[before]) in "()":
                return token == "("
        return False


def _is_smiley(token: str) -> bool:
    return token[0] >= "\U0001f000" or _EMOTICON.fullmatch(token) is not None
