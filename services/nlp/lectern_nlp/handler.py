from lectern_core.artifacts import read_artifact, write_artifact
from lectern_core.blobs import Blobs, prefix_of
from lectern_core.embedder import load_embedder
from lectern_core.settings import Settings
from lectern_core.tasks import source_path, task_name
from lectern_core.v1.artifacts_pb2 import Analysis, PassageVectors, Transcript
from lectern_core.v1.jobs_pb2 import Job, Result
from lectern_core.v1.slides_pb2 import Slides
from lectern_nlp.analysis import analyse, passage_texts
from lectern_nlp.shown_text import as_pages, with_slides
from lectern_nlp.syllabus import read_syllabus
from lectern_nlp.taggers_by_language import load_tagger


def handle(settings: Settings, blobs: Blobs, job: Job) -> Result:
    artifact: Analysis | PassageVectors
    if task_name(job) == "embed":
        analysis = read_artifact(blobs, job.embed.analysis_key, Analysis)
        vectors = load_embedder(settings.models, job.embed.embedder).embed(passage_texts(analysis))
        artifact = PassageVectors(
            embedder=job.embed.embedder, dimensions=vectors.shape[1], values=vectors.astype("<f2").tobytes()
        )
    elif task_name(job) == "add_slides":
        speech = read_artifact(blobs, job.add_slides.analysis_key, Analysis)
        slides = read_artifact(blobs, job.add_slides.slides_key, Slides)
        tagger = load_tagger(settings.models, speech.language)
        artifact = as_pages(speech, slides) if job.add_slides.paged else with_slides(speech, slides, tagger)
    else:
        if task_name(job) == "read_syllabus":
            source = job.read_syllabus.syllabus
            words = read_syllabus(source_path(source, blobs).read_bytes(), source.name)
        else:
            words = read_artifact(blobs, job.analyse.transcript_key, Transcript)
        artifact = analyse(words, load_tagger(settings.models, words.language))
    return Result(key=write_artifact(blobs, prefix_of(job.course_id, job.lecture_id), artifact))
