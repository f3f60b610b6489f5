"""What operations work on, and what they have in common."""

import contextlib
import functools
from collections.abc import Iterator
from typing import Any

from lectern_core.artifacts import read_or_empty
from lectern_core.blobs import Blobs
from lectern_core.errors import NotFoundError, OutageError
from lectern_core.limits import MAX_NAME_CHARACTERS
from lectern_core.normaliser import CONTROL
from lectern_core.settings import Settings
from lectern_core.tasks import Handler
from lectern_core.v1.artifacts_pb2 import Transcript
from lectern_core.v1.edits_pb2 import CourseEdits, LectureEdits
from lectern_core.v1.jobs_pb2 import Job, Result
from lectern_gateway.catalogue.journal import Act
from lectern_gateway.catalogue.records import Course, CourseState, Lecture
from lectern_gateway.catalogue.store import Catalogue
from lectern_gateway.edits.corrections import corrected
from lectern_gateway.index.course_index import CourseIndex
from lectern_gateway.index.hierarchy import Hierarchy, find_by_name
from lectern_gateway.operations.access import Caller, Role, course_for, may_see, require
from lectern_gateway.search.searcher import Searcher
from lectern_gateway.workflow.calls import Calls
from lectern_gateway.workflow.collection import source_keys
from lectern_gateway.workflow.drivers import Driver

_COURSES_KEPT_OPEN, _TRANSCRIPTS_KEPT = 32, 64


class Gateway:
    def __init__(
        self, catalogue: Catalogue, blobs: Blobs, settings: Settings, driver: Driver, services: Handler
    ) -> None:
        self.catalogue = catalogue
        self.blobs = blobs
        self.settings = settings
        self.driver = driver
        self.calls, self.url = Calls(services), settings.url or "http://127.0.0.1:8000"
        """`url` is where the links in exported files lead."""

        @functools.lru_cache(_COURSES_KEPT_OPEN)
        def open_index(key: str) -> tuple[Hierarchy, Searcher]:
            index = CourseIndex.load(blobs, key)
            return Hierarchy(index), Searcher(index, settings.models)

        @functools.lru_cache(_TRANSCRIPTS_KEPT)
        def transcript(key: str, course: bytes, lecture: bytes) -> Transcript:
            heard = read_or_empty(blobs, key, Transcript)
            edits = CourseEdits.FromString(course), LectureEdits.FromString(lecture)
            return corrected(heard, *edits) if course or lecture else heard

        self._open_index, self._transcript = open_index, transcript
        self._last_opened: dict[str, tuple[str, int]] = {}

    def open_index(self, course: Course) -> tuple[Hierarchy, Searcher]:
        """While the blobs are out of reach, the last index answers, unless an edit has withdrawn some of it."""
        try:
            opened = self._open_index(course.index_key)
        except OutageError:
            key, published = self._last_opened.get(course.id, ("", -1))
            if course.edited > published:
                raise
            return self._open_index(key)
        self._last_opened[course.id] = (course.index_key, course.published)
        return opened

    def transcript(self, course: Course, lecture: Lecture) -> Transcript:
        """With every correction so far, even one that the index has yet to take in."""
        edits = CourseEdits(replacements=course.edits.replacements).SerializeToString()
        return self._transcript(lecture.transcript.key, edits, lecture.edits.SerializeToString())


class Operations:
    """What one caller can ask for. Courses and lectures are named by id or by name."""

    def __init__(self, gateway: Gateway, caller: Caller) -> None:
        self._gateway, self._caller = gateway, caller
        self._catalogue, self._blobs = gateway.catalogue, gateway.blobs

    def _course(self, name: str, role: Role) -> Course:
        return course_for(self._catalogue, self._caller, name, role)

    def _visible_lectures(self, state: CourseState) -> list[Lecture]:
        return [lecture for lecture in state.in_order if may_see(state.course, lecture, self._caller)]

    def _lecture_in(self, state: CourseState, name: str) -> Lecture:
        lectures = self._visible_lectures(state)
        return lectures[find_by_name(name, [(lecture.id, lecture.name) for lecture in lectures])]

    def _state(self, course: str, role: Role) -> CourseState:
        found = self._course(course, role)
        return CourseState(found, self._catalogue.lectures(found.id))

    def _index(self, course: str) -> tuple[Course, Hierarchy, Searcher]:
        while key := (found := self._course(course, Role.VIEWER)).index_key:
            try:
                return found, *self._gateway.open_index(found)
            except (NotFoundError, FileNotFoundError):
                # Its parts go as soon as a newer index is published, which may have just happened.
                if self._course(course, Role.VIEWER).index_key == key:
                    raise
        raise NotFoundError(found.name, "the course has no index yet", "Add lectures, and let indexing finish")

    def _hierarchy(self, course: str) -> Hierarchy:
        return self._index(course)[1]

    def _call(self, course: Course | None, **task: Any) -> Result:
        return self._gateway.calls.answer(Job(course_id=course.id if course else "", **task))

    def _require_administrator(self) -> None:
        caller = self._caller
        require(caller, caller.is_administrator and caller.is_unscoped, "this", "it is for administrators", "Ask one")

    def _act(self, action: str, target: str = "") -> Act:
        return Act(self._caller.id, self._caller.name, action, CONTROL.sub("", target)[:MAX_NAME_CHARACTERS])

    @contextlib.contextmanager
    def _changing(self, course: str, role: Role, action: str, target: str = "") -> Iterator[CourseState]:
        """Files that the change leaves unused are deleted with it."""
        with self._catalogue.changing(self._course(course, role).id, self._act(action, target)) as state:
            before = source_keys(state)
            yield state
        for key in before - source_keys(state):
            self._blobs.delete(key)

    @contextlib.contextmanager
    def _editing(self, course: str, wait: bool, action: str, target: str = "") -> Iterator[CourseState]:
        """For a change that the index takes in at once, without waiting for lectures that are being transcribed."""
        with self._changing(course, Role.EDITOR, action, target) as state:
            yield state
            state.course.edited = state.course.changes
        if wait:
            self._gateway.driver.catch_up(state.course.id)
