"""Lists of expressions: one a line, in the paper's format, or a table with a `text` column."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from senselink_spacy.errors import InputError
from senselink_spacy.mwe.entry import LEMMA_SEPARATOR, Entry
from senselink_spacy.mwe.language import MweLanguage
from senselink_spacy.textfiles import (
    STANDARD_STREAM,
    StrPath,
    content_suffix,
    read_lines,
    read_table,
)

_TEXT_COLUMNS = ("text", "expression", "výraz")
_DOMAIN_COLUMNS = ("label", "domain")
_HEADER_CELL = re.compile(
    rf'(?:^|[\t;,])[\s"]*({"|".join(_TEXT_COLUMNS)})[\s"]*(?:$|[\t;,])', re.IGNORECASE
)
_LINES_BEFORE_HEADER = 20
_BULLET = re.compile(r"^[-*•]\s+")


class Rejection(NamedTuple):
    line: int
    text: str
    cause: str


def read_entries(
    path: StrPath,
    language: MweLanguage,
    *,
    domain: str = "",
    source: str = "",
    encoding: str = "utf-8",
) -> tuple[list[Entry], list[Rejection]]:
    """`domain` and `source` serve the entries that name none. The file's name is the last resort
    for a source."""
    source = source or Path(path).name.partition(".")[0]
    entries, rejections = [], []
    for line, text, own_domain, own_source in _rows(path, encoding):
        try:
            entries.append(language.entry(text, own_domain or domain, own_source or source))
        except InputError as error:
            rejections.append(Rejection(line, text[:100], str(error)))
    return entries, rejections


def distinct(entries: Iterable[Entry]) -> list[Entry]:
    """The first of the entries with the same words. A capital makes another word: a name."""
    first: dict[tuple[str, ...], Entry] = {}
    for entry in entries:
        first.setdefault(entry.words, entry)
    return list(first.values())


def _rows(path: StrPath, encoding: str) -> Iterator[tuple[int, str, str, str]]:
    if path == STANDARD_STREAM or Path(path).is_fifo():
        raise InputError("A list is read twice, so it can't come from a pipe. Save it to a file.")
    start = [line for _, line in islice(read_lines(path, encoding), _LINES_BEFORE_HEADER)]
    header = next(filter(None, map(_HEADER_CELL.search, start)), None)
    if header or content_suffix(path) in (".csv", ".tsv"):
        column = header[1].lower() if header else _TEXT_COLUMNS[0]
        optional = ["label", "source", "domain", "lemmas"] if header else ["label", "source"]
        table = read_table(path, [column], optional, needs_header=bool(header), encoding=encoding)
        for line, cells in table:
            text = cells[column]
            if cells.get("lemmas"):
                text += f" {LEMMA_SEPARATOR} {cells['lemmas']}"
            domain = next(filter(None, map(cells.get, _DOMAIN_COLUMNS)), "")
            yield line, text, domain, cells["source"]
        return
    for number, written in read_lines(path, encoding):
        text, domain, source, *_ = *map(str.strip, written.strip().split("\t")), "", ""
        if text and not text.startswith(LEMMA_SEPARATOR):
            # A spreadsheet quotes a cell that has a comma.
            if len(text) > 2 and text[0] == text[-1] == '"':
                text = text[1:-1].replace('""', '"')
            yield number, _BULLET.sub("", text), domain, source
