"""Compiling kernels, with a cache on disk that is never stale and never required."""

import re
from collections.abc import Callable
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast, overload

import numba

Kernel = TypeVar("Kernel", bound=Callable[..., Any])

_IMPORTS_THE_COMPILER = re.compile(rb"^(?:from|import) .*\b(?:numba|jit)\b", re.MULTILINE)


@overload
def compiled(function: Kernel, /, **options: Any) -> Kernel: ...
@overload
def compiled(**options: Any) -> Callable[[Kernel], Kernel]: ...
def compiled(function: Any = None, /, **options: Any) -> Any:
    """`numba.njit`, with `nogil` and `cache` on unless `options` say otherwise."""
    if function is None:
        return partial(compiled, **options)
    options = {"nogil": True, "cache": True} | options
    # Numba watches only the kernel's own file. But it files the cache under this name.
    function.__qualname__ += f"_{_fingerprint(function)}"
    njit = cast(Any, numba.njit)
    try:
        return njit(function, **options)
    except RuntimeError:  # there is no folder to write to
        return njit(function, **options | {"cache": False})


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
    sources = (file.read_bytes() for file in sorted(Path(__file__).parent.rglob("*.py")))
    return sha256(b"".join(filter(_IMPORTS_THE_COMPILER.search, sources))).digest()
