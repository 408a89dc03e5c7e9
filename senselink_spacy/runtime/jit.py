"""Numba compilation: cached on disk, and announced when it makes the user wait."""

import gc
import signal
import sys
from collections.abc import Callable
from functools import partial
from threading import current_thread, main_thread
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from senselink_spacy.runtime.compiling_ahead import start_helpers

Function = TypeVar("Function", bound=Callable[..., Any])

# No C code calls ours, and a wrapper for that takes time to compile. So does making
# an array in a kernel, which is why callers make them.
_jit = partial(numba.njit, error_model="numpy", no_cfunc_wrapper=True)
# Widens a number in a kernel. Numba compiles a helper anew for each width, and for each constant.
int64 = cast(Callable[[Any], int], numba.int64)
# An index that can't be negative needs no test for that.
unsigned = cast(Callable[[Any], int], numba.uint64)
# All that have been imported so far.
KERNELS: list[Any] = []


class _Announcer(event.Listener):  # type: ignore[misc]
    announced = False
    can_cache = True

    def on_start(self, compilation: Any) -> None:
        module = compilation.data["dispatcher"].py_func.__module__ or ""
        if module.startswith("senselink_spacy") and not self.announced:
            self.announced = True
            prospect = "set NUMBA_CACHE_DIR to a writable folder, or every run will wait"
            if self.can_cache:
                prospect = "only the first run waits"
                start_helpers()
            print(f"senselink: compiling for this machine; {prospect}.", file=sys.stderr)

    def on_end(self, compilation: Any) -> None:
        pass


class _QuietCompiling(event.Listener):  # type: ignore[misc]
    """Holds Ctrl-C back while Numba loads or compiles one kernel, which it can't do by halves. The
    garbage collector waits too: compiling makes many objects, and searching them is wasted."""

    depth = 0
    handler: Any = None
    held: tuple[Any, ...] = ()
    was_collecting = False

    def on_start(self, lock: Any) -> None:
        if current_thread() is main_thread():
            if not self.depth and callable(signal.getsignal(signal.SIGINT)):
                self.handler = signal.signal(signal.SIGINT, self._hold)
                self.was_collecting = gc.isenabled()
                gc.disable()
            self.depth += 1

    def _hold(self, *arguments: Any) -> None:
        self.held = arguments

    def on_end(self, lock: Any) -> None:
        if current_thread() is main_thread():
            self.depth = max(self.depth - 1, 0)
            if not self.depth and self.handler:
                handler, self.handler = self.handler, None
                if self.was_collecting:
                    gc.enable()
                signal.signal(signal.SIGINT, handler)
                held, self.held = self.held, ()
                if held:
                    handler(*held)


event.register("numba:compiler_lock", _QuietCompiling())
_announcer = _Announcer()
event.register("numba:compile", _announcer)


def kernel(function: Function) -> Function:
    """Compile on the first call. A read-only install caches in the user's cache folder."""
    try:
        compiled = _jit(nogil=True, cache=True)(function)
    except RuntimeError:  # no folder can be written
        compiled = _jit(nogil=True)(function)
        _announcer.can_cache = False
    KERNELS.append(compiled)
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """A helper of the kernels in its own file: Numba's cache notices changes in that file only."""
    return cast(Function, _jit(forceinline=True, no_cpython_wrapper=True)(function))
