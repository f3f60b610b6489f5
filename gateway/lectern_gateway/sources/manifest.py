"""A list of lectures as CSV or JSON Lines, which any platform can export."""

import datetime
import json
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urljoin

from lectern_core.decoding import decode_text
from lectern_core.errors import InputError
from lectern_core.limits import MAX_MANIFEST_BYTES, MAX_NAME_CHARACTERS
from lectern_core.normaliser import CONTROL, fold
from lectern_core.spreadsheet import heading, read_rows
from lectern_gateway.intake.order import date_in
from lectern_gateway.intake.reading import read_file
from lectern_gateway.sources.fetching import Fetcher, without_query
from lectern_gateway.sources.listing import FILES, Entry, Listing, Location

_REQUIRED = ("external_id", "course", "title")
_WEB = re.compile(r"https?://[^\s/]", re.IGNORECASE)
_NUMERIC_DATE = re.compile(r"(\d\d?)([-/.])(\d\d?)[-/.](\d{4}|\d\d)\b.*")
_GROUP = re.compile(r"(.+?)(?:\s*=\s*(viewer|editor|owner))?", re.IGNORECASE)
Row = dict[str, str]


def read_manifest(where: str, fetcher: Fetcher) -> Listing:
    base = where if _WEB.match(where) else Path(where).expanduser().resolve()
    content = read_file(base, MAX_MANIFEST_BYTES) if isinstance(base, Path) else fetcher.read(base, MAX_MANIFEST_BYTES)
    listing = Listing(str(base) if isinstance(base, Path) else without_query(base))
    name = Path(listing.source).name
    text = decode_text(content, name)
    rows = list(_json_rows(text) if text.lstrip().startswith("{") else read_rows(text, name, _REQUIRED))
    orders = _date_orders([row.get("date", "") for _, row in rows if row])
    seen: dict[tuple[str, str], int] = {}
    for line, row in rows:
        try:
            if row is None:
                raise ValueError("the row is malformed")
            entry = _entry(row, base, orders)
            if (first := seen.setdefault((entry.course_key, entry.external_id), line)) != line:
                raise ValueError(f"line {first} has the same external_id")
            listing.entries.append(entry)
        except ValueError as error:
            listing.errors.append(str(InputError(f"{name}, line {line}", str(error), "Correct it, and import again")))
            listing.unusable.add(row.get("external_id", "") if row else "")
    return listing


def _json_rows(text: str) -> Iterator[tuple[int, Row | None]]:
    def cell(value: object) -> str:
        return ";".join(map(cell, value)) if isinstance(value, list) else "" if value is None else str(value).strip()

    for line, written in enumerate(text.split("\n"), 1):
        try:
            if written.strip():
                yield line, {heading(key): cell(value) for key, value in json.loads(written).items()}
        except (ValueError, AttributeError, RecursionError):
            yield line, None


def _entry(row: Row, base: str | Path, date_orders: set[str]) -> Entry:
    names = {key: " ".join(row.get(key, "").split()) for key in _REQUIRED}
    for key, value in names.items():
        if not 0 < len(value) <= MAX_NAME_CHARACTERS:
            raise ValueError(f"its {key} is not 1 to {MAX_NAME_CHARACTERS} characters")
    if CONTROL.search("".join(row.values())):
        raise ValueError("it holds a control character")
    files = {kind: Location(_place(row[kind], base)) for kind in FILES if row.get(kind)}
    if not files.keys() & {"media", "captions"}:
        raise ValueError("it has neither media nor captions")
    if (player_url := row.get("player_url", "")) and not _WEB.match(player_url):
        raise ValueError("its player_url is not a web address")
    # A directory's names, such as CN=db,OU=courses, have commas of their own.
    groups = map(str.strip, re.split(r"[;|\n]|,(?!\s*(?i:cn|ou|dc|o)=)", row.get("groups", "")))
    roles = {found[1]: (found[2] or "viewer").lower() for group in groups if (found := _GROUP.fullmatch(group))}
    date = _date(row.get("date", ""), date_orders)
    return Entry(
        names["external_id"],
        f"manifest {names['course']}",
        names["course"],
        names["title"],
        date,
        player_url,
        roles,
        files,
    )


def _place(written: str, base: str | Path) -> str | Path:
    """A manifest that was fetched cannot name this machine's files."""
    if isinstance(base, Path) and not _WEB.match(written):
        return base.parent / written.replace("\\", "/")
    if not _WEB.match(url := urljoin(str(base), written)):
        raise ValueError(f"{written[:60]} is not a web address")
    return url


def _date_orders(dates: list[str]) -> set[str]:
    """Which of day and month comes first is judged from the whole column."""
    parts = [found for date in dates if (found := _NUMERIC_DATE.fullmatch(date))]
    is_day_first = any(int(found[1]) > 12 or found[2] == "." for found in parts)
    return {"day"} if is_day_first else {"month"} if any(int(found[3]) > 12 for found in parts) else {"day", "month"}


def _date(written: str, orders: set[str]) -> str:
    try:
        if found := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[ T].*)?", written):
            readings = {datetime.date(*map(int, found.groups()))}
        elif found := _NUMERIC_DATE.fullmatch(written):
            first = int(found[1])
            second = int(found[3])
            year = int(found[4]) + 2000 * (len(found[4]) == 2)
            readings = {datetime.date(year, *((second, first) if o == "day" else (first, second))) for o in orders}
        elif named := date_in(fold(written)):
            readings = {named.date()}
        else:
            return written and datetime.date.fromisoformat(written).isoformat()
    except ValueError:
        raise ValueError(f"{written[:30]} is not a date such as 2026-10-06") from None
    if len(readings) > 1:
        raise ValueError(f"{written} could be either of two days, unlike 2026-10-06")
    return readings.pop().isoformat()
