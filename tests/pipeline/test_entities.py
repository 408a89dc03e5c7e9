import pickle
import random
from pathlib import Path

import pytest
import spacy
from spacy import displacy
from spacy.cli.train import train
from spacy.tokens import Doc, DocBin, Span
from spacy.training import Example

import senselink_spacy as sl
from senselink_spacy.errors import InputError, PipelineError
from senselink_spacy.phrases.name_features import LONGEST_NAME

LATER = ["mrec_matcher", "roget_sense"]
NLP = {lang: sl.load(lang, exclude=LATER) for lang in ("cs", "en")}
TEXTS = {
    "cs": [
        "Ministr jednal v Bruselu s Angelou Merkelovou.",
        "Studuje na Masarykově univerzitě v Brně.\n\nPak odjede do Spojených států.",
        "Nic se nestalo.",
        "",
        "Jan Vlk přišel pozdě. Vlk se omluvil.",
    ],
    "en": ["Barack Obama spoke in Berlin.", "Apple reported higher profits.", " ", "It rained."],
}


def names(doc):
    return [(ent.text, ent.label_, ent.id_) for ent in doc.ents]


def alone(lang):
    nlp = spacy.blank(lang)
    return nlp, nlp.add_pipe("senselink_entities")


@pytest.mark.parametrize(
    ("text", "label", "form"),
    [
        ("Ministr jednal v Bruselu.", "LOC", "Brusel"),
        ("Opravili most přes Loučnou.", "LOC", "Loučná"),
        ("Studuje na Masarykově univerzitě.", "ORG", "Masarykova univerzita"),
        ("Mluvil s Horákovou.", "PER", "Horáková"),
        ("Psali jsme Václavu Havlovi.", "PER", "Václav Havel"),
        ("Přijel z Ústí nad Labem.", "LOC", "Ústí nad Labem"),
        ("Žije ve Spojených státech.", "LOC", "Spojené státy"),
        ("Četl Čapkovy povídky.", "PER", "Čapek"),
        ("Přednášel Ing. Petr Novák.", "PER", "Petr Novák"),
    ],
)
def test_czech_names_have_a_label_and_a_dictionary_form(text, label, form):
    assert [name[1:] for name in names(NLP["cs"](text))] == [(label, form)]


@pytest.mark.parametrize("phrase", ["kamenného mostu", "bílého domu"])
def test_a_listed_name_needs_its_capital(phrase):
    assert names(NLP["cs"](f"Včera schválili opravu {phrase}.")) == []


def test_english_names():
    assert names(NLP["en"]("Apple hired Barack Obama in New York.")) == [
        ("Apple", "ORG", "Apple"),
        ("Barack Obama", "PER", "Barack Obama"),
        ("New York", "LOC", "New York"),
    ]


def test_it_works_without_a_tagger():
    doc = alone("cs")[0]("Včera mluvil v Praze s Karlem Čapkem.")
    assert names(doc) == [("Praze", "LOC", "Praha"), ("Karlem Čapkem", "PER", "Karel Čapek")]
    assert doc.has_annotation("ENT_IOB", require_complete=True)


def test_a_name_has_one_label_in_a_doc():
    doc = NLP["en"]("Michael Jordan scored twice. Fans flew to Jordan. Jordan smiled.")
    assert [ent.label_ for ent in doc.ents] == ["PER"] * 3
    assert NLP["en"]("Fans flew to Jordan.").ents[0].label_ == "LOC"


@pytest.mark.parametrize("lang", TEXTS)
def test_a_doc_gets_the_same_names_in_any_batch(lang):
    rng, expected = random.Random(0), {text: names(NLP[lang](text)) for text in TEXTS[lang]}
    for _ in range(10):
        texts = rng.choices(TEXTS[lang], k=rng.randint(1, 8))
        with NLP[lang].memory_zone():
            assert list(map(names, NLP[lang].pipe(texts))) == [expected[text] for text in texts]


def test_any_words_give_sound_names():
    rng = random.Random(1)
    words = 'Jan Novák z Prahy a ČEZ . , - " de Ing. III 7 EU ministerstvo financí'.split()
    for _ in range(60):
        text = "".join(
            rng.choice(words) + rng.choice("    \n\t") for _ in range(rng.randint(1, 40))
        )
        doc = NLP["cs"](text)
        for ent in doc.ents:
            assert ent.id_ and "\t" not in ent.text
            assert not (ent[0].is_space or ent[-1].is_space)
            assert not any(token.is_sent_start for token in ent[1:] if not token.is_space)
        assert all(chunk._.dictionary_form for chunk in doc.noun_chunks)


