"""How every kernel is compiled and cached."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_DIGEST = hashlib.sha256(_SOURCES).hexdigest()[:12]
_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "fastmath": {"reassoc", "contract", "nsz"},
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep the machine code on disk.

    Numba notices a change only in the function's own file. It names cache files after the
    function, so a digest of this package in the name covers the helpers compiled into it.
    """
    function.__qualname__ += f"_{_DIGEST}"
    return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))


def helper(function: Function) -> Function:
    """Compile a function that only kernels call. Going without a Python wrapper compiles faster."""
    return numba.extending.register_jitable(**_OPTIONS)(function)
