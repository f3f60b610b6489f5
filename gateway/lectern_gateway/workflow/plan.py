"""From what a course has and what its jobs have given, to the jobs that it still needs. No side effects."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from lectern_core.embedder import embedder_for
from lectern_core.errors import InputError, sentence
from lectern_core.tasks import TASKS, task_name
from lectern_core.v1 import jobs_pb2 as messages
from lectern_core.v1.jobs_pb2 import Job, Problem, Result, Source
from lectern_gateway.catalogue.records import Course, JobRecord, JobState, Lecture

# A cut recording keeps its sound in blobs until it is joined.
_RECORDINGS_AT_ONCE = 3
_NO_SPEECH = Problem(cause="no speech was found in it", remedy="Check that it is the right file, with its sound")
_NO_WORDS = Problem(cause="its captions hold no words", remedy="Export the captions again")

Outcome = Result | Problem | None
"""None while a job has yet to end."""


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

    def fail(self, name: str, problem: Problem) -> None:
        self.error = InputError(name, problem.cause, problem.remedy)


class Plan:
    def __init__(self, course: Course, lectures: Sequence[Lecture], records: Mapping[str, JobRecord]) -> None:
        self._course, self._records = course, records
        self._open_recordings = 0
        self.wanted: dict[str, Job] = {}
        """Every job that the course's present state calls for, most urgent first."""
        self.lectures = [LecturePlan(lecture) for lecture in lectures]
        self.model_key = ""
        self.syllabus_error = self.course_error = ""
        for lecture in self.lectures:
            self._hear(lecture)
        if not course.scratch:
            self._index()

    @property
    def settled(self) -> bool:
        return all(job in self._records and self._records[job].state != JobState.RELEASED for job in self.wanted)

    @property
    def usable(self) -> list[LecturePlan]:
        return [lecture for lecture in self.lectures if lecture.vectors_key]

    def _hear(self, plan: LecturePlan) -> None:
        lecture, inputs = plan.lecture, plan.lecture.inputs
        plan.needs_speech = bool(inputs.recordings) and (inputs.retranscribe or not inputs.HasField("captions"))
        if plan.needs_speech:
            source, outcome = self._first_with_speech(plan)
        else:
            source = inputs.captions
            task = messages.ReadCaptions(captions=source, language=inputs.language)
            outcome = self._need(self._job(lecture.id, read_captions=task))
        plan.heard = outcome is not None
        if isinstance(outcome, Result):
            plan.warnings = [sentence(source.name, w.cause, w.remedy) for w in outcome.warnings]
            if outcome.word_count or self._course.scratch:
                plan.transcript = outcome
            if outcome.HasField("damage"):
                plan.fail(source.name, outcome.damage)
            elif not outcome.word_count:
                nothing = _NO_SPEECH if plan.needs_speech else _NO_WORDS
                if self._course.scratch:
                    plan.warnings.append(sentence(source.name, nothing.cause, nothing.remedy))
                else:
                    plan.fail(source.name, nothing)
        elif outcome is not None:
            plan.fail(source.name, outcome)
        if plan.error and lecture.transcript.word_count > (plan.transcript.word_count if plan.transcript else 0):
            plan.transcript = lecture.transcript
            plan.error.remedy += ". Its earlier transcript stays in the index"

    def _first_with_speech(self, plan: LecturePlan) -> tuple[Source, Outcome]:
        """One half of a two-stream capture often has no sound, so the recordings are tried in turn."""
        tried = []
        for recording in plan.lecture.inputs.recordings:
            outcome = self._transcribe(plan, recording)
            if outcome is None or (isinstance(outcome, Result) and outcome.word_count):
                return recording, outcome
            tried.append((recording, outcome))
        return tried[0]

    def _transcribe(self, plan: LecturePlan, recording: Source) -> Outcome:
        lecture_id, inputs = plan.lecture.id, plan.lecture.inputs
        task = messages.CutSpeech(recording=recording, language=inputs.language, model=inputs.model)
        cutting = self._job(lecture_id, cut_speech=task)
        # Named after the recording, not the pieces, so that the transcript outlives them.
        joining = Job(id=_digest(f"join {cutting.id}".encode()), course_id=self._course.id, lecture_id=lecture_id)
        if joining.id in self._records:
            return self._need(joining)
        if self._open_recordings >= _RECORDINGS_AT_ONCE and cutting.id not in self._records:
            return None
        cut = self._need(cutting)
        if not isinstance(cut, Result):
            self._open_recordings += cut is None
            return cut
        tasks = [
            messages.TranscribePiece(piece_key=k, language=cut.language, model=inputs.model) for k in cut.piece_keys
        ]
        pieces = [self._need(self._job(lecture_id, transcribe_piece=task)) for task in tasks]
        keys = [piece.key for piece in pieces if isinstance(piece, Result)]
        plan.pieces, plan.pieces_done = len(pieces), len(keys)
        if None not in pieces and len(keys) < len(pieces):
            return next(piece for piece in pieces if isinstance(piece, Problem))
        self._open_recordings += 1
        if len(keys) < len(pieces):
            return None
        joining.join_pieces.CopyFrom(messages.JoinPieces(cut=cut, transcript_keys=keys))
        return self._need(joining)

    def _index(self) -> None:
        transcribed = [(plan, plan.transcript) for plan in self.lectures if plan.transcript]
        for plan, transcript in transcribed:
            task = messages.Analyse(transcript_key=transcript.key)
            plan.analysis_key = self._key_for(plan, self._job(plan.lecture.id, analyse=task))
        # The embedder depends on every lecture's language, so it waits for those that may yet be analysed.
        if not all(plan.heard for plan in self.lectures):
            return
        analysed = [(plan, t) for plan, t in transcribed if plan.analysis_key]
        languages = {t.language for _, t in analysed}
        undecided = {t.language for plan, t in transcribed if not plan.analysis_key and not plan.error}
        if embedder_for(languages) == embedder_for(languages | undecided):
            for plan, _ in analysed:
                embed = messages.Embed(analysis_key=plan.analysis_key, embedder=embedder_for(languages))
                plan.vectors_key = self._key_for(plan, self._job(plan.lecture.id, embed=embed))
        syllabus_key = self._syllabus_key()
        if self.settled and self.usable:
            self._model(syllabus_key)

    def _syllabus_key(self) -> str:
        syllabus = self._course.syllabus
        if not syllabus.sha256:
            return ""
        outcome = self._need(self._job("", read_syllabus=messages.ReadSyllabus(syllabus=syllabus)))
        if isinstance(outcome, Problem):
            self.syllabus_error = sentence(syllabus.name, outcome.cause, outcome.remedy)
        return outcome.key if isinstance(outcome, Result) else ""

    def _model(self, syllabus_key: str) -> None:
        task = messages.ModelCourse(
            analysis_keys=[plan.analysis_key for plan in self.usable],
            vector_keys=[plan.vectors_key for plan in self.usable],
            syllabus_key=syllabus_key,
            recipe=self._course.recipe,
        )
        outcome = self._need(self._job("", model_course=task))
        if isinstance(outcome, Problem):
            self.course_error = sentence(self._course.name, outcome.cause, outcome.remedy)
        elif outcome is not None:
            self.model_key = outcome.key

    def _key_for(self, plan: LecturePlan, job: Job) -> str:
        if isinstance(outcome := self._need(job), Problem):
            plan.fail(plan.lecture.sources[0].name, outcome)
        return outcome.key if isinstance(outcome, Result) else ""

    def _job(self, lecture_id: str, **task: Any) -> Job:
        job = Job(course_id=self._course.id, lecture_id=lecture_id, **task)
        job.id = job_id(job)
        return job

    def _need(self, job: Job) -> Outcome:
        self.wanted[job.id] = job
        record = self._records.get(job.id)
        if record is None or record.state == JobState.RELEASED:
            return None
        return record.outcome.finished if record.state == JobState.FINISHED else record.outcome.failed


def job_id(job: Job) -> str:
    """A hash of the job's inputs, settings and version. Where a file lies does not count."""
    essence = Job()
    essence.CopyFrom(job)
    for _, value in getattr(essence, task_name(job)).ListFields():
        if isinstance(value, Source):
            value.CopyFrom(Source(sha256=value.sha256))
    return _digest(essence.SerializeToString(deterministic=True) + b"%d" % TASKS[task_name(job)].version)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]
