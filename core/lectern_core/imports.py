import importlib
import sys
import threading
from collections.abc import Iterable
from typing import Any

heavy_imports = threading.RLock()
"""Held while importing torch-sized libraries, whose import cycles are not safe across threads."""


def import_without(name: str, optional: Iterable[str]) -> Any:
    """Import a library as if its own optional submodules were not installed."""
    with heavy_imports:
        hidden = [module for module in optional if module not in sys.modules]
        sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
        try:
            return importlib.import_module(name)
        finally:
            for module in hidden:
                del sys.modules[module]
