from typer.testing import CliRunner

from senselink_spacy.cli.app import app
from senselink_spacy.czech.rules import RuleSet
from senselink_spacy.morphology.lattice import Lattice
from senselink_spacy.morphology.readings import Reading, ReadingSet
from senselink_spacy.morphology.table import ReadingTable
from senselink_spacy.training.rules import score_rules


def test_counts_tags_not_readings_and_skips_words_without_a_label():
    readings = [Reading("a", "A"), Reading("b", "A"), Reading("a", "B"), Reading("a", "C")]
    word = ("x", ReadingSet.of("lexicon", "x", readings))
    lattice = Lattice.of(ReadingTable(), [[word] * 5])
    extra = [{"name": "one", "remove": '[lemma="b"]'}, {"name": "two", "remove": '[tag="B|C"]'}]
    scores = score_rules(RuleSet(extra=extra), lattice, ["A", "A", "B", "D", ""])
    assert scores[:5] == (4, 3, 1, 25, 50)
    assert scores.rules[-2:] == [("one", 0, 0, 0), ("two", 4, 8, 1)]
    assert scores.rules[-1].precision == 75


def test_the_command_scores_a_users_rule(tmp_path):
    treebank, extra = tmp_path / "tiny.conllu", tmp_path / "rules.toml"
    treebank.write_text("1\thrad\thrad\tNOUN\tNNIS1-----A----\t_\t_\t_\t_\t_\n", encoding="utf-8")
    extra.write_text("[[rule]]\nname = 'rash'\nremove = '[tag=\"....1.*\"]'\n", encoding="utf-8")
    result = CliRunner().invoke(app, ["evaluate", "rules", str(treebank), "--extra", str(extra)])
    assert ["rash", "1", "1", "1", "0.00"] in map(str.split, result.output.splitlines())
    assert "Right tag removed: 100.00%" in result.output


def test_the_command_refuses_a_treebank_without_prague_tags(tmp_path):
    treebank = tmp_path / "english.conllu"
    treebank.write_text("1\tdog\tdog\tNOUN\tNN\t_\t_\t_\t_\t_\n", encoding="utf-8")
    result = CliRunner().invoke(app, ["evaluate", "rules", str(treebank)])
    assert result.exit_code == 1
    assert "no Prague tags" in result.output
