"""Jobs that the gateway runs itself. Their input, what people typed, is too large for a message."""

from lectern_core.artifacts import read_artifact, write_artifact
from lectern_core.blobs import Blobs, prefix_of
from lectern_core.tasks import task_name
from lectern_core.v1.artifacts_pb2 import Analysis, Hints, Transcript
from lectern_core.v1.jobs_pb2 import Job, JobEvent, Result
from lectern_gateway.catalogue.records import JobRecord, JobState
from lectern_gateway.edits.corrections import corrected, expected_words
from lectern_gateway.workflow.plan import Plan


def run_own_job(blobs: Blobs, plan: Plan, job: Job) -> JobRecord:
    prefix = prefix_of(job.course_id, job.lecture_id)
    if job.HasField("correct"):
        [lecture] = [planned.lecture for planned in plan.lectures if planned.lecture.id == job.lecture_id]
        heard = read_artifact(blobs, job.correct.transcript_key, Transcript)
        transcript = corrected(heard, plan.course.edits, lecture.edits)
        result = Result(key=write_artifact(blobs, prefix, transcript), word_count=len(transcript.words))
    else:
        phrases = {form for key in job.gather_hints.analysis_keys for form in read_artifact(blobs, key, Analysis).forms}
        hints = Hints(terms=expected_words(plan.course.edits), phrases=sorted(phrases))
        result = Result(key=write_artifact(blobs, prefix, hints))
    return JobRecord(
        job.id, job.course_id, job.lecture_id, task_name(job), JobState.FINISHED, JobEvent(finished=result)
    )
