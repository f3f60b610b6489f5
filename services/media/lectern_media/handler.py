import tempfile
from pathlib import Path

from lectern_core.blobs import Blobs, prefix_of
from lectern_core.errors import InputError
from lectern_core.settings import Settings
from lectern_core.streams import chunks_of
from lectern_core.tasks import source_path
from lectern_core.v1.jobs_pb2 import Job, Result
from lectern_media.copying import write_copy
from lectern_media.probing import Probe, probe


def handle(settings: Settings, blobs: Blobs, job: Job) -> Result:
    task = job.make_playable
    probes: dict[int, Probe] = {}
    faults = []
    for number, recording in enumerate(task.recordings):
        try:
            probes[number] = probe(source_path(recording, blobs), recording.name)
        except InputError as error:
            faults.append(error)
    if not probes:
        raise faults[0] if faults else InputError("job", "it names no recording", "Name one")
    number, found = max(probes.items(), key=lambda pair: (pair[1].has_sound, pair[1].has_picture))
    if found.media_type and not task.excluded:
        return Result(media_type=found.media_type, recording=number)
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "copy.mp4")
        write_copy(found, [(gap.start_ms / 1000, gap.end_ms / 1000) for gap in task.excluded], copy, settings.threads)
        with copy.open("rb") as file:
            key = blobs.put_stream(prefix_of(job.course_id, job.lecture_id), chunks_of(file))
    return Result(key=key, media_type="video/mp4" if found.has_picture else "audio/mp4", recording=number)
