import pytest

import senselink_spacy


def found(doc):
    return [
        (span.label_, span.id_, " ".join(token.text for token in span._.mwe_tokens))
        for span in doc.spans["mwe"]
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She gave it up.", [("phrasal_verb", "give up", "gave up")]),
        ("They picked the old box up.", [("phrasal_verb", "pick up", "picked up")]),
        ("He put it on the table.", []),
        ("We hate red tape.", [("phrase", "red tape", "red tape")]),
        ("They sold hot dogs.", [("phrase", "hot dog", "hot dogs")]),
        ("She made up her mind.", [("phrase", "make up one's mind", "made up her mind")]),
        ("We met Mary Quillfeather.", [("person", "Mary Quillfeather", "Mary Quillfeather")]),
        ("He lives in New York.", [("toponym", "New York", "New York")]),
    ],
)
def test_packaged_expressions(en, text, expected):
    assert found(en(text)) == expected


@pytest.mark.parametrize("text", ["Machine Learning helps.", "MACHINE LEARNING helps."])
def test_letter_case_does_not_hide_an_entry(text):
    nlp = senselink_spacy.load("en", exclude=["roget_sense"])
    nlp.get_pipe("mrec_matcher").add_patterns([{"text": "machine learning", "label": "field"}])
    assert [span[:2] for span in found(nlp(text))] == [("field", "machine learning")]
