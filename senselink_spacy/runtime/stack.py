"""Room on Python's stack for work that recurses deeply, as imports and Numba's compiler do.

Python keeps its frames in blocks of 16 kB, and frees a block as soon as it is empty. Calls that
keep crossing a block's edge map a new page each time, which can make a compilation three times as
slow. A frame too large for a block gets a larger block, whose other half serves the calls below it.
"""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

_LARGE_FRAME = 1 << 15


def with_roomy_stack(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """It costs some microseconds a call."""

    @wraps(function)
    def roomy(*arguments: Parameters.args, **options: Parameters.kwargs) -> Result:
        return function(*arguments, **options)

    roomy.__code__ = roomy.__code__.replace(co_stacksize=_LARGE_FRAME)  # type: ignore[attr-defined]
    return roomy
