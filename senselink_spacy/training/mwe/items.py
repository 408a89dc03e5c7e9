"""What the sources of a database give, before lemmas and marks are derived."""

from collections.abc import Iterable
from importlib import import_module
from typing import NamedTuple


class Item(NamedTuple):
    """The arguments of `MweLanguage.entry`. An empty domain is derived."""

    text: str
    domain: str
    source: str
    pos: str = ""


class GivenNames(NamedTuple):
    male: set[str]
    female: set[str]


def faker_names(locales: Iterable[str]) -> GivenNames:
    names = GivenNames(set(), set())
    for locale in locales:
        provider = import_module(f"faker.providers.person.{locale}").Provider
        for found, listed in zip(
            names, (provider.first_names_male, provider.first_names_female), strict=True
        ):
            found.update(name for name in listed if name.isalpha() and name.istitle())
    return names
