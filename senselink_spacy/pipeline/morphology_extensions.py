"""The token extensions of `czech_morph_filter` and `hmm_tagger`."""

from spacy.tokens import Token

from senselink_spacy.morphology.readings import Reading
from senselink_spacy.pipeline.readings import READINGS, FilteredReadings, Removal, filtered_readings
from senselink_spacy.pipeline.token_values import stored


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
    readings = _readings(token)
    return readings.source if readings else ""


def brno_tag(token: Token) -> str:
    from senselink_spacy.czech.brno import to_brno

    return to_brno(token.lemma_, token.tag_) if len(token.tag_) == 15 else ""


def _readings(token: Token) -> FilteredReadings | None:
    value = stored(token, READINGS)
    return filtered_readings(token.text, value) if value else None
