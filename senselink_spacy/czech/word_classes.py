"""The closed classes of pronouns, quantifiers and pronominal adverbs, as UD's `PronType`.

PDT 3.0 and PDT-C give the same subtype letters to different pronouns, so the lemma decides.
"""

import re

_PRONOUN_TYPES = {
    "Prs": "já ty on my vy se sebe můj tvůj jeho její náš váš jejich svůj",
    "Rel": "jenž což jehož jejíž jejichž kdož kterýž jakýž přičemž",
    "Int,Rel": """kdo co který jaký čí kdopak copak jakýpak kterýpak cože oč nač zač kolik kolikátý
        kolikrát kde kam kdy jak proč odkud kudy odkdy dokdy""",
    "Dem": """ten tento onen takový týž tentýž tolik tolikrát tak tam tady tu zde sem tehdy teď
        nyní dosud doposud posud potud odtud odsud odtamtud tudy tamtudy tentokrát tenkrát proto""",
    "Emp": "sám samý",
    "Tot": "všechen všechno všecek veškerý každý vždy všude všudy odevšad",
    "Neg": "nikdo nic pranic žádný pražádný nijaký ničí nikdy nikde nikam nijak nikudy odnikud",
    "Ind": "odněkud",
}
_BY_LEMMA = {lemma: kind for kind, lemmas in _PRONOUN_TYPES.items() for lemma in lemmas.split()}
_ROOT = "(kdo|co|cos|který|jaký|čí|kde|kam|kdy|kudy|jak)"
_INDEFINITE = re.compile(
    f"(ně|málo|lec|leda|kde|kdoví|bůhví|všeli|zřídka){_ROOT}|{_ROOT}(si|koli|koliv)"
)
_BY_SUBTYPE = {
    **dict.fromkeys("0568HP7S", "Prs"),
    **dict.fromkeys("19EJ", "Rel"),
    **dict.fromkeys("4KQY", "Int,Rel"),
    "D": "Dem",
    "L": "Tot",
    "W": "Neg",
}
_STANDS_ALONE = re.compile("kdo(?!ví)|co(s|si|koli|koliv|pak|ž|že)?$|^(pra)?nic$|^[onza]+č$")
_STANDING_ALONE = {"já", "ty", "on", "my", "vy", "se", "sebe", "jenž"}
# Czech treebanks count these as pronouns also where they modify a noun.
_STANDING_ALONE |= {"všechno", "všecek", "veškerý"}


def listed_type(lemma: str) -> str:
    return _BY_LEMMA.get(lemma) or ("Ind" if _INDEFINITE.fullmatch(lemma) else "")


def pronoun_type(lemma: str, subtype: str) -> str:
    return listed_type(lemma) or _BY_SUBTYPE.get(subtype, "Ind")


def stands_alone(lemma: str) -> bool:
    """Whether a pronoun takes the place of a noun, rather than of an adjective."""
    return lemma in _STANDING_ALONE or _STANDS_ALONE.search(lemma) is not None


def is_ordinal_adverb(lemma: str) -> bool:
    """Tells `poprvé` from `jednou` and `dvakrát`, which have the same Prague tag."""
    return lemma.startswith("po") and not lemma.endswith("krát")
