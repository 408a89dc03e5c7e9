"""Writes JSON Lines: an object for each Doc."""

import json
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from json.encoder import encode_basestring as quoted

from spacy import attrs

from senselink_spacy.formats.conllu_reader import NUMERALS
from senselink_spacy.formats.content import Content
from senselink_spacy.formats.options import Options, Tagset
from senselink_spacy.formats.words import ATTRIBUTES, Sense, Words, interleave
from senselink_spacy.morphology.readings import Reading

VERSION = 1

# spaCy's names, as in `Doc.to_json`.
_KEYS = {"lemma": "lemma", "tag": "tag", "upos": "pos", "feats": "morph"}
# `str.splitlines` breaks lines at these, and JSON leaves them bare.
_LINE_BREAKS = {"\x85": "\\u0085", "\u2028": "\\u2028", "\u2029": "\\u2029"}

compact = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def write(content: Content, options: Options) -> bytes:
    words = Words(content.docs, options.tagset or Tagset.PRAGUE)
    columns = _token_columns(words, options.filled | content.given)
    pieces, width = interleave(*columns), len(columns)
    starts, ends = words.starts.tolist(), words.ends.tolist()
    firsts = [expression.members[0] for expression in words.expressions]
    texts = content.texts or [words.text(start, end) for start, end in words.doc_bounds]
    lines = []
    for text, origin, (start, end) in zip(texts, content.origins, words.doc_bounds, strict=True):
        bounds = words.sentence_starts[
            bisect_left(words.sentence_starts, start) : bisect_left(words.sentence_starts, end) + 1
        ]
        sentences = ",".join(
            [
                f'{{"start":{starts[first]},"end":{ends[last - 1]}}}'
                for first, last in pairwise(bounds)
            ]
        )
        tokens = "".join(pieces[start * width : end * width])[:-1]
        more = "" if origin.document is None else f',"newdoc":{quoted(origin.document)}'
        line = (
            f'{{"format":{VERSION},"file":{quoted(content.chunk.name)}{more},"line":{origin.line},'
            f'"text":{quoted(text)},"sents":[{sentences}],"tokens":[{tokens}]'
        )
        if "mwe" in options.filled:
            inside = words.expressions[bisect_left(firsts, start) : bisect_left(firsts, end)]
            expressions = [
                f'{{"start":{starts[members[0]]},"end":{ends[members[-1]]},"label":{quoted(label)},'
                f'"id":{quoted(lemma)},"tokens":[{",".join([str(m - start) for m in members])}]}}'
                for label, lemma, members in inside
            ]
            line += f',"mwe":[{",".join(expressions)}]'
        lines.append(line + "}\n")
    joined = "".join(lines)
    for line_break, escaped in _LINE_BREAKS.items():
        joined = joined.replace(line_break, escaped)
    return joined.encode()


def _token_columns(words: Words, fields: frozenset[str]) -> list[list[str]]:
    def constant(text: str) -> list[str]:
        return [text] * len(words)

    columns = [
        constant('{"text":'),
        words.column(attrs.ORTH, quoted),
        constant(',"start":'),
        NUMERALS.many(words.starts.tolist()),
        constant(',"end":'),
        NUMERALS.many(words.ends.tolist()),
    ]
    for field, key in _KEYS.items():
        if field in fields:
            distinct = words.tags if field == "tag" else words.distinct(ATTRIBUTES[field])
            values = distinct.values
            if field == "feats":
                values = ["" if value == "_" else value for value in values]
            columns += [constant(f',"{key}":'), distinct.spread(list(map(quoted, values)))]
    if "readings" in fields:
        columns.append(words.readings(_readings))
    if "roget" in fields:
        columns += [words.senses(_sense), words.verdicts(_verdict)]
    return [*columns, constant("},")]


def _readings(readings: Sequence[Reading]) -> str:
    items = [f'{{"lemma":{quoted(lemma)},"tag":{quoted(tag)}}}' for lemma, tag in readings]
    return f',"readings":[{",".join(items)}]'


def _sense(sense: Sense) -> str:
    """A paragraph's object stays open for `_verdict`."""
    text = f',"wordnet":{quoted(sense.wordnet)}' if sense.wordnet else ""
    if roget := sense.roget:
        text += (
            f',"roget":{{"id":{quoted(roget.id)},"head":{quoted(roget.head)},'
            f'"head_name":{quoted(roget.head_name)},"keyword":{quoted(roget.keyword)}'
        )
    return text


def _verdict(score: float, tied: bool, listed: bool) -> str:
    return "," + compact({"score": round(score, 3), "tied": tied, "listed": listed})[1:]
