from itertools import pairwise

import numpy as np

from lectern_core.artifacts import read_artifact, read_or_empty, read_vectors, write_artifact
from lectern_core.blobs import Blobs, prefix_of
from lectern_core.embedder import embedder_for, load_embedder
from lectern_core.languages import detect_language
from lectern_core.settings import Settings
from lectern_core.tasks import task_name
from lectern_core.v1.artifacts_pb2 import Analysis, CourseModel
from lectern_core.v1.jobs_pb2 import Job, ModelCourse, Result
from lectern_core.v1.slides_pb2 import Slides
from lectern_core.v1.themes_pb2 import LabelCourse, Labels, LabelTexts, MapTopics, TopicModel
from lectern_topics.corpus import Corpus
from lectern_topics.course_model import model_course


def handle(settings: Settings, blobs: Blobs, job: Job) -> Result:
    match task_name(job):
        case "label_texts":
            return Result(labels=_label_texts(settings, job.label_texts))
        case "map_topics":
            return Result(topic_model=_map(blobs, job.map_topics))
        case "label_course":
            return Result(
                key=write_artifact(blobs, prefix_of(job.course_id), _label_course(settings, blobs, job.label_course))
            )
    return Result(key=write_artifact(blobs, prefix_of(job.course_id), _model(settings, blobs, job.model_course)))


def _label_texts(settings: Settings, task: LabelTexts) -> Labels:
    from lectern_topics.themes.labelling import label

    name = embedder_for([language := detect_language(" ".join(task.texts))])
    return label(
        task.texts, load_embedder(settings.models, name).embed(task.texts), name, language, task.themes, settings
    )


def _label_course(settings: Settings, blobs: Blobs, task: LabelCourse) -> Labels:
    from lectern_topics.themes.labelling import label

    corpus = Corpus([read_artifact(blobs, key, Analysis) for key in task.analysis_keys])
    texts = [
        " ".join(corpus.sentences[a:b]) for a, b in pairwise([*corpus.passage_first_sentence, len(corpus.sentences)])
    ]
    vectors, embedder = read_vectors(blobs, list(task.vector_keys))
    return label(texts, vectors.astype(np.float32), embedder, corpus.language, task.themes, settings)


def _map(blobs: Blobs, task: MapTopics) -> TopicModel:
    from lectern_topics.topic_maps import map_topics

    decks = [read_or_empty(blobs, key, Slides) for key in task.slides_keys]
    return map_topics([read_artifact(blobs, key, Analysis) for key in task.analysis_keys], decks, task.topics)


def _model(settings: Settings, blobs: Blobs, task: ModelCourse) -> CourseModel:
    corpus = Corpus([read_artifact(blobs, key, Analysis) for key in task.analysis_keys])
    syllabus = Corpus([read_artifact(blobs, task.syllabus_key, Analysis)]) if task.syllabus_key else None
    stored, embedder = read_vectors(blobs, list(task.vector_keys))
    vectors = stored.astype(np.float32)
    if task.recipe.preset == "paper":
        from lectern_topics.paper_recipe import model_course_as_published

        embed = load_embedder(settings.models, embedder).embed
        return model_course_as_published(corpus, vectors, syllabus, task.recipe, embed, settings.models)
    return model_course(corpus, vectors, syllabus, task.recipe)
