"""Operations on files of this machine, for whoever can open the data folder. No server offers them."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lectern_core.artifacts import read_artifact
from lectern_core.blobs import digest, prefix_of
from lectern_core.errors import ConflictError, InputError, require_choice, sentence
from lectern_core.limits import MAX_DOCUMENT_BYTES
from lectern_core.v1.artifacts_pb2 import Transcript
from lectern_gateway.catalogue.records import Course, new_id
from lectern_gateway.exports.transcript import TRANSCRIPT_FORMATS, export_transcript
from lectern_gateway.index.views import Status
from lectern_gateway.intake.enrolment import Enrolment, SpeechOptions, admit, enrol
from lectern_gateway.intake.glossary import glossary_terms
from lectern_gateway.intake.grouping import Group
from lectern_gateway.intake.kinds import Kind, kind_of
from lectern_gateway.intake.reading import is_uploaded, stored_copy
from lectern_gateway.intake.survey import Survey, survey
from lectern_gateway.operations.access import Caller, Role
from lectern_gateway.operations.gateway import Gateway, Operations
from lectern_gateway.operations.managing import Managing
from lectern_gateway.workflow.collection import delete_course
from lectern_gateway.workflow.drivers import Foreground
from lectern_gateway.workflow.progress import OnProgress

_WRONG_KIND = ("this is not a recording or timed captions", "Name audio, video or a caption file")


@dataclass(frozen=True)
class IndexRequest:
    """What is None stays as it was last given."""

    course: str
    paths: Sequence[Path]
    speech: SpeechOptions
    table: Path | None = None
    syllabus: Path | None = None
    glossary: str | None = None
    """Its text."""
    preset: str | None = None
    neighbours: int | None = None
    similarity: float | None = None
    video_slides: bool | None = None

    @property
    def recipe(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("preset", "neighbours", "similarity", "video_slides")}


@dataclass(frozen=True)
class Transcription:
    text: str
    warnings: list[str]
    errors: list[str]
    """Why only part of the file could be read."""


@dataclass(frozen=True)
class Indexed:
    status: Status
    named: set[str]
    """The ids of the lectures that this call brought."""
    errors: list[str]
    warnings: list[str]
    skipped: dict[str, str]


def survey_for(request: IndexRequest, remembered: list[list[str]]) -> Survey:
    return survey(request.paths, request.table, remembered, request.speech.language or "")


def check_survey(request: IndexRequest, found: Survey) -> tuple[list[str], dict[str, str]]:
    """The errors and skipped files to report. Refuses a request that has nothing to index."""
    wrong_kind = [p for p in request.paths if p in found.skipped and kind_of(p) == Kind.OTHER]
    if not found.lectures:
        if wrong_kind:
            raise InputError(wrong_kind[0].name, *_WRONG_KIND)
        where = ", ".join(map(str, request.paths))
        raise InputError(where, "no recording, captions or deck was found", "See what --dry-run skips")
    skipped = {str(path): why for path, why in found.skipped.items() if path not in (request.syllabus, *wrong_kind)}
    return [sentence(path.name, *_WRONG_KIND) for path in wrong_kind], skipped


class Indexing(Operations):
    def __init__(self, gateway: Gateway, caller: Caller, foreground: Foreground) -> None:
        super().__init__(gateway, caller)
        self._foreground = foreground

    def preview(self, request: IndexRequest) -> Survey:
        exists = self._catalogue.course(request.course)
        return survey_for(request, self._course(request.course, Role.EDITOR).arrangement if exists else [])

    def index(self, request: IndexRequest, on_progress: OnProgress) -> Indexed:
        found, managing = self.preview(request), Managing(self._gateway, self._caller)
        errors, skipped = check_survey(request, found)
        require_choice(request.preset or "default", "preset", ("default", "paper"))
        with contextlib.suppress(ConflictError):
            managing.create_course(request.course)
        course = self._course(" ".join(request.course.split()), Role.EDITOR)
        with self._catalogue.running(course.id) as lock:
            managing.edit_course(course.id, **request.recipe)
            enrolled = self._enrol(
                course, found, request.speech, request.syllabus or _found_syllabus(course, found), request.glossary
            )
            managing.retry(course.id)
            self._foreground.run(course.id, lock, on_progress)
            status = managing.status(course.id)
        return Indexed(status, enrolled.named, [*errors, *map(str, enrolled.errors)], enrolled.warnings, skipped)

    def transcribe(
        self, path: Path, speech: SpeechOptions, glossary: str, kind: str, on_progress: OnProgress
    ) -> Transcription:
        """Runs the jobs that `index` does, in a course of its own that lasts until it has finished."""
        require_choice(kind, "format", TRANSCRIPT_FORMATS)
        course_id = digest(repr((self._caller.id, path)).encode())
        with self._catalogue.running(course_id) as lock:
            course = Course(course_id, f"transcribe {new_id()}", scratch=True)
            if not self._catalogue.course(course_id):
                self._catalogue.add_course(course)
            self._catalogue.forget_jobs(job.id for job in self._catalogue.jobs(course_id).values() if job.has_failed)
            group = Group(path.stem, path.stem)
            group.add(path, Kind.CAPTIONS if kind_of(path) == Kind.CAPTIONS else Kind.AUDIO)
            if errors := self._enrol(course, Survey([group], None, {}, []), speech, None, glossary).errors:
                delete_course(self._catalogue, self._blobs, course_id)
                raise errors[0]
            [heard] = self._foreground.run(course_id, lock, on_progress).lectures
            if heard.error and not heard.transcript:
                if not heard.pieces_done:
                    delete_course(self._catalogue, self._blobs, course_id)
                raise heard.error
            assert heard.transcript
            transcript = read_artifact(self._blobs, heard.transcript.key, Transcript)
            delete_course(self._catalogue, self._blobs, course_id)
        return Transcription(
            export_transcript(transcript, kind), heard.warnings, [str(heard.error)] if heard.error else []
        )

    def _enrol(
        self, course: Course, found: Survey, speech: SpeechOptions, syllabus: Path | None, glossary: str | None
    ) -> Enrolment:
        stored = syllabus and stored_copy(self._blobs, prefix_of(course.id), syllabus, MAX_DOCUMENT_BYTES)
        enrolled = enrol(self._catalogue, self._blobs, course, found, speech)
        with self._catalogue.changing(course.id, self._act("index")) as state:
            state.course.arrangement = found.arrangement
            state.course.syllabus = stored or state.course.syllabus
            admit(state, enrolled)
            if glossary is not None:
                state.course.edits.glossary[:] = glossary_terms(glossary)
        return enrolled


def _found_syllabus(course: Course, found: Survey) -> Path | None:
    """One that lies in the folder does not displace another that was chosen or uploaded."""
    chosen = Path(course.syllabus.origin)
    return chosen if chosen.is_file() else None if is_uploaded(course.syllabus) else found.syllabus
