"""The recipe as published, for comparison. Terms are ranked by count, and outliers get no topic."""

import os
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from lectern_core.imports import heavy_imports
from lectern_core.v1.artifacts_pb2 import CourseModel
from lectern_core.v1.jobs_pb2 import Recipe
from lectern_topics.bertopic_fit import fit_topics
from lectern_topics.boundaries import chapter_starts
from lectern_topics.candidates import gather
from lectern_topics.chapters import titled_chapters
from lectern_topics.corpus import ADJ, NOUN, PROPN, Array, Corpus
from lectern_topics.course_model import fill_topics
from lectern_topics.glove import glove
from lectern_topics.termhood import Scored
from lectern_topics.terms import choose_terms
from lectern_topics.vocabulary import keyed_vectors, lemma_lines, nouns_and_adjectives, widen

PARAGRAPH_TERMS = 25
_UMAP_DIMENSIONS, _UMAP_NEIGHBOURS, _SMALLEST_CLUSTER = 200, 15, 10
_SEED_TERMS_WITHOUT_SYLLABUS = 100

Embed = Callable[[Sequence[str]], Array]


def model_course_as_published(
    corpus: Corpus, vectors: Array, syllabus: Corpus | None, recipe: Recipe, embed: Embed, cache: Path
) -> CourseModel:
    nothing_ignored = np.zeros(len(corpus.sentences), bool)
    own_terms = choose_terms(corpus, nothing_ignored, None, recipe)
    seeds = {word for term in own_terms[:_SEED_TERMS_WITHOUT_SYLLABUS] for word in term.candidate.words}
    lines = lemma_lines(corpus) + (lemma_lines(syllabus) if syllabus else [])
    seeds = nouns_and_adjectives(syllabus) if syllabus else seeds
    vocabulary = widen(seeds, keyed_vectors(*glove(lines)), recipe.neighbours, recipe.similarity)

    kept = [c for c in gather(corpus, nothing_ignored, 1) if len(c.words) <= 2 and vocabulary.issuperset(c.words)]
    terms = sorted((Scored(c, len(c.mentions)) for c in kept), key=lambda term: -term.score)
    model = CourseModel(chapters=titled_chapters(corpus, chapter_starts(corpus, vectors), own_terms))
    paragraphs = filtered_paragraphs(corpus, vocabulary)
    if not (terms and paragraphs):
        model.passage_topic.extend([-1] * len(vectors))
        return model

    documents = [" ".join(corpus.lemmas[n] for n in corpus.token_lemma[tokens]) for tokens in paragraphs]
    paragraph_topic, weights = _cluster(documents, embed(documents), terms, cache)
    labels = np.full(len(vectors), -1)
    for tokens, topic in zip(paragraphs, paragraph_topic, strict=True):
        first, last = corpus.sentence_passage[corpus.token_sentence[tokens[[0, -1]]]]
        labels[first : last + 1] = topic
    fill_topics(model, corpus, terms, labels, weights, vectors)
    return model


def filtered_paragraphs(corpus: Corpus, vocabulary: set[str]) -> list[Array]:
    """The tokens that the vocabulary keeps, 25 at a time within each lecture."""
    is_kept = np.array([lemma in vocabulary for lemma in corpus.lemmas])[corpus.token_lemma]
    tokens = np.flatnonzero(is_kept & np.isin(corpus.token_tag, (NOUN, PROPN, ADJ)))
    lecture = corpus.sentence_lecture[corpus.token_sentence[tokens]]
    by_lecture = np.split(tokens, np.flatnonzero(np.diff(lecture)) + 1)
    return [own[n : n + PARAGRAPH_TERMS] for own in by_lecture for n in range(0, len(own), PARAGRAPH_TERMS)]


def _cluster(documents: list[str], vectors: Array, terms: list[Scored], cache: Path) -> tuple[Array, Array]:
    """Too few paragraphs to cluster, or no cluster among them, make one topic."""
    if len(documents) >= 2 * _SMALLEST_CLUSTER:
        with warnings.catch_warnings(action="ignore"):
            labels, weights, columns = fit_topics(documents, vectors, **_published_stages(len(documents), cache))
        if labels.max() >= 0:
            column_of = {key: n for n, key in enumerate(columns)}
            found = np.array([column_of.get(term.candidate.key, -1) for term in terms])
            return labels, weights[:, found.clip(0)].toarray() * (found >= 0)
    return np.zeros(len(documents), int), np.array([[term.score for term in terms]], float)


def _published_stages(documents: int, cache: Path) -> dict[str, Any]:
    # Without a writable cache, importing UMAP fails in a read-only installation.
    os.environ.setdefault("NUMBA_CACHE_DIR", str(cache / "numba"))
    with heavy_imports:
        from hdbscan import HDBSCAN
        from sklearn.feature_extraction.text import CountVectorizer
        from umap import UMAP

    dimensions = min(_UMAP_DIMENSIONS, documents - 2)
    return {
        "umap_model": UMAP(_UMAP_NEIGHBOURS, n_components=dimensions, min_dist=0.0, metric="cosine", random_state=0),
        "hdbscan_model": HDBSCAN(min_cluster_size=_SMALLEST_CLUSTER, core_dist_n_jobs=1),
        "vectorizer_model": CountVectorizer(token_pattern=r"\S+", ngram_range=(1, 2)),
    }
