"""The rules' pattern language: regular expressions over words, compiled to position automata."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import NamedTuple

from senselink_spacy.czech.rules.reading_classes import EDGE, ReadingClass, parse_class
from senselink_spacy.errors import InputError

MAX_TERMS = 62  # an automaton's states are the bits of one integer
_MAX_LENGTH = 100_000
_MAX_DEPTH = 30
_TOKEN = re.compile(r'\[(?:"[^"]*"|[^]"])*\]|only:|usually:|no:|\w+|\S')


class Test(NamedTuple):
    """`some` of a word's remaining readings are in the class, `only` such, or `no` such.

    `usually` is `only` with the rare readings ignored, unless the word has no others left.
    """

    quantifier: str
    readings: ReadingClass


class Term(NamedTuple):
    """One word of a pattern. In a phrase, its readings of the class `agreeing` must agree."""

    tests: tuple[Test, ...]
    agreeing: ReadingClass | None


class _Ends(NamedTuple):
    """Of a part of a pattern: the terms that may begin it and end it, as bits."""

    first: int = 0
    last: int = 0
    optional: bool = True


@dataclass
class Automaton:
    """Glushkov's construction: a state for each term, and bit sets of the terms that may follow."""

    terms: list[Term] = field(default_factory=list)
    follow: list[int] = field(default_factory=list)
    first: int = 0
    last: int = 0

    def reversed(self) -> "Automaton":
        states = range(len(self.terms))
        precede = [sum((self.follow[a] >> b & 1) << a for a in states) for b in states]
        return Automaton(self.terms, precede, self.last, self.first)


def parse_pattern(text: str, definitions: Mapping[str, str]) -> Automaton:
    if len(text) > _MAX_LENGTH:
        raise InputError(f"a pattern has at most {_MAX_LENGTH:,} characters. Split the rule")
    parser = _Parser(text, definitions)
    ends = parser.alternatives(0)
    if parser.peek():
        raise InputError(f"the pattern `{text}` has a `)` too many")
    if ends.optional:
        raise InputError(f"the pattern `{text}` matches no words at all. Make it need one")
    parser.automaton.first, parser.automaton.last = ends.first, ends.last
    return parser.automaton


def parse_reading_class(text: str, definitions: Mapping[str, str]) -> ReadingClass:
    """A class in brackets, or the name of one."""
    name = text.strip()
    if name == "edge":
        return EDGE
    if name.startswith("[") and _TOKEN.fullmatch(name):
        return parse_class(name)
    if name in definitions and _TOKEN.fullmatch(definitions[name].strip()):
        return parse_reading_class(definitions[name], definitions)
    close = get_close_matches(name, definitions, 1) if name not in definitions else []
    hint = f"Did you mean `{close[0]}`?" if close else 'Write a name like Noun, or [tag="N.*"]'
    raise InputError(f"`{name or 'nothing'}` is no class of readings. {hint}")


class _Parser:
    def __init__(self, text: str, definitions: Mapping[str, str]) -> None:
        self.automaton = Automaton()
        self._definitions = definitions
        self._rest = _TOKEN.findall(text)[::-1]

    def peek(self) -> str:
        return str(self._rest[-1]) if self._rest else ""

    def alternatives(self, depth: int) -> _Ends:
        if depth > _MAX_DEPTH:
            raise InputError(f"a pattern nests at most {_MAX_DEPTH} groups. Simplify it")
        ends = self._sequence(depth)
        while self._take("|"):
            first, last, optional = self._sequence(depth)
            ends = _Ends(ends.first | first, ends.last | last, ends.optional or optional)
        return ends

    def _sequence(self, depth: int) -> _Ends:
        ends = _Ends()
        while self.peek() not in ("", "|", ")"):
            first, last, optional = self._repeated(depth)
            self._link(ends.last, first)
            ends = _Ends(
                ends.first | first * ends.optional,
                last | ends.last * optional,
                ends.optional and optional,
            )
        return ends

    def _repeated(self, depth: int) -> _Ends:
        ends = self._group_or_term(depth)
        mark = self._take("*", "+", "?")
        if mark in ("*", "+"):
            self._link(ends.last, ends.first)
        return ends._replace(optional=True) if mark in ("*", "?") else ends

    def _group_or_term(self, depth: int) -> _Ends:
        if len(phrase := _TOKEN.findall(self._definitions.get(self.peek(), ""))) > 1:
            self._rest[-1:] = [")", *phrase[::-1], "("]
        if self._take("("):
            ends = self.alternatives(depth + 1)
            if not self._take(")"):
                raise InputError("a `(` in the pattern is never closed")
            return ends
        is_skipped = self._take("~")
        tests = [self._test()]
        while self._take("&"):
            tests.append(self._test())
        excluded = {test.readings for test in tests if test.quantifier == "no"}
        if any(test.quantifier != "no" and test.readings in excluded for test in tests):
            raise InputError("two tests that are joined by `&` contradict each other")
        stays_free = is_skipped or tests[0].quantifier == "no" or tests[0].readings == EDGE
        state = len(self.automaton.terms)
        if state == MAX_TERMS:
            raise InputError(f"a pattern has at most {MAX_TERMS} words. Split the rule")
        self.automaton.terms.append(Term(tuple(tests), None if stays_free else tests[0].readings))
        self.automaton.follow.append(0)
        return _Ends(1 << state, 1 << state, False)

    def _test(self) -> Test:
        if self._take("any"):
            return Test("no", EDGE)
        quantifier = self._take("only:", "usually:", "no:").rstrip(":") or "some"
        name = self._rest.pop() if self._rest else ""
        return Test(quantifier, parse_reading_class(name, self._definitions))

    def _take(self, *tokens: str) -> str:
        return str(self._rest.pop()) if self.peek() in tokens else ""

    def _link(self, sources: int, targets: int) -> None:
        for state in range(sources.bit_length()):
            self.automaton.follow[state] |= targets * (sources >> state & 1)
