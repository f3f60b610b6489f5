"""A job's id is a hash of everything that decides its result."""

from typing import Any

from lectern_core.blobs import digest
from lectern_core.tasks import TASKS, sources_of, task_name
from lectern_core.v1.jobs_pb2 import Job, MakePlayable, Source
from lectern_gateway.catalogue.records import Lecture


def new_job(course_id: str, lecture_id: str, **task: Any) -> Job:
    """Where a file lies does not count towards the id."""
    job, essence = (Job(course_id=course_id, lecture_id=lecture_id, **task) for _ in range(2))
    for source in sources_of(essence):
        source.CopyFrom(Source(sha256=source.sha256 or source.stamp))
    if essence.HasField("transcribe_piece"):
        essence.transcribe_piece.hints_key = ""
    job.id = digest(essence.SerializeToString(deterministic=True) + b"%d" % TASKS[task_name(job)].version)
    return job


def playback_job(lecture: Lecture) -> Job | None:
    if lecture.imported.drop_recording or not lecture.has_recording:
        return None
    task = MakePlayable(recordings=lecture.inputs.recordings, excluded=lecture.edits.excluded)
    return new_job(lecture.course_id, lecture.id, make_playable=task)
