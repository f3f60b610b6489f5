"""Compiles loops with Numba. The result is cached with the models, since the installation may be read-only."""

import os
from collections.abc import Callable
from typing import Any, TypeVar, cast

from lectern_core.imports import heavy_imports
from lectern_core.settings import load_settings

Function = TypeVar("Function", bound=Callable[..., Any])

os.environ.setdefault("NUMBA_CACHE_DIR", str(load_settings().models / "numba"))
with heavy_imports:
    import numba

    numba.config.reload_config()


def compiled(function: Function) -> Function:
    return cast(Function, numba.njit(function, cache=True, nogil=True, fastmath=True, error_model="numpy"))
