"""The paper's Algorithm 2, with BERTopic's stages chosen so that every passage that teaches gets a topic."""

import math
from typing import Any

import numpy as np

from lectern_core.embedder import unit_rows
from lectern_topics.bertopic_fit import fit_topics, load_bertopic
from lectern_topics.corpus import Array

_DIMENSIONS = 48
_TOPICS_PER_ROOT_PASSAGE = 0.65
_FEWEST_PASSAGES_PER_TOPIC = 4
_SAME_TOPIC = 0.75
_CHAPTER_WEIGHT, _NEIGHBOUR_WEIGHT = 1.0, 0.5
_CHATTER_SHARE_OF_MEDIAN = 0.2


def teaching_passages(term_weight: Array, chapter: Array) -> Array:
    """Greetings, notices and talk of exams have few terms, and neither have the passages beside them."""
    around = (term_weight + _beside(term_weight, chapter)) / (1 + _beside(np.ones(len(chapter)), chapter))
    floor = _CHATTER_SHARE_OF_MEDIAN * np.median(around)
    return np.asarray((around > floor) & ((term_weight > 0) | (around > 3 * floor)))


def _beside(values: Array, chapter: Array) -> Array:
    """For each passage, the sum over the one before and the one after, within its chapter."""
    joined = (np.diff(chapter) == 0).reshape(-1, *[1] * (values.ndim - 1))
    beside = np.zeros_like(values)
    beside[1:] += values[:-1] * joined
    beside[:-1] += values[1:] * joined
    return beside


def in_context(vectors: Array, chapter: Array) -> Array:
    """A passage of speech says little alone, so it takes on its neighbours' and its chapter's meaning."""
    sums = np.zeros((chapter[-1] + 1, vectors.shape[1]), np.float32)
    np.add.at(sums, chapter, vectors)
    return unit_rows(vectors + _NEIGHBOUR_WEIGHT * _beside(vectors, chapter) + _CHAPTER_WEIGHT * unit_rows(sums)[chapter])


class _DistinctKMeans:
    """BERTopic's clustering stage: k-means, after which clusters that are nearly the same are joined."""

    def __init__(self, clusters: int) -> None:
        self.clusters = clusters
        self.labels_: Array = np.empty(0, int)

    def fit(self, points: Array, y: object = None) -> "_DistinctKMeans":
        from scipy.cluster.hierarchy import fcluster, linkage
        from sklearn.cluster import KMeans

        points = unit_rows(points)
        clusters = min(self.clusters, len(np.unique(points.round(3), axis=0)))
        fitted = KMeans(clusters, n_init=3, random_state=0).fit(points)
        self.labels_ = fitted.labels_
        if clusters > 1:
            tree = linkage(fitted.cluster_centers_, "complete", "cosine")
            self.labels_ = fcluster(tree, 1 - _SAME_TOPIC, "distance")[fitted.labels_] - 1
        return self


def cluster(vectors: Array, counts: Any) -> tuple[Array, Array]:
    """From passages' vectors and counts of terms, to each passage's topic and each topic's c-TF-IDF of terms."""
    wanted = min(round(_TOPICS_PER_ROOT_PASSAGE * math.sqrt(len(vectors))), len(vectors) // _FEWEST_PASSAGES_PER_TOPIC)
    if wanted < 2:
        return np.zeros(len(vectors), int), np.sqrt(counts.sum(0))[None]
    bertopic = load_bertopic()
    from sklearn.decomposition import PCA
    from sklearn.feature_extraction.text import CountVectorizer

    # A document is its terms' numbers, so nothing can split "k-means" or drop the ö of "Schrödinger".
    terms = np.repeat(counts.indices, counts.data.astype(int)).astype(str)
    documents = [" ".join(row) for row in np.split(terms, np.cumsum(counts.sum(1)).astype(int)[:-1])]
    labels, weights, columns = fit_topics(
        documents,
        vectors,
        umap_model=PCA(min(_DIMENSIONS, len(vectors) - 1), svd_solver="covariance_eigh"),
        hdbscan_model=_DistinctKMeans(wanted),
        vectorizer_model=CountVectorizer(token_pattern=r"\d+"),
        ctfidf_model=bertopic.vectorizers.ClassTfidfTransformer(reduce_frequent_words=True),
    )
    by_term = np.zeros((weights.shape[0], counts.shape[1]), np.float32)
    by_term[:, [int(column) for column in columns]] = weights.toarray()
    return labels, by_term
