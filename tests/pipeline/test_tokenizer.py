import pickle
import unicodedata

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from senselink_spacy import InputError, PipelineError
from senselink_spacy.pipeline.tokenizer import Tokenizer, blank
from senselink_spacy.segmentation.tokens import MAX_TOKEN_LENGTH

BLANK = {lang: blank(lang) for lang in ("cs", "en")}
PIECES = [*" \n\t\r\xa0.,-'’\"„“:/@1aAž\u030c\u200d\ufe0f🇨🇿👍", "n't", "www.", "Dr", ".cz"]
TEXTS = st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


def words(lang, text):
    return [token.text for token in BLANK[lang](text) if not token.is_space]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("5. května např. s doc. Novákem", "5 . května např . s doc . Novákem"),
        ("Volal, abychom přišli.", "Volal , abychom přišli ."),
        ("Je-li česko-slovenský...", "Je - li česko - slovenský . . ."),
        ("5.5.2021 v 18.30 za 3,5 %", "5 . 5 . 2021 v 18.30 za 3,5 %"),
        ("1.250.000,50 Kč, 3:1, A4", "1.250.000,50 Kč , 3 : 1 , A4"),
        ("„Ano,“ řekl O'Brien (s.r.o.)", "„ Ano , “ řekl O'Brien ( s . r . o . )"),
        ("(viz https://a.cz/b?c=1).", "( viz https://a.cz/b?c=1 ) ."),
        ("jan.novak@posta.cz, Seznam.cz.", "jan.novak@posta.cz , Seznam.cz ."),
        ("v\xa0Praze", "v Praze"),
        ("roz\xaddělit", "roz\xaddělit"),
        ("Fandíme 🇨🇿🇸🇰!", "Fandíme 🇨🇿 🇸🇰 !"),
        ("ahoj👍🏽👨‍👩‍👧❤️1️⃣ :-)", "ahoj 👍🏽 👨‍👩‍👧 ❤️ 1️⃣ :-)"),
    ],
)
def test_czech_tokens(text, expected):
    assert words("cs", text) == expected.split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I don't, can't and cannot.", "I do n't , ca n't and can not ."),
        ("She’s gonna see John's dogs' toys", "She ’s gon na see John 's dogs ' toys"),
        ("Dr. Lee left the U.S. at 5:30 p.m. today", "Dr. Lee left the U.S. at 5:30 p.m. today"),
        ("He left the U.S.", "He left the U.S ."),
        ("a well-known e-mail -- really?!", "a well - known e-mail -- really ?!"),
        ("$1,200.50 on 11/28/2000 at AT&T", "$ 1,200.50 on 11/28/2000 at AT&T"),
        ("I said no. No. 5 o'clock", "I said no . No. 5 o'clock"),
    ],
)
def test_english_tokens(text, expected):
    assert words("en", text) == expected.split()


def test_combining_marks_stay_in_their_word():
    text = unicodedata.normalize("NFD", "Kůň běží.")
    assert words("cs", text) == [*text[:-1].split(), "."]


def test_whitespace_is_cut_as_spacy_cuts_it():
    text = " Prší.\n\n \nJdeme  ven \t domů "
    ours, theirs = BLANK["cs"](text), spacy.blank("cs")(text)
    assert [(t.text, t.idx) for t in ours] == [(t.text, t.idx) for t in theirs]


@pytest.mark.parametrize("lang", BLANK)
@settings(max_examples=300)
@given(text=TEXTS)
def test_text_and_offsets_never_change(lang, text):
    doc = BLANK[lang](text)
    assert doc.text == text
    for token in doc:
        assert text[token.idx : token.idx + len(token)] == token.text
        assert token.is_space or not any(map(str.isspace, token.text))


@pytest.mark.parametrize("lang", BLANK)
@pytest.mark.parametrize("unit", ["a", "1", " ", ".", "a.", "a-", "\u030c", "http://"])
def test_long_runs_are_cut_and_kept(lang, unit):
    text = unit * 5000
    doc = BLANK[lang](text)
    assert doc.text == text
    assert max(map(len, doc)) <= MAX_TOKEN_LENGTH


def test_a_lone_surrogate_is_named():
    with pytest.raises(InputError, match="encoding"):
        BLANK["cs"]("k\udcf9ň")


def test_another_language_is_refused():
    with pytest.raises(PipelineError, match=r"spacy\.blank\('de'\)"):
        blank("de")


def test_it_survives_saving_and_pickling(tmp_path):
    BLANK["cs"].to_disk(tmp_path)
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(BLANK["cs"]))):
        assert isinstance(copy.tokenizer, Tokenizer)
        doc = copy("Je-li Novák")
        assert doc.vocab is copy.vocab
        assert [token.shape_ for token in doc] == ["Xx", "-", "xx", "Xxxxx"]
