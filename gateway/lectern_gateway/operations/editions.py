"""Next year's course, from this year's."""

from collections.abc import Sequence
from dataclasses import replace

from lectern_core.blobs import prefix_of
from lectern_core.v1.edits_pb2 import CourseEdits
from lectern_core.v1.imports_pb2 import Imported
from lectern_gateway.catalogue.records import CourseState, new_id
from lectern_gateway.index import views
from lectern_gateway.intake.enrolment import put_in_order
from lectern_gateway.operations.access import Role
from lectern_gateway.operations.arguments import Name, checked
from lectern_gateway.operations.gateway import Operations
from lectern_gateway.operations.managing import Managing
from lectern_gateway.operations.reading import Reading
from lectern_gateway.workflow.collection import uploads_prefix


class Editions(Operations):
    @checked
    def new_edition(self, course: str, name: Name, lectures: Sequence[str] = ()) -> views.CourseInfo:
        """A private course with this one's syllabus, glossary, themes, word corrections and chosen lectures."""
        old = self._state(course, Role.OWNER)
        chosen = list({found.id: found for found in (self._lecture_in(old, lecture) for lecture in lectures)}.values())
        managing = Managing(self._gateway, self._caller)
        course_id = managing.create_course(name).id
        try:
            self._fill(course_id, CourseState(old.course, chosen))
        except BaseException:
            managing.remove_course(course_id)
            raise
        return Reading(self._gateway, self._caller).course(course_id)

    def _fill(self, course_id: str, old: CourseState) -> None:
        """Courses share no blobs, so that either can be deleted."""
        for source in old.files:
            if source.blob_key:
                content = self._blobs.read(source.blob_key, 0, None)
                source.blob_key = self._blobs.put_stream(uploads_prefix(course_id), content)
        for lecture in old.lectures:
            lecture.id, transcript = new_id(), lecture.transcript
            if transcript.key:
                transcript.key = self._blobs.put(prefix_of(course_id, lecture.id), self._blobs.get(transcript.key))
                lecture.inputs.transcript_is_final = True
        edits = old.course.edits
        with self._changing(course_id, Role.OWNER, "new_edition", old.course.id) as state:
            course = state.course
            course.recipe, course.syllabus = old.course.recipe, old.course.syllabus
            course.edits = CourseEdits(
                replacements=edits.replacements, terms=edits.terms, glossary=edits.glossary, themes=edits.themes
            )
            # Corrections are ordered by this count.
            course.published, course.changes = old.course.changes, old.course.changes + 1
            for lecture in old.lectures:
                imported = Imported(date=lecture.imported.date, player_url=lecture.imported.player_url)
                state.lectures.append(
                    replace(lecture, course_id=course_id, external_id="", listed_in="", imported=imported)
                )
            put_in_order(state.lectures, [])
