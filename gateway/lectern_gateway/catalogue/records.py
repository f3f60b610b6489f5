import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from lectern_core.v1.access_pb2 import Grants
from lectern_core.v1.edits_pb2 import CourseEdits, LectureEdits
from lectern_core.v1.imports_pb2 import Imported
from lectern_core.v1.jobs_pb2 import JobEvent, LectureInputs, Recipe, Result, Source


def new_id() -> str:
    return secrets.token_hex(8)


@dataclass
class Course:
    id: str
    name: str
    grants: Grants = field(default_factory=Grants)
    scratch: bool = False
    """Holds the jobs of one `transcribe`, so that it can resume. It is never listed or indexed."""
    recipe: Recipe = field(default_factory=Recipe)
    syllabus: Source = field(default_factory=Source)
    arrangement: list[list[str]] = field(default_factory=list)
    """The rows of the lecturer's table: file, lecture, title."""
    index_key: str = ""
    index_inputs: str = ""
    """A hash of what the published index was assembled from."""
    edits: CourseEdits = field(default_factory=CourseEdits)
    totals: dict[str, list[int]] = field(default_factory=lambda: totals_of([]))
    """Kept here so that listing courses reads no lectures."""
    imported_as: str = ""
    """What another platform knows it by."""
    uploaded_at: float = 0
    trace_id: str = ""
    """Of the last change that someone asked for."""
    changes: int = 0
    """Counts every change, and every job's end. The three below are values that it has had."""
    edited: int = 0
    """At the last change that should not wait for lectures that are being transcribed."""
    published: int = 0
    """When the index was last brought up to date, or found that it could not be."""
    concluded: int = 0
    """When there was last nothing left to do."""


@dataclass
class Lecture:
    id: str
    course_id: str
    name: str
    title: str
    position: int = 0
    inputs: LectureInputs = field(default_factory=LectureInputs)
    transcript: Result = field(default_factory=Result)
    """The last good one. It stays in the index if the files that replace it cannot be read."""
    error: str = ""
    edits: LectureEdits = field(default_factory=LectureEdits)
    cancelled: bool = False
    external_id: str = ""
    listed_in: str = ""
    """The listing that it was imported from, and that may delete it."""
    imported: Imported = field(default_factory=Imported)

    @property
    def shown_title(self) -> str:
        return self.edits.title or self.title

    @property
    def is_paged(self) -> bool:
        """Whether it is a deck alone."""
        return not (self.inputs.recordings or self.inputs.HasField("captions"))

    @property
    def has_recording(self) -> bool:
        """One that was not kept is still listed."""
        return any(source.path or source.blob_key for source in self.inputs.recordings)

    @property
    def files(self) -> list[Source]:
        captions = [self.inputs.captions] if self.inputs.HasField("captions") else []
        return [*captions, *self.inputs.recordings, *self.inputs.decks]

    @property
    def sources(self) -> list[Source]:
        """The files that its words come from."""
        return self.files if self.is_paged else self.files[: len(self.files) - len(self.inputs.decks)]


def totals_of(lectures: Sequence[Lecture]) -> dict[str, list[int]]:
    """The number of lectures and their milliseconds: of all, and of those that are no drafts."""
    kinds = {"all": lectures, "published": [lecture for lecture in lectures if not lecture.edits.draft]}
    return {kind: [len(own), sum(x.transcript.duration_ms for x in own)] for kind, own in kinds.items()}


@dataclass
class CourseState:
    course: Course
    lectures: list[Lecture]

    @property
    def files(self) -> list[Source]:
        """The syllabus, which may be empty, and every lecture's captions, recordings and deck."""
        return [self.course.syllabus, *(s for x in self.lectures for s in x.files)]

    @property
    def in_order(self) -> list[Lecture]:
        chosen = {lecture_id: n for n, lecture_id in enumerate(self.course.edits.order)}
        return sorted(self.lectures, key=lambda lecture: (chosen.get(lecture.id, len(chosen)), lecture.position))


class JobState(StrEnum):
    RELEASED = "released"
    FINISHED = "finished"
    FAILED = "failed"


@dataclass
class JobRecord:
    id: str
    course_id: str
    lecture_id: str
    task: str
    state: str = JobState.RELEASED
    outcome: JobEvent = field(default_factory=JobEvent)
    sent_on: str = ""
    """The identity of the bus that took it."""

    @property
    def has_failed(self) -> bool:
        return self.state == JobState.FAILED
