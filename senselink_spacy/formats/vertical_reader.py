"""Reads vertical files: a word a line, among lines of XML-like structure."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from html import unescape
from typing import NamedTuple

from spacy.language import Language

from senselink_spacy.errors import InputError
from senselink_spacy.formats.chunks import Chunk
from senselink_spacy.formats.content import QUOTED, Content, Outline, make_docs
from senselink_spacy.formats.options import MORPHOLOGY_FIELDS, Options
from senselink_spacy.formats.vertical_columns import (
    MAX_COLUMNS,
    column_names,
    find_header,
    lack_tabs,
)

# With a further column or a lemma, `<b>` and `#` are words.
_TAGS = r"<(?:[/?]?[^\W\d]|!)(?:(?!>\t|<[lc]>)[^\n])*?>"
_COMMENT = r"#++ ++(?!<[lc]>)\S[^\t\n]*+"
_STRUCTURE = rf"\n[^\S\n]*+(?:(?:{_TAGS}|{_COMMENT})[^\S\n]*+)?(?![^\n])"
_STRUCTURE_LINES = re.compile(f"({_STRUCTURE}(?:{_STRUCTURE})*+)")
_FAULTS = {
    re.compile(r"\n<[^\W\d][\w.:-]*+ ++[\w.:-]++="): (
        "the structure line does not end with '>'. Close it on the same line."
    ),
    re.compile(r'\n"(?:</?[^\W\d][^\n]*?>"|"""\t|\w++"\t")'): QUOTED,
}
_COMMENT_LINE = re.compile(r"\n[^\S\n]*+(?:#|<!--)[^\n]*+")
_TAG = re.compile(r"<(/?)([\w.:-]++)([^<>]*+)")
_ID = re.compile(r"""\sid=(?:"([^"]*)"|'([^']*)'|([^\s/]+))""")
_DOCUMENTS = ("doc", "text")
_PASSAGES = (*_DOCUMENTS, "p", "head", "div", "sp", "u", "block")
_LINES_TO_JUDGE = 200
_NO_TABS = (
    "a vertical file has one word a line, and tabs between columns. Replace the spaces, commas or "
    "semicolons with tabs, or use --from text. If they are part of the words, add --columns word."
)

# The paper's marks, and those that we add to them.
MARKS = {
    "lemma": "<l>",
    "tag": "<c>",
    "upos": "<upos>",
    "feats": "<feats>",
    "mwe": "<mwe>",
    "mwe_lemma": "<mwe_lemma>",
    "wordnet": "<wordnet>",
    "roget": "<roget>",
    "roget_head": "<roget_head>",
}
MARK = re.compile(f"({'|'.join(MARKS.values())})")
_PAPER_LINE = re.compile(r"\n[^\n]+?<[lc]>")


class _Structure(NamedTuple):
    lines: int
    glues: bool
    has_sentence_tag: bool
    has_blank_line: bool
    opens_doc: bool
    document: str | None


@dataclass
class Vertical(Content):
    lines: list[str] = field(default_factory=list)
    """The words' lines. Those with columns all have `width` of them."""
    before: dict[int, str] = field(default_factory=dict)
    """The structure lines before each word and after the last, each after a line break."""
    names: tuple[str, ...] = ("word",)
    """Of the columns."""
    is_paper: bool = False
    header: str = ""
    """The line that names the columns, with any lines above it."""

    @property
    def width(self) -> int:
        return len(self.names)


def read(chunk: Chunk, nlp: Language, options: Options) -> Vertical:
    header = find_header(chunk.text) if chunk.is_first else ""
    first = chunk.line + header.count("\n")
    chunk = chunk._replace(text=chunk.text[len(header) :], line=first)
    runs = _split(chunk.text)
    body = "".join(runs[::2])
    lines = body.split("\n")[1:]
    content = Vertical(chunk, [], [], lines=lines, header=header)
    outline, spaces = Outline(chunk.line), [True] * len(lines)
    _read_structure(runs, content, outline, spaces)

    def error(word: int, cause: str) -> InputError:
        skipped = sum(text.count("\n") for at, text in content.before.items() if at <= word)
        return chunk.error(word + skipped, cause)

    for pattern, cause in _FAULTS.items():
        if fault := pattern.search(body):
            raise error(body.count("\n", 0, fault.start()), cause)
    tabs = [line.count("\t") for line in lines]
    if max(tabs, default=0) >= MAX_COLUMNS:
        cause = f"the line has over {MAX_COLUMNS} columns. Put each word on a line of its own."
        raise error(tabs.index(max(tabs)), cause)
    content.is_paper, names = _layout(chunk.sample or chunk.text)
    wanted = [name for name in MORPHOLOGY_FIELDS if name not in options.filled]
    if content.is_paper or ("<l>" in body and _PAPER_LINE.search(body)):
        content.is_paper = True
        forms, given = _read_marks(lines, wanted)
    else:
        if options.columns:
            names = options.columns + ("",) * (len(names) - len(options.columns))
        elif chunk.is_first and not header and lack_tabs(lines[:_LINES_TO_JUDGE]):
            raise error(0, _NO_TABS)
        content.names = names
        if tabs.count(content.width - 1) < len(lines):
            for word, count in enumerate(tabs):
                lines[word] = lines[word].rstrip("\t")
                if (count := lines[word].count("\t")) >= content.width:
                    raise error(word, _too_wide(count + 1, content.width))
                lines[word] += "\t" * (content.width - 1 - count)
        cells = "\t".join(lines).split("\t") if lines else []
        forms = cells[names.index("word") :: content.width]
        given = {n: cells[names.index(n) :: content.width] for n in wanted if n in names}
    content.docs, content.origins = make_docs(nlp.vocab, forms, spaces, outline, given, error)
    content.given = frozenset(given)
    return content


