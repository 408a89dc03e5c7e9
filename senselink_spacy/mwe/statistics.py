"""The paper's Table 1: how a database's entries occur in a corpus, by domain."""

from collections import Counter, defaultdict
from typing import NamedTuple

from senselink_spacy.mwe.database import Database

TOTAL = "Total"


class DomainRow(NamedTuple):
    domain: str
    entries: int
    occurrences: int
    unique: int
    percent_of_all: float
    hapax_legomena: int
    not_in_corpus: int


def domain_table(database: Database, occurrences: Counter[tuple[str, str]]) -> list[DomainRow]:
    """`occurrences` counts pairs of a domain and a dictionary form. The last row is the total."""
    counts: dict[str, list[int]] = defaultdict(list)
    for domain, text in {database.describe(entry)[:2] for entry in range(len(database))}:
        counts[domain].append(occurrences[domain, text])
    total = [count for domain_counts in counts.values() for count in domain_counts]
    return [*[_row(domain, counts[domain]) for domain in sorted(counts)], _row(TOTAL, total)]


def _row(domain: str, counts: list[int]) -> DomainRow:
    absent = counts.count(0)
    unique = len(counts) - absent
    percent = round(100 * unique / max(len(counts), 1), 1)
    return DomainRow(domain, len(counts), sum(counts), unique, percent, counts.count(1), absent)
