"""Which role runs each task, and the version of its logic."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from lectern_core.blobs import Blobs
from lectern_core.errors import InputError
from lectern_core.v1.jobs_pb2 import Job, Result, Source

Handler = Callable[[Job], Result]
ROLES = ("stt", "nlp", "topics", "media", "slides", "summarize", "delivery")


@dataclass(frozen=True)
class Task:
    role: str
    version: int
    """Raise it when the task's output changes, so that stored results are made again."""


_SPEECH = Task("stt", 1)
TASKS = {
    "read_captions": Task("stt", 1),
    "cut_speech": _SPEECH,
    "transcribe_piece": _SPEECH,
    "join_pieces": _SPEECH,
    "analyse": Task("nlp", 2),
    "embed": Task("nlp", 1),
    "read_syllabus": Task("nlp", 1),
    "model_course": Task("topics", 3),
    "check_captions": Task("stt", 1),
    "gather_hints": Task("gateway", 1),
    "correct": Task("gateway", 1),
    "make_playable": Task("media", 1),
    "read_deck": Task("slides", 1),
    "transcribe_deck": Task("slides", 1),
    "find_slides": Task("slides", 1),
    "read_slides": Task("slides", 1),
    "place_slides": Task("slides", 1),
    "add_slides": Task("nlp", 1),
    "label_course": Task("topics", 1),
    "label_texts": Task("topics", 1),
    "map_topics": Task("topics", 1),
    "summarise": Task("summarize", 1),
    "measure_voice": Task("delivery", 1),
    "report_delivery": Task("delivery", 1),
    "correlate": Task("delivery", 1),
}


def task_name(job: Job) -> str:
    return job.WhichOneof("task") or ""


def sources_of(job: Job) -> list[Source]:
    """The users' files that a job reads."""
    return [
        source
        for field, value in getattr(job, task_name(job)).ListFields()
        if field.message_type is Source.DESCRIPTOR
        for source in (value if field.is_repeated else [value])
    ]


def source_path(source: Source, blobs: Blobs) -> Path:
    if not (source.path or source.blob_key):
        raise InputError(source.name, "the recording was not kept", "Upload it, or import it with --keep-media")
    return Path(source.path) if source.path else blobs.local_path(source.blob_key)
