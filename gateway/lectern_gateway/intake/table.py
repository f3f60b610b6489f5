"""The CSV with which a lecturer overrides the grouping: columns file, lecture and, optionally, title."""

import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from lectern_core.errors import InputError
from lectern_core.limits import MAX_TABLE_BYTES
from lectern_core.normaliser import fold
from lectern_core.spreadsheet import whole_rows
from lectern_gateway.intake.kinds import Kind, kind_of
from lectern_gateway.intake.reading import read_file

COLUMNS = ("file", "lecture", "title")
SKIP = "skip"
_SYNONYMS = {"files": "file", "filename": "file", "file_name": "file", "path": "file", "lezione": "lecture",
             "lectures": "lecture", "titolo": "title"}  # fmt: skip


def read_table(table: Path, files: Sequence[Path]) -> list[list[str]]:
    """Rows of (absolute path, lecture, title). A row without a lecture continues the one above."""
    by_name = defaultdict(list)
    for path in files:
        by_name[fold(path.name)].append(path)
    rows: dict[tuple[Path, str], list[str]] = {}
    lecture = ""
    for where, cells in whole_rows(read_file(table, MAX_TABLE_BYTES), table.name, COLUMNS[:2], _SYNONYMS):
        if not cells["file"]:
            raise InputError(where, "the row names no file", "Fill in the file column, or delete the row")
        if not (lecture := cells["lecture"] or lecture):
            raise InputError(where, "the row names no lecture", f"Name one, or write {SKIP}")
        path = _find(cells["file"], table.parent, by_name, where)
        row = [str(path), SKIP if lecture.lower() == SKIP else lecture, cells["title"]]
        # Only a deck may be in several lectures.
        if rows.setdefault((path, row[1] * (kind_of(path) == Kind.DECK)), row)[1] != row[1]:
            raise InputError(where, f"{path.name} is already in another lecture", "Keep one of the rows")
    return list(rows.values())


def _find(written: str, beside: Path, by_name: dict[str, list[Path]], where: str) -> Path:
    path = Path(written.replace("\\", "/"))
    ending = [fold(part) for part in path.parts]
    namesakes = by_name.get(fold(path.name), [])
    matches = [file for file in namesakes if [fold(part) for part in file.parts[-len(ending) :]] == ending]
    if len(matches) == 1:
        return matches[0]
    if os.path.isfile(beside / path):  # noqa: PTH113 (Path.is_file raises for a name that is too long.)
        return (beside / path).resolve()
    if matches:
        raise InputError(where, f"several files are called {written}", "Write its folder too")
    raise InputError(where, f"there is no file {written}", "Correct the name, or delete the row")
