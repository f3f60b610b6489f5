"""CSV as people save it, and CSV in which their text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

from lectern_core.errors import InputError
from lectern_core.normaliser import CONTROL

_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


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
                    if "".join(cells).strip("`") and cells != row
                ]
    raise InputError(name, f"no row has the headings {' and '.join(required)}", "Add them")
