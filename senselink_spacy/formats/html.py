"""Writes one self-contained page. Its script shows a word's details from tables of indices."""

import base64
import hashlib
from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from html import escape
from importlib.resources import files
from json.encoder import encode_basestring as quoted
from string import Template
from typing import TypeVar

from spacy import attrs

from senselink_spacy.czech.prague import describe
from senselink_spacy.formats.conllu_reader import NUMERALS
from senselink_spacy.formats.content import Content
from senselink_spacy.formats.jsonl import compact
from senselink_spacy.formats.options import Options, Tagset
from senselink_spacy.formats.words import Distinct, Sense, Verdict, Words, interleave
from senselink_spacy.memo import Memo
from senselink_spacy.morphology.readings import Edit, normal_form
from senselink_spacy.pipeline.readings import VERDICT_SEPARATOR, decode_set

Key = TypeVar("Key", bound=Hashable)

CLASSES = (
    "Abstract relations",
    "Space",
    "Matter",
    "Intellectual faculties",
    "Voluntary powers",
    "Sentiment and moral powers",
)
TAIL = "</main>\n</body>\n</html>\n"

_CLASS_NAMES = {name: f"c{number}" for number, name in enumerate(CLASSES, 1)}


@cache
def _resource(name: str) -> str:
    return files("senselink_spacy.formats").joinpath(name).read_text("utf-8")


def head(title: str) -> str:
    script = _resource("page.js")
    return Template(_resource("page.html")).substitute(
        title=escape(title or "senselink"),
        style=_resource("page.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        classes="".join(
            f'<label class="{name}"><input type="checkbox" id="{name}" checked>{text}</label>'
            for text, name in _CLASS_NAMES.items()
        ),
    )


def write(content: Content, options: Options) -> bytes:
    words = Words(content.docs, options.tagset or Tagset.PRAGUE)
    pieces = _marked_words(words)
    parts = [f'<section lang="{escape(words.lang)}">\n']
    for (start, end), document in zip(words.doc_bounds, content.documents(), strict=True):
        if document:
            parts.append(f"<h2>{escape(document)}</h2>\n")
        if start < end:
            parts += ["<p>", *pieces[4 * start : 4 * end - 1], "</p>\n"]
    # With no "<" in it, nothing in the data can end its element.
    data = _data(words, options).replace("<", "\\u003c")
    parts += ['<script type="application/json">', data, "</script>\n</section>\n"]
    return "".join(parts).encode()


def _marked_words(words: Words) -> list[str]:
    """Four pieces a word. An expression's line runs on under the spaces, dotted across a gap."""
    openings, spaces = words.senses(_opening), words.spaces.copy()
    marks: dict[int, str] = {}
    labels: dict[int, str] = {}
    for label, _, members in words.expressions:
        for word in range(members[0], members[-1]):
            marks.setdefault(word, "gap")
            if spaces[word]:
                is_joint = word in members and word + 1 in members
                spaces[word] = '<i class="mwe"> </i>' if is_joint else '<i class="gap"> </i>'
        marks.update(dict.fromkeys(members, "mwe"))
        labels[members[-1]] = f' data-label="{escape(label.replace("_", " "))}"'
    for word in words.line_starts():
        spaces[word - 1] = "<br>\n"
    for word, mark in marks.items():
        colour = openings[word][len("<span class=") : -1]
        openings[word] = f'<span class="{colour} {mark}"{labels.get(word, "")}>'
    forms = words.distinct(attrs.ORTH)
    texts = [form if form.isalnum() else escape(form) for form in forms.values]
    return interleave(openings, forms.spread(texts), ["</span>"] * len(words), spaces)


def _opening(sense: Sense) -> str:
    if not sense.roget:
        return "<span>"
    return f"<span class={_CLASS_NAMES.get(sense.roget.path[0], 'c0')}>"


def _data(words: Words, options: Options) -> str:
    columns = {
        "lemma": words.distinct(attrs.LEMMA),
        "tag": words.distinct(attrs.TAG),
        "upos": words.distinct(attrs.POS),
        "feats": words.distinct(attrs.MORPH),
    }
    if words.tagset == Tagset.BRNO:
        columns["brno"] = words.tags
    tables = {name: _distinct_table(column) for name, column in columns.items()}
    tags = set(columns["tag"].values)
    if "readings" in options.filled:
        values = words.stored_readings
        tables["readings"] = _table(values, _READINGS)
        encoded = [value and value[0] for value in values]
        tables["lemmas"] = _table(
            list(zip(words.column(attrs.ORTH), encoded, strict=True)), _LEMMAS
        )
        tags = tags.union(*[_SETS[key][1] for key in set(encoded) if key])
    if "roget" in options.filled:
        tables["sense"] = _table(words.senses(_sense))
        tables["verdict"] = _table(words.verdicts(_verdict))
    tables["expressions"] = compact(words.expressions)
    tables["described"] = compact({tag: _DESCRIPTIONS[tag] for tag in sorted(tags)})
    return "{" + ",".join(f'"{name}":{table}' for name, table in tables.items()) + "}"


def _distinct_table(column: Distinct) -> str:
    numerals = NUMERALS.many(range(len(column.values)))
    return f"[{compact(column.values)},[{','.join(column.spread(numerals))}]]"


def _table(keys: Sequence[Key], as_json: Memo[Key, str] | None = None) -> str:
    """The distinct values, which are JSON or become it, and each word's index into them."""
    distinct = dict.fromkeys(keys)
    numbers = dict(zip(distinct, NUMERALS.many(range(len(distinct))), strict=True))
    values: Iterable[str] = as_json.many(distinct) if as_json is not None else distinct  # type: ignore[assignment]
    return f"[[{','.join(values)}],[{','.join(map(numbers.__getitem__, keys))}]]"


def _set(encoded: str) -> tuple[list[Edit], list[str], str]:
    """A set of readings: its distinct edits, its tags, and the JSON that no word changes."""
    source, candidates = decode_set(encoded)
    edits = list(dict.fromkeys(candidate.edit for candidate in candidates))
    tags = [candidate.tag for candidate in candidates]
    places = [edits.index(candidate.edit) for candidate in candidates]
    return edits, tags, compact([source, tags, places])[1:-1]


def _readings(value: Sequence[str] | None) -> str:
    if not value:
        return "null"
    encoded, verdict = value
    return f"[{_SETS[encoded][2]},{compact(verdict.split(VERDICT_SEPARATOR))}]"


def _lemmas(key: tuple[str, str | None]) -> str:
    word, encoded = normal_form(key[0]), key[1]
    edits = _SETS[encoded][0] if encoded else []
    return f"[{','.join([quoted(edit.apply(word)) for edit in edits])}]"


def _sense(sense: Sense) -> str:
    roget = sense.roget
    details = [roget.id, roget.head_name, roget.keyword, roget.path[:-1]] if roget else []
    return compact([sense.wordnet, *details])


def _verdict(verdict: Verdict | None) -> str:
    return compact(verdict and verdict._replace(score=round(verdict.score, 2)))


_SETS = Memo(_set, limit=20_000)
_READINGS = Memo(_readings, limit=20_000)
_LEMMAS = Memo(_lemmas, limit=100_000)
_DESCRIPTIONS = Memo(describe)
