"""Writes vertical files, as tab-separated columns or as the paper's `form <l>lemma <c>tag`."""

from collections.abc import Sequence
from html import escape
from itertools import groupby

from senselink_spacy.formats.column import Column, join, separated
from senselink_spacy.formats.content import EMPTY, Content
from senselink_spacy.formats.options import FIELDS, InputFormat, Layout, Options, Tagset
from senselink_spacy.formats.vertical_reader import MARKS, Vertical, split_marks
from senselink_spacy.formats.words import Words, one_line
from senselink_spacy.morphology.readings import Reading


def write(content: Content, options: Options) -> bytes:
    source = content if isinstance(content, Vertical) else None
    was_paper = source is not None and source.is_paper
    is_paper = options.layout == Layout.PAPER if options.layout else was_paper
    tagset = options.tagset or (Tagset.BRNO if is_paper else Tagset.PRAGUE)
    words = Words(content.docs, tagset, content.batch)
    keeps_lines = source is not None and was_paper == is_paper
    known = options.filled if keeps_lines else options.filled | content.given
    # A tag implies the part of speech and the features, so those are written only on request.
    fields = options.fields or [n for n in FIELDS if n in known and n not in ("upos", "feats")]
    header = source.header if source else ""
    if is_paper:
        lines = _paper_lines(words, fields, source)
    elif source and keeps_lines:
        lines = _extended_lines(words, fields, source, options)
        header = header and _extended_header(fields, source, options)
    else:
        lines = separated(map(words.field, ["word", *fields]), "\t")
    structure = source.before if source else _structure(content, words)
    before = {word: f"{text[1:]}\n" for word, text in structure.items()}
    ending = before.pop(len(words), "")
    return b"".join(
        [header.encode(), join(words.sparse(before), *lines, "\n").data, ending.encode()]
    )


def _extended_header(fields: Sequence[str], source: Vertical, options: Options) -> str:
    *above, line, _ = source.header.split("\n")
    cells = line.split("\t")
    cells += [""] * (source.width - len(cells))
    cells += [name for name in fields if name not in options.columns]
    return "\n".join([*above, "\t".join(cells), ""])


def _extended_lines(
    words: Words, fields: Sequence[str], source: Vertical, options: Options
) -> list[Column | str]:
    """A field takes the place of the column with its name. The others follow the last column."""
    columns = [Column.of(source.lines)]
    if source.lines and (replaced := [name for name in fields if name in options.columns]):
        cells = "\t".join(source.lines).split("\t")
        columns = [Column.of(cells[place :: source.width]) for place in range(source.width)]
        for name in options.filled.intersection(replaced):
            columns[options.columns.index(name)] = words.field(name)
    columns += [words.field(name) for name in fields if name not in options.columns]
    return separated(columns, "\t")


def _paper_lines(
    words: Words, fields: Sequence[str], source: Vertical | None
) -> list[Column | str]:
    if "readings" in fields:  # they take the marks of the lemma and tag, the chosen one first
        columns = [words.readings(_marked_readings, chosen_first=True)]
        written = {"lemma", "tag", *fields}
        fields = [name for name in fields if name not in ("lemma", "tag", "readings")]
    else:
        columns, written = [], set(fields)
    for name in fields:
        field, mark, unwritten = words.field(name), MARKS[name], "" if name == "lemma" else EMPTY
        marked = ["" if value == unwritten else f" {mark}{value}" for value in field.values]
        columns.append(Column(marked, field.indices))
    if not source:
        return [words.field("word"), *columns]
    replaced = {MARKS.get(name) for name in written}
    lines = Column.of(source.lines)
    if source.is_paper:
        kept = [_kept_parts(line, replaced) for line in lines.values]
        heads, tails = (Column([parts[side] for parts in kept], lines.indices) for side in (0, 1))
    else:
        heads = words.field("word")
        tails = lines.map(lambda line: _other_columns(line, written, source))
    return [heads, *columns, tails]


def _kept_parts(line: str, replaced: set[str | None]) -> tuple[str, str]:
    form, pairs, rest = split_marks(line)
    kept = [f" {mark}{value}" for mark, value in pairs if mark not in replaced]
    if len(kept) == len(pairs):
        return line.removesuffix(rest), rest
    if MARKS["lemma"] in replaced:
        return form, "".join(kept) + rest
    # Replaced marks that follow the rest are cut off, so the line keeps its own spacing.
    if replaced.isdisjoint(mark for mark, _ in pairs[: len(kept)]):
        return line[: line.index(pairs[len(kept)][0], 1)].rstrip(), rest
    return form + "".join(kept), rest


def _other_columns(line: str, written: set[str], source: Vertical) -> str:
    taken = {place for place, name in enumerate(source.names) if name == "word" or name in written}
    return "".join(f"\t{cell}" for place, cell in enumerate(line.split("\t")) if place not in taken)


def _marked_readings(readings: Sequence[Reading]) -> str:
    return "".join(
        f" <l>{lemma}" + "".join(f" <c>{reading.tag}" for reading in group)
        for lemma, group in groupby(readings, lambda reading: reading.lemma)
    )


def _structure(content: Content, words: Words) -> dict[int, str]:
    """Structure lines for what is not a vertical file yet. One <doc> is open between chunks."""
    chunk = content.chunk
    before = dict.fromkeys((words.is_glued.nonzero()[0] + 1).tolist(), "\n<g/>")
    for word in words.sentence_starts[1:-1]:
        before[word] = "\n</s>\n<g/>\n<s>" if word in before else "\n</s>\n<s>"
    opening, closing = ("\n<p>", "\n</p>") if chunk.format == InputFormat.TEXT else ("", "")
    text, documents = "", content.documents()
    if chunk.is_first and not documents:
        text = _document(chunk.name)
    for number, (start, end) in enumerate(words.doc_bounds):
        if (document := documents[number]) is not None:
            text += ("\n</doc>" if number or not chunk.is_first else "") + _document(document)
        if start < end:
            before[start] = f"{text}{opening}\n<s>"
            text = f"\n</s>{closing}"
    if text := text + ("\n</doc>" if chunk.is_last else ""):
        before[len(words)] = text
    return before


def _document(name: str) -> str:
    return f'\n<doc id="{escape(one_line(name))}">' if name else "\n<doc>"
