import json

import pytest
from spacy.language import Language

import senselink_spacy
from senselink_spacy.formats import dumps

TEXT = "Celá třída se mu smála na vysoké škole."


def expressions(jsonl):
    paragraph = json.loads(jsonl)
    return [[paragraph["tokens"][n]["text"] for n in each["tokens"]] for each in paragraph["mwe"]]


@Language.component("merge_subject", retokenizes=True)
def merge(doc, start=0, end=2):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[start:end])
    return doc


@pytest.mark.parametrize(
    ("start", "end", "left"),
    [
        (0, 2, [["se", "smála"], ["vysoké", "škole"]]),
        (0, 5, [["vysoké", "škole"]]),
        (7, 9, [["se", "smála"]]),
    ],
)
def test_expressions_are_written_on_their_own_words_after_a_merge(cs, start, end, left):
    doc = merge(cs(TEXT), start, end)
    assert expressions(dumps(doc, "jsonl")) == expressions(dumps(doc[:], "jsonl")) == left


def test_a_pipeline_may_merge_tokens_of_running_text(convert):
    nlp = senselink_spacy.load("cs")
    nlp.add_pipe("merge_subject")
    found = expressions(convert(nlp, TEXT, "text", "jsonl"))
    assert found == [["se", "smála"], ["vysoké", "škole"]]


def test_a_users_choice_of_spans_is_kept(cs):
    doc = cs(TEXT)
    doc.spans["mwe"] = [doc.spans["mwe"][1]]
    assert expressions(dumps(doc, "jsonl")) == [["vysoké", "škole"]]
