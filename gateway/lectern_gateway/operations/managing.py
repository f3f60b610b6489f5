"""Operations that make courses, fill them with uploaded files, steer their processing and delete them."""

import contextlib
import logging
import time
from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import SkipValidation

from lectern_core.errors import OutageError
from lectern_core.languages import language_code
from lectern_core.logs import note, trace_id
from lectern_core.v1.access_pb2 import Grant, Grants
from lectern_core.v1.jobs_pb2 import Recipe
from lectern_gateway.catalogue.records import Course, new_id
from lectern_gateway.index import views
from lectern_gateway.intake.enrolment import SpeechOptions, hash_what_is_heard
from lectern_gateway.intake.kinds import Kind
from lectern_gateway.intake.uploads import place, receive
from lectern_gateway.operations.access import Role, require
from lectern_gateway.operations.arguments import Count, Label, Name, Preset, Share, Text, Wait, WhisperSize, checked
from lectern_gateway.operations.gateway import Operations
from lectern_gateway.operations.reading import Reading
from lectern_gateway.workflow.collection import delete_course, source_keys, uploads_prefix
from lectern_gateway.workflow.plan import Plan
from lectern_gateway.workflow.progress import status_of

_log = logging.getLogger(__name__)


class Managing(Operations):
    @checked
    def create_course(self, name: Name) -> views.CourseInfo:
        """Start an empty course, which you own."""
        caller = self._caller
        require(caller, caller.may_create_courses, name, "only lecturers start courses", "Ask an administrator")
        grants = Grants(to={caller.id: Grant(role=Role.OWNER, label=caller.name)})
        course = Course(new_id(), name, grants, recipe=Recipe(preset="default", neighbours=10, similarity=0.6))
        self._catalogue.add_course(course, self._act("create_course"))
        return Reading(self._gateway, self._caller).course(course.id)

    @checked
    def edit_course(
        self,
        course: str,
        name: Name | None = None,
        preset: Preset | None = None,
        neighbours: Count | None = None,
        similarity: Share | None = None,
        video_slides: bool | None = None,
    ) -> None:
        """Rename a course, or change how its topics and slides are found. What is left out stays."""
        with self._changing(course, Role.EDITOR, "edit_course") as state:
            state.course.name = name or state.course.name
            recipe = {"preset": preset, "neighbours": neighbours, "similarity": similarity}
            for field, value in (recipe | {"ignore_video": None if video_slides is None else not video_slides}).items():
                if value is not None:
                    setattr(state.course.recipe, field, value)

    def remove_course(self, course: str) -> None:
        """Delete a course, its uploads and everything derived from them."""
        found = self._course(course, Role.OWNER)
        with self._catalogue.running(found.id):
            delete_course(self._catalogue, self._blobs, found.id, self._act("remove_course"))

    @checked
    def upload(
        self,
        course: str,
        name: Text,
        content: Annotated[Iterable[bytes], SkipValidation],
        lecture: Name | None = None,
        title: Name | None = None,
        language: Label | None = None,
        model: WhisperSize | None = None,
        retranscribe: bool | None = None,
        syllabus: bool = False,
        draft: bool = False,
        backlog: bool = False,
    ) -> views.Upload:
        """Add a recording, captions, a deck or a syllabus. It joins the lecture that its name suggests."""
        course_id = self._course(course, Role.EDITOR).id
        speech = speech_options(language, model, retranscribe)
        source, kind = receive(self._blobs, uploads_prefix(course_id), name, content, syllabus)
        file = views.File(source.name, source.sha256)
        try:
            with self._changing(course_id, Role.EDITOR, "upload", source.name) as state:
                state.course.uploaded_at = time.time()
                if kind == Kind.SYLLABUS:
                    state.course.syllabus = source
                    return views.Upload(file, None, [])
                joined, warnings = place(state, source, kind, lecture)
                speech.apply(joined.inputs, joined.inputs)
                joined.title, joined.inputs.backlog = title or joined.title, backlog
                joined.inputs.trace_id = trace_id.get()
                note(_log, "upload received", course=course_id, lecture=joined.id)
                if draft and not joined.edits.draft:
                    joined.edits.draft, joined.edits.sequence = True, state.course.changes
                    state.course.edited = state.course.changes if joined.transcript.key else state.course.edited
                return views.Upload(file, joined.id, warnings)
        finally:
            self._discard_if_unused(course_id, source.blob_key)

    def _discard_if_unused(self, course_id: str, key: str) -> None:
        with contextlib.suppress(OutageError):  # It is then collected later.
            if not self._catalogue.course(course_id) or key not in source_keys(self._catalogue.state(course_id)):
                self._blobs.delete(key)

    def status(self, course: str) -> views.Status:
        """How far each lecture has come."""
        state = self._state(course, Role.EDITOR)
        return status_of(Plan(state, self._catalogue.jobs(state.course.id)))

    @checked
    def retry(
        self,
        course: str,
        lecture: str | None = None,
        language: Label | None = None,
        model: WhisperSize | None = None,
        retranscribe: bool | None = None,
    ) -> None:
        """Run again what failed. Naming a lecture also resumes it, with any new options."""
        state = self._state(course, Role.EDITOR)
        chosen = self._lecture_in(state, lecture) if lecture else None
        if chosen:
            speech_options(language, model, retranscribe).apply(chosen.inputs, chosen.inputs)
            hash_what_is_heard(self._catalogue, state.course.id, chosen.inputs)
        failed = [job for job in self._catalogue.jobs(state.course.id).values() if job.has_failed]
        self._catalogue.forget_jobs(job.id for job in failed if not chosen or job.lecture_id in ("", chosen.id))
        with self._changing(course, Role.EDITOR, "retry", lecture or "") as state:
            if chosen:
                resumed = self._lecture_in(state, chosen.id)
                resumed.cancelled = False
                if (language, model, retranscribe) != (None, None, None):
                    resumed.inputs, resumed.inputs.transcript_is_final = chosen.inputs, False

    def cancel(self, course: str, lecture: str) -> None:
        """Stop working on a lecture. What is done is kept, for a retry."""
        with self._changing(course, Role.EDITOR, "cancel", lecture) as state:
            self._lecture_in(state, lecture).cancelled = True

    def remove_lecture(self, course: str, lecture: str, wait: Wait = True) -> None:
        """Delete a lecture, its uploads and everything derived from them."""
        self.remove_lectures(course, [lecture], wait)

    def remove_lectures(self, course: str, lectures: Sequence[str], wait: Wait = True) -> None:
        """Delete several lectures at once."""
        with self._editing(course, wait, "remove_lectures", " ".join(lectures)) as state:
            gone = {self._lecture_in(state, lecture).id for lecture in lectures}
            state.lectures = [lecture for lecture in state.lectures if lecture.id not in gone]


def speech_options(language: str | None, model: str | None = None, retranscribe: bool | None = None) -> SpeechOptions:
    return SpeechOptions(language and language_code("" if language == "auto" else language), model, retranscribe)
