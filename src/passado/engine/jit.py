"""Compiling kernels, with a cache on disk that is never stale and never required."""

import re
from collections.abc import Callable
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast, overload

import numba

Compiled = Callable[..., Any]
Kernel = TypeVar("Kernel", bound=Compiled)

_IMPORTS_THE_COMPILER = re.compile(rb"^(?:from|import) .*\b(?:numba|jit)\b", re.MULTILINE)
_HOLD_CONSTANTS = ("layout.py", "values.py")
"""Kernels read these modules' numbers by name, and so compile them in."""


@overload
def compiled(function: Compiled, /, **options: Any) -> Compiled: ...
@overload
def compiled(**options: Any) -> Callable[[Compiled], Compiled]: ...
def compiled(function: Any = None, /, **options: Any) -> Any:
    """`numba.njit`, with `nogil` and `cache` on unless `options` say otherwise."""
    if function is None:
        return partial(compiled, **options)
    options = {"nogil": True, "cache": True, "error_model": "numpy"} | options
    # Numba watches only the kernel's own file. But it files the cache under this name.
    function.__qualname__ += f"_{_fingerprint(function)}"
    njit = cast(Any, numba.njit)
    try:
        return njit(function, **options)
    except RuntimeError:  # there is no folder to write to
        return njit(function, **options | {"cache": False})


def helper(function: Any = None, /, **options: bool) -> Any:
    """For a function that kernels call, and that allocates nothing.

    `numba.njit` would compile it afresh for each constant that it is called with.
    """
    register = cast(Any, numba.extending.register_jitable)
    decorate = register(_nrt=False, error_model="numpy", no_cfunc_wrapper=True, **options)
    return decorate(function) if function else decorate


def inlined(function: Kernel) -> Kernel:
    return cast(Kernel, helper(function, forceinline=True))


def _fingerprint(function: Callable[..., Any]) -> str:
    """Of all that is compiled into a kernel: its callees, and the numbers that it or they have imported."""
    frozen = [
        (name, value if isinstance(value, int | float) else value.py_func.__qualname__)
        for name, value in function.__globals__.items()
        if isinstance(value, int | float) or numba.extending.is_jitted(value)
    ]
    return sha256(_kernel_sources() + repr(frozen).encode()).hexdigest()[:10]


@cache
def _kernel_sources() -> bytes:
    sources = {file: file.read_bytes() for file in sorted(Path(__file__).parent.rglob("*.py"))}
    kept = (
        text
        for file, text in sources.items()
        if file.name in _HOLD_CONSTANTS or _IMPORTS_THE_COMPILER.search(text)
    )
    return sha256(b"".join(kept)).digest()
