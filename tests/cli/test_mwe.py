import csv

import pytest
from typer.testing import CliRunner

from senselink_spacy.cli.app import app
from senselink_spacy.mwe.database import Database

TERMS = "text,label\nčerná díra,astronomy\nblikavý trpaslík,astronomy\nrudý obr,astronomy\n"
CORPUS = "Černé díry pohlcují blikavé trpaslíky. O černých dírách víme málo.\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "terms.csv").write_text(TERMS, "utf-8")
    (tmp_path / "corpus.txt").write_text(CORPUS, "utf-8")


def run(command):
    return CliRunner().invoke(app, ["mwe", *command.split()])


def table(path):
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


def test_build_reports_what_it_rejected_and_keeps_the_rest(tmp_path):
    (tmp_path / "more.txt").write_text("černá díra\nhvězda\nvelký třesk\n", "utf-8")
    result = run("build terms.csv more.txt -o db")
    assert "4 entries, 1 duplicates, 1 rejected" in result.stdout
    assert "more.txt, line 2: rejected 'hvězda'" in result.stderr
    assert "hvězda" in (tmp_path / "db" / "rejected.tsv").read_text("utf-8")
    assert Database.load(tmp_path / "db").describe(3) == ("phrase", "velký třesk", "more")


def test_the_table_of_derived_entries_builds_the_same_database(tmp_path):
    run("build terms.csv -o first --table derived.csv")
    assert table(tmp_path / "derived.csv")[1] == ["černá díra # černý díra |", "astronomy", "terms"]
    run("build derived.csv -o second")
    first, second = (tmp_path / name / "model.msgpack" for name in ("first", "second"))
    assert first.read_bytes() == second.read_bytes()


def test_a_failed_build_keeps_the_old_database(tmp_path):
    run("build terms.csv -o db")
    (tmp_path / "bad.txt").write_bytes("žlutá řeka\n".encode("cp1250"))
    result = run("build bad.txt -o db")
    assert result.exit_code == 1
    assert "--encoding" in result.stderr
    assert len(Database.load(tmp_path / "db")) == 3


def test_stats_is_the_papers_table(tmp_path):
    run("build terms.csv -o db")
    assert run("stats corpus.txt --database db -o table.csv").exit_code == 0
    assert table(tmp_path / "table.csv")[1:] == [
        [domain, "3", "3", "2", "66.7", "1", "1"] for domain in ("astronomy", "Total")
    ]
    assert "# not in corpus" in run("stats corpus.txt --database terms.csv").stdout


def test_stats_on_a_tagged_vertical_file_uses_its_lemmas(tmp_path):
    lines = "rudýma <l>rudý <c>k2eAgMnPc7d1\nobrama <l>obr <c>k1gMnPc7\n"
    (tmp_path / "tagged.vert").write_text(lines, "utf-8")
    run("stats tagged.vert --tagged --database terms.csv -o table.csv")
    assert table(tmp_path / "table.csv")[-1][:3] == ["Total", "3", "1"]


def test_missing_lists_what_has_no_sense(tmp_path):
    run("missing corpus.txt --database terms.csv -o missing.csv")
    assert table(tmp_path / "missing.csv")[1:] == [["blikavý trpaslík", "astronomy", "terms", "1"]]
    result = run("missing --database terms.csv --domain botany")
    assert result.exit_code == 1
    assert "astronomy" in result.stderr
