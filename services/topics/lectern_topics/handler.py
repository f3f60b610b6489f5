import numpy as np

from lectern_core.artifacts import read_artifact, read_vectors, write_artifact
from lectern_core.blobs import Blobs, prefix_of
from lectern_core.embedder import load_embedder
from lectern_core.settings import Settings
from lectern_core.v1.artifacts_pb2 import Analysis
from lectern_core.v1.jobs_pb2 import Job, Result
from lectern_topics.corpus import Corpus
from lectern_topics.course_model import model_course


def handle(settings: Settings, blobs: Blobs, job: Job) -> Result:
    task = job.model_course
    corpus = Corpus([read_artifact(blobs, key, Analysis) for key in task.analysis_keys])
    syllabus = Corpus([read_artifact(blobs, task.syllabus_key, Analysis)]) if task.syllabus_key else None
    stored, embedder = read_vectors(blobs, list(task.vector_keys))
    vectors = stored.astype(np.float32)
    if task.recipe.preset == "paper":
        from lectern_topics.paper_recipe import model_course_as_published

        embed = load_embedder(settings.models, embedder).embed
        model = model_course_as_published(corpus, vectors, syllabus, task.recipe, embed, settings.models)
    else:
        model = model_course(corpus, vectors, syllabus, task.recipe)
    return Result(key=write_artifact(blobs, prefix_of(job.course_id), model))
