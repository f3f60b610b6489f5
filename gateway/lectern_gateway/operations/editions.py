"""Next year's course, from this year's."""

from collections.abc import Sequence
from dataclasses import replace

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
        """A private course with this one's syllabus, glossary and corrections of words, and the chosen lectures."""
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
        def copied(key: str) -> str:
            """Courses share no blobs, so either can be deleted."""
            return self._blobs.put_stream(uploads_prefix(course_id), self._blobs.read(key, 0, None))

        for source in [old.course.syllabus, *(s for x in old.lectures for s in (*x.sources, *x.inputs.decks))]:
            if source.blob_key:
                source.blob_key = copied(source.blob_key)
        for lecture in old.lectures:
            if lecture.transcript.key:
                lecture.transcript.key, lecture.inputs.transcript_is_final = copied(lecture.transcript.key), True
        edits = old.course.edits
        with self._changing(course_id, Role.OWNER, "new_edition", old.course.id) as state:
            course = state.course
            course.recipe, course.syllabus = old.course.recipe, old.course.syllabus
            course.edits = CourseEdits(replacements=edits.replacements, terms=edits.terms, glossary=edits.glossary)
            # Corrections are ordered by this count.
            course.published, course.changes = old.course.changes, old.course.changes + 1
            for lecture in old.lectures:
                imported = Imported(date=lecture.imported.date, player_url=lecture.imported.player_url)
                state.lectures.append(
                    replace(lecture, id=new_id(), course_id=course_id, external_id="", listed_in="", imported=imported)
                )
            put_in_order(state.lectures, [])
