"""Reads CoNLL-U. A multiword token is one word of the Doc, unless its words spell it out."""

import re
from dataclasses import dataclass, field

from spacy.language import Language

from senselink_spacy.errors import InputError
from senselink_spacy.formats.chunks import Chunk
from senselink_spacy.formats.column import NUMERALS
from senselink_spacy.formats.content import EMPTY, QUOTED, Content, Outline, make_docs
from senselink_spacy.formats.options import Options

ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)
COLUMNS = {"lemma": LEMMA, "upos": UPOS, "tag": XPOS, "feats": FEATS}
NO_SPACE = "SpaceAfter=No"

_RANGE = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")
_EMPTY_NODE = re.compile(r"[0-9]+\.[0-9]+")
_OTHER_SEPARATOR = re.compile(r"[;,]|\s++")
_BOUNDARY = re.compile(r"#\s*+(newdoc|newpar)\b(?:\s++id\s*+=\s*+(.*))?")

Row = list[str]


@dataclass
class Treebank(Content):
    columns: list[list[str]] = field(default_factory=list)
    """The ten columns, with a cell for each word of the Docs."""
    comments: dict[int, list[str]] = field(default_factory=dict)
    """By the first word of each sentence. Any after the last sentence are kept too."""
    before: dict[int, str] = field(default_factory=dict)
    """Lines that are no word of a Doc (ranges, empty nodes), by the word that follows."""
    after: dict[int, str] = field(default_factory=dict)
    """Empty nodes, by the word that they follow."""
    parts: dict[int, list[Row]] = field(default_factory=dict)
    """The rows under each multiword token that is one word of a Doc."""


def read(chunk: Chunk, nlp: Language, options: Options) -> Treebank:
    reader = _Reader(chunk, splits_ranges=nlp.lang != "cs")
    content, rows = reader.content, reader.read_rows()
    content.columns = [list(column) for column in zip(*rows, strict=True)] or [[]] * 10
    spaces = [NO_SPACE not in misc for misc in content.columns[MISC]]
    for word, has_space in reader.spaces.items():
        spaces[word] = has_space
    given = {}
    for name, place in COLUMNS.items():
        if name not in options.filled and content.columns[place].count(EMPTY) < len(rows):
            given[name] = content.columns[place].copy()
            for word, parts in content.parts.items():
                given[name][word] = _host(parts)[place]
    content.docs, content.origins = make_docs(
        nlp.vocab, content.columns[FORM], spaces, reader.outline, given, reader.word_error
    )
    content.given = frozenset(given)
    return content


def _host(parts: list[Row]) -> Row:
    return parts[host_index(parts)]


def host_index(parts: list[Row]) -> int:
    """Which word of a multiword token stands for it: not the auxiliary, nor the preposition."""
    return next((n for n, row in enumerate(parts) if row[UPOS] not in ("AUX", "ADP")), 0)


