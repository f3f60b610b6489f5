from collections.abc import Iterable

from lectern_core.spreadsheet import as_csv
from lectern_gateway.index.views import Download


def csv_download(name: str, rows: Iterable[Iterable[object]]) -> Download:
    """With the byte-order mark that Excel needs."""
    return Download(f"{name}.csv", "text/csv", as_csv(rows).encode("utf-8-sig"))
