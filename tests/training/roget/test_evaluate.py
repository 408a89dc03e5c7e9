import pytest

from senselink_spacy.errors import InputError
from senselink_spacy.senses.alignment import Alignment, Candidate
from senselink_spacy.training.roget.evaluate import Outcome, outcome
from senselink_spacy.training.roget.labels import OWN_LABELS, Label, read_labels
from senselink_spacy.training.roget.placements import Placement, shortlist
from senselink_spacy.training.roget.similarity import Rating, correlations, read_ratings


@pytest.mark.parametrize(
    ("best", "scores", "expected"),
    [
        (None, [], Outcome.NO_WORD),
        (None, [1.0], Outcome.NO_SENSE),
        (0, [1.0], Outcome.CORRECT),
        (1, [0.5, 0.5], Outcome.ALL_TIED),
        (1, [0.4, 0.4, 0.2], Outcome.TIED),
        (1, [0.6, 0.4], Outcome.SECOND),
        (2, [0.5, 0.3, 0.2], Outcome.MISSED),
    ],
)
def test_each_row_of_table_1(best, scores, expected):
    candidates = [Candidate(index, score, False, True) for index, score in enumerate(scores)]
    assert outcome(Label(0, best, (), (0,)), candidates) is expected


def test_a_label_names_its_paragraph_by_line_or_by_id(tmp_path):
    (path := tmp_path / "senses.tsv").write_text(
        "sense_key\tbest\theads\nrain%1:19:00::\t8296\t348\nrain%1:19:00::\t348.n.4\t348\n"
    )
    by_line, by_id = read_labels(path, Alignment.load())
    assert by_line == by_id
    path.write_text("sense_key\tbest\theads\nrain%1:19:00::\t8297\t348\n")
    with pytest.raises(InputError, match=r"line 2: .* no paragraph 8297"):
        read_labels(path, Alignment.load())


def test_our_labels_are_distinct_and_name_paragraphs_that_list_the_word():
    alignment = Alignment.load()
    labels = read_labels(OWN_LABELS, alignment)
    assert len({label.sense for label in labels}) == len(labels)
    for sense, best, also, heads, *_ in labels:
        listing = alignment.listing(
            alignment.inventory.lemma(sense), alignment.inventory.pos(sense)
        )
        assert {best, *also} - {None} <= set(listing)
        assert best is None or alignment.paragraph_head[best] in heads


def test_behind_a_listed_leader_the_listed_rivals_come_first():
    rows = [(0, 0.2, False, 0), (1, 0.1, True, 0), (2, 0.6, True, 0), (3, 0.05, False, 0)]
    assert [kept.paragraph for kept in shortlist([Placement(*row) for row in rows])] == [2, 1, 3]


def test_ratings_are_read_below_a_title_with_any_separator(tmp_path):
    (path := tmp_path / "pairs.csv").write_text("Pairs\nsofa;couch;3,9\n\nfog\tking\t0.1\n")
    assert read_ratings(path) == [Rating("sofa", "couch", 3.9), Rating("fog", "king", 0.1)]


def test_a_pair_that_a_measure_lacks_counts_as_unlike():
    ratings = [Rating("a", "", 0), Rating("b", "", 1), Rating("c", "", 4)]
    pearson, spearman = correlations(ratings, lambda word, _: {"b": 0.5, "c": 1.0}.get(word))
    assert (pearson, spearman) == pytest.approx((0.9608, 1), abs=1e-4)
