"""A tag as the set of value combinations that it allows, so that agreement is a bitwise AND."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import prod

from senselink_spacy.czech.prague import CASES, Positions
from senselink_spacy.errors import InputError

_VALUES = {"gender": "MIFN", "number": "SP", "case": CASES, "person": "123"}
_MAX_COMBINATIONS = 63


def check_categories(categories: Sequence[str]) -> None:
    if unknown := [name for name in categories if name not in _VALUES]:
        raise InputError(f"words can't agree in `{unknown[0]}`. Use {', '.join(_VALUES)}")
    if prod(len(_VALUES[name]) for name in categories) > _MAX_COMBINATIONS:
        raise InputError("`agree` lists too much. Give person and case a rule each")


def combinations(tag: str, categories: tuple[str, ...]) -> int:
    """A category that the tag lacks or leaves open agrees with everything."""
    return _combinations(tag[2:5], tag[7:8], categories)


@lru_cache(maxsize=1 << 14)
def _combinations(inflection: str, person: str, categories: tuple[str, ...]) -> int:
    tag = Positions.of(f"--{inflection}")
    cases = tag.case if tag.case in CASES else CASES
    persons = person if person and person in "123" else "123"
    values = product(
        tag.genders_and_numbers(),
        cases if "case" in categories else "1",
        persons if "person" in categories else "1",
    )
    bits = 0
    for (gender, number), case, one_person in values:
        chosen = {"gender": gender, "number": number, "case": case, "person": one_person}
        index = 0
        for name in categories:
            index = index * len(_VALUES[name]) + _VALUES[name].index(chosen[name])
        bits |= 1 << index
    return bits
