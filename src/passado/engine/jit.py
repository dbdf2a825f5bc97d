"""Compiling kernels, with a cache on disk that is never stale and never required."""

from collections.abc import Callable
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast, overload

import numba

Compiled = Callable[..., Any]
Kernel = TypeVar("Kernel", bound=Compiled)

_ENGINE = Path(__file__).parent


@overload
def compiled(function: Compiled, /, **options: Any) -> Compiled: ...
@overload
def compiled(**options: Any) -> Callable[[Compiled], Compiled]: ...
def compiled(function: Any = None, /, **options: Any) -> Any:
    """`numba.njit`, with `nogil` and `cache` on unless `options` say otherwise."""
    if function is None:
        return partial(compiled, **options)
    options = {"nogil": True, "cache": True, "error_model": "numpy"} | options
    njit, config = cast(Any, numba.njit), cast(Any, numba.config)
    # Numba watches only a kernel's own file, not its callees', so each version of the engine has a folder.
    usual = config.CACHE_DIR
    config.CACHE_DIR = str(Path(usual or _ENGINE / "__pycache__", f"kernels-{_version()}"))
    try:
        return njit(function, **options)
    except RuntimeError:  # there is no folder to write to
        return njit(function, **options | {"cache": False})
    finally:
        config.CACHE_DIR = usual


def helper(function: Any = None, /, **options: bool) -> Any:
    """For a function that kernels call, and that allocates nothing.

    `numba.njit` would compile it afresh for each constant that it is called with.
    """
    register = cast(Any, numba.extending.register_jitable)
    decorate = register(_nrt=False, error_model="numpy", no_cfunc_wrapper=True, **options)
    return decorate(function) if function else decorate


def inlined(function: Kernel) -> Kernel:
    return cast(Kernel, helper(function, forceinline=True))


@cache
def _version() -> str:
    return sha256(b"".join(file.read_bytes() for file in sorted(_ENGINE.rglob("*.py")))).hexdigest()[:12]
