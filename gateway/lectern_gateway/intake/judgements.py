"""Tables of what people found: their own theme labels, and their ratings and test scores."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean

from lectern_core.errors import InputError, NotFoundError
from lectern_core.normaliser import fold
from lectern_core.spreadsheet import whole_rows
from lectern_core.v1.delivery_pb2 import Correlate
from lectern_gateway.index.insight_views import Segment

_SYNONYMS = {
    **dict.fromkeys(["lezione", "lectures", "video"], "lecture"),
    **dict.fromkeys(["theme", "label", "labels", "tema", "temi"], "themes"),
    **dict.fromkeys(["line", "riga"], "segment"),
    **dict.fromkeys(["time", "inizio"], "start"),
    **dict.fromkeys(["pre", "pretest", "pre_test", "prima"], "before"),
    **dict.fromkeys(["post", "posttest", "post_test", "dopo"], "after"),
}
_NO_RATING = re.compile(
    r"lecture|(?:\w+_)?(?:id|name)|student[ei]?|participant|rater|matricola|nome|date|data|timestamp|"
)
_NOTHING = ("", "-", "na", "n/a", "none", "nessuno", "nan", "null", "#n/a", "#n/d", "#div/0!")
_TOTAL = re.compile(r"(?:grand )?(?:totals?|sum|mean|average|totale|somma|media):?")


def read_truth(content: bytes, name: str, themes: Sequence[str], segments: Sequence[Segment]) -> dict[int, set[str]]:
    """The themes of each segment that the table names: by its number, or by its lecture and a time in it."""
    known, truth = {fold(theme): theme for theme in themes}, dict[int, set[str]]()
    for where, cells in whole_rows(content, name, ["themes"], _SYNONYMS):
        own = truth.setdefault(_segment(where, cells, segments), set())
        written = fold(cells["themes"])
        for theme in [written] if written in known else map(str.strip, re.split(r"[;,|]", written)):
            if theme not in known and theme not in _NOTHING:
                raise InputError(where, f"there is no theme {theme}", f"Use {', '.join(themes[:6])}")
            own.update([known[theme]] if theme in known else [])
    if not truth:
        raise InputError(name, "it has no rows", "Label some segments")
    return truth


def _segment(where: str, cells: Mapping[str, str], segments: Sequence[Segment]) -> int:
    if re.fullmatch(r"\d{1,9}", cells["segment"]) and 1 <= int(cells["segment"]) <= len(segments):
        return int(cells["segment"]) - 1
    if re.fullmatch(r"\d+(?::\d+){0,2}(?:[.,]\d+)?", cells["start"]):
        start = sum(float(part) * 60**n for n, part in enumerate(reversed(cells["start"].replace(",", ".").split(":"))))
        own = [
            n
            for n, s in enumerate(segments)
            if fold(s.lecture or cells["lecture"]) == fold(cells["lecture"]) and s.start is not None
        ]
        if own:
            return max((n for n in own if (segments[n].start or 0) <= start + 0.5), default=own[0])
    raise InputError(where, "the row names no segment", "Give its number under segment, or its lecture and start")


def read_ratings(content: bytes, name: str, find_lecture: Callable[[str], int]) -> dict[int, Correlate.Lecture]:
    """A row is one person's, or one lecture's. Every column of numbers is an aspect, but for before and after."""
    rows = list(whole_rows(content, name, ["lecture"], _SYNONYMS))
    columns = {
        c for _, cells in rows for c, cell in cells.items() if _number(cell) is not None and not _NO_RATING.fullmatch(c)
    }
    if not columns or len(columns & {"before", "after"}) == 1:
        raise InputError(
            name, "it has neither ratings nor both test scores", "Add a column of numbers, or before and after"
        )
    lectures = defaultdict[int, Correlate.Lecture](Correlate.Lecture)
    ratings = defaultdict(list)
    for where, cells in rows:
        if not cells["lecture"]:
            raise InputError(where, "the row names no lecture", "Name one, or delete the row")
        try:
            lecture = find_lecture(cells["lecture"])
        except NotFoundError as error:
            if _TOTAL.fullmatch(fold(cells["lecture"])):
                continue
            raise InputError(where, f"the course has no lecture {error.name}", error.remedy) from None
        values = {column: value for column in columns if (value := _number(cells[column])) is not None}
        if odd := [cells[column] for column in sorted(columns - values.keys()) if fold(cells[column]) not in _NOTHING]:
            raise InputError(where, f"{odd[0]} is not a number", "Correct it, or leave the cell empty")
        if {"before", "after"} <= values.keys():
            lectures[lecture].before.append(values["before"])
            lectures[lecture].after.append(values["after"])
        for aspect in values.keys() - {"before", "after"}:
            ratings[lecture, aspect.replace("_", " ")].append(values[aspect])
    for (lecture, aspect), own in ratings.items():
        lectures[lecture].ratings[aspect] = fmean(own)
    return lectures


def _number(cell: str) -> float | None:
    found = re.fullmatch(r"([-+]?\d{1,9}(?:[.,]\d+)?(?:e[-+]?0?\d)?) ?%?", fold(cell).replace("−", "-"))
    return float(found[1].replace(",", ".")) if found else None
