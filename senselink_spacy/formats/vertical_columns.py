"""Tells a vertical file's columns by what they hold, since corpus tools order them differently."""

import re
from collections.abc import Callable, Sequence
from itertools import zip_longest

from spacy.parts_of_speech import IDS as UPOS_IDS

from senselink_spacy.czech.brno import is_brno
from senselink_spacy.czech.prague import is_prague

MAX_COLUMNS = 200

_OTHER_TAG = re.compile(r"[A-Z]{2,4}[$0-9]?")  # as in the Penn Treebank
_OTHER_SEPARATOR = re.compile(r"[^\W\d][ ;,]+\S")
_LINES_TO_FIND_HEADER = 10
_HEADINGS = {
    **dict.fromkeys(["word", "form", "token", "slovo", "tvar"], "word"),
    **dict.fromkeys(["tag", "xpos", "značka"], "tag"),
    **{name: name for name in ("lemma", "pos", "upos", "feats")},
}


def find_header(text: str) -> str:
    """The first lines down to one that names the columns, such as `word lemma tag`, if any does."""
    lines = text.split("\n", _LINES_TO_FIND_HEADER)[:-1]
    for count, line in enumerate(lines, 1):
        names = set(_headings(line)) - {""}
        if "word" in names and len(names) > 1:
            return "\n".join(lines[:count]) + "\n"
    return ""


def _headings(line: str) -> list[str]:
    return [_HEADINGS.get(cell.strip("# ").lower(), "") for cell in line.split("\t", MAX_COLUMNS)]


def column_names(lines: Sequence[str], header: str) -> tuple[str, ...]:
    """A name for each column of the words' lines; "" for one that we don't read."""
    columns = list(zip_longest(*[line.split("\t", MAX_COLUMNS) for line in lines], fillvalue=""))
    if header:
        named = zip_longest(_headings(header.split("\n")[-2]), columns, fillvalue="")
        return tuple(_kind_of_pos(cells) if name == "pos" else name for name, cells in named)
    names = [""] * max(len(columns), 1)
    is_numbered = len(columns) > 1 and all(map(str.isdigit, columns[0]))
    word = int(is_numbered and not _mostly(str.isdigit, columns[1]))
    names[word] = "word"
    for place, cells in enumerate(columns[word + 1 :], word + 1):
        if (name := _name(cells, columns[word])) not in names:
            names[place] = name
    return tuple(names)


def lack_tabs(lines: Sequence[str]) -> bool:
    """Whether these are lines of running text, or of columns with another separator."""
    return _mostly(lambda line: "\t" not in line and _OTHER_SEPARATOR.search(line), lines)


def _kind_of_pos(cells: Sequence[str]) -> str:
    return "upos" if _mostly(UPOS_IDS.__contains__, cells) else "tag"


def _name(cells: Sequence[str], words: Sequence[str]) -> str:
    # Punctuation is its own lemma, and in some tagsets its own tag too. So is an acronym a lemma.
    pairs = zip(map(str.strip, cells), words, strict=True)
    labels = [cell for cell, word in pairs if cell != word and any(map(str.isalpha, cell))]
    if _mostly(UPOS_IDS.__contains__, labels):
        return "upos"
    if _mostly(_is_tag, labels):
        return "tag"
    if _mostly(lambda cell: "=" in cell, labels):
        return "feats"
    return "lemma" if labels or any(map(str.__eq__, cells, words)) else ""


def _is_tag(cell: str) -> bool:
    is_positional = is_prague(cell[:15]) and "-" in cell
    return is_positional or is_brno(cell) or _OTHER_TAG.fullmatch(cell) is not None


def _mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    return 2 * sum(map(bool, map(test, cells))) > len(cells)
