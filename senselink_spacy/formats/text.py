"""Reads running text: a Doc for each paragraph."""

import re

from spacy.language import Language

from senselink_spacy.formats.chunks import Chunk
from senselink_spacy.formats.content import Content, Origin
from senselink_spacy.formats.options import Options

_BLANK_LINES = re.compile(r"(\n(?:[^\S\n]*+\n)++)")
_LINE_BREAK = re.compile(r"(\n)")


def read(chunk: Chunk, nlp: Language, options: Options) -> Content:
    separator = _LINE_BREAK if options.line_paragraphs else _BLANK_LINES
    texts, origins, line = [], [], chunk.line
    for piece in separator.split(chunk.text):
        if piece and not piece.isspace():
            paragraph = piece.lstrip("\n")
            texts.append(paragraph.rstrip("\n"))
            origins.append(Origin(line + len(piece) - len(paragraph)))
        line += piece.count("\n")
    return Content(chunk, list(map(nlp.make_doc, texts)), origins, texts=texts)
