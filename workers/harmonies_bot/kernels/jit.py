"""How kernels are compiled and cached."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.types import Integer

from harmonies_bot.kernels import tables
from harmonies_bot.kernels.cache import ForgivingCache

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Kernels never allocate, so they do without reference counts, which cost more than small calls.
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}


def _fingerprint() -> str:
    digest = sha256()
    for source in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(source.read_bytes())
    for table in vars(tables).values():
        if isinstance(table, np.ndarray):
            digest.update(table.tobytes())
    return digest.hexdigest()[:12]


_FINGERPRINT = _fingerprint()


def kernel(function: _Function) -> _Function:
    """Compile a function that only other kernels call. It is cached as a part of them."""
    compiled = numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function)
    resolve = compiled.get_call_template

    # Numba would compile it again for every width of integer, and for every literal.
    def resolve_widened(args: Any, keywords: Any) -> Any:
        return resolve([numba.int64 if isinstance(a, Integer) else a for a in args], keywords)

    compiled.get_call_template = resolve_widened
    return cast(_Function, compiled)


def entry_point(function: _Function) -> _Function:
    """Compile a function that Python may call, and cache it wherever Numba can write."""
    # Numba watches only the function's own file, but names cache files after the function.
    function.__qualname__ += f"_{_FINGERPRINT}"
    compiled = numba.njit(**_OPTIONS)(function)
    with suppress(RuntimeError):  # no folder is writable: every process compiles for itself
        compiled._cache = ForgivingCache(function)
    return cast(_Function, compiled)
