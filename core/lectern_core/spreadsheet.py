"""CSV as people save it, and CSV in which their text stays text."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from lectern_core.decoding import decode_text
from lectern_core.documents import COMPOUND_FILE
from lectern_core.errors import InputError
from lectern_core.limits import MAX_TABLE_BYTES
from lectern_core.normaliser import CONTROL

_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows(
        [f"'{cell}" if isinstance(cell, str) and cell.startswith(_STARTS_A_FORMULA) else cell for cell in row]
        for row in rows
    )
    return output.getvalue()


def cell_text(cell: str) -> str:
    cell = CONTROL.sub("", cell).replace("\xa0", " ").strip()
    return cell[1:] if cell[:1] == "'" and cell[1:].startswith(_STARTS_A_FORMULA) else cell


def heading(cell: str) -> str:
    return re.sub(r"[\s-]+", "_", cell.strip().lower())


def table_text(content: bytes, name: str) -> str:
    """A file's text. Of a workbook, that is its sheets as CSV."""
    if not content.startswith((b"PK\x03\x04", COMPOUND_FILE)):
        return _CODE_FENCE.sub("", decode_text(content, name))
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [workbook.get_sheet_by_name(sheet, load_merged_cells=False) for sheet in workbook.sheet_names]
        if sum(sheet.total_height * sheet.total_width for sheet in sheets) > MAX_TABLE_BYTES:
            raise InputError(name, f"it has over {MAX_TABLE_BYTES:,} cells", "Save only the table")
        rows = [row for sheet in sheets for row in sheet.to_python()]
    except CalamineError:
        raise InputError(name, "the workbook is damaged or needs a password", "Save it as CSV") from None
    return as_csv([*(int(c) if isinstance(c, float) and c.is_integer() else c for c in row), ""] for row in rows)


def read_grid(text: str) -> list[list[str]]:
    """For a table that may have no header. Its separator is the one that comes first in most lines."""
    lines = [re.sub(r'"[^"]*"', "", line) for line in text.split("\n") if line.strip()]
    firsts = Counter(found[0] for line in lines if (found := re.search(r"[\t;,|:]", line)))
    separator, count = firsts.most_common(1)[0] if firsts else ("\t", 0)
    try:
        reader = csv.reader(
            io.StringIO(text), delimiter=separator if count > len(lines) / 2 else "\t", skipinitialspace=True
        )
        return [[cell_text(cell) for cell in row] for row in reader]
    except csv.Error:
        return []


def read_rows(
    text: str, name: str, required: Sequence[str], synonyms: Mapping[str, str] = {}
) -> list[tuple[int, dict[str, str] | None]]:
    """Each row under the header, with its line; None for one that has more cells than the header."""
    for separator in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            rows = [(reader.line_num, [cell_text(cell) for cell in row]) for row in reader]
        except csv.Error:
            continue
        for n, (_, row) in enumerate(rows):
            header = [synonyms.get(heading(cell), heading(cell)) for cell in row]
            if set(required) <= set(header):
                return [
                    (line, None if any(cells[len(header) :]) else dict(zip(header, cells, strict=False)))
                    for line, cells in rows[n + 1 :]
                    if any(cells) and cells != row
                ]
    raise InputError(name, f"no row has the headings {' and '.join(required)}", "Add them")


def whole_rows(
    content: bytes, name: str, required: Sequence[str], synonyms: Mapping[str, str]
) -> Iterator[tuple[str, Mapping[str, str]]]:
    """For a table that one bad row spoils. Each comes with its place, and is empty under a heading that it lacks."""
    for line, cells in read_rows(table_text(content, name), name, required, synonyms):
        where = f"{name}, line {line}"
        if cells is None:
            raise InputError(
                where, "the row has more cells than the header", "Put quotes round a cell with a separator"
            )
        yield where, defaultdict(str, cells)
