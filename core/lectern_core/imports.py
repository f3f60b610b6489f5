import importlib
import sys
import threading
from collections.abc import Collection
from typing import Any

heavy_imports = threading.RLock()
"""Held while importing torch-sized libraries, whose import cycles are not safe across threads."""


class _Hider:
    """An import finder that refuses some modules, to the thread that made it."""

    def __init__(self, hidden: Collection[str]) -> None:
        self._hidden, self._thread = hidden, threading.get_ident()

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name in self._hidden and threading.get_ident() == self._thread:
            raise ModuleNotFoundError(name, name=name)


def import_without(name: str, optional: Collection[str]) -> Any:
    """Import a library as if some of what it can do without were not installed."""
    with heavy_imports:
        sys.meta_path = [hider := _Hider(optional), *sys.meta_path]
        try:
            return importlib.import_module(name)
        finally:
            sys.meta_path = [finder for finder in sys.meta_path if finder is not hider]
