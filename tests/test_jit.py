import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from pkgutil import resolve_name

import numba
import pytest

import senselink_spacy
from senselink_spacy.runtime.compiling_ahead import (
    KERNEL_LIST,
    compile_kernel,
    listed_kernels,
    name_of,
)
from senselink_spacy.runtime.stack import with_roomy_stack
from senselink_spacy.training.kernel_list import kernel_list

KERNEL = """
from senselink_spacy.runtime.jit import kernel

@kernel
def double(number):
    return 2 * number
"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's cache folder")


@pytest.fixture
def run(tmp_path):
    """Runs a kernel of an install that even root can't write to: its `__pycache__` is a file."""
    package = tmp_path / "senselink_spacy"
    package.mkdir()
    runtime = Path(senselink_spacy.__file__).parent / "runtime"
    shutil.copytree(runtime, package / "runtime", ignore=shutil.ignore_patterns("__pycache__"))
    for name, text in {"__init__.py": "", "__pycache__": "", "example.py": KERNEL}.items():
        (package / name).write_text(text)

    def messages(cache):
        environment = {**os.environ, "XDG_CACHE_HOME": str(tmp_path / cache)}
        environment.pop("NUMBA_CACHE_DIR", None)
        code = "from senselink_spacy.example import double; print(double(21))"
        result = subprocess.run(
            [sys.executable, "-c", code], cwd=tmp_path, env=environment, capture_output=True
        )
        assert result.stdout == b"42\n", result.stderr
        return result.stderr.decode()

    return messages


def test_a_read_only_install_compiles_once_and_says_so(run):
    assert "only the first run waits" in run("cache")
    assert run("cache") == ""


def test_with_nowhere_to_write_it_runs_and_names_the_cure(run):
    assert "NUMBA_CACHE_DIR" in run("senselink_spacy/__pycache__/cache")


def test_the_list_of_kernels_is_current_and_names_the_types_in_use():
    listed = json.loads(KERNEL_LIST.read_text("utf-8"))
    assert listed == kernel_list(), "Run `senselink build kernel-list`."
    for name, signature in listed_kernels(listed):
        compile_kernel(name, signature)
        compiled = [" ".join(map(name_of, types)) for types in resolve_name(name).signatures]
        assert compiled.count(signature) == 1


def test_no_kernel_runs_before_the_helpers_know_of_all_the_components():
    """The first compilation starts the helpers, with the components that exist by then."""
    code = (
        "import senselink_spacy, senselink_spacy.runtime.jit as jit\n"
        "senselink_spacy.load('cs'), senselink_spacy.load('en')\n"
        "print([kernel.__name__ for kernel in jit.KERNELS if kernel.signatures])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_another_programs_generated_function_still_compiles():
    names = {}
    exec("def triple(number): return 3 * number", names)
    assert numba.njit(names["triple"])(2) == 6


@pytest.mark.skipif(sys.platform != "linux", reason="counts page faults")
def test_calls_at_any_depth_map_no_pages_on_a_roomy_stack():
    import resource

    def descend(depth):
        for _ in range(50):
            (lambda: None)()
        return depth and descend(depth - 1) + 1

    before = resource.getrusage(resource.RUSAGE_THREAD).ru_minflt
    for _ in range(10):
        assert with_roomy_stack(descend)(500) == 500
    roomy = resource.getrusage(resource.RUSAGE_THREAD).ru_minflt - before
    assert roomy < 800  # the frames themselves take 160; a plain stack takes ten times that