def _split(text: str) -> list[str]:
    """Runs of word lines and of structure lines in turn, with a line break before each line."""
    return _STRUCTURE_LINES.split("\n" + text.removesuffix("\n")) if text else [""]


def _too_wide(count: int, width: int) -> str:
    return (
        f"the line has {count} columns, but the file began with {width}. Remove the stray tab, "
        "or name all the columns with --columns."
    )


@lru_cache(maxsize=1)
def _layout(sample: str) -> tuple[bool, tuple[str, ...]]:
    """Whether a file has the paper's lines, and the names of its columns."""
    header = find_header(sample)
    body = "".join(_split(sample[len(header) :])[::2])
    return _PAPER_LINE.search(body) is not None, column_names(body.split("\n")[1:], header)


def _read_structure(
    runs: list[str], content: Vertical, outline: Outline, spaces: list[bool]
) -> None:
    word, line = 0, content.chunk.line
    blank_lines = []
    for words, text in zip(runs[::2], runs[1::2], strict=False):
        word += words.count("\n")
        content.before[word] = text
        structure = _structure(text)
        line += structure.lines
        if structure.glues and word:
            spaces[word - 1] = False
        if structure.has_sentence_tag:
            outline.sentence_starts.append(word)
        elif structure.has_blank_line and 0 < word < len(spaces):
            blank_lines.append(word)
        if structure.opens_doc or not word:
            outline.open_doc(word, line + word, structure.document)
    # Blank lines end sentences only where no <s> does, and not where they stand around every word.
    if not outline.sentence_starts and len(blank_lines) < len(spaces) - 1:
        outline.sentence_starts = blank_lines


@lru_cache(maxsize=1024)
def _structure(text: str) -> _Structure:
    tags = _TAG.findall(_COMMENT_LINE.sub("", text))
    names = {name.lower() for _, name, _ in tags}
    document = None
    for closes, name, attributes in tags:
        if name.lower() in _DOCUMENTS and not closes:
            found = _ID.search(attributes)
            document = unescape("".join(found.groups(""))) if found else document or ""
    return _Structure(
        lines=text.count("\n"),
        glues="g" in names,
        has_sentence_tag="s" in names,
        has_blank_line=not all(map(str.strip, text.split("\n")[1:])),
        opens_doc=not names.isdisjoint(_PASSAGES),
        document=document,
    )


def split_marks(line: str) -> tuple[str, list[tuple[str, str]], str]:
    """The form, the (mark, value) pairs, and the columns that follow, with their tab."""
    form, *pieces = MARK.split(line[1:])
    last = pieces[-1] if pieces else form
    rest = last[last.index("\t") :] if "\t" in last else ""
    if not pieces:
        return line.removesuffix(rest), [], rest
    pieces[-1] = last.removesuffix(rest)
    pairs = list(zip(pieces[::2], map(str.strip, pieces[1::2]), strict=True))
    return line[:1] + form.rstrip(), pairs, rest


def _read_marks(lines: list[str], wanted: list[str]) -> tuple[list[str], dict[str, list[str]]]:
    parsed = {line: split_marks(line) for line in set(lines)}
    forms = [parsed[line][0] for line in lines]
    # Of several readings the first counts.
    values = {line: dict(reversed(pairs)) for line, (_, pairs, _) in parsed.items() if wanted}
    given = {name: [values[line].get(MARKS[name], "") for line in lines] for name in wanted}
    return forms, {name: column for name, column in given.items() if any(column)}
