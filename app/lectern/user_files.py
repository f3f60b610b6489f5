"""Files that a caller of the Python API names."""

from os import PathLike
from pathlib import Path

AnyPath = str | PathLike[str]


def absolute(path: AnyPath) -> Path:
    """A link keeps its own name, which may be what orders and names the lecture."""
    path = Path(path).expanduser()
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


def content_of(path: AnyPath) -> bytes:
    from lectern_core.limits import MAX_TABLE_BYTES
    from lectern_gateway.intake.reading import read_file

    return read_file(absolute(path), MAX_TABLE_BYTES)


def text_of(path: AnyPath) -> str:
    from lectern_core.spreadsheet import table_text

    return table_text(content_of(path), Path(path).name)
