"""Shortens the first run on a machine: spare cores compile the kernels that it will need last.

`kernels.json` lists the kernels of each group, such as a component in a language, with their types.
Helper processes compile from its end into Numba's cache, where the main process then finds them.
"""

import atexit
import json
import multiprocessing
import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from numba import types

from senselink_spacy.runtime.stack import with_roomy_stack

KERNEL_LIST = Path(__file__).with_name("kernels.json")

_MOST_HELPERS = 3
_expected: dict[str, None] = {}


def expect(group: str) -> None:
    """Say that the kernels of a group are likely to be called, after those expected so far."""
    _expected[group] = None


def start_helpers() -> None:
    """Workers of a parallel job start none: the other cores are busy."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    if not _expected or multiprocessing.parent_process() or getattr(sys, "frozen", False):
        return
    count = min((cores or 1) - 1, _MOST_HELPERS)
    code = f"import sys; sys.path[:] = {sys.path!r}; import {__name__} as ahead; ahead.help_out()"
    for number in range(count):
        command = [sys.executable, "-c", code, str(number), str(count), *_expected]
        quiet = subprocess.DEVNULL
        try:
            atexit.register(
                _stop, subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet)
            )
        except OSError:
            return


def _stop(helper: "subprocess.Popen[bytes]") -> None:
    helper.terminate()
    helper.wait()


@with_roomy_stack
def help_out() -> None:
    number, count, *groups = sys.argv[1:]
    for name, signature in listed_kernels(groups)[::-1][int(number) :: int(count)]:
        compile_kernel(name, signature)


def listed_kernels(groups: Iterable[str]) -> list[tuple[str, str]]:
    """Each kernel's name and types, once."""
    listed = json.loads(KERNEL_LIST.read_text("utf-8"))
    lines = (line for group in groups for line in listed.get(group, ()))
    return [
        (name, rest) for name, _, rest in (line.partition(" ") for line in dict.fromkeys(lines))
    ]


def compile_kernel(name: str, signature: str) -> None:
    resolve_name(name).compile(tuple(map(_type_named, signature.split())))


def name_of(kind: Any) -> str:
    """Such as `int32:2:C` for a matrix in C's order. `:r` marks it as read-only."""
    if isinstance(kind, types.Bytes):
        return "bytes"
    if isinstance(kind, types.Array):
        return f"{kind.dtype}:{kind.ndim}:{kind.layout}{'' if kind.mutable else ':r'}"
    return str(kind)


def _type_named(name: str) -> Any:
    if name == "bytes":
        return types.Bytes(types.uint8, 1, "C", readonly=True)
    element, *array = name.split(":")
    kind = getattr(types, {"bool": "boolean"}.get(element, element))
    return types.Array(kind, int(array[0]), array[1], readonly="r" in array) if array else kind
