import base64
import hashlib
import html
import json
import os
import re
import shutil
import subprocess

import pytest

from senselink_spacy import InputError
from senselink_spacy.czech.prague import describe
from senselink_spacy.formats import dumps, view
from senselink_spacy.formats.documents import View

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
TEXT = (
    'Včera se mu celá třída smála. </script><img src=x onerror="alert(1)"> '
    "NEJVĚTŠÍ ku\u030an\u030c z Prahy nejel s iPhonem 🙂 do USA."
)

# Runs inside the page, and reports to the notebook around it.
PROBE = """
addEventListener("load", () => {
  const card = document.getElementById("card");
  const words = [...document.querySelectorAll("main span")];
  const texts = (selector) => [...document.querySelectorAll(selector)].map((e) => e.textContent);
  const rows = (selector) => [...document.querySelectorAll(selector)].map(
    (row) => [...row.cells].map((cell) => cell.textContent));
  const seen = words.map((word) => {
    word.dispatchEvent(new MouseEvent("mouseover", { bubbles: true }));
    const { backgroundColor, borderBottomStyle } = getComputedStyle(word);
    return {
      card: card.hidden ? "" : card.textContent, colour: backgroundColor, line: borderBottomStyle,
      members: texts(".member"), kept: rows(".chosen, .kept"), removed: rows(".removed"),
    };
  });
  words[0].click();
  dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
  const current = texts(".current");
  document.querySelectorAll("#legend input").forEach((box) => box.click());
  const colours = [...new Set(words.map((word) => getComputedStyle(word).backgroundColor))];
  const images = document.images.length;
  parent.postMessage({ seen, current, colours, images, text: texts("main p") }, "*");
});
"""
NOTEBOOK = """<meta charset="utf-8"><pre></pre><script>
addEventListener("message", ({data}) => document.querySelector("pre").append(JSON.stringify(data)));
</script>"""
NO_COLOUR = "rgba(0, 0, 0, 0)"


@pytest.fixture(scope="module")
def doc(cs):
    return cs(TEXT)


@pytest.fixture(scope="module")
def report(doc, tmp_path_factory):
    if not CHROMIUM:
        pytest.skip("needs Chromium")
    folder = tmp_path_factory.mktemp("browser")
    digest = base64.b64encode(hashlib.sha256(PROBE.encode()).digest()).decode()
    page = view(doc).page.replace("script-src ", f"script-src 'sha256-{digest}' ")
    frame = View(page.replace("</head>", f"<script>{PROBE}</script></head>"), 500)._repr_html_()
    (notebook := folder / "notebook.html").write_text(NOTEBOOK + frame, "utf-8")
    flags = (
        "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
        "--disable-component-update --disable-sync --virtual-time-budget=5000 --dump-dom "
        "--disable-features=IsolateSandboxedIframes"
    ).split()
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")
    command = [CHROMIUM, *flags, f"--user-data-dir={folder / 'profile'}", notebook.as_uri()]
    shown = subprocess.run(command, capture_output=True, check=True, timeout=120).stdout.decode()
    return json.loads(html.unescape(re.search("<pre>(.*?)</pre>", shown)[1]))


def test_markup_in_the_text_stays_text(report):
    assert (report["text"], report["images"]) == ([TEXT], 0)


def test_pointing_at_a_word_shows_its_readings(report, doc):
    for token, seen in zip(doc, report["seen"], strict=True):
        assert seen["card"].startswith(token.lemma_ + token.tag_)
        kept = [[lemma, tag, describe(tag)] for lemma, tag in token._.morph_candidates]
        assert sorted(seen["kept"]) == sorted(kept)
        assert seen["removed"] == [[*reading, rule] for reading, rule in token._.morph_removed]
    assert any(seen["removed"] for seen in report["seen"])


def test_an_expression_is_marked_across_its_gap(report):
    lines = [seen["line"] for seen in report["seen"][:7]]
    assert lines == ["none", "solid", "dotted", "dotted", "dotted", "solid", "none"]
    assert report["seen"][1]["members"] == ["se", "smála"]
    assert "smát se" in report["seen"][5]["card"]


def test_each_class_has_a_colour_that_the_legend_switches_off(report, doc):
    senses = [token._.roget_sense for token in doc]
    pairs = {
        (s and s.path[0], seen["colour"]) for s, seen in zip(senses, report["seen"], strict=True)
    }
    assert len(pairs) == len(dict(pairs)) == len(set(dict(pairs).values())) > 2
    assert dict(pairs)[None] == NO_COLOUR
    assert senses[4].head_name in report["seen"][4]["card"]
    assert report["colours"] == [NO_COLOUR]


def test_the_keyboard_moves_between_words(report):
    assert report["current"] == ["se"]


def test_the_page_refers_to_nothing_outside(cs):
    assert not re.search(r"src=|href=|url\(|@import|https?:", dumps(cs("Pes spí."), "html"))


def test_a_sentence_can_be_shown_but_not_a_string(doc):
    page = view(next(doc.sents)).page
    assert "smát se" in page
    assert "onerror" not in page
    with pytest.raises(InputError, match=r"nlp\(text\)"):
        view("Pes spí.")


def test_a_line_break_shows_between_sentences_only(convert, tagger):
    page = convert(tagger, "Pes\nspí.\nStrom rostl. Pes spí.", "text", "html")
    assert re.findall(r"(.)</span><br>\n<span>(\w+)", page) == [(".", "Strom")]
    assert page.count("<br>") == 1
