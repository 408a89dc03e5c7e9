"""Rules as the flat arrays that the engine reads."""

from collections.abc import Sequence

import numpy as np

from senselink_spacy.czech.rules import engine
from senselink_spacy.czech.rules.patterns import Automaton, Term
from senselink_spacy.czech.rules.reading_classes import BITS, EDGE, USUAL, ReadingClass
from senselink_spacy.czech.rules.rule import Rule
from senselink_spacy.morphology.table import Numbering

_ACTIONS = {"remove": engine.REMOVE, "keep": engine.KEEP, "phrase": engine.PHRASE}
_FACTS = {"some": engine.SOME, "no": engine.SOME, "only": engine.ONLY, "usually": engine.USUALLY}
_EVERY_READING: ReadingClass = ()


class Program:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self.classes: Numbering[ReadingClass] = Numbering([EDGE, USUAL])
        self.agreements: Numbering[tuple[str, ...]] = Numbering([()])
        self._patterns: list[list[int]] = []
        self._terms: list[tuple[Term, int]] = []
        self.rules = np.array([self._rule_row(rule) for rule in rules], np.int64).reshape(-1, 6)
        self.patterns = np.array(self._patterns, np.int64).reshape(-1, 5)
        self._width = -(-len(self.classes) // BITS)
        rows = [self._term_row(term, follow) for term, follow in self._terms]
        self.terms = np.array(rows, np.int64).reshape(-1, 2 + 2 * engine.FACTS * self._width)

    def _rule_row(self, rule: Rule) -> list[int]:
        first_pattern, phrase_pattern = len(self._patterns), -1
        for context in rule.contexts:
            if context.is_left:
                self._add_pattern(context.automaton, -1, context.is_required)
        if rule.phrase:
            # Most tries fail on the words' classes alone, which is quick to see without a chart.
            self._add_pattern(rule.phrase, 1, True)
            phrase_pattern = len(self._patterns)
            self._add_pattern(rule.phrase, 1, True)
        for context in rule.contexts:
            if not context.is_left:
                self._add_pattern(context.automaton, 1, context.is_required)
        target = _opening_class(rule.phrase) if rule.phrase else rule.target
        return [
            _ACTIONS[rule.action],
            self.classes[target],
            self.agreements[rule.agree],
            first_pattern,
            phrase_pattern,
            len(self._patterns),
        ]

    def _add_pattern(self, automaton: Automaton, step: int, is_required: bool) -> None:
        terms, first, last = automaton.terms, automaton.first, automaton.last
        self._patterns.append([len(self._terms), first, last, step, is_required])
        self._terms += zip(terms, automaton.follow, strict=True)
        for term in terms:
            for test in term.tests:
                self.classes[test.readings]  # numbers it, so that the width of a row is known

    def _term_row(self, term: Term, follow: int) -> list[int]:
        tests = np.zeros((engine.FACTS * self._width, 2), np.uint64)
        for quantifier, readings in term.tests:
            column, bit = divmod(self.classes[readings], BITS)
            column = engine.FACTS * column + _FACTS[quantifier]
            tests[column] |= np.array([1 << bit, (quantifier != "no") << bit], np.uint64)
        agreeing = engine.FREE if term.agreeing is None else self.classes[term.agreeing]
        return [follow, agreeing, *tests.view(np.int64).ravel().tolist()]


def _opening_class(phrase: Automaton) -> ReadingClass:
    """A class that the first word must have a reading of: the engine tries no other word."""
    openings = {
        term.tests[0].readings if term.tests[0].quantifier != "no" else _EVERY_READING
        for state, term in enumerate(phrase.terms)
        if phrase.first >> state & 1
    }
    return openings.pop() if len(openings) == 1 else _EVERY_READING
