"""Deletes the jobs and blobs that nothing refers to."""

from collections.abc import Iterable

from lectern_core.blobs import Blobs, age_s
from lectern_core.v1.jobs_pb2 import Source
from lectern_gateway.catalogue.database import Confirm
from lectern_gateway.catalogue.journal import Act
from lectern_gateway.catalogue.records import CourseState, JobRecord, JobState
from lectern_gateway.catalogue.store import Catalogue
from lectern_gateway.index.course_index import blob_keys
from lectern_gateway.workflow.plan import Plan

_LONGEST_UPLOAD_S = 2 * 24 * 3600


def uploads_prefix(course_id: str) -> str:
    return f"{course_id}/uploads"


def source_keys(state: CourseState) -> set[str]:
    return {source.blob_key for source in state.files} - {""}


def keys_in_use(blobs: Blobs, state: CourseState, jobs: Iterable[JobRecord]) -> set[str]:
    used = {*source_keys(state), *blob_keys(blobs, state.course.index_key)}
    used |= {key for job in jobs for key in (job.outcome.finished.key, *job.outcome.finished.piece_keys)}
    return (used | {lecture.transcript.key for lecture in state.lectures}) - {""}


def collect(catalogue: Catalogue, blobs: Blobs, plan: Plan, confirm_lock: Confirm) -> None:
    """The caller holds the course's lock. A transcript of speech costs too much to go before its lecture."""
    course_id = plan.course.id
    keys = set(blobs.keys(course_id))
    confirm_lock()
    # Read after the listing, so that whatever was finished by then is seen to be in use.
    state, records = catalogue.state(course_id), catalogue.jobs(course_id)
    lectures = {lecture.id: lecture for lecture in state.lectures}
    kept = {
        job.id: job
        for job in records.values()
        if job.id in plan.wanted
        or job.id in plan.extras
        or (job.lecture_id in lectures and (job.task == "join_pieces" or lectures[job.lecture_id].cancelled))
    }
    catalogue.forget_jobs(records.keys() - kept.keys())
    used = keys_in_use(blobs, state, kept.values())
    # A running job may have written blobs that no record names yet, and so may an upload.
    running = {job.lecture_id or "course" for job in kept.values() if job.state == JobState.RELEASED}
    for key in keys - used:
        is_uploading = key.startswith(uploads_prefix(course_id)) and age_s(key) < _LONGEST_UPLOAD_S
        if not is_uploading and key.split("/")[1] not in running:
            blobs.delete(key)


def delete_course(catalogue: Catalogue, blobs: Blobs, course_id: str, act: Act | None = None) -> None:
    """The caller holds its lock. In this order, a kill leaves a course that can be filled or removed again."""
    with catalogue.changing(course_id, act) as state:
        course = state.course
        state.lectures = []
        course.syllabus = Source()
        course.index_key = ""
        course.index_inputs = ""
    catalogue.forget_jobs(catalogue.jobs(course_id))
    blobs.delete(course_id)
    catalogue.delete_course(course)
