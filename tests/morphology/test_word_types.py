from hypothesis import given, settings
from hypothesis import strategies as st

from senselink_spacy.morphology.word_types import (
    FIRST_LETTER,
    IS_PLAIN,
    TRAITS,
    WordTypes,
    traits_of,
)
from senselink_spacy.segmentation.normalising import normal_form

TEXTS = st.text("abžAŽİßŉ5.- \n\u0301ж", min_size=1, max_size=5) | st.text(
    st.characters(max_codepoint=0x190, categories=["L"]), min_size=1, max_size=4
)


@settings(max_examples=300)
@given(st.lists(st.lists(TEXTS)))
def test_types_taken_in_bulk_have_their_own_traits_and_letters(batches):
    types = WordTypes([])
    for batch in batches:
        types.texts += batch
        types.catch_up()
    for number, text in enumerate(types.texts):
        start, end = types.rows[number : number + 2, FIRST_LETTER]
        assert "".join(map(chr, types.letters[start:end])) == normal_form(text).lower()
        assert types.rows[number, TRAITS] & ~IS_PLAIN == traits_of(text)


def test_only_words_of_three_latin_letters_without_an_inner_capital_are_plain():
    types = WordTypes(["řeč", "slovo", "na", "Řeč", "mp3", "ŘEČ", "слово"])
    assert (types.rows[:7, TRAITS] & IS_PLAIN).nonzero()[0].tolist() == [0, 1, 3]
