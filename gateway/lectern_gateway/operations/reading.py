"""Operations that only read the index. They take no lock, and never wait for indexing."""

from collections.abc import Sequence

from lectern_core.errors import InputError
from lectern_core.limits import MAX_COURSES_SEARCHED
from lectern_core.normaliser import CONTROL
from lectern_gateway.catalogue.records import Course, CourseState, Lecture
from lectern_gateway.exports.course import export_course
from lectern_gateway.exports.transcript import TRANSCRIPT_FORMATS, export_transcript
from lectern_gateway.index import views
from lectern_gateway.operations.access import Role, role_in, visible_courses
from lectern_gateway.operations.gateway import Operations


class Reading(Operations):
    def courses(self) -> list[views.CourseInfo]:
        """The courses that you may use, by name."""
        return [self._course_info(course) for course in visible_courses(self._catalogue, self._caller)]

    def course(self, course: str) -> views.CourseInfo:
        """One course."""
        return self._course_info(self._course(course, Role.VIEWER))

    def lectures(self, course: str) -> list[views.LectureInfo]:
        """A course's lectures, in order."""
        state = self._state(course, Role.VIEWER)
        return self._lecture_infos(state, self._visible_lectures(state))

    def lecture(self, course: str, lecture: str) -> views.LectureInfo:
        """One lecture."""
        state = self._state(course, Role.VIEWER)
        return self._lecture_infos(state, [self._lecture_in(state, lecture)])[0]

    def find_lectures(self, external_id: str) -> list[views.LectureInfo]:
        """The lectures, in any course that you may use, that were imported with this id."""
        is_possible = external_id and not CONTROL.search(external_id)
        return [
            info
            for lecture in (self._catalogue.lectures_known_as(external_id) if is_possible else [])
            if (course := self._catalogue.course(lecture.course_id)) and role_in(course, self._caller)
            for state in [CourseState(course, [lecture])]
            for info in self._lecture_infos(state, self._visible_lectures(state))
        ]

    def topics(self, course: str) -> list[views.Topic]:
        """A course's topics, best first."""
        hierarchy = self._hierarchy(course)
        return [hierarchy.topic(number) for number in range(len(hierarchy.index.model.topics))]

    def topic(self, course: str, topic: str) -> views.TopicEntry:
        """Top-down: a topic's terms and their moments."""
        hierarchy = self._hierarchy(course)
        return hierarchy.topic_entry(hierarchy.find_topic(topic))

    def terms(
        self, course: str, lecture: str | None = None, words: int | None = None, by_count: bool = False
    ) -> list[views.Term]:
        """A course's or lecture's terms, best first."""
        hierarchy = self._hierarchy(course)
        stored = hierarchy.index.model.terms
        terms = [hierarchy.term(n) for n, term in enumerate(stored) if words in (None, term.words)]
        if lecture is None:
            return sorted(terms, key=lambda term: -term.count) if by_count else terms
        name = hierarchy.index.manifest.lectures[hierarchy.find_lecture(lecture)].name
        ranked = [(rank, term, term.lectures[name]) for rank, term in enumerate(terms) if name in term.lectures]
        ranked.sort(key=lambda row: -row[2] if by_count else (row[0] + 20) * row[1].count / row[2] ** 2)
        return [term for _, term, _ in ranked]

    def term(self, course: str, term: str) -> views.TermEntry:
        """Bottom-up: a term's moments, its topic and the topic's other terms."""
        hierarchy = self._hierarchy(course)
        return hierarchy.term_entry(hierarchy.find_term(term))

    def chapters(self, course: str, lecture: str) -> list[views.Chapter]:
        """A lecture's chapters, which cover it."""
        hierarchy = self._hierarchy(course)
        return hierarchy.chapters(hierarchy.find_lecture(lecture))

    def search(
        self,
        course: str,
        query: str,
        limit: int = 10,
        lecture: str | None = None,
        topic: str | None = None,
        theme: str | None = None,
    ) -> list[views.Hit]:
        """The best moments for a term, a quoted phrase or a question; none if the subject is not taught."""
        found, hierarchy, searcher = self._index(course)
        within = hierarchy.passages_in([lecture] if lecture else [], topic, theme)
        return sorted(searcher.search(found.name, query, limit, within), key=lambda hit: -hit.score)

    def search_courses(self, query: str, courses: Sequence[str] = (), limit: int = 10) -> list[views.Hit]:
        """Search several courses; all that you may use, if none is named."""
        ids = [self._course(name, Role.VIEWER).id for name in courses]
        ids = ids or [course.id for course in visible_courses(self._catalogue, self._caller) if course.index_key]
        if len(ids := list(dict.fromkeys(ids))) > MAX_COURSES_SEARCHED:
            raise InputError("courses", f"at most {MAX_COURSES_SEARCHED} are searched at once", "Name those you want")
        hits = [hit for course in ids for hit in self.search(course, query, limit)]
        return sorted(hits, key=lambda hit: -hit.score)[:limit]

    def export(self, course: str, format: str = "json", lecture: str | None = None) -> str:
        """The index as json, csv or html; chapters-vtt or chapters-youtube; a lecture's words as vtt, srt or txt."""
        if format == "json" or format not in TRANSCRIPT_FORMATS:
            found, hierarchy, _ = self._index(course)
            return export_course(hierarchy, found.name, format, hierarchy.find_lecture(lecture) if lecture else None)
        state = self._state(course, Role.VIEWER)
        if not lecture:
            raise InputError(format, "this format holds one lecture's words", "Choose it with --lecture")
        return export_transcript(self._gateway.transcript(state.course, self._lecture_in(state, lecture)), format)

    def _course_info(self, course: Course) -> views.CourseInfo:
        role = role_in(course, self._caller)
        lectures, duration_ms = course.totals["all" if role >= Role.EDITOR else "published"]
        return views.CourseInfo(
            id=course.id,
            name=course.name,
            lectures=lectures,
            duration=duration_ms / 1000,
            searchable=bool(course.index_key),
            role=role.name.lower(),
            version=course.published,
            withdrawn_on=course.grants.withdrawn_on or None,
        )

    def _lecture_infos(self, state: CourseState, lectures: Sequence[Lecture]) -> list[views.LectureInfo]:
        published = self._hierarchy(state.course.id).index.manifest.lectures if state.course.index_key else []
        summaries = {summary.id: summary for summary in published}
        is_editor = role_in(state.course, self._caller) >= Role.EDITOR
        return [
            views.LectureInfo(
                id=lecture.id,
                name=lecture.name,
                title=lecture.shown_title,
                course_id=lecture.course_id,
                external_id=lecture.external_id or None,
                date=lecture.edits.date or lecture.imported.date or None,
                files=[views.File(s.name, s.sha256) for s in lecture.files if is_editor],
                player_url=lecture.edits.player_url or lecture.imported.player_url or None,
                excluded=[views.TimeRange(gap.start_ms / 1000, gap.end_ms / 1000) for gap in lecture.edits.excluded],
                draft=lecture.edits.draft,
                indexed=(summary := summaries.get(lecture.id)) is not None,
                error=lecture.error if is_editor and lecture.error else None,
                language=lecture.transcript.language,
                duration=lecture.transcript.duration_ms / 1000,
                words=summary.word_count if summary else 0,
                binomials=summary.binomial_count if summary else 0,
                distinct_words=summary.distinct_word_count if summary else 0,
                paged=lecture.is_paged,
            )
            for lecture in lectures
        ]
