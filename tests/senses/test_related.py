import pytest

from senselink_spacy.errors import InputError
from senselink_spacy.senses.alignment import Alignment
from senselink_spacy.senses.related import other_parts_of_speech, related_words


def test_words_of_the_same_stem_come_first():
    assert related_words("rain", "noun", "adj")[0] == "rainy"
    assert related_words("Sharpen", "VERB", "ADJ")[0].startswith("sharp")


def test_words_of_no_common_stem_are_related_by_their_head():
    assert {"see", "look"} <= set(related_words("eye", "n", "v"))


def test_a_word_is_not_related_to_itself():
    nouns = related_words("rain", "n", "n")
    assert "rain" not in nouns
    assert "rainfall" in nouns
    assert len(nouns) == len(set(nouns))


def test_an_unknown_word_has_no_relatives():
    assert related_words("glorf", "n", "v") == []


def test_a_paragraph_gives_each_other_part_of_speech():
    assert list(other_parts_of_speech(Alignment.load(), "348.n.4", "rain")) == ["v", "adj", "adv"]
    with pytest.raises(InputError, match="no paragraph"):
        other_parts_of_speech(Alignment.load(), "rain", "rain")
