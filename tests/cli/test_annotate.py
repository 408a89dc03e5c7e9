import gzip
import json
import re
import shlex
from pathlib import Path

import conllu
import pytest
from spacy.tokens import DocBin
from typer.testing import CliRunner

from senselink_spacy.cli.app import app
from senselink_spacy.pipeline.tokenizer import blank

TEXT = "Včera se mu celá třída smála.\n"


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text(TEXT, "utf-8")


def annotate(arguments, stdin=None):
    result = CliRunner().invoke(app, ["annotate", *shlex.split(arguments)], stdin)
    assert result.exit_code == 0, result.exception
    return result.stdout


def failure(arguments):
    result = CliRunner().invoke(app, ["annotate", *shlex.split(arguments)], "")
    assert (result.exit_code, type(result.exception), result.stdout) == (1, SystemExit, "")
    return result.stderr


def test_standard_input_gives_conllu():
    (sentence,) = conllu.parse(annotate("--lang cs", TEXT))
    assert [word["form"] for word in sentence if "Mwe" in (word["misc"] or ())] == ["se", "smála"]
    assert (sentence[4]["lemma"], sentence[4]["xpos"]) == ("třída", "NNFS1-----A----")


@pytest.mark.parametrize(
    ("lang", "text"), [("cs", TEXT), ("en", "She gave it up.  The\nrain cut the red tape.")]
)
def test_jsonl_has_what_the_pipeline_gives(request, lang, text):
    record = json.loads(annotate(f"--lang {lang} --to jsonl", text))
    doc = request.getfixturevalue(lang)(text.strip())
    words = [token for token in doc if not token.is_space]
    for written, token in zip(record["tokens"], words, strict=True):
        assert (written["lemma"], written["tag"]) == (token.lemma_, token.tag_)
        assert written.get("wordnet") == (token._.wordnet_sense or None)
        sense = token._.roget_sense
        assert ("roget" in written) == (sense is not None)
        for name, value in written.get("roget", {}).items():
            assert value == pytest.approx(getattr(sense, name), abs=1e-3)
    assert any("roget" in written for written in record["tokens"])
    members = [[words[number] for number in each["tokens"]] for each in record["mwe"]]
    assert members == [span._.mwe_tokens for span in doc.spans["mwe"]] != []


def test_suffixes_choose_formats_and_compression():
    annotate("--lang cs a.txt -o b.vert.gz")
    assert gzip.decompress(Path("b.vert.gz").read_bytes()).startswith(b'<doc id="a.txt">\n')
    annotate("--lang cs b.vert.gz -o c.spacy")
    (doc,) = DocBin().from_disk("c.spacy").get_docs(blank("cs").vocab)
    assert doc.text.strip() == TEXT.strip()


def test_lines_as_paragraphs():
    assert len(annotate("--lang cs --to jsonl", "Nadpis\nPes spí.").splitlines()) == 1
    assert len(annotate("--lang cs --to jsonl --lines", "Nadpis\nPes spí.").splitlines()) == 2


def test_the_filter_alone_writes_every_surviving_reading():
    nlp = blank("cs")
    nlp.add_pipe("czech_morph_filter")
    kept = nlp("ženy")[0]._.morph_candidates
    assert len(kept) > 1
    alone = "--lang cs --components czech_morph_filter --from vertical"
    assert annotate(alone, "ženy") == "ženy\t" + " ".join(map("/".join, kept)) + "\n"
    assert annotate(f"{alone} --layout paper --tagset prague", "ženy").count("<c>") == len(kept)
    (token,) = json.loads(annotate(f"{alone} --to jsonl", "ženy"))["tokens"]
    assert token["readings"] == [reading._asdict() for reading in kept]


def test_readings_beside_the_chosen_tag():
    assert "Readings=" not in annotate("--lang cs a.txt")
    assert "Readings=třída/" in annotate("--lang cs a.txt --readings")
    chosen = annotate("--lang cs --from vertical --layout paper --fields lemma,tag", "ženy").strip()
    marked = annotate("--lang cs --from vertical --layout paper --readings", "ženy")
    assert marked.startswith(f"{chosen} <c>")
    assert marked.count(chosen.split()[-1]) == 1


def test_a_saved_pipeline():
    nlp = blank("cs")
    nlp.add_pipe("hmm_tagger")
    nlp.add_pipe("mrec_matcher").add_patterns([{"text": "celá třída", "label": "mine"}])
    nlp.add_pipe("merge_mwe")
    nlp.to_disk("saved")
    chosen = "--pipeline saved --components hmm_tagger,mrec_matcher"
    assert ":mine\tcelá třída" in annotate(f"{chosen} --to vertical a.txt")
    assert "\ncelá třída\t" in annotate("--pipeline saved --to vertical a.txt")
    Path("a.vert").write_text("celá\ntřída\n", "utf-8")
    assert "merges or splits tokens" in failure("--pipeline saved a.vert")
    assert "is for 'cs'" in failure("--pipeline saved --lang en a.txt")


def test_another_encoding_is_named_and_then_read():
    expected = annotate("--lang cs a.txt")
    Path("a.txt").write_bytes(TEXT.encode("cp1250"))
    Path("out.conllu").write_text("old")
    message = failure("--lang cs a.txt -o out.conllu")
    assert message.startswith("senselink: a.txt, line 1:")
    assert "--encoding" in message
    assert {path.name for path in Path().iterdir()} == {"a.txt", "out.conllu"}
    assert Path("out.conllu").read_text() == "old"
    assert annotate("--lang cs a.txt --encoding windows-1250") == expected


@pytest.mark.parametrize("format", ["vertical", "conllu", "jsonl", "docbin", "html"])
def test_an_empty_input_is_no_error(format):
    annotate(f"--lang cs --to {format} -o out", "")
    assert Path("out").is_file()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a.txt", "--lang cs or --lang en"),
        ("--lang de a.txt", "'cs' or 'en'"),
        ("--lang cs none.txt", "no file or folder none.txt"),
        ("--lang cs a.txt -o ./a.txt", "both input and output"),
        ("--lang cs . -o a.txt", "is in an input folder"),
        ("--lang cs -o out/", "standard input"),
        ("--lang cs a.txt -o a.txt/b", "Cannot write a.txt/b"),
        ("--lang cs a.txt --components mrec_matcher", "hmm_tagger.*--components"),
        ("--lang cs a.txt --from conllu", "a.txt, line 1"),
        ("--lang cs --components tagger", "Choose among .*hmm_tagger"),
        ("--lang cs --fields colour", "Choose among lemma"),
        ("--lang cs --columns word,tag", "for vertical input"),
        ("--lang cs --to html --layout paper", "for vertical output"),
        ("--lang cs --to docbin --tagset brno", "brno_tag"),
        ("--lang cs -o a.spacy.gz", "compressed already"),
        ("--lang en --tagset brno", "for Czech"),
        ("--lang en --readings --to html", "czech_morph_filter"),
        ("--pipeline nowhere", "Cannot load the pipeline nowhere"),
    ],
)
def test_mistakes_get_one_message(arguments, message):
    assert re.search(message, failure(arguments))
    assert Path("a.txt").read_text("utf-8") == TEXT
