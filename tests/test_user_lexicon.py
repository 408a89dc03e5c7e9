import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from senselink_spacy import InputError, ModelError

LOCATIVE = "NNIS6-----A----"
COMPONENTS = ["czech_morph_filter", "hmm_tagger"]


@pytest.fixture
def nlp():
    return pipeline()


def pipeline():
    built = spacy.blank("cs")
    for name in COMPONENTS:
        built.add_pipe(name)
    return built


def reading(nlp, text="Bydlí v Lhotkově."):
    token = nlp(text)[2]
    return token.lemma_, token.tag_


@pytest.mark.parametrize("component", COMPONENTS)
@pytest.mark.parametrize(
    "word",
    [
        {"form": "Lhotkově", "lemma": "Lhotkov", "tag": LOCATIVE},
        {"form": "Lhotkově", "lemma": "Lhotkov", "tag": "nnis6"},
        {"lemma": "Lhotkov", "like": "Benešov"},
    ],
)
def test_own_words_are_used_and_saved(nlp, component, word, tmp_path):
    nlp("Bydlí v Lhotkově.")
    nlp.get_pipe(component).add_words([word])
    nlp.to_disk(tmp_path)
    for pipeline in (nlp, spacy.load(tmp_path)):
        lemma, tag = reading(pipeline)
        assert (lemma, tag[:5]) == ("Lhotkov", "NNIS6")


def test_a_form_without_a_tag_gets_the_lemma_in_any_case(nlp):
    nlp.get_pipe("czech_morph_filter").add_words([{"form": "Lhotkově", "lemma": "Lhotkovice"}])
    assert reading(nlp, "BYDLÍ V LHOTKOVĚ.")[0] == "Lhotkovice"
    assert reading(pipeline())[0] != "Lhotkovice"


def test_a_verb_inflects_like_another(nlp):
    nlp.get_pipe("czech_morph_filter").add_words([{"lemma": "xqat", "like": "dělat"}])
    assert reading(nlp, "My to nexqáme.") == ("xqat", "VB-P---1P-NA---")


def test_english_words_take_the_tags_that_users_see():
    nlp = spacy.blank("en")
    nlp.add_pipe("hmm_tagger").add_words([{"form": "boxen", "lemma": "box", "tag": "NNS"}])
    assert reading(nlp, "We bought boxen.") == ("box", "NNS")


@pytest.mark.parametrize(
    "table",
    [
        f"Lhotkově\tLhotka\t{LOCATIVE}\n",
        f"\ufeffMy words\r\n\r\nTag;FORM;Lemma\r\n{LOCATIVE};Lhotkově;Lhotka\r\n;;\r\n",
        f'"Lhotkově", "Lhotka", "{LOCATIVE}"',
    ],
)
def test_tables_as_users_save_them(nlp, table, tmp_path):
    (tmp_path / "words.csv").write_bytes(table.encode())
    nlp.get_pipe("czech_morph_filter").initialize(words=str(tmp_path / "words.csv"))
    assert reading(nlp) == ("Lhotka", LOCATIVE)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("psovi,pes,k1gMnSc3,", "not a tag"),
        (",Lhotkov,,Xqzt", "no lemma 'Xqzt'"),
        (",Lhotkov,,žena", "end differently"),
        ("psovi,,,", "no word"),
        ("Nová Ves,Nová Ves,,", "mrec_matcher"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_added(nlp, row, cause, tmp_path):
    path = tmp_path / "words.csv"
    path.write_text(f"form,lemma,tag,like\nLhotkově,Lhotka,{LOCATIVE},\n{row}\n", "utf-8")
    with pytest.raises(InputError, match=f"words.csv, line 3: .*{cause}"):
        nlp.get_pipe("czech_morph_filter").read_words(path)
    assert reading(nlp)[0] != "Lhotka"


@given(st.text('form,lemaik\t\n"NS6- ůž', max_size=40) | st.text())
def test_any_table_is_read_or_refused_with_our_error(tmp_path_factory, text):
    path = tmp_path_factory.mktemp("words") / "words.tsv"
    path.write_text(text, "utf-8")
    nlp = pipeline()
    try:
        nlp.get_pipe("czech_morph_filter").read_words(path)
    except InputError as error:
        assert "words.tsv" in str(error)
    assert all(token.tag_ for token in nlp(text))


def test_a_file_that_is_no_dictionary_is_refused(nlp, tmp_path):
    (tmp_path / "my.dict").write_text("pes")
    with pytest.raises(ModelError, match="no MorphoDiTa dictionary"):
        nlp.get_pipe("czech_morph_filter").use_dictionary(tmp_path / "my.dict")
