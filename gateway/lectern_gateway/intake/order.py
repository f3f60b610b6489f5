"""Puts lectures in the order in which they were given."""

import re
from collections.abc import Sequence
from datetime import datetime

from natsort import natsort_keygen

from lectern_core.normaliser import fold

_MONTHS = "jan|gen feb mar apr may|mag jun|giu jul|lug aug|ago sep|set oct|ott nov dec|dic".split()  # noqa: SIM905
_MONTH = rf"(?<![a-z])(?P<name>{'|'.join(_MONTHS)})[a-z]*"
_TIME = r"(?:[-_ t]+(?P<hour>\d\d)[.:_-]?(?P<minute>\d\d))?"
_YEAR, _GAP = r"(?P<year>(?:19|20)\d\d)", r"[-_., ]+"
_UNAMBIGUOUS = [
    rf"(?<!\d){_YEAR}(?P<month>\d\d)(?P<day>\d\d)(?!\d){_TIME}",
    rf"(?<!\d){_YEAR}[-_.](?P<month>\d\d?)[-_.](?P<day>\d\d?)(?!\d){_TIME}",
    rf"(?<!\d)(?P<day>\d\d?)(?:st|nd|rd|th)?{_GAP}{_MONTH}{_GAP}{_YEAR}",
    rf"{_MONTH}{_GAP}(?P<day>\d\d?)(?:st|nd|rd|th)?{_GAP}{_YEAR}",
]
_DAY_FIRST = r"(?<!\d)(?P<day>\d\d?)[-_.](?P<month>\d\d?)[-_.]" + _YEAR
_MONTH_FIRST = r"(?<!\d)(?P<month>\d\d?)[-_.](?P<day>\d\d?)[-_.]" + _YEAR
_NUMBERED = re.compile(r"(?<![a-z])(?:lecture|lect?|lesson|lezione|lez|week|class|session)[\s._#-]*(\d+)")
_natural = natsort_keygen(lambda place: re.sub(r"[\s._-]+", " ", re.sub(r"[\s._-]+(?=\d)(?<=[a-z].)", "", place)))


def course_order(places: Sequence[str]) -> list[int]:
    """Sort by date if all have one, else by lecture number if all have their own, else by name."""
    places = [fold(place) for place in places]
    leading: Sequence[datetime | int] = _dates(places) or _numbers(places) or [0] * len(places)
    return sorted(range(len(places)), key=lambda n: (leading[n], _natural(places[n]), places[n]))


def date_in(folded: str) -> datetime | None:
    """One that can be read in only one way, such as 13 oct 2026."""
    return _date(folded, _UNAMBIGUOUS)


def _dates(places: list[str]) -> list[datetime]:
    readings = []
    for numeric in (_DAY_FIRST, _MONTH_FIRST):
        dates = [date for place in places if (date := _date(place, [*_UNAMBIGUOUS, numeric]))]
        if dates and len(dates) == len(places):
            readings.append(dates)
    # 03-10 and 10-10 are a week apart or seven months: the closer reading is the course.
    return min(readings, key=lambda dates: max(dates) - min(dates), default=[])


def _date(place: str, patterns: list[str]) -> datetime | None:
    for part in reversed(place.split("/")):
        for pattern in patterns:
            if found := re.search(pattern, part):
                fields = {name: value for name, value in found.groupdict().items() if value}
                if name := fields.pop("name", None):
                    fields["month"] = str(1 + next(n for n, month in enumerate(_MONTHS) if name in month))
                try:
                    return datetime(**{name: int(value) for name, value in fields.items()})  # type: ignore[arg-type]
                except ValueError:
                    continue
    return None


def _numbers(places: list[str]) -> list[int]:
    numbers = [int(found[1]) for place in places if (found := _NUMBERED.search(place))]
    return numbers if len(set(numbers)) == len(places) else []
