import gzip
import hashlib
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
import srsly

ROOT = Path(__file__).parents[2]
CONTENT = b"kocka\n"


@pytest.fixture
def fetch(tmp_path):
    """Runs the script on one source, whose address is a file in the test's folder."""

    def run(published=None, **source):
        source = {"name": "words.txt.gz", **source}
        if published:
            source["url"] = (tmp_path / published).as_uri()
        lines = ["[words]", 'note = "Ask us."', "[[words.files]]"]
        lines += [f'{key} = "{value}"' for key, value in source.items()]
        lines += [f'sha256 = ["{hashlib.sha256(CONTENT).hexdigest()}"]']
        (tmp_path / "sources.toml").write_text("\n".join(lines))
        arguments = [f"words={tmp_path / 'data'}", "--sources", tmp_path / "sources.toml"]
        command = [sys.executable, ROOT / "assets/fetch.py", *arguments]
        return subprocess.run(command, capture_output=True, text=True)

    return run


def test_a_download_is_stored_and_then_verified(fetch, tmp_path):
    (tmp_path / "public.txt").write_bytes(CONTENT)
    assert fetch("public.txt").returncode == 0
    stored = tmp_path / "data/words.txt.gz"
    assert gzip.decompress(stored.read_bytes()) == CONTENT
    assert "verified" in fetch("public.txt").stdout
    stored.write_bytes(gzip.compress(b"pes\n"))
    assert fetch("public.txt").returncode == 1


def test_a_member_is_taken_from_its_archive(fetch, tmp_path):
    with zipfile.ZipFile(tmp_path / "public.zip", "w") as archive:
        archive.writestr("inner/words.txt", CONTENT)
    assert "downloaded" in fetch("public.zip", member="inner/words.txt").stdout


@pytest.mark.parametrize("published", ["changed.txt", "gone.txt"])
def test_a_bad_download_fails_and_leaves_nothing(fetch, tmp_path, published):
    (tmp_path / "changed.txt").write_bytes(b"pes\n")
    result = fetch(published)
    assert result.returncode == 1
    assert "FAILED" in result.stderr
    assert not (tmp_path / "data/words.txt.gz").exists()


def test_a_file_without_an_address_is_explained(fetch):
    assert "Ask us." in fetch().stdout


def test_the_project_has_a_variable_for_each_folder_and_a_command_for_each_step():
    project = srsly.read_yaml(ROOT / "project.yml")
    scripts = {command["name"]: " ".join(command["script"]) for command in project["commands"]}
    for name in tomllib.loads((ROOT / "assets/sources.toml").read_text("utf-8")):
        assert name in project["vars"]
        assert f"{name}=${{vars.{name}}}" in scripts["assets"]
    for steps in project["workflows"].values():
        assert set(steps) <= set(scripts)
