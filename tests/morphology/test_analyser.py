import pytest
from hypothesis import given
from hypothesis import strategies as st

from senselink_spacy.morphology import lexicon
from senselink_spacy.morphology.analyser import Analyser
from senselink_spacy.morphology.readings import Reading
from senselink_spacy.tagger_model import packaged_model

czech_words = st.text("aábcčdeéějknoprřstuůvyýzžNEJ", min_size=1, max_size=12)


@pytest.fixture(scope="module")
def analyser():
    return packaged_model("cs").analyser()


@pytest.mark.parametrize("lang", ["cs", "en"])
@given(st.text(min_size=1) | czech_words)
def test_every_word_has_a_bounded_number_of_readings(lang, word):
    readings = packaged_model(lang).analyser().readings(word)
    assert 0 < len(readings) <= 100
    assert all(reading.lemma and reading.tag for reading in readings)


@pytest.mark.parametrize(
    ("word", "lemma", "tag", "source"),
    [
        ("ženou", "žena", "NNFS7-----A----", "lexicon"),
        ("ženou", "hnát", "VB-P---3P-AA---", "lexicon"),
        ("delší", "dlouhý", "AANP4----2A----", "lexicon"),
        ("nedoplavali", "doplavat", "VpMP---XR-NA---", None),
        ("nejnemodernějšího", "moderní", "AAIS2----3N----", "prefix"),
        ("pseudoodborníkům", "pseudoodborník", "NNMP3-----A----", "prefix"),
        ("blurkovitého", "blurkovitý", "AAIS2----1A----", "guesser"),
        ("neblurkovali", "blurkovat", "VpMP---XR-NA---", "guesser"),
        ("Blurkovskému", "Blurkovský", "NNMS3-----A----", "guesser"),
        ("Blurkovy", "Blurkův", "AUFS2M---------", "guesser"),
        ("Šroubovák", "Šroubovák", "NNMS1-----A----", "lexicon"),
        ("90210", "90210", "C=-------------", "number"),
        ("MCMXLVII", "MCMXLVII", "C}-------------", None),
    ],
)
def test_each_step_of_the_cascade(analyser, word, lemma, tag, source):
    assert Reading(lemma, tag) in analyser.readings(word)
    assert source in (None, analyser.reading_set(word).source)


def test_a_preposition_has_only_its_own_cases(analyser):
    assert {tag for _, tag in analyser.readings("pro") if tag[0] == "R"} == {"RR--4----------"}


def test_a_dictionary_adds_and_removes_readings(analyser):
    class Dictionary:
        def readings(self, word):
            return [Reading("blurkat", "Vi-S---2--A----")] if word == "blurk" else []

    plugged = Analyser(analyser.lexicon, analyser.morphology, dictionary=Dictionary())
    assert plugged.readings("blurk") == [Reading("blurkat", "Vi-S---2--A----")]
    assert plugged.readings("ženou") == analyser.readings("ženou")


def test_starting_the_table_afresh_changes_no_result(cs, monkeypatch):
    texts = ["Neblurkovali pseudoodborníkům.", "Deti ctou knizky.", "Minivlak NEJEDE."]

    def results():
        return [[(t.tag_, t.lemma_, t._.morph_candidates) for t in cs(text)] for text in texts]

    expected = results()
    monkeypatch.setattr(lexicon, "MOST_ADDED_SETS", 0)
    assert results() == expected
