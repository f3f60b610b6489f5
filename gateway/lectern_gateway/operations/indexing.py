"""Operations that change a course. One process at a time works on each."""

import contextlib
import hashlib
import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from lectern_core.artifacts import read_artifact
from lectern_core.blobs import Blobs, prefix_of
from lectern_core.bus import Bus
from lectern_core.errors import InputError, require_choice, sentence
from lectern_core.limits import MAX_DOCUMENT_BYTES, MAX_NAME_CHARACTERS
from lectern_core.v1.artifacts_pb2 import CourseModel, Transcript
from lectern_core.v1.jobs_pb2 import Recipe
from lectern_gateway.catalogue.records import Course, new_id
from lectern_gateway.catalogue.store import Catalogue
from lectern_gateway.exports.transcript import TRANSCRIPT_FORMATS, export_transcript
from lectern_gateway.index.hierarchy import find_by_name
from lectern_gateway.index.views import IndexReport
from lectern_gateway.intake.enrolment import SpeechOptions, enrol
from lectern_gateway.intake.grouping import Group
from lectern_gateway.intake.kinds import Kind, kind_of
from lectern_gateway.intake.reading import stored_copy
from lectern_gateway.intake.survey import Survey, survey
from lectern_gateway.operations.access import Caller, course_for, may_use
from lectern_gateway.workflow.plan import Plan
from lectern_gateway.workflow.reconcile import OnProgress, Workflow

DEFAULT_RECIPE = Recipe(preset="default", neighbours=10, similarity=0.6)
_WRONG_KIND = ("this is not a recording or timed captions", "Name audio, video or a caption file")
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class IndexRequest:
    """What is None stays as it was last given."""

    course: str
    paths: Sequence[Path]
    speech: SpeechOptions
    table: Path | None = None
    syllabus: Path | None = None
    preset: str | None = None
    neighbours: int | None = None
    similarity: float | None = None


@dataclass(frozen=True)
class Transcription:
    text: str
    warnings: list[str]
    errors: list[str]
    """Why only part of the file could be read."""


