"""Writes CoNLL-U. Expressions, senses and readings go in the last column."""

from collections.abc import Sequence
from itertools import pairwise, repeat
from unicodedata import is_normalized, normalize

import numpy as np
from spacy import attrs
from spacy.strings import hash_string  # type: ignore[attr-defined]

from senselink_spacy.czech.brno import from_brno, is_brno, to_brno
from senselink_spacy.czech.universal import to_universal
from senselink_spacy.formats import contractions
from senselink_spacy.formats.conllu_reader import (
    COLUMNS,
    DEPREL,
    FORM,
    HEAD,
    ID,
    MISC,
    NO_SPACE,
    NUMERALS,
    Row,
    Treebank,
    host_index,
)
from senselink_spacy.formats.content import EMPTY, Content
from senselink_spacy.formats.options import InputFormat, Options, Tagset
from senselink_spacy.formats.words import Sense, Words, listed_readings, one_line
from senselink_spacy.memo import Memo

_KEYS = {
    "readings": ("Readings",),
    "mwe": ("Mwe", "MweLemma"),
    "roget": ("WordNet", "Roget", "RogetHead"),
}
_CONTRACTIONS = np.array(
    [hash_string(form) for word in contractions.LISTED for form in (word, normalize("NFD", word))],
    np.uint64,
)


def write(content: Content, options: Options) -> bytes:
    words = Words(content.docs, options.tagset or Tagset.PRAGUE)
    if isinstance(content, Treebank):
        return _render(content, words, options.filled).encode()
    treebank = _treebank(content, words)
    text = _render(treebank, words, options.filled, is_new=True)
    # Checking what the user wrote is quicker than checking the whole.
    names = filter(None, content.documents())
    written = [words.text(0, len(words)), *words.distinct(attrs.LEMMA).values, *names]
    return (text if is_normalized("NFC", " ".join(written)) else normalize("NFC", text)).encode()


def _treebank(content: Content, words: Words) -> Treebank:
    """The rows and comments for Docs that did not come from CoNLL-U."""
    treebank = Treebank(content.chunk, content.docs, content.origins)
    is_parsed = any(doc.has_annotation("DEP") for doc in content.docs)
    # A parser's tree is over whole tokens.
    splits = _contractions(words) if words.lang == "cs" and not is_parsed else {}
    sizes = np.ones(len(words), np.int64)
    sizes[list(splits)] = 2
    starts = np.array(words.sentence_starts)
    places = sizes.cumsum() - sizes
    ids = places - places[starts[:-1]].repeat(np.diff(starts)) + 1
    blank = [EMPTY] * len(words)
    treebank.columns = columns = [
        NUMERALS.many(ids.tolist()),
        *map(words.field, ["word", *COLUMNS]),
        *[blank] * 3,
        np.array([EMPTY, NO_SPACE], object)[words.is_glued.view(np.int8)].tolist(),
    ]
    if is_parsed:
        heads, relations = words.tree()
        columns[HEAD] = NUMERALS.many(np.where(heads < 0, 0, ids[heads]).tolist())
        columns[DEPREL] = [relation.lower() or EMPTY for relation in relations]
    for word, parts in splits.items():
        first = int(ids[word])
        columns[ID][word] = f"{first}-{first + 1}"
        treebank.parts[word] = [
            [str(number), form, *[EMPTY] * 8] for number, (form, _, _) in enumerate(parts, first)
        ]
    treebank.comments = {word: [] for word in words.sentence_starts[:-1]}
    for (start, end), document in zip(words.doc_bounds, content.documents(), strict=True):
        if start < end and document is not None:
            named = f" id = {one_line(document)}" if document else ""
            treebank.comments[start].append(f"# newdoc{named}")
        if start < end and content.chunk.format == InputFormat.TEXT:
            treebank.comments[start].append("# newpar")
    return treebank


def _contractions(words: Words) -> dict[int, tuple[contractions.Part, ...]]:
    has_enclitic = words.distinct(attrs.TAG).mask(contractions.has_enclitic)
    suspects = words.are_among(_CONTRACTIONS) | has_enclitic
    found = {word: _split(words, word) for word in suspects.nonzero()[0].tolist()}
    return {word: parts for word, parts in found.items() if parts}


def _split(words: Words, word: int) -> tuple[contractions.Part, ...]:
    form, lemma, tag = (words.distinct(a).at(word) for a in (attrs.ORTH, attrs.LEMMA, attrs.TAG))
    return contractions.split(form, lemma, from_brno(lemma, tag) if is_brno(tag) else tag)


