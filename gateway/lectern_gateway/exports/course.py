import json
from typing import Any

import numpy as np

from lectern_core.errors import InputError, require_choice
from lectern_core.spreadsheet import as_csv
from lectern_gateway.exports.timed_text import as_webvtt, clock
from lectern_gateway.index.course_index import SAID, CourseIndex
from lectern_gateway.index.hierarchy import Hierarchy

COURSE_FORMATS = ("json", "csv", "html", "chapters-vtt", "chapters-youtube", "vtt", "srt", "txt")
_SLIDE_FIELDS = ("start", "end", "page", "title", "text")


def export_course(hierarchy: Hierarchy, course: str, kind: str, lecture: int | None) -> str:
    require_choice(kind, "format", COURSE_FORMATS)
    if kind.startswith("chapters"):
        return _chapters(hierarchy, kind, lecture)
    if lecture is not None:
        raise InputError(kind, "this format holds the whole course", "Leave out --lecture")
    if kind == "html":
        from lectern_gateway.exports.printable import printable_index

        return printable_index(hierarchy, course)
    return json.dumps(_document(hierarchy, course), ensure_ascii=False) + "\n" if kind == "json" else _table(hierarchy)


def _chapters(hierarchy: Hierarchy, kind: str, lecture: int | None) -> str:
    lectures = hierarchy.index.manifest.lectures
    chosen = range(len(lectures)) if lecture is None else [lecture]
    if kind == "chapters-vtt":
        if len(chosen) > 1:
            raise InputError(kind, "a WebVTT file holds one lecture's chapters", "Choose it with --lecture")
        return as_webvtt((c.start, c.end, c.title) for c in hierarchy.chapters(chosen[0]))
    lists = {lectures[n].name: "".join(f"{clock(c.start)} {c.title}\n" for c in hierarchy.chapters(n)) for n in chosen}
    return "\n".join(f"{name}\n{text}" if len(lists) > 1 else text for name, text in lists.items())


def _document(hierarchy: Hierarchy, course: str) -> dict[str, Any]:
    index = hierarchy.index
    names = [lecture.name for lecture in index.manifest.lectures]
    topics = [hierarchy.topic(number) for number in range(len(index.model.topics))]
    return {
        "course": course,
        "lectures": [
            {
                "name": lecture.name,
                "title": lecture.title,
                "duration": lecture.duration_ms / 1000,
                "language": lecture.language,
                "text": _words(index, *index.lecture_first_sentence[number : number + 2]),
                "chapters": [vars(chapter) for chapter in hierarchy.chapters(number)],
                "slides": [
                    {name: getattr(s, name) for name in _SLIDE_FIELDS}
                    for s in hierarchy.slides(number)
                    if s.end > s.start
                ],
            }
            for number, lecture in enumerate(index.manifest.lectures)
        ],
        "topics": [
            vars(topic) | {"terms": [term.id for term in topic.terms], "taught": [vars(s) for s in topic.taught]}
            for topic in topics
        ],
        "terms": [
            vars(hierarchy.term(number))
            | {
                "mentions": [
                    {"lecture": names[lecture], "start": start_ms / 1000}
                    for lecture, start_ms in zip(
                        index.sentence_lecture[term.mention_sentence].tolist(),
                        term.mention_start_ms,
                        strict=True,
                    )
                ]
            }
            for number, term in enumerate(index.model.terms)
        ],
    }


def _words(index: CourseIndex, first: int, end: int) -> str:
    """What is said; of a deck alone, what is shown."""
    said = (first + np.flatnonzero(index.sentence_page[first:end] == SAID)).tolist()
    return " ".join(index.text(n, n + 1) for n in said) if 0 < len(said) < end - first else index.text(first, end)


def _table(hierarchy: Hierarchy) -> str:
    rows: list[list[object]] = [["topic", "term", "lecture", "start", "end", "explains"]]
    for number in range(len(hierarchy.index.model.terms)):
        entry = hierarchy.term_entry(number)
        topic = entry.topic.title if entry.topic else ""
        rows += [[topic, entry.term.text, m.lecture, m.start, m.end, int(m.explains)] for m in entry.moments]
    return as_csv(rows)
