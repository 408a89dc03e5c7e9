import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from senselink_spacy.czech.brno import from_brno, is_brno, to_brno
from senselink_spacy.czech.prague import is_prague
from senselink_spacy.czech.universal import to_universal

PAIRS = [
    ("hrad", "NNIS1-----A----", "k1gInSc1"),
    ("nový", "AAFP6----2N----", "k2eNgFnPc6d2"),
    ("dobrý", "AAFS2----1A---6", "k2eAgFnSc2d1wH"),
    ("já", "PH-S3--1-------", "k3p1nSc3xP"),
    ("se", "P7-X4----------", "k3c4xPyF"),
    ("svůj", "P8FS4----------", "k3gFnSc4xOyF"),
    ("ten", "PDNS1----------", "k3gNnSc1xD"),
    ("který", "P4FS1----------", "k3gFnSc1yR"),
    ("nic", "PW--4----------", "k3nSc4hTyN"),
    ("kdo", "PKM-1----------", "k3nSc1hPyQ"),
    ("on", "PPXP3--3-------", "k3p3gMnPc3xP"),
    ("tentýž", "PDFS1----------", "k3gFnSc1xT"),
    ("pět", "Cn-S4----------", "k4c4xC"),
    ("tolik", "Ca--4----------", "k4c4xD"),
    ("poprvé", "Cv-------------", "k4xO"),
    ("jeden", "ClFS2----------", "k4gFnSc2xC"),
    ("druhý", "CrIS6----------", "k4gInSc6xO"),
    ("5", "C=-------------", "k4"),
    ("být", "VB-S---3P-AA---", "k5eAaImIp3nS"),
    ("být", "VB-P---1F-NA---", "k5eNaImBp1nP"),
    ("udělat", "VpMP---XR-AA---", "k5eAaPmAgMnP"),
    ("udělaný", "VsNS---XX-AP---", "k5eAaPmNgNnS"),
    ("dělat", "Vi-P---2--A----", "k5eAaImRp2nP"),
    ("koupit", "Vf--------A----", "k5eAaPmF"),
    ("rychle", "Dg-------3A----", "k6eAd3"),
    ("nikdy", "Db-------------", "k6eAd1yN"),
    ("v", "RV--6----------", "k7c6"),
    ("a", "J^-------------", "k8xC"),
    ("že", "J,-------------", "k8xS"),
    ("asi", "TT-------------", "k9"),
    ("ach", "II-------------", "k0"),
    ("aby", "J,-P---1-------", "kYmCp1nP"),
    ("být", "Vc-S---1-------", "kYmCp1nS"),
    ("ha", "NNIXX-----A---8", "kA"),
    (",", "Z:-------------", "kIx,"),
]


@pytest.mark.parametrize(("lemma", "prague", "brno"), PAIRS)
def test_converts_both_ways(lemma, prague, brno):
    assert to_brno(lemma, prague) == brno
    back = from_brno(lemma, brno)
    assert to_brno(lemma, back) == brno
    assert to_universal(lemma, back)[0] == to_universal(lemma, prague)[0]


@pytest.mark.parametrize(
    ("lemma", "tag", "brno"),
    [
        ("věnovat", "VpFS----R-AAB--", "k5eAaBmAgFnS"),
        ("být", "Vc----------Ie-", "kYmCp2nP"),
        ("USA", "BNXXX-----A----", "kA"),
        ("on", "PEFS4--3------1", "k3p3gFnSc4xP"),
    ],
)
def test_converts_pdtc_tags(lemma, tag, brno):
    assert to_brno(lemma, tag) == brno


def test_agreement_settles_what_the_prague_tag_leaves_open():
    rose, rose_too = "VpYS---XR-AA---", "VpQW---XR-AA---"
    assert to_brno("vyrůst", rose) == "k5eAaPmAgMnS"
    assert to_brno("vyrůst", rose, before=["NNIS1-----A----"]) == "k5eAaPmAgInS"
    assert to_brno("vyrůst", rose_too, after=["NNNP1-----A----"]) == "k5eAaPmAgNnP"
    assert to_brno("ten", "PDXP2----------", after=["NNFP2-----A----"]) == "k3gFnPc2xD"
    assert to_brno("jeho", "PSXXXZS3-------", after=["NNFS6-----A----"]) == "k3p3gFnSc6xO"


def test_attributes_are_read_in_any_order():
    assert from_brno("on", "k3p3gFnSc4xPqP") == from_brno("on", "k3xPgFnSc4p3")


@settings(max_examples=200)
@given(st.text(max_size=6), st.text("NAPCVDRJTZXBSFMIQW12478-cps", max_size=16))
def test_any_tag_gives_a_brno_tag(lemma, tag):
    assert is_brno(to_brno(lemma, tag, [tag], [tag]))


@settings(max_examples=200)
@given(st.text(max_size=6), st.from_regex(r"k[0-9AYIZ]([gncpmxyde][A-Z1-7]){0,5}", fullmatch=True))
def test_any_brno_tag_gives_a_prague_tag(lemma, tag):
    assert is_prague(from_brno(lemma, tag))