def _render(treebank: Treebank, words: Words, filled: frozenset[str], is_new: bool = False) -> str:
    columns = treebank.columns.copy()
    labelled = [name for name in COLUMNS if name in filled]
    if is_new:
        labelled = [name for name in COLUMNS if words.has(name)]
    for name in labelled:
        columns[COLUMNS[name]] = words.field(name)
    ours = tuple(f"{key}=" for name, keys in _KEYS.items() if name in filled for key in keys)
    kept = {misc: _kept_attributes(misc, ours) for misc in set(columns[MISC])}
    added = _added_attributes(words, filled)
    misc = map("".join, zip(map(kept.__getitem__, columns[MISC]), *added, strict=True))
    columns[MISC] = [attributes[1:] or EMPTY for attributes in misc]
    lines = list(map("\t".join, zip(*columns, strict=True)))

    for word, parts in treebank.parts.items():
        token = [column[word] for column in treebank.columns]
        if is_new:
            token[FORM + 1 : MISC] = [EMPTY] * 7
        rows = _labelled_parts(parts, words, word, labelled)
        host = rows[host_index(rows)]
        attributes = _kept_attributes(host[MISC], ours) + "".join(more[word] for more in added)
        host[MISC] = attributes[1:] or EMPTY
        lines[word] = "\n".join(map("\t".join, [token, *rows]))
    for word, text in treebank.before.items():
        lines[word] = text + lines[word]
    for word, text in treebank.after.items():
        lines[word] += text
    return _sentences(treebank, words, lines)


def _kept_attributes(misc: str, ours: tuple[str, ...]) -> str:
    if misc == EMPTY:
        return ""
    return "".join(f"|{item}" for item in misc.split("|") if not item.startswith(ours))


def _added_attributes(words: Words, filled: frozenset[str]) -> list[list[str]]:
    added = []
    if "readings" in filled:
        added.append(words.readings(lambda kept: _attribute("Readings", listed_readings(kept))))
    if "mwe" in filled:
        added.append(column := [""] * len(words))
        for word, membership in words.memberships.items():
            column[word] = _MWE_ATTRIBUTES[membership]
    if "roget" in filled:
        added.append(words.senses(_sense_attributes))
    return added


def _sense_attributes(sense: Sense) -> str:
    return "".join(map(_attribute, _KEYS["roget"], sense.fields()))


_MWE_ATTRIBUTES = Memo[tuple[str, str], str](
    lambda cells: "".join(map(_attribute, _KEYS["mwe"], cells)), limit=50_000
)


def _attribute(key: str, value: str) -> str:
    escaped = value.replace("\\", "\\\\").replace("|", "\\p")
    return f"|{key}={escaped}" if value else ""


def _labelled_parts(
    parts: list[Row], words: Words, word: int, labelled: Sequence[str]
) -> list[Row]:
    """Label the words of a multiword token. Those that we can't account for stay as they are."""
    rows = [row.copy() for row in parts]
    ours = _split(words, word) if labelled and words.lang == "cs" else ()
    by_form = {form.lower(): (lemma, tag) for form, lemma, tag in ours}
    for row, part in zip(rows, ours if len(ours) == len(rows) else repeat(None), strict=False):
        if labels := by_form.get(row[FORM].lower()) or (part and part[1:]):
            lemma, tag = labels
            upos, feats = to_universal(lemma, tag)
            shown = to_brno(lemma, tag) if is_brno(words.field("tag")[word]) else tag
            values = {"lemma": lemma, "upos": upos, "tag": shown, "feats": feats}
            for name in labelled:
                row[COLUMNS[name]] = values[name] or EMPTY
    return rows


def _sentences(treebank: Treebank, words: Words, lines: list[str]) -> str:
    """Join the lines into sentences, each with the id and the text that the format requires."""
    pieces = []
    starts = [word for word in treebank.comments if word < len(lines)]
    for number, (start, end) in enumerate(pairwise([*starts, len(lines)]), 1):
        comments = treebank.comments[start]
        pieces += comments
        present = comments and {comment[1:].partition("=")[0].strip() for comment in comments}
        if "sent_id" not in present:
            pieces.append(f"# sent_id = {treebank.chunk.number}-{number}")
        if "text" not in present:
            pieces.append(f"# text = {words.text(start, end)}")
        pieces += lines[start:end]
        pieces.append("")
    pieces += treebank.comments.get(len(lines), ())
    return "\n".join([*pieces, ""])
