"""The readings that the filter keeps in a Doc.

A token's value is a pair of strings: its encoded `ReadingSet`, and a verdict. The verdict names,
for each reading in turn, the rule that removed it (nothing, if it was kept); it is empty where
all were kept. Both strings are shared by many tokens, and neither needs a model to be read.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from senselink_spacy.morphology.readings import Reading, ReadingSet

# The number is the version of the format above.
READINGS = "senselink.readings.1"
VERDICT_SEPARATOR = "\t"


class Removal(NamedTuple):
    reading: Reading
    rule: str

    @property
    def lemma(self) -> str:
        return self.reading.lemma

    @property
    def tag(self) -> str:
        return self.reading.tag


class FilteredReadings(NamedTuple):
    source: str
    kept: tuple[Reading, ...]
    removed: tuple[Removal, ...]


def filtered_readings(word: str, value: Sequence[str]) -> FilteredReadings:
    """Read the value that a token with the text `word` has under the name `READINGS`."""
    return _filtered_readings(word, *value)


decode_set = lru_cache(maxsize=20_000)(ReadingSet.decode)


@lru_cache(maxsize=20_000)
def _filtered_readings(word: str, encoded: str, verdict: str) -> FilteredReadings:
    reading_set = decode_set(encoded)
    readings = reading_set.readings(word)
    if not verdict:
        return FilteredReadings(reading_set.source, tuple(dict.fromkeys(readings)), ())
    # Two edits can give one word the same lemma.
    rules = dict(zip(readings, verdict.split(VERDICT_SEPARATOR), strict=True))
    return FilteredReadings(
        reading_set.source,
        tuple(reading for reading, rule in rules.items() if not rule),
        tuple(Removal(reading, rule) for reading, rule in rules.items() if rule),
    )
