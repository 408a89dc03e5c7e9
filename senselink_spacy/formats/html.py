"""Writes one self-contained page. Its script shows a word's details from tables of indices."""

import base64
import hashlib
import re
from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from html import escape
from importlib.resources import files
from itertools import count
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

_TAG_IN_SET = re.compile(r"\n\d\t([^\t]*+)")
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
    tables = {name: _distinct_table(distinct) for name, distinct in columns.items()}
    tags = set(columns["tag"].values)
    if "readings" in options.filled:
        # Only the word that is pointed at needs its readings spelt out, so the script does that.
        sets, set_indices = _numbered([value and value[0] for value in words.stored_readings])
        rules, rule_indices = _numbered([value and value[1] for value in words.stored_readings])
        tables["set"] = _table(compact(sets), set_indices)
        tables["rules"] = _table(compact(rules), rule_indices)
        tags.update(_TAG_IN_SET.findall("".join(filter(None, sets))))
    if "roget" in options.filled:
        for name, column in ("sense", words.senses(_sense)), ("verdict", words.verdicts(_verdict)):
            values, indices = _numbered(column)
            tables[name] = _table(f"[{','.join(values)}]", indices)
    tables["expressions"] = compact(words.expressions)
    tables["described"] = compact({tag: _DESCRIPTIONS[tag] for tag in sorted(tags)})
    return "{" + ",".join(f'"{name}":{table}' for name, table in tables.items()) + "}"


def _distinct_table(column: Distinct) -> str:
    return _table(compact(column.values), column.spread(NUMERALS.many(range(len(column.values)))))


def _numbered(column: Sequence[Key]) -> tuple[list[Key], Iterable[str]]:
    """The distinct values, and each word's index into them."""
    numbers = dict(zip(dict.fromkeys(column), map(NUMERALS.__getitem__, count()), strict=False))
    return list(numbers), map(numbers.__getitem__, column)


def _table(values: str, indices: Iterable[str]) -> str:
    return f"[{values},[{','.join(indices)}]]"


def _sense(sense: Sense) -> str:
    roget = sense.roget
    details = [roget.id, roget.head_name, roget.keyword, roget.path[:-1]] if roget else []
    return compact([sense.wordnet, *details])


def _verdict(verdict: Verdict | None) -> str:
    return compact(verdict and verdict._replace(score=round(verdict.score, 2)))


_DESCRIPTIONS = Memo(describe)
