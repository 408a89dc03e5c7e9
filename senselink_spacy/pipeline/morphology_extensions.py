"""The token extensions of `czech_morph_filter` and `hmm_tagger`."""

from collections.abc import Iterator
from itertools import islice

from spacy.tokens import Token

from senselink_spacy.czech import brno
from senselink_spacy.czech.prague import is_prague
from senselink_spacy.morphology.readings import Reading, origin_of
from senselink_spacy.pipeline.readings import READINGS, FilteredReadings, Removal, filtered_readings


def register() -> None:
    for getter in (morph_candidates, morph_removed, morph_source, brno_tag):
        Token.set_extension(getter.__name__, getter=getter, force=True)


def morph_candidates(token: Token) -> list[Reading]:
    readings = _readings(token)
    return list(readings.kept) if readings else []


def morph_removed(token: Token) -> list[Removal]:
    readings = _readings(token)
    return list(readings.removed) if readings else []


def morph_source(token: Token) -> str:
    """Empty rather than None without a value, which `Matcher` patterns could not compare."""
    value = READINGS.of(token)
    return origin_of(value[0])[0] if value else ""


def brno_tag(token: Token) -> str:
    if not is_prague(token.tag_):
        return ""
    if not brno.needs_context(token.tag_):
        return brno.to_brno(token.lemma_, token.tag_)
    before, after = (list(islice(_neighbours(token, step), brno.CONTEXT)) for step in (-1, 1))
    return brno.to_brno(token.lemma_, token.tag_, before[::-1], after)


def _neighbours(token: Token, step: int) -> Iterator[str]:
    """The tags of the sentence's words on one side, the nearest first."""
    doc = token.doc
    for index in range(token.i + step, len(doc) if step > 0 else -1, step):
        if doc[index + (step < 0)].is_sent_start:
            return
        if not doc[index].is_space:
            yield doc[index].tag_


def _readings(token: Token) -> FilteredReadings | None:
    value = READINGS.of(token)
    return filtered_readings(token.text, value) if value else None