class _Reader:
    def __init__(self, chunk: Chunk, splits_ranges: bool) -> None:
        self.content = Treebank(chunk, [], [])
        self.outline = Outline(chunk.line)
        self.spaces: dict[int, bool] = {}
        self._chunk = chunk
        self._splits_ranges = splits_ranges
        self._lines = chunk.text.split("\n")
        if " \n" in chunk.text:  # the spaces would become part of the last column
            self._lines = [line if line[:1] == "#" else line.rstrip(" ") for line in self._lines]
        self._numbered = enumerate(self._lines)
        self._rows: list[Row] = []
        self._comments: list[str] = []

    def read_rows(self) -> list[Row]:
        rows, numerals = self._rows, NUMERALS
        expected = 0  # the next word's id, or 0 between sentences
        for number, line in self._numbered:
            cells = line.split("\t")
            if expected and len(cells) == 10 and cells[ID] == numerals[expected] and all(cells):
                rows.append(cells)
                expected += 1
            elif not line or line.isspace():
                expected = 0
            elif line.startswith("#") and not expected:
                self._read_comment(number, line.rstrip("\t"))
            else:
                if not expected:
                    self.outline.sentence_starts.append(len(rows))
                    self.content.comments[len(rows)], self._comments = self._comments, []
                expected = self._read_row(number, line, expected or 1)
        if self._comments:
            self.content.comments[len(rows)] = self._comments
        return rows

    def word_error(self, word: int, cause: str) -> InputError:
        start = "\t".join(self._rows[word][:2])
        found = (number for number, line in enumerate(self._lines) if line.startswith(start))
        return self._chunk.error(next(found, 0), cause)

    def _read_comment(self, number: int, line: str) -> None:
        self._comments.append(line)
        if boundary := _BOUNDARY.match(line):
            document = (boundary[2] or "").strip() if boundary[1] == "newdoc" else None
            self.outline.open_doc(len(self._rows), self._chunk.line + number, document)

    def _read_row(self, number: int, line: str, expected: int) -> int:
        """Read any row, and return the id of the word after it."""
        row, word = self._cells(number, line), len(self._rows)
        if row[ID] == NUMERALS[expected]:
            self._rows.append(row)
            return expected + 1
        if _EMPTY_NODE.fullmatch(row[ID]):
            if expected > 1:
                self.content.after[word - 1] = self.content.after.get(word - 1, "") + f"\n{line}"
            else:
                self.content.before[word] = self.content.before.get(word, "") + f"{line}\n"
                following = next(self._numbered, (number, ""))
                while _EMPTY_NODE.match(following[1]):
                    self.content.before[word] += f"{following[1]}\n"
                    following = next(self._numbered, (number, ""))
                return self._read_row(*following, expected)
            return expected
        span = _RANGE.fullmatch(row[ID])
        if not span or int(span[1]) != expected or int(span[2]) <= expected:
            raise self._wrong_id(number, row[ID], expected)
        self._read_multiword(number, row, range(expected, int(span[2]) + 1))
        return int(span[2]) + 1

    def _read_multiword(self, number: int, token: Row, ids: range) -> None:
        parts: list[Row] = []
        words: list[Row] = []
        while len(words) < len(ids):
            number, line = next(self._numbered, (number, ""))
            if not line.strip():
                raise self._chunk.error(number, f"the token {token[ID]} lacks a word. Add it.")
            parts.append(row := self._cells(number, line))
            if row[ID] == NUMERALS[ids[len(words)]]:
                words.append(row)
            elif not _EMPTY_NODE.fullmatch(row[ID]):
                raise self._wrong_id(number, row[ID], ids[len(words)])
        first = len(self._rows)
        spelt = "".join(row[FORM] for row in parts)
        if self._splits_ranges and spelt == token[FORM] and len(parts) == len(words):
            self.content.before[first] = (
                self.content.before.get(first, "") + "\t".join(token) + "\n"
            )
            self._rows += words
            self.spaces.update(dict.fromkeys(range(first, len(self._rows)), False))
            self.spaces[len(self._rows) - 1] = NO_SPACE not in token[MISC]
        else:
            self.content.parts[first] = parts
            self._rows.append(token)

    def _cells(self, number: int, line: str) -> Row:
        cells = line.split("\t")
        if line.startswith("#"):
            cause = "a comment stands inside a sentence. Put a blank line before it."
        elif line.startswith('"'):
            cause = QUOTED
        elif len(cells) == 1 and len(_OTHER_SEPARATOR.split(line)) >= 10:
            cause = "tabs must separate the columns. Replace the separators, or change --from."
        elif len(cells) < 10 or any(map(str.strip, cells[10:])):
            cause = (
                f"a CoNLL-U word has 10 tab-separated columns, and this line has {len(cells)}. "
                "Mend the line, or choose the file's format with --from."
            )
        elif not cells[FORM]:
            cause = "the word's form is empty. Fill it in, or remove the line."
        else:
            return [cell or EMPTY for cell in cells[:10]]
        raise self._chunk.error(number, cause)

    def _wrong_id(self, number: int, found: str, expected: int) -> InputError:
        fix = "Number the words in order"
        if found == "1":
            fix = "End each sentence with a blank line"
        elif expected == 1 and found.isdigit():
            fix += ", and leave no blank line inside a sentence"
        return self._chunk.error(number, f"the id is {found[:20]!r}, not {expected}. {fix}.")
