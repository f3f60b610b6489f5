"""lectern turns a course's recordings into a searchable index. Start with `Library`."""

from typing import TYPE_CHECKING, Any

from lectern_core.errors import (
    ConflictError,
    ForbiddenError,
    InputError,
    LecternError,
    NotFoundError,
    SignInError,
    UnavailableError,
)

if TYPE_CHECKING:
    from lectern.library import Library

__all__ = [
    "ConflictError",
    "ForbiddenError",
    "InputError",
    "LecternError",
    "Library",
    "NotFoundError",
    "SignInError",
    "UnavailableError",
]


def __getattr__(name: str) -> Any:
    # Loaded on demand, so that `lectern --help` does not wait for the database and NumPy.
    if name == "Library":
        from lectern.library import Library

        return Library
    raise AttributeError(f"module 'lectern' has no attribute {name!r}")
