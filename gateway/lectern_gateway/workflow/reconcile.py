"""Moves a course towards its published index. Every step can be repeated, so a kill loses only running jobs."""

import logging
import time
from collections import Counter
from typing import Literal

from lectern_core.blobs import Blobs, prefix_of
from lectern_core.bus import EVENTS, Bus, backlog_of
from lectern_core.logs import note, tracing
from lectern_core.tasks import TASKS, task_name
from lectern_core.v1.events_pb2 import Event, EventKind
from lectern_core.v1.jobs_pb2 import Job, JobEvent
from lectern_gateway.catalogue.database import Confirm
from lectern_gateway.catalogue.records import JobRecord, JobState, Lecture
from lectern_gateway.catalogue.store import Catalogue
from lectern_gateway.index.assembly import assemble
from lectern_gateway.workflow.collection import collect
from lectern_gateway.workflow.own_jobs import run_own_job
from lectern_gateway.workflow.plan import Plan

# A course has this many jobs of a task on the bus at once. Courses so take turns, and cancelling is quick.
_RELEASED = {
    "model_course": 1,
    "make_playable": 2,
    "check_captions": 4,
    "find_slides": 2,
    "read_slides": 2,
    "measure_voice": 2,
}
_RELEASED_OTHERWISE = 32
QUIET_AFTER_UPLOAD_S = 2.0
"""A burst of uploads causes one rebuild."""
Extras = Literal["none", "reports", "all"]
_log = logging.getLogger(__name__)


class Workflow:
    def __init__(self, catalogue: Catalogue, blobs: Blobs, bus: Bus, pieces_at_once: int) -> None:
        self._catalogue, self._blobs, self._bus = catalogue, blobs, bus
        self._released = _RELEASED | {"transcribe_piece": pieces_at_once}

    def reconcile(self, course_id: str, confirm_lock: Confirm, extras: Extras) -> Plan:
        """The caller holds the course's lock."""
        plan = self._plan(course_id)
        while own := [
            j for j in plan.wanted.values() if j.id not in plan.records and TASKS[task_name(j)].role == "gateway"
        ]:
            self._catalogue.add_jobs([run_own_job(self._blobs, plan, job) for job in own])
            plan = self._plan(course_id)
        self._release(plan, plan.wanted | {"none": {}, "reports": plan.reporting.wanted, "all": plan.extras}[extras])
        if plan.index_decided:
            with tracing(plan.course.trace_id):
                self._publish(plan, confirm_lock)
        return plan

    def announce_events(self) -> None:
        def announce(event: Event) -> None:
            subject = EventKind.Name(event.kind).removeprefix("EVENT_KIND_").lower()
            self._bus.announce(subject, event.id, event.SerializeToString())

        self._catalogue.journal.relay(announce)

    def record_events(self, wait_s: float, gather_s: float) -> None:
        """Wait for one event, then take more until `gather_s` has passed since the call."""
        gathered = time.monotonic() + gather_s
        while wait_s > 0 and (delivery := self._bus.receive(EVENTS, wait_s)):
            event = JobEvent.FromString(delivery.body)
            try:
                if not self._catalogue.record_outcome(event) and event.course_id:
                    self._delete_leftovers(event.course_id)
            except Exception:
                delivery.retry(1)
                raise
            delivery.acknowledge()
            wait_s = gathered - time.monotonic()

    def _delete_leftovers(self, course_id: str) -> None:
        """Of a job that outlived its course, unless that is being restored."""
        with self._catalogue.running(course_id, wait=False) as is_ours:
            if is_ours and not self._catalogue.course(course_id):
                self._blobs.delete(course_id)

    def _plan(self, course_id: str) -> Plan:
        return Plan(self._catalogue.state(course_id), self._catalogue.jobs(course_id))

    def _release(self, plan: Plan, wanted: dict[str, Job]) -> None:
        """A job is recorded, sent, then marked as sent. One that this bus does not have is sent again."""
        later = plan.backlog
        on_bus = [r for r in plan.records.values() if r.state == JobState.RELEASED and r.sent_on == self._bus.identity]
        released = Counter((record.task, record.lecture_id in later) for record in on_bus)
        sent = {record.id for record in on_bus}
        is_quiet = abs(time.time() - plan.course.uploaded_at) > QUIET_AFTER_UPLOAD_S
        jobs = []
        for job in wanted.values():
            task = task_name(job)
            if job.id not in sent and not plan.has_ended(job.id) and (is_quiet or task != "model_course"):
                released[task, job.lecture_id in later] += 1
                if released[task, job.lecture_id in later] <= self._released.get(task, _RELEASED_OTHERWISE):
                    jobs.append(job)
        new = [job for job in jobs if job.id not in plan.records]
        self._catalogue.add_jobs([JobRecord(job.id, job.course_id, job.lecture_id, task_name(job)) for job in new])
        traces = {planned.lecture.id: planned.lecture.inputs.trace_id for planned in plan.lectures}
        for job in jobs:
            role = TASKS[task_name(job)].role
            job.trace_id = traces.get(job.lecture_id) or plan.course.trace_id
            self._bus.send(backlog_of(role) if job.lecture_id in later else role, job.SerializeToString())
        self._catalogue.mark_sent([job.id for job in jobs], self._bus.identity)

    def _publish(self, plan: Plan, confirm_lock: Confirm) -> None:
        course, inputs = plan.course, plan.index_inputs
        key = course.index_key
        if inputs not in (None, course.index_inputs):
            prefix = prefix_of(course.id)
            key = (
                assemble(self._blobs, prefix, plan.parts, plan.model_key, plan.labels_key, course.edits, key)
                if inputs
                else ""
            )
        planned = {planned.lecture.id: planned for planned in plan.lectures}
        dropped: list[str] = []
        with self._catalogue.changing(course.id, counted=False) as state:
            confirm_lock()
            if state.course.index_key != course.index_key:
                raise RuntimeError(f"the index of {course.id} changed while its lock was held")
            for lecture in state.lectures:
                if (found := planned.get(lecture.id)) and found.heard:
                    lecture.error = str(found.error or "")
                    lecture.transcript = found.transcript or lecture.transcript
                    if lecture.inputs == found.lecture.inputs and not (found.error or found.is_looking):
                        dropped += _drop_recordings(lecture)
            state.course.index_key = key
            state.course.index_inputs = course.index_inputs if inputs is None else inputs
        for blob_key in dropped:
            self._blobs.delete(blob_key)
        if key != course.index_key:
            note(_log, "index published", course=course.id, lectures=len(plan.parts))
        if inputs is not None:
            collect(self._catalogue, self._blobs, plan, confirm_lock)
        # Only now, so that whoever waits for a removal finds its blobs gone.
        with self._catalogue.changing(course.id, counted=False) as state:
            state.course.published = course.changes
            if plan.settled and all(map(plan.has_ended, plan.extras)):
                state.course.concluded = course.changes


def _drop_recordings(lecture: Lecture) -> list[str]:
    """Those that were fetched only to be heard. Gives their keys."""
    recordings = [source for source in lecture.inputs.recordings if source.blob_key]
    if not (lecture.imported.drop_recording and recordings and lecture.transcript.key) or lecture.cancelled:
        return []
    keys = [source.blob_key for source in recordings]
    lecture.inputs.transcript_is_final = True
    for source in recordings:
        source.ClearField("blob_key")
    return keys
