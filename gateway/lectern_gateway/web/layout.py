"""Arranges what operations return as pages show it."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import TypeVar
from urllib.parse import parse_qsl, quote, urlencode

from lectern_core.normaliser import STOPS, fold
from lectern_gateway.index.insight_views import ThemeSpan
from lectern_gateway.index.views import Chapter, CourseInfo, Hit, LectureInfo, Line, Moment, Span, Term, Topic

Item = TypeVar("Item", bound=Moment | Span | Hit | ThemeSpan)
_PARAGRAPH_CHARACTERS, _PARAGRAPH_PAUSE_S = 380, 6
_SHADES = 4
_SHORTEST_CLIP_S = 20
_START_PARAMETERS = {"youtube.com": "t", "youtu.be": "t", "panopto.com": "start", "panopto.eu": "start"}


class Places:
    """Where a course's lectures are: their pages, and their places along the whole course."""

    def __init__(self, course: CourseInfo, lectures: Sequence[LectureInfo]) -> None:
        self.url, self.lectures = f"/courses/{course.id}", lectures
        self.api = f"/api/v1{self.url}"
        self._numbers = {lecture.name: number for number, lecture in enumerate(lectures)}
        self._starts = [0.0, *accumulate(lecture.duration for lecture in lectures)]

    def known(self, items: Iterable[Item]) -> list[Item]:
        """A removed lecture stays in the index for a moment."""
        return [item for item in items if item.lecture in self._numbers]

    def longest(self, items: Iterable[Item], count: int) -> list[Item]:
        return sorted(self.known(items), key=lambda item: item.start - item.end)[:count]

    def number(self, lecture: str) -> int:
        return self._numbers[lecture] + 1

    def lecture(self, name: str) -> LectureInfo:
        return self.lectures[self._numbers[name]]

    def link(self, lecture: str, start: float, query: str = "") -> str:
        return f"{self.url}/lectures/{self.lecture(lecture).id}?t={start:.1f}" + (query and f"&q={quote(query)}")

    def strip(self, topic: Topic) -> str:
        """An SVG path of where the topic is taught, on a line 1000 long."""
        scale = 1000 / max(1, self._starts[-1])
        spans = [(self._starts[self._numbers[s.lecture]] + s.start, s.end - s.start) for s in self.known(topic.taught)]
        return "".join(f"M{start * scale:.0f} 5h{max(3, length * scale):.0f}" for start, length in spans)


@dataclass(frozen=True)
class Cell:
    shade: int
    minutes: int
    start: float


def course_map(topics: Sequence[Topic], places: Places) -> list[tuple[Topic, dict[str, Cell]]]:
    """For each topic, its weight in each lecture. Topics come in the order in which they are mostly taught."""
    rows = []
    for topic in topics:
        spans = defaultdict(list)
        for span in places.known(topic.taught):
            spans[span.lecture].append(span)
        cells = {}
        for name, own in spans.items():
            seconds = sum(span.end - span.start for span in own)
            shade = math.ceil(_SHADES * min(1, math.sqrt(2 * seconds / max(1, places.lecture(name).duration))))
            cells[name] = Cell(shade, math.ceil(seconds / 60), max(own, key=lambda s: s.end - s.start).start)
        if cells:
            main = max(cells, key=lambda name: cells[name].minutes)
            rows.append(((places.number(main), cells[main].start), topic, cells))
    return [(topic, cells) for _, topic, cells in sorted(rows, key=lambda row: row[0])]


def by_theme(topics: Sequence[Topic], places: Places) -> dict[str | None, list[Topic]]:
    themes: dict[str | None, list[Topic]] = defaultdict(list)
    for topic, _ in course_map(topics, places):
        themes[topic.theme].append(topic)
    return themes


def by_letter(terms: Iterable[Term]) -> dict[str, list[tuple[str, Term]]]:
    """A term is also listed under its other names, such as its acronym."""
    names = [(name, term) for term in terms for name in (term.text, *term.variants)]
    letters = defaultdict(list)
    for name, term in sorted(names, key=lambda pair: fold(pair[0])):
        if name == term.text or fold(name)[:3] != fold(term.text)[:3]:
            letters[first.upper() if (first := fold(name)[:1]).isalpha() else "#"].append((name, term))
    return letters


def completions(terms: Iterable[Term], typed: str) -> list[Term]:
    """The terms in which a word starts with what has been typed; those that start with it first."""
    start = re.compile(rf"(?<!\w){re.escape(fold(typed.strip()))}")
    found = [(term, [m.start() for n in (term.text, *term.variants) if (m := start.search(fold(n)))]) for term in terms]
    return [term for term, _ in sorted((pair for pair in found if pair[1]), key=lambda pair: min(pair[1]) > 0)]


@dataclass
class Paragraph:
    chapter: Chapter | None
    """The one that it opens."""
    lines: list[Line] = field(default_factory=list)


def paragraphs(lines: Sequence[Line], chapters: Sequence[Chapter]) -> list[Paragraph]:
    found: list[Paragraph] = []
    ahead, length, end = list(chapters), 0, -math.inf
    for line in lines:
        opened = None
        while ahead and ahead[0].start <= max(line.start, line.end - 0.001):
            opened = ahead.pop(0)
        is_full = length > _PARAGRAPH_CHARACTERS * (1 if found and found[-1].lines[-1].text.endswith(STOPS) else 2)
        if opened or is_full or line.start - end > _PARAGRAPH_PAUSE_S:
            found.append(Paragraph(opened))
            length = 0
        found[-1].lines.append(line)
        length, end = length + len(line.text), line.end
    return found


def playlist(moments: Iterable[Moment | Span], places: Places) -> list[Span]:
    """In course order, with no second played twice."""
    clips: list[Span] = []
    for moment in sorted(places.known(moments), key=lambda moment: (places.number(moment.lecture), moment.start)):
        start, end = moment.start, max(moment.end, moment.start + _SHORTEST_CLIP_S)
        if clips and clips[-1].lecture == moment.lecture and start <= clips[-1].end + _SHORTEST_CLIP_S:
            start, end = clips[-1].start, max(end, clips.pop().end)
        clips.append(Span(moment.lecture, start, end))
    return clips


def hosted_link(url: str) -> str:
    """The address of a recording that is hosted elsewhere, with {seconds} where its start time goes."""
    if "{seconds}" in url:
        return url
    address, _, query = url.partition("#")[0].partition("?")
    host = address.split("/")[2].lower()
    if name := next((name for site, name in _START_PARAMETERS.items() if f".{host}".endswith(f".{site}")), None):
        kept = urlencode([(key, value) for key, value in parse_qsl(query) if key != name])
        return f"{address}?{kept}{'&' * bool(kept)}{name}={{seconds}}"
    return url.partition("#")[0] + "#t={seconds}"
