from hypothesis import given
from hypothesis import strategies as st

from senselink_spacy.czech.lemma_traits import EndingTable
from senselink_spacy.training.lemma_traits import learn_endings
from senselink_spacy.training.tagsets import score_conversion


@given(st.dictionaries(st.text("aotuv", min_size=1, max_size=6), st.sampled_from("IPB")))
def test_the_table_gives_each_taught_lemma_its_label(labels):
    table = EndingTable(learn_endings(labels, "I"))
    assert {lemma: table[lemma] for lemma in labels} == labels


def test_the_table_generalises_by_ending_and_prefix():
    table = EndingTable(learn_endings({"dělat": "I", "dodělat": "P", "dodělávat": "I"}, "I"))
    assert (table["předělat"], table["předělávat"]) == ("P", "I")


def test_scores_a_conversion(tmp_path):
    path = tmp_path / "tiny.conllu"
    path.write_text(
        "1\tSpi\tspát\tVERB\tVi-S---2--A----\tAspect=Imp\t_\t_\t_\t_\n"
        "2\t!\t!\tSYM\tZ:-------------\t_\t_\t_\t_\t_\n",
        encoding="utf-8",
    )
    assert score_conversion(path) == (50, 50, 100)
