"""The packaged rules, on the readings that the packaged analyser gives."""

import re

import pytest
import spacy

from senselink_spacy.czech.rules import RuleSet
from senselink_spacy.czech.rules.rule_set import packaged_grammar
from senselink_spacy.morphology.lattice import Lattice
from senselink_spacy.morphology.readings import Reading, ReadingSet
from senselink_spacy.morphology.table import ReadingTable
from senselink_spacy.tagger_model import packaged_model

RULES = RuleSet()


def removers(example, *tags):
    """The rule against each of `tags`, which stand for the readings of the word in brackets."""
    analyser, sentence = packaged_model("cs").analyser(), []
    for word in re.findall(r"\[\w+\]|\w+|\S", example):
        if word.startswith("["):
            position, word = len(sentence), word[1:-1]
            readings = ReadingSet.of("lexicon", word, [Reading(word, tag) for tag in tags])
        else:
            readings = analyser.reading_set(word)
        sentence.append((word, readings))
    lattice = Lattice.of(ReadingTable(), [sentence])
    verdicts = RULES.apply(lattice)[lattice.offsets[position] : lattice.offsets[position + 1]]
    return [["", *RULES.names][verdict] for verdict in verdicts]


@pytest.mark.parametrize("rule", packaged_grammar()["rule"], ids=RULES.names)
def test_each_rule_does_what_its_example_says(rule):
    assert rule["about"]
    assert removers(rule["example"], rule["right_tag"], rule["wrong_tag"]) == ["", rule["name"]]


@pytest.mark.parametrize(
    ("example", "right", "wrong"),
    [
        ("Koupil [si] to a dal mi to.", "P7-X3----------", "NNNXX-----A----"),
        ("Koupil si to a dal [mi] to.", "PH-S3--1-------", "NNNXX-----A----"),
        ("KOUPIL [SI] TO.", "P7-X3----------", "NNNXX-----A----"),
        ("[SE] PSEM NEJDU.", "RV--7----------", "P7-X4----------"),
        ("„[Se] psem nejdu.“", "RV--7----------", "P7-X4----------"),
        ("BYDLÍ NA [MORAVĚ].", "NNFS6-----A----", "NNFS3-----A----"),
        # PDT-C
        ("Znám [její] sestru.", "P9FS4FS3-------", "P9FS3FS3-------"),
        ("Přišel k [ní].", "PEFS3--3------1", "PEFS2--3------1"),
        ("Bydlí [v] lese.", "RR--6----------", "Q3-------------"),
        ("Oni se [musí] učit.", "VB-P---3P-AAI--", "VB-S---3P-AAI--"),
    ],
)
def test_removes(example, right, wrong):
    kept, removed = removers(example, right, wrong)
    assert removed
    assert not kept


@pytest.mark.parametrize(
    ("example", "right", "other"),
    [
        ("Vážení [hosté], vítejte.", "NNMP5-----A----", "NNMP1-----A----"),
        ("Byl v Praze, Brně a [Ostravě].", "NNFS6-----A----", "NNFS3-----A----"),
        ("V pravém slova [smyslu].", "NNIS6-----A----", "NNIS2-----A----"),
        ("Koupil to [za] pouhých deset korun.", "RR--4----------", "RR--2----------"),
        ("Měl sud [plný] vody.", "AAIS4----1A----", "AAFP1----1A---6"),
        ("Je nutné [situaci] zvážit.", "NNFS4-----A----", "NNFS3-----A----"),
        ("Vitamin [A] pomáhá zraku.", "NNNXX-----A----", "J^-------------"),
        ("Firma Alfa, a. [s]., roste.", "NNFXX-----A---8", "RR--7----------"),
        ("Psali o tom [v] Praha Post.", "RR--6----------", "RR--4----------"),
        ("Bydlí v Komenského [ulici].", "NNFS6-----A----", "NNFS3-----A----"),
        ("Psal o rychle se měnící [situaci].", "NNFS6-----A----", "NNFS3-----A----"),
        ("Žil v lese, kde rostou houby, a [chatě].", "NNFS6-----A----", "NNFS3-----A----"),
        ("Je drahý, [nemluvě] o dani.", "VeYS------N----", "NNFS3-----A----"),
        ("Viděl [je] tam.", "PPXP4--3-------", "VB-S---3P-AA---"),
        ("Mluvil [se] třemi muži.", "RV--7----------", "P7-X4----------"),
        ("Má [dlouhý] nohy.", "AAFP4----1A---6", "AAIS1----1A----"),
        ("To je [dobrý].", "AANS1----1A---6", "AAIS1----1A----"),
    ],
)
def test_spares(example, right, other):
    assert removers(example, right, other)[0] == ""


def test_the_papers_filters_work_with_no_tagger():
    nlp = spacy.blank("cs")
    nlp.add_pipe("czech_morph_filter")
    doc = nlp("Koupil si to a dal mi to. Se psem nejdu.")
    kinds = {token.text: {tag[0] for _, tag in token._.morph_candidates} for token in doc}
    assert "N" not in kinds["si"] | kinds["mi"]
    assert kinds["Se"] == {"R"}


def test_a_users_choice_of_rules_is_saved_with_the_pipeline(tmp_path):
    rule = {"name": "žádný čtvrtý", "remove": r'[tag="N.{3}4.*" & word="hrad" & tag!="J\^"]'}
    nlp = spacy.blank("cs")
    config = {"disabled_rules": ["initial-se"], "extra_rules": [rule]}
    nlp.add_pipe("czech_morph_filter", config=config)
    nlp.to_disk(tmp_path)
    se, castle = spacy.load(tmp_path)("Se hrad")
    assert "initial-se" not in {removal.rule for removal in se._.morph_removed}
    assert ("NNIS4-----A----", rule["name"]) in [(r.tag, r.rule) for r in castle._.morph_removed]
