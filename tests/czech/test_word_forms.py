"""Kinds of Czech word form that the tagger has got wrong."""

import pytest

import senselink_spacy as sl
from senselink_spacy.czech.brno import from_brno
from senselink_spacy.czech.universal import to_universal


@pytest.fixture(scope="module")
def nlp():
    return sl.load("cs", exclude=["mrec_matcher", "roget_sense"])


def token_of(nlp, text):
    """The word in square brackets."""
    return nlp(text.replace("[", "").replace("]", "")).char_span(
        text.index("["), text.index("]") - 1
    )[0]


@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("Pomáhají [obětem] povodní.", "oběť"),
        ("Náklady [ponese] město.", "nést"),
        ("Loď [popluje] do Hamburku.", "plout"),
        ("To se určitě [povede].", "povést"),
        ("Stráň je pokryta hustým [porostem].", "porost"),
        ("Došel na kraj [porostu].", "porost"),
        ("Svolal schůzi [správců].", "správce"),
        ("Pane [Jelínku], posaďte se.", "Jelínek"),
        ("Sešli se tam [pedagozi].", "pedagog"),
        ("Trápí ho [nejistota] i nespavost.", "nejistota"),
        ("Vadí mi jeho [netrpělivost].", "netrpělivost"),
        ("Škola, v [níž] učí, je nová.", "jenž"),
        ("Slunce kleslo ještě [níž].", "nízko"),
        ("Díky, [muzes] přijít zítra.", "moci"),
        ("Promiň, ale ja to [mam] uz doma.", "mít"),
        ("Ráno [sem] zaspal.", "být"),
        ("Pojď [sem].", "sem"),
        ("Narodil se v [Mostě].", "Most"),
        ("Viz písm. [m]) smlouvy.", "m"),
        ("Chci [víc] času.", "více"),
        ("Obědvali v [McDonaldu].", "McDonald"),
    ],
)
def test_lemmas(nlp, text, lemma):
    assert token_of(nlp, text).lemma_ == lemma


def test_a_name_keeps_its_lemma_throughout_a_doc(nlp):
    doc = nlp("Mluvili jsme s panem Kohoutem. Psali jsme i Kohoutovi. Kohout neodpověděl.")
    assert {token.lemma_ for token in doc if token.text.startswith("Koh")} == {"Kohout"}


def test_a_docs_names_depend_on_no_other_doc(nlp):
    texts = ["Mluvili jsme s panem Kohoutem. Psali i Kohoutovi.", "Svítalo. Kohout zakokrhal."]
    alone = [[(t.lemma_, t.tag_) for t in nlp(text)] for text in texts]
    assert [[(t.lemma_, t.tag_) for t in doc] for doc in nlp.pipe(texts)] == alone


def test_foreign_words_are_marked(nlp):
    assert token_of(nlp, "Pracuje ve firmě Global [Energy] Partners.").morph.get("Foreign") == [
        "Yes"
    ]
    assert not token_of(nlp, "Pracuje v [Praze].").morph.get("Foreign")


def test_the_variant_8_is_colloquial_in_pdtc():
    assert "Style=Coll" in to_universal("přijít", "VB-P---1P-AAP-8")[1]
    assert "Abbr" not in to_universal("dům", "NNIP7-----A---8", pdtc=True)[1]
    assert "Abbr=Yes" in to_universal("rok", "NNIXX-----A---8")[1]


@pytest.mark.parametrize(("lemma", "start"), [("mnoho", "Ca"), ("pět", "Cn"), ("15", "C=")])
def test_a_brno_numeral_without_a_subclass(lemma, start):
    assert from_brno(lemma, "k4c1").startswith(start)


def test_stop_words_are_grammatical_words_in_all_their_forms(nlp):
    assert all(token.is_stop for token in nlp("Kterými jejichž nebudeme kvůli abychom"))
    assert not any(token.is_stop for token in nlp("článek děkuji člověk peníze"))


@pytest.mark.parametrize(
    "text", ["Po [zápase] odjel.", "Měl na [drese] bláto.", "Byl v [provozu]."]
)
def test_a_noun_in_s_or_z_has_both_locatives(nlp, text):
    assert token_of(nlp, text).morph.get("Case") == ["Loc"]
