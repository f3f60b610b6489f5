from lectern_core.artifacts import read_or_empty, write_artifact
from lectern_core.audio import Sound
from lectern_core.blobs import Blobs, prefix_of
from lectern_core.errors import InputError
from lectern_core.settings import Settings
from lectern_core.tasks import source_path, task_name
from lectern_core.v1.artifacts_pb2 import Analysis
from lectern_core.v1.delivery_pb2 import Voice
from lectern_core.v1.jobs_pb2 import Job, Result
from lectern_core.v1.slides_pb2 import Slides
from lectern_delivery.correlations import correlate
from lectern_delivery.features import report
from lectern_delivery.voice import measure_voice


def handle(settings: Settings, blobs: Blobs, job: Job) -> Result:
    prefix = prefix_of(job.course_id, job.lecture_id)
    if task_name(job) == "correlate":
        return Result(correlations=correlate(job.correlate.lectures))
    if task_name(job) == "report_delivery":
        task = job.report_delivery
        voice = read_or_empty(blobs, task.voice_key, Voice)
        speech = read_or_empty(blobs, task.analysis_key, Analysis)
        slides = read_or_empty(blobs, task.slides_key, Slides)
        excluded = [(gap.start_ms, gap.end_ms) for gap in task.excluded]
        return Result(key=write_artifact(blobs, prefix, report(voice, speech, slides, excluded)))
    fault = InputError("job", "it names no recording", "Name one")
    for recording in job.measure_voice.recordings:
        try:
            voice = measure_voice(Sound(source_path(recording, blobs), recording.name))
        except InputError as error:
            fault = error
            continue
        if voice.emphasis_ms or recording == job.measure_voice.recordings[-1]:
            return Result(key=write_artifact(blobs, prefix, voice))
    raise fault
