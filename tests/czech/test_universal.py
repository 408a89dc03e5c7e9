import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.parts_of_speech import IDS

from senselink_spacy.czech.prague import describe, uses_pdtc
from senselink_spacy.czech.universal import to_universal


@pytest.mark.parametrize(
    ("lemma", "tag", "upos", "features"),
    [
        ("žena", "NNFS6-----A----", "NOUN", "Case=Loc|Gender=Fem|Number=Sing"),
        ("Brno", "NNNS2-----A----", "PROPN", "Case=Gen|Gender=Neut|Number=Sing"),
        ("Kč", "NNFXX-----A---8", "NOUN", "Abbr=Yes|Gender=Fem"),
        ("řešení", "NNNS1-----A----", "NOUN", "Case=Nom|Gender=Neut|Number=Sing|VerbForm=Vnoun"),
        ("století", "NNNS1-----A----", "NOUN", "Case=Nom|Gender=Neut|Number=Sing"),
        (
            "nový",
            "AAFS1----3A----",
            "ADJ",
            "Case=Nom|Degree=Sup|Gender=Fem|Number=Sing|Polarity=Pos",
        ),
        ("každý", "AAFS1----1A----", "DET", "Case=Nom|Gender=Fem|Number=Sing|PronType=Tot"),
        ("přijít", "Vf--------N----", "VERB", "Aspect=Perf|Polarity=Neg|VerbForm=Inf"),
        ("být", "Vf--------A----", "AUX", "Aspect=Imp|Polarity=Pos|VerbForm=Inf"),
        ("aby", "J,-P---1-------", "SCONJ", "Mood=Cnd|Number=Plur|Person=1"),
        ("se", "P7-X3----------", "PRON", "Case=Dat|PronType=Prs|Reflex=Yes|Variant=Short"),
        ("něco", "PZ--4----------", "PRON", "Animacy=Inan|Case=Acc|PronType=Ind"),
        ("nějaký", "PZXP2----------", "DET", "Case=Gen|Number=Plur|PronType=Ind"),
        ("dva", "ClXP2----------", "NUM", "Case=Gen|Number=Plur|NumForm=Word|NumType=Card"),
        ("poprvé", "Cv-------------", "ADV", "NumType=Ord"),
        ("nikdy", "Db-------------", "ADV", "PronType=Neg"),
        ("%", "Z:-------------", "SYM", ""),
        ("😀", "Z:-------------", "SYM", ""),
        (",", "Z:-------------", "PUNCT", ""),
        ("xqzt", "X@-------------", "X", ""),
        # PDT-C
        ("USA", "BNXXX-----A----", "PROPN", "Abbr=Yes"),
        ("blue", "F%-------------", "X", "Foreign=Yes"),
        ("nic", "PY--4----------", "PRON", "Case=Acc|PronType=Neg"),
        ("věnovat", "Vf--------A-B--", "VERB", "Aspect=Imp,Perf|Polarity=Pos|VerbForm=Inf"),
        ("být", "Vc----------Im-", "AUX", "Aspect=Imp|Mood=Cnd|Number=Plur|Person=1|VerbForm=Fin"),
    ],
)
def test_converts(lemma, tag, upos, features):
    assert to_universal(lemma, tag) == (upos, features)


def test_the_convention_settles_a_tag_that_both_have():
    assert "PrepCase=Pre" in to_universal("on", "P5ZS3--3-------")[1]
    assert "Variant=Short" in to_universal("on", "P5ZS3--3-------", pdtc=True)[1]
    assert uses_pdtc(["Z:-------------", "Vf--------A-P--"])
    assert not uses_pdtc(["Vf--------A----", "VBZ"])


@pytest.mark.parametrize(("verb", "aspect"), [("blurkovat", "Imp"), ("vyblurknout", "Perf")])
def test_an_unknown_verb_gets_the_aspect_of_its_shape(verb, aspect):
    assert f"Aspect={aspect}|" in to_universal(verb, "Vf--------A----")[1]


@settings(max_examples=200)
@given(st.text(max_size=8), st.text("NAPCVDRJTZXBSFMIQ124578-csv", max_size=16))
def test_any_input_gives_a_valid_upos_and_sorted_features(lemma, tag):
    upos, features = to_universal(lemma, tag)
    assert upos in IDS
    pairs = features.split("|") if features else []
    assert all(re.fullmatch(r"[A-Za-z\[\]]+=[\w,]+", pair) for pair in pairs)
    names = [pair.split("=")[0].lower() for pair in pairs]
    assert names == sorted(set(names))


def test_describes_a_tag_in_words():
    assert describe("NNFS6-----A----") == "noun, feminine, singular, locative"
    assert describe("NNP") == ""
