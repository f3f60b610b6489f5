"""Moves a course towards its published index. Every step can be repeated, so a kill loses only running jobs."""

import hashlib
import time
from collections.abc import Callable, Mapping

from lectern_core.blobs import Blobs, prefix_of
from lectern_core.bus import EVENTS, Bus
from lectern_core.tasks import TASKS, task_name
from lectern_core.v1.jobs_pb2 import JobEvent
from lectern_gateway.catalogue.records import Course, JobRecord, JobState, Lecture
from lectern_gateway.catalogue.store import Catalogue
from lectern_gateway.index.assembly import ASSEMBLY_VERSION, LectureParts, assemble
from lectern_gateway.index.course_index import blob_keys
from lectern_gateway.workflow.plan import Plan
from lectern_gateway.workflow.progress import Progress, progress_of

MAX_RELEASED = 64
_TIMER_S = 1.0
# Planning a large course after every event would take time in the square of its size.
_REST_PER_PLANNING = 10

OnProgress = Callable[[list[Progress]], None]


class Workflow:
    """The caller holds the course's lock."""

    def __init__(self, catalogue: Catalogue, blobs: Blobs, bus: Bus) -> None:
        self._catalogue, self._blobs, self._bus = catalogue, blobs, bus

    def run(self, course: Course, on_progress: OnProgress) -> Plan:
        """Reconcile on events and on a timer until nothing is left to do. Jobs that failed are tried again."""
        records = self._catalogue.jobs(course.id)
        self._catalogue.forget_jobs(job.id for job in records.values() if job.state != JobState.FINISHED)
        lectures = self._catalogue.lectures(course.id)
        while True:
            began = time.monotonic()
            plan = self.reconcile(course, lectures)
            on_progress(progress_of(plan, transcripts_only=course.scratch))
            if plan.settled:
                return plan
            self._record_events(rest_s=min(_TIMER_S, _REST_PER_PLANNING * (time.monotonic() - began)))

    def reconcile(self, course: Course, lectures: list[Lecture]) -> Plan:
        records = self._catalogue.jobs(course.id)
        plan = Plan(course, lectures, records)
        if not plan.settled:
            self._release(plan, records)
        elif not course.scratch:
            self._conclude(course, plan, records)
        return plan

    def _release(self, plan: Plan, records: Mapping[str, JobRecord]) -> None:
        room = MAX_RELEASED - sum(record.state == JobState.RELEASED for record in records.values())
        jobs = [job for job in plan.wanted.values() if job.id not in records][:room]
        self._catalogue.add_jobs([JobRecord(job.id, job.course_id, job.lecture_id, task_name(job)) for job in jobs])
        for job in jobs:
            self._bus.send(TASKS[task_name(job)].role, job.SerializeToString())

    def _record_events(self, rest_s: float) -> None:
        rested = time.monotonic() + rest_s
        wait_s = _TIMER_S
        while wait_s > 0 and (delivery := self._bus.receive(EVENTS, wait_s)):
            self._catalogue.record_outcome(JobEvent.FromString(delivery.body))
            delivery.acknowledge()
            wait_s = rested - time.monotonic()

    def _conclude(self, course: Course, plan: Plan, records: Mapping[str, JobRecord]) -> None:
        for planned in plan.lectures:
            planned.lecture.error = str(planned.error or "")
            if planned.transcript:
                planned.lecture.transcript = planned.transcript
        self._catalogue.save(course, [planned.lecture for planned in plan.lectures])
        # A stage that failed for want of a model or of disk must not cost the course its last index.
        if plan.model_key or not any(planned.transcript for planned in plan.lectures):
            self._publish(course, plan)
            self._collect(course, plan, records)

    def _publish(self, course: Course, plan: Plan) -> None:
        parts = [
            LectureParts(p.lecture.id, p.lecture.name, p.lecture.title, p.analysis_key, p.vectors_key)
            for p in plan.usable
        ]
        inputs = hashlib.sha256(repr((ASSEMBLY_VERSION, plan.model_key, parts)).encode()).hexdigest()
        if inputs != course.index_inputs:
            key = assemble(self._blobs, prefix_of(course.id), parts, plan.model_key, course.index_key) if parts else ""
            if not self._catalogue.publish(course, key, inputs):
                raise RuntimeError(f"the index of {course.name} changed while its lock was held")
            course.index_key, course.index_inputs = key, inputs

    def _collect(self, course: Course, plan: Plan, records: Mapping[str, JobRecord]) -> None:
        """Delete what nothing refers to. A transcript of speech costs too much to go before its lecture."""
        lectures = {planned.lecture.id: planned.lecture for planned in plan.lectures}
        kept = {
            job.id: job.outcome.finished
            for job in records.values()
            if job.id in plan.wanted or (job.task == "join_pieces" and job.lecture_id in lectures)
        }
        self._catalogue.forget_jobs(records.keys() - kept.keys())
        used = {course.syllabus.blob_key, *blob_keys(self._blobs, course.index_key)}
        used |= {key for result in kept.values() for key in (result.key, *result.piece_keys)}
        used |= {key for x in lectures.values() for key in (x.transcript.key, x.inputs.captions.blob_key)}
        for key in set(self._blobs.keys(course.id)) - used:
            self._blobs.delete(key)