def test_a_list_is_not_one_name():
    people = [f"{a} {b}" for a in ("John", "Mary", "Peter") for b in ("Smith", "Jones", "Miller")]
    assert [ent.text for ent in NLP["en"]("\n".join(people * 30)).ents] == people * 30
    for lang, text in ("en", " ".join(people * 30)), ("cs", "Ing. " * 2000 + "Novák"):
        assert max(map(len, NLP[lang](text).ents), default=0) <= LONGEST_NAME


def test_a_name_goes_on_in_wrapped_prose():
    doc = NLP["en"](
        "The crowd had waited all afternoon in the cold rain for Barack\nObama to speak."
    )
    assert names(doc) == [("Barack\nObama", "PER", "Barack Obama")]


def test_entities_already_set_are_kept():
    doc = NLP["en"].make_doc("Barack Obama spoke in Berlin.")
    doc.ents = [Span(doc, 0, 2, "PRESIDENT", kb_id="Q76", span_id="44")]
    doc = NLP["en"](doc)
    assert names(doc) == [("Barack Obama", "PRESIDENT", "44"), ("Berlin", "LOC", "Berlin")]
    assert doc.ents[0].kb_id_ == "Q76"


def test_users_names_are_found_in_every_case_and_saved(tmp_path):
    nlp, component = alone("cs")
    component.add_patterns(
        [
            {"text": "Zelená liška", "label": "PUB"},
            {"text": "Rohlík", "label": "ORG", "id": "Rohlik.cz"},
        ]
    )
    text = "V Zelené lišce jedl rohlík od Rohlíku."
    expected = [("Zelené lišce", "PUB", "Zelená liška"), ("Rohlíku", "ORG", "Rohlik.cz")]
    nlp.to_disk(tmp_path)
    for pipeline in nlp, spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp)):
        assert names(pipeline(text)) == expected
    assert "PUB" in component.labels


@pytest.mark.parametrize(
    "pattern",
    ["Praha", {"text": "Praha"}, {"text": " ", "label": "X"}, {"pattern": "a", "label": "X"}],
)
def test_a_wrong_pattern_adds_nothing(pattern):
    component = alone("cs")[1]
    with pytest.raises(InputError, match="Can't add"):
        component.add_patterns([{"text": "Alza", "label": "SHOP"}, pattern])
    assert "SHOP" not in component.labels


def test_a_model_of_another_language_is_refused():
    with pytest.raises(PipelineError, match="for the language 'en'"):
        alone("cs")[1].from_bytes(alone("en")[1].to_bytes())


def test_displacy_shows_the_names():
    page = displacy.render(NLP["cs"]("Jednal v Bruselu."), style="ent", jupyter=False)
    assert "Bruselu" in page.partition("<mark")[2].partition("LOC")[0]


def drug_docs(vocab, drugs):
    frames = [
        "She took {} for the pain .",
        "We prescribed {} twice daily .",
        "He stopped {} today .",
    ]
    for drug in drugs.split():
        for frame in frames:
            words = frame.format(drug).split()
            yield Doc(vocab, words, ents=["B-DRUG" if word == drug else "O" for word in words])


DRUGS = "aspirin ibuprofen warfarin insulin codeine morphine heparin naproxen digoxin lithium"


def test_updates_teach_a_new_label():
    nlp = alone("en")[0]
    examples = [Example(nlp.make_doc(doc.text), doc) for doc in drug_docs(nlp.vocab, DRUGS)]
    nlp.initialize(lambda: examples)
    losses = [nlp.update(examples)["senselink_entities"] for _ in range(10)]
    assert losses[-1] < losses[0] / 4
    assert names(nlp("We prescribed tramadol twice daily.")) == [("tramadol", "DRUG", "tramadol")]
    assert nlp("Barack Obama spoke.").ents[0].label_ == "PER"


@pytest.mark.parametrize("learn", ["more", "anew"])
def test_spacy_train(tmp_path, learn):
    for name, drugs in ("train", DRUGS), ("dev", "tramadol penicillin"):
        DocBin(docs=drug_docs(NLP["en"].vocab, drugs)).to_disk(tmp_path / f"{name}.spacy")
    overrides = {f"paths.{name}": str(tmp_path / f"{name}.spacy") for name in ("train", "dev")}
    overrides["initialize.components.senselink_entities.learn"] = learn
    train(Path(sl.__file__).parent / "configs/names.cfg", tmp_path / "out", overrides=overrides)
    trained = spacy.load(tmp_path / "out/model-last")
    assert names(trained("She took zolpidem for the pain.")) == [("zolpidem", "DRUG", "zolpidem")]
    assert ("PER" in trained.get_pipe("senselink_entities").labels) == (learn == "more")
