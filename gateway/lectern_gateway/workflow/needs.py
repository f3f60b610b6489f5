"""What a course's jobs have given so far, and which are still called for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from lectern_core.errors import InputError, sentence
from lectern_core.v1.jobs_pb2 import Job, Problem, Result
from lectern_gateway.catalogue.records import JobRecord, JobState, Lecture
from lectern_gateway.index.assembly import LectureParts
from lectern_gateway.workflow.jobs import new_job

Outcome = Result | Problem | None
"""None while a job has yet to end."""


class Needs:
    def __init__(self, course_id: str, records: Mapping[str, JobRecord]) -> None:
        self.course_id, self.records, self.awaited = course_id, records, 0
        self.wanted: dict[str, Job] = {}
        """Most urgent first."""

    @property
    def settled(self) -> bool:
        return not self.awaited

    def has_ended(self, job_id: str) -> bool:
        return job_id in self.records and self.records[job_id].state != JobState.RELEASED

    def job(self, lecture_id: str, **task: Any) -> Job:
        return new_job(self.course_id, lecture_id, **task)

    def need(self, job: Job) -> Outcome:
        self.wanted[job.id] = job
        if not self.has_ended(job.id):
            self.awaited += 1
            return None
        outcome = self.records[job.id].outcome
        return outcome.finished if outcome.HasField("finished") else outcome.failed


@dataclass
class LecturePlan:
    lecture: Lecture
    heard: bool = False
    """Whether reading or transcribing has ended, well or not."""
    transcript: Result | None = None
    analysis_key: str = ""
    vectors_key: str = ""
    error: InputError | None = None
    warnings: list[str] = field(default_factory=list)
    needs_speech: bool = False
    pieces: int = 0
    pieces_done: int = 0
    is_emptied: bool = False
    """Whether every word of it is excluded."""
    is_looking: bool = False
    """Whether its video is still being searched for slides."""
    seen_key: str = ""
    slides: Result = field(default_factory=Result)
    deck_fault: Problem | None = None

    def parts(self) -> LectureParts:
        lecture = self.lecture
        chapters = [(chapter.start_ms, chapter.title) for chapter in lecture.edits.chapters]
        return LectureParts(
            lecture.id,
            lecture.name,
            lecture.shown_title,
            self.analysis_key,
            self.vectors_key,
            chapters,
            self.slides.key,
            list(self.slides.piece_keys),
        )

    def fail(self, name: str, problem: Problem) -> None:
        self.error = InputError(name, problem.cause, problem.remedy)

    def warn(self, name: str, problem: Problem) -> None:
        if (warning := sentence(name, problem.cause, problem.remedy)) not in self.warnings:
            self.warnings.append(warning)
