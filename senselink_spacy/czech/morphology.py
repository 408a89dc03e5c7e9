"""Czech prefixes and diacritics."""

from senselink_spacy.morphology.language import Morphology, Prefix

_DEGREE, _NEGATION = 9, 10

ACCENTS = {
    "a": "á", "c": "č", "d": "ď", "e": "éě", "i": "í", "n": "ň", "o": "ó",
    "r": "ř", "s": "š", "t": "ť", "u": "ůú", "y": "ý", "z": "ž",
}  # fmt: skip

# First parts of compounds, which leave the inflection of the last part as it is.
_COMPOUNDING = """
aero agro anti arci astro audio auto bio celo cyklo eko elektro euro ex extra foto geo hydro hyper
info inter jedno dvoj dvou troj tří čtyř pěti kyber makro mega meta mezi mikro mimo mini mnoho moto
multi nano neo neuro novo polo post pra proti pseudo psycho radio samo sebe spolu staro sub super
tele termo ultra vele velko vice více video vnitro vysoko znovu
""".split()


def _with(tag: str, position: int, value: str) -> str:
    return tag[:position] + value + tag[position + 1 :]


def _negated(tag: str) -> str | None:
    return _with(tag, _NEGATION, "N") if tag[0] in "ADV" and tag[_NEGATION] == "A" else None


def _negated_noun(tag: str) -> str | None:
    """Only nouns of qualities (-ost) and actions (-ní) are negated freely."""
    return (
        _with(tag, _NEGATION, "N") if tag[:3] in ("NNF", "NNN") and tag[_NEGATION] == "A" else None
    )


def _superlative(tag: str) -> str | None:
    return _with(tag, _DEGREE, "3") if tag[_DEGREE] == "2" else None


def _compound(tag: str) -> str | None:
    return tag if tag[:2] in ("NN", "AA", "Dg") and tag[_DEGREE] in "-1" else None


def _bare(form: str, lemma: str, tag: str) -> tuple[str, str, str]:
    if tag[_DEGREE] == "3" and form.startswith("nej"):
        form, tag = form[3:], _with(tag, _DEGREE, "2")
    if tag[_NEGATION] == "N" and form.startswith("ne") and form != "není":
        noun = tag[0] == "N" and lemma.startswith("ne")
        return form[2:], lemma[2:] if noun else lemma, _with(tag, _NEGATION, "A")
    return form, lemma, tag


CZECH_MORPHOLOGY = Morphology(
    prefixes=(
        Prefix("ne", _negated, inflectional=True),
        Prefix("nej", _superlative, inflectional=True),
        Prefix("ne", _negated_noun),
        *[Prefix(text, _compound) for text in _COMPOUNDING],
    ),
    accents=ACCENTS,
    bare=_bare,
    openness=0.01,
)
