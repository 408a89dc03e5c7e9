"""Makes new lexemes faster, with the attributes that spaCy would give them.

For each new word spaCy calls two dozen Python functions, which costs more than tagging the word.
Most of their answers are the same for all words of one kind, such as capitalised words of five
letters or more, so we ask once for each kind.
"""

from collections import UserDict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from operator import itemgetter
from typing import Any

from spacy import attrs
from spacy.lang.cs import lex_attrs as czech
from spacy.lang.en import lex_attrs as english
from spacy.lang.norm_exceptions import BASE_NORMS
from spacy.language import Language
from spacy.strings import StringStore, get_string_id
from spacy.vocab import create_vocab

Getter = Callable[[str], Any]
Plan = dict[int, Getter]

_NO_ATTR = 0
# A shape shows at most four like characters in a row, and none of a very long word.
_SHAPE_LENGTH = 5
_LONG_WORD = 100
_EXAMPLES = {"lower": "qqqqq", "title": "Qqqqq", "upper": "QQQQQ", "digit": "00000"}
# Words unlike the rest of their kind, beside the stop words.
_ODD_WORDS = frozenset(
    [*BASE_NORMS, *czech._num_words, *english._num_words, *english._ordinal_words]
)
# Flags that no word of letters and digits alone has.
_NEED_MARKS = (
    *(attrs.IS_PUNCT, attrs.IS_LEFT_PUNCT, attrs.IS_RIGHT_PUNCT, attrs.IS_BRACKET, attrs.IS_QUOTE),
    *(attrs.IS_SPACE, attrs.IS_CURRENCY, attrs.LIKE_URL, attrs.LIKE_EMAIL),
)
# What spaCy's functions come to for a word that is not odd.
_DIRECT: Plan = {
    attrs.LOWER: str.lower,
    attrs.NORM: str.lower,
    attrs.PREFIX: itemgetter(0),
    attrs.SUFFIX: itemgetter(slice(-3, None)),
    attrs.IS_ASCII: str.isascii,
    attrs.IS_ALPHA: str.isalpha,
    attrs.IS_DIGIT: str.isdigit,
    attrs.IS_LOWER: str.islower,
    attrs.IS_TITLE: str.istitle,
    attrs.IS_UPPER: str.isupper,
}


class PlannedGetters(UserDict[int, Getter]):
    """A Vocab's `lex_attr_getters`, whose `items` skips the work that a word doesn't need."""

    def __init__(self, standard: Plan, stop_words: set[str], strings: StringStore) -> None:
        self.data = dict(standard)
        self._stop_words = stop_words
        self._alphanumeric = {a: g for a, g in standard.items() if a not in _NEED_MARKS} | _DIRECT
        self._plans = {
            kind: [_plan(example[: n or 1], standard, strings) for n in range(_SHAPE_LENGTH + 1)]
            for kind, example in _EXAMPLES.items()
        }

    def items(self) -> Iterator[tuple[int, Getter]]:  # type: ignore[override]
        return chain.from_iterable(self._stages())

    def _stages(self) -> Iterator[Iterable[tuple[int, Getter]]]:
        """The first getter shows us the word, if the caller is making a lexeme."""
        seen: list[str] = []
        yield ((_NO_ATTR, seen.append),)
        yield (self._plan_for(seen[0]) if seen else self.data).items()

    def _plan_for(self, word: str) -> Plan:
        lower = word.lower()
        length = len(word)
        if lower in _ODD_WORDS or length >= _LONG_WORD:
            return self.data
        if lower in self._stop_words:
            return self._alphanumeric if word.isalnum() else self.data
        if not word.isalpha():
            kind = "digit" if word.isdigit() else None
        elif word.islower():
            kind = "lower"
        elif word.istitle():
            kind = "title" if word[0].isupper() and word[1:].islower() else None
        else:
            kind = "upper" if all(map(str.isupper, word)) else None
        if kind is None:
            return self._alphanumeric if word.isalnum() else self.data
        return self._plans[kind][length if length < _SHAPE_LENGTH else _SHAPE_LENGTH]

    def __setitem__(self, attr: int, getter: Getter) -> None:
        """A user's own getter, as from `Vocab.add_flag`, is called for every word."""
        for plan in self._every_plan():
            plan[attr] = getter

    def __delitem__(self, attr: int) -> None:
        del self.data[attr]
        for plan in self._every_plan():
            plan.pop(attr, None)

    def copy(self) -> Plan:  # type: ignore[override]
        return dict(self.data)

    def _every_plan(self) -> Iterator[Plan]:
        yield from (self.data, self._alphanumeric)
        for plans in self._plans.values():
            yield from plans


def _plan(example: str, standard: Plan, strings: StringStore) -> Plan:
    # A word in small letters is its own lower case and norm, and is stored already.
    lower: Getter = get_string_id if example == example.lower() else str.lower
    plan: Plan = {attr: _DIRECT[attr] for attr in (attrs.PREFIX, attrs.SUFFIX, attrs.IS_ASCII)}
    plan |= {attrs.LOWER: lower, attrs.NORM: lower}
    for attr, getter in standard.items():
        # A new lexeme's flags are off, so a flag that stays off needs no getter.
        if attr not in plan and (value := getter(example)):
            plan[attr] = bool if value is True else _constant(strings.add(value))
    return plan


def _constant(value: int) -> Getter:
    return lambda _: value


def _are_same(first: Getter, second: Getter | None) -> bool:
    if isinstance(first, partial) and isinstance(second, partial):
        return (first.func, first.args, first.keywords) == (
            second.func,
            second.args,
            second.keywords,
        )
    return first is second


def speed_up_lexemes(nlp: Language) -> None:
    """Give a Czech or English pipeline's vocabulary the planned getters."""
    vocab: Any = nlp.vocab
    current = vocab.lex_attr_getters
    standard = create_vocab(nlp.lang, nlp.Defaults).lex_attr_getters  # type: ignore[attr-defined]
    if type(current) is not dict or current.keys() < standard.keys() or vocab.in_memory_zone:
        return
    planned = PlannedGetters(standard, nlp.Defaults.stop_words, vocab.strings)
    planned.update({a: g for a, g in current.items() if not _are_same(g, standard.get(a))})
    vocab.lex_attr_getters = planned
