"""A course's terms, chapters and topics, by the default recipe or the paper's."""

import numpy as np

from lectern_core.embedder import unit_rows
from lectern_core.v1.artifacts_pb2 import CourseModel
from lectern_core.v1.jobs_pb2 import Recipe
from lectern_topics.boundaries import chapter_starts
from lectern_topics.candidates import mention_table
from lectern_topics.chapters import titled_chapters
from lectern_topics.chatter import chatter_passages
from lectern_topics.clustering import cluster, in_context, term_vectors
from lectern_topics.company import Company
from lectern_topics.corpus import Array, Corpus, count_matrix
from lectern_topics.notices import notice_sentences
from lectern_topics.termhood import Scored
from lectern_topics.terms import as_message, choose_terms
from lectern_topics.topics import add_themes, describe


def model_course(corpus: Corpus, vectors: Array, syllabus: Corpus | None, recipe: Recipe) -> CourseModel:
    notices = notice_sentences(corpus)
    terms = choose_terms(corpus, notices, syllabus, recipe)
    starts = chapter_starts(corpus, vectors)
    model = CourseModel(chapters=titled_chapters(corpus, starts, terms))
    if not terms:
        model.passage_topic.extend([-1] * len(vectors))
        return model
    middles = (corpus.passage_first_sentence + np.append(corpus.passage_first_sentence[1:], len(corpus.sentences))) // 2
    passage_chapter = corpus.owners(starts)[middles]
    sentences, said = mention_table(corpus, [term.candidate for term in terms])
    counts = count_matrix(corpus.sentence_passage[sentences], said, (len(vectors), len(terms)))
    merit = np.array([term.score for term in terms])
    both = np.hstack([unit_rows(vectors - vectors.mean(0)), term_vectors(counts, passage_chapter)])
    points = in_context(both, passage_chapter)
    teaches = ~chatter_passages(corpus, notices, counts @ merit)
    labels = np.full(len(vectors), -1)
    labels[teaches], weights = cluster(points[teaches], counts[np.flatnonzero(teaches)])
    fill_topics(model, corpus, terms, labels, weights * np.sqrt(merit), points)
    return model


def fill_topics(
    model: CourseModel, corpus: Corpus, terms: list[Scored], labels: Array, weights: Array, points: Array
) -> None:
    """Order the topics by how much each teaches, and give each term the topic that it marks most strongly."""
    candidates = [term.candidate for term in terms]
    sentences, said = mention_table(corpus, candidates)
    said_in = labels[corpus.sentence_passage[sentences]]
    counts = count_matrix(said_in[said_in >= 0], said[said_in >= 0], weights.shape).toarray()
    share = counts / np.maximum(1, counts.sum(0))
    worth = (counts * np.sqrt(share)) @ np.array([term.score for term in terms])
    order = np.array([n for n in np.argsort(-worth, kind="stable") if worth[n] > 0 and weights[n].any()], int)
    renumbered = np.full(len(weights) + 1, -1)
    renumbered[order] = np.arange(len(order))
    labels = renumbered[labels]
    weights = weights[order] * share[order] ** 0.25
    counts = counts[order]

    homes = np.where(counts.any(0), (weights + 1e-6 * counts).argmax(0), -1) if len(order) else np.full(len(terms), -1)
    topics = describe(weights, homes, terms, Company(corpus, candidates), corpus.language)
    centres = np.array([points[labels == topic].mean(0) for topic in range(len(topics))])
    add_themes(topics, centres, counts, terms, corpus.language)
    model.topics.extend(topics)
    model.terms.extend(as_message(corpus, term, home) for term, home in zip(candidates, homes, strict=True))
    model.passage_topic.extend(labels.tolist())
