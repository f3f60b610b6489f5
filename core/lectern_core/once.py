import functools
import threading
from collections.abc import Callable
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Loaded = TypeVar("Loaded")


def once(load: Callable[Arguments, Loaded]) -> Callable[Arguments, Loaded]:
    """Like functools.cache, but threads that arrive together wait for one load instead of each doing it."""
    cached: Callable[..., Loaded] = functools.cache(load)
    lock = threading.Lock()

    @functools.wraps(load)
    def locked(*arguments: Arguments.args, **named: Arguments.kwargs) -> Loaded:
        with lock:
            return cached(*arguments, **named)

    return locked
