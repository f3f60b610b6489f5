import secrets
from dataclasses import dataclass, field
from enum import StrEnum

from lectern_core.v1.jobs_pb2 import JobEvent, LectureInputs, Recipe, Result, Source


def new_id() -> str:
    return secrets.token_hex(8)


@dataclass
class Course:
    id: str
    name: str
    owner: str
    scratch: bool = False
    """Holds the jobs of one `transcribe`, so that it can resume. It is never listed or indexed."""
    recipe: Recipe = field(default_factory=Recipe)
    syllabus: Source = field(default_factory=Source)
    arrangement: list[list[str]] = field(default_factory=list)
    """The rows of the lecturer's table: file, lecture, title."""
    index_key: str = ""
    index_inputs: str = ""
    """A hash of what the published index was assembled from."""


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

    @property
    def sources(self) -> list[Source]:
        captions = [self.inputs.captions] if self.inputs.HasField("captions") else []
        return [*captions, *self.inputs.recordings]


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
