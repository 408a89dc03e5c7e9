"""Runs the examples of the README and of each page in docs/, in order, in an empty folder."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!https?:|#)([^)#\s]+)")
# These set up an environment or read the project's data; CI runs them apart.
SET_UP = re.compile(r"\b(pip|venv|git clone|spacy project)\b")


def shell_script(language, code):
    if language == "console":
        return "\n".join(re.findall(r"^\$ ((?:.*\\\n)*.*)", code, re.MULTILINE))
    return code if language in ("sh", "bash", "shell") else ""


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    text = page.read_text("utf-8")
    namespace = {"__name__": "example"}
    for block in BLOCK.finditer(text):
        language, code = block.groups()
        line = text.count("\n", 0, block.start(2))
        if code.startswith("# needs:"):
            continue
        if language == "python":
            exec(compile("\n" * line + code, page, "exec"), namespace)
        elif (script := shell_script(language, code)) and not SET_UP.search(script):
            result = subprocess.run(["bash", "-ec", script], input=b"", capture_output=True)
            assert result.returncode == 0, f"{page.name}:{line}: {result.stderr.decode()}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    targets = LINK.findall(BLOCK.sub("", page.read_text("utf-8")))
    assert [target for target in targets if not (page.parent / target).exists()] == []