class Indexing:
    def __init__(
        self,
        catalogue: Catalogue,
        blobs: Blobs,
        locks: Path,
        workers: Callable[[], contextlib.AbstractContextManager[Bus]],
    ) -> None:
        """`workers` gives a bus whose jobs are being taken."""
        self._catalogue, self._blobs, self._locks, self._workers = catalogue, blobs, locks, workers

    def preview(self, caller: Caller, request: IndexRequest) -> Survey:
        return _survey(self._own_course(caller, request.course), request)

    def index(self, caller: Caller, request: IndexRequest, on_progress: OnProgress) -> IndexReport:
        with self._locked(request.course):
            course = self._own_course(caller, request.course)
            found = _survey(course, request)
            wrong_kind = [p for p in request.paths if p in found.skipped and kind_of(p) in (Kind.OTHER, Kind.DECK)]
            if not found.lectures:
                if wrong_kind:
                    raise InputError(wrong_kind[0].name, *_WRONG_KIND)
                where = ", ".join(map(str, request.paths))
                raise InputError(where, "no recording or captions were found", "See what --dry-run skips")
            course.arrangement = found.arrangement
            course.recipe = _recipe(course.recipe, request)
            if syllabus := request.syllabus or _found_syllabus(course, found):
                course.syllabus = stored_copy(self._blobs, prefix_of(course.id), syllabus, MAX_DOCUMENT_BYTES)
            self._catalogue.save(course, self._catalogue.lectures(course.id))
            enrolled = enrol(self._catalogue, self._blobs, course, found, request.speech)
            self._catalogue.save(course, enrolled.lectures)
            plan = self._run(course, on_progress)
            errors = [*(sentence(path.name, *_WRONG_KIND) for path in wrong_kind), *map(str, enrolled.errors)]
            skipped = {str(path): why for path, why in found.skipped.items() if path not in (syllabus, *wrong_kind)}
            return self._report(course, plan, enrolled.named, errors, enrolled.warnings, skipped)

    def transcribe(
        self, caller: Caller, path: Path, speech: SpeechOptions, kind: str, on_progress: OnProgress
    ) -> Transcription:
        """Runs the jobs that `index` does, in a course of its own that lasts until it has finished."""
        require_choice(kind, "format", TRANSCRIPT_FORMATS)
        name = f"transcribe {caller.id} {path}"
        with self._locked(name):
            course = self._catalogue.course_named(name) or Course(new_id(), name, caller.id, scratch=True)
            self._catalogue.save(course, self._catalogue.lectures(course.id))
            group = Group(path.stem, path.stem)
            group.add(path, Kind.CAPTIONS if kind_of(path) == Kind.CAPTIONS else Kind.AUDIO)
            enrolled = enrol(self._catalogue, self._blobs, course, Survey([group], None, {}, []), speech)
            self._catalogue.save(course, enrolled.lectures)
            if enrolled.errors:
                self._delete(course)
                raise enrolled.errors[0]
            [heard] = self._run(course, on_progress).lectures
            if heard.error and not heard.transcript:
                if not heard.pieces_done:
                    self._delete(course)
                raise heard.error
            assert heard.transcript
            transcript = read_artifact(self._blobs, heard.transcript.key, Transcript)
            self._delete(course)
        return Transcription(
            export_transcript(transcript, kind), heard.warnings, [str(heard.error)] if heard.error else []
        )

    def remove_lectures(
        self, caller: Caller, name: str, unwanted: Sequence[str], on_progress: OnProgress
    ) -> IndexReport:
        with self._locked(name):
            course = course_for(self._catalogue, caller, name)
            lectures = self._catalogue.lectures(course.id)
            gone = {find_by_name(lecture, [(x.id, x.name) for x in lectures]) for lecture in unwanted}
            self._catalogue.save(course, [lecture for n, lecture in enumerate(lectures) if n not in gone])
            return self._report(course, self._run(course, on_progress), set(), [], [], {})

    def remove_course(self, caller: Caller, name: str) -> None:
        with self._locked(name):
            self._delete(course_for(self._catalogue, caller, name))

    def _delete(self, course: Course) -> None:
        # In this order, a kill at any point leaves a course that can be indexed or removed again.
        self._catalogue.forget_jobs(self._catalogue.jobs(course.id))
        self._catalogue.save(Course(course.id, course.name, course.owner, course.scratch), [])
        self._blobs.delete(course.id)
        self._catalogue.delete_course(course.id)

    def _run(self, course: Course, on_progress: OnProgress) -> Plan:
        with self._workers() as bus:
            return Workflow(self._catalogue, self._blobs, bus).run(course, on_progress)

    def _own_course(self, caller: Caller, name: str) -> Course:
        if not name.strip() or len(name) > MAX_NAME_CHARACTERS or not name.isprintable():
            cause = f"a course's name is 1 to {MAX_NAME_CHARACTERS} printable characters"
            raise InputError(repr(name[:40]), cause, "Choose another")
        course = self._catalogue.course_named(name) or Course(new_id(), name, caller.id)
        if course.scratch or not may_use(caller, course):
            raise InputError(name, "this name is taken", "Choose another")
        return course

    def _report(
        self,
        course: Course,
        plan: Plan,
        named: set[str],
        errors: list[str],
        warnings: list[str],
        skipped: dict[str, str],
    ) -> IndexReport:
        for planned in plan.lectures:
            is_named = planned.lecture.id in named
            warnings += planned.warnings if is_named else []
            (errors if is_named else warnings).extend([str(planned.error)] if planned.error else [])
        errors += [error for error in (plan.syllabus_error, plan.course_error) if error]
        model = read_artifact(self._blobs, plan.model_key, CourseModel) if plan.model_key else CourseModel()
        indexed = len(plan.usable) if plan.model_key else 0
        return IndexReport(course.name, indexed, len(model.topics), len(model.terms), errors, warnings, skipped)

    @contextlib.contextmanager
    def _locked(self, name: str) -> Iterator[None]:
        lock = FileLock(self._locks / hashlib.sha256(name.encode(errors="replace")).hexdigest()[:32])
        try:
            lock.acquire(timeout=0)
        except Timeout:
            _log.warning("Waiting for another lectern that is working on %s.", name)
            lock.acquire()
        try:
            yield
        finally:
            lock.release()


def _survey(course: Course, request: IndexRequest) -> Survey:
    return survey(request.paths, request.table, course.arrangement, request.speech.language or "")


def _found_syllabus(course: Course, found: Survey) -> Path | None:
    """One that lies in the folder does not displace another that was chosen with --syllabus."""
    chosen = Path(course.syllabus.origin)
    return chosen if chosen.is_file() else found.syllabus


def _recipe(earlier: Recipe, request: IndexRequest) -> Recipe:
    require_choice(request.preset or "default", "preset", ("default", "paper"))
    earlier = earlier if earlier.preset else DEFAULT_RECIPE
    return Recipe(
        preset=request.preset or earlier.preset,
        neighbours=earlier.neighbours if request.neighbours is None else request.neighbours,
        similarity=earlier.similarity if request.similarity is None else request.similarity,
    )
