"""Operations that only read. They take no lock, and never wait for indexing."""

import functools
from collections.abc import Sequence
from pathlib import Path

from lectern_core.blobs import Blobs
from lectern_core.errors import InputError, NotFoundError
from lectern_gateway.catalogue.store import Catalogue
from lectern_gateway.exports.course import export_course
from lectern_gateway.index import views
from lectern_gateway.index.course_index import CourseIndex
from lectern_gateway.index.hierarchy import Hierarchy
from lectern_gateway.operations.access import Caller, course_for, visible_courses
from lectern_gateway.search.searcher import Searcher

_COURSES_KEPT_OPEN = 32


class Reading:
    def __init__(self, catalogue: Catalogue, blobs: Blobs, models: Path) -> None:
        self._catalogue = catalogue

        @functools.lru_cache(_COURSES_KEPT_OPEN)
        def open_index(key: str) -> tuple[Hierarchy, Searcher]:
            index = CourseIndex.load(blobs, key)
            return Hierarchy(index), Searcher(index, models)

        self._open_index = open_index

    def courses(self, caller: Caller) -> list[views.CourseInfo]:
        found = []
        for course in visible_courses(self._catalogue, caller):
            lectures = self._catalogue.lectures(course.id)
            duration = sum(lecture.transcript.duration_ms for lecture in lectures) / 1000
            found.append(views.CourseInfo(course.id, course.name, len(lectures), duration, bool(course.index_key)))
        return found

    def lectures(self, caller: Caller, course: str) -> list[views.LectureInfo]:
        record = course_for(self._catalogue, caller, course)
        published = self._hierarchy(caller, course).index.manifest.lectures if record.index_key else []
        summaries = {summary.id: summary for summary in published}
        return [
            views.LectureInfo(
                id=lecture.id,
                name=lecture.name,
                title=lecture.title,
                files=[source.origin for source in (*lecture.sources, *lecture.inputs.decks)],
                indexed=(summary := summaries.get(lecture.id)) is not None,
                error=lecture.error or None,
                language=lecture.transcript.language,
                duration=lecture.transcript.duration_ms / 1000,
                words=summary.word_count if summary else 0,
                binomials=summary.binomial_count if summary else 0,
                distinct_words=summary.distinct_word_count if summary else 0,
            )
            for lecture in self._catalogue.lectures(record.id)
        ]

    def topics(self, caller: Caller, course: str) -> list[views.Topic]:
        hierarchy = self._hierarchy(caller, course)
        return [hierarchy.topic(number) for number in range(len(hierarchy.index.model.topics))]

    def topic(self, caller: Caller, course: str, topic: str) -> views.TopicEntry:
        hierarchy = self._hierarchy(caller, course)
        return hierarchy.topic_entry(hierarchy.find_topic(topic))

    def terms(
        self, caller: Caller, course: str, lecture: str | None, words: int | None, by_count: bool
    ) -> list[views.Term]:
        hierarchy = self._hierarchy(caller, course)
        stored = hierarchy.index.model.terms
        terms = [hierarchy.term(n) for n, term in enumerate(stored) if words in (None, term.words)]
        if lecture is None:
            return sorted(terms, key=lambda term: -term.count) if by_count else terms
        name = hierarchy.index.manifest.lectures[hierarchy.find_lecture(lecture)].name
        ranked = [(rank, term, term.lectures[name]) for rank, term in enumerate(terms) if name in term.lectures]
        ranked.sort(key=lambda row: -row[2] if by_count else (row[0] + 20) * row[1].count / row[2] ** 2)
        return [term for _, term, _ in ranked]

    def term(self, caller: Caller, course: str, term: str) -> views.TermEntry:
        hierarchy = self._hierarchy(caller, course)
        return hierarchy.term_entry(hierarchy.find_term(term))

    def chapters(self, caller: Caller, course: str, lecture: str) -> list[views.Chapter]:
        hierarchy = self._hierarchy(caller, course)
        return hierarchy.chapters(hierarchy.find_lecture(lecture))

    def search(
        self,
        caller: Caller,
        courses: Sequence[str],
        query: str,
        limit: int,
        lecture: str | None,
        topic: str | None,
    ) -> list[views.Hit]:
        if len(courses) > 1 and (lecture or topic):
            raise InputError(lecture or topic or "", "a lecture or a topic belongs to one course", "Search that one")
        hits = []
        for course in dict.fromkeys(courses):
            hierarchy, searcher = self._open(caller, course)
            in_lecture = hierarchy.find_lecture(lecture) if lecture else None
            in_topic = hierarchy.find_topic(topic) if topic else None
            hits += searcher.search(course, query, limit, in_lecture, in_topic)
        return sorted(hits, key=lambda hit: -hit.score)[:limit]

    def export(self, caller: Caller, course: str, kind: str, lecture: str | None) -> str:
        hierarchy = self._hierarchy(caller, course)
        return export_course(hierarchy, course, kind, hierarchy.find_lecture(lecture) if lecture else None)

    def _hierarchy(self, caller: Caller, course: str) -> Hierarchy:
        return self._open(caller, course)[0]

    def _open(self, caller: Caller, course: str) -> tuple[Hierarchy, Searcher]:
        while key := course_for(self._catalogue, caller, course).index_key:
            try:
                return self._open_index(key)
            except (NotFoundError, FileNotFoundError):
                # Its parts go as soon as a newer index is published, which may have just happened.
                if course_for(self._catalogue, caller, course).index_key == key:
                    raise
        raise NotFoundError(course, "the course has no index yet", "Run `lectern index` on its folder, to the end")
