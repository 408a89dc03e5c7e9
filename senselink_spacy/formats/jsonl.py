"""Writes JSON Lines: an object for each Doc, joined from pieces that are encoded once."""

import json
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from json.encoder import encode_basestring

from senselink_spacy.formats.column import Column, join
from senselink_spacy.formats.content import EMPTY, Content
from senselink_spacy.formats.options import Options, Tagset
from senselink_spacy.formats.sense_columns import Sense, Verdict
from senselink_spacy.formats.words import ATTRIBUTES, Words
from senselink_spacy.morphology.readings import Reading

VERSION = 1
BOOLEANS = ("false", "true")

compact = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def write(content: Content, options: Options) -> bytes:
    words = Words(content.docs, options.tagset or Tagset.PRAGUE, content.batch)
    starts, ends = words.starts.data, words.ends.data
    tokens = join(*_token_columns(words, options.filled | content.given))
    firsts = [expression.members[0] for expression in words.expressions]
    texts = content.texts or [words.text(start, end) for start, end in words.doc_bounds]
    opening = f'{{"format":{VERSION},"file":{_quoted(content.chunk.name)}'
    lines: list[bytes | memoryview] = []
    for text, origin, (start, end) in zip(texts, content.origins, words.doc_bounds, strict=True):
        bounds = words.sentence_starts[
            bisect_left(words.sentence_starts, start) : bisect_left(words.sentence_starts, end) + 1
        ]
        sentences = [f'{{"start":{starts[a]},"end":{ends[b - 1]}}}' for a, b in pairwise(bounds)]
        more = "" if origin.document is None else f',"newdoc":{_quoted(origin.document)}'
        head = (
            f'{opening}{more},"line":{origin.line},"text":{_quoted(text)},'
            f'"sents":[{",".join(sentences)}],"tokens":['
        )
        tail = "]}\n"
        if "mwe" in options.filled:
            inside = words.expressions[bisect_left(firsts, start) : bisect_left(firsts, end)]
            expressions = [
                f'{{"start":{starts[members[0]]},"end":{ends[members[-1]]},'
                f'"label":{_quoted(label)},"id":{_quoted(lemma)},'
                f'"tokens":[{",".join([str(member - start) for member in members])}]}}'
                for label, lemma, members in inside
            ]
            tail = f'],"mwe":[{",".join(expressions)}]}}\n'
        lines += [head.encode(), tokens.between(start, end)[:-1], tail.encode()]
    return b"".join(lines)


def _token_columns(words: Words, fields: frozenset[str]) -> list[Column | str]:
    """The last column closes each token's object."""

    def member(field: str) -> tuple[str, Column]:
        column = words.tags if field == "tag" else words.column(ATTRIBUTES[field])
        if field == "feats":
            column = column.map(lambda value: "" if value == EMPTY else value)
        # One long string is searched much faster than many short ones.
        lines = _unbroken("\n".join(map(encode_basestring, column.values)))
        return _KEYS[field], Column(lines.split("\n"), column.indices)

    columns: list[Column | str] = [*member("word")]
    columns += ',"start":', Column.numerals(words.starts), ',"end":', Column.numerals(words.ends)
    columns += [part for field in _KEYS if field in fields for part in member(field)]
    if "readings" in fields:
        columns.append(words.readings(_readings))
    if "roget" in fields:
        return [*columns, words.chosen.senses(_sense), words.chosen.verdicts(_verdict)]
    return [*columns, _verdict(None)]


def _quoted(text: str) -> str:
    return _unbroken(encode_basestring(text))


def _unbroken(text: str) -> str:
    """`str.splitlines` breaks lines at these, and JSON leaves them bare."""
    return text.replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")


# spaCy's names, as in `Doc.to_json`.
_KEYS = {
    "word": '{"text":',
    "lemma": ',"lemma":',
    "tag": ',"tag":',
    "upos": ',"pos":',
    "feats": ',"morph":',
}


def _readings(readings: Sequence[Reading]) -> str:
    items = [f'{{"lemma":{_quoted(lemma)},"tag":{_quoted(tag)}}}' for lemma, tag in readings]
    return f',"readings":[{",".join(items)}]'


def _sense(sense: Sense) -> str:
    """A paragraph's object stays open for `_verdict`."""
    text = f',"wordnet":{_quoted(sense.wordnet)}' if sense.wordnet else ""
    if roget := sense.roget:
        text += (
            f',"roget":{{"id":{_quoted(roget.id)},"head":{_quoted(roget.head)},'
            f'"head_name":{_quoted(roget.head_name)},"keyword":{_quoted(roget.keyword)}'
        )
    return text


def _verdict(verdict: Verdict | None) -> str:
    if not verdict:
        return "},"
    score, tied, listed = round(verdict.score, 3), BOOLEANS[verdict.tied], BOOLEANS[verdict.listed]
    return f',"score":{score},"tied":{tied},"listed":{listed}}}}},'
