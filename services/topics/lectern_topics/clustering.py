"""The paper's Algorithm 2, with BERTopic's stages chosen so that every passage that teaches gets a topic."""

import math
from typing import Any

import numpy as np

from lectern_core.embedder import unit_rows
from lectern_topics.bertopic_fit import fit_topics, load_bertopic
from lectern_topics.corpus import Array, count_matrix

_DIMENSIONS = 64
_TOPICS_PER_ROOT_PASSAGE = 0.75
_FEWEST_PASSAGES_PER_TOPIC = 4
_SAME_TOPIC = 0.75
_SMALLEST_SHARE = 0.3
_CHAPTER_WEIGHT, _NEIGHBOUR_WEIGHT = 1.0, 0.5


def term_vectors(counts: Any, chapter: Array) -> Array:
    """Latent semantic vectors of the passages' terms. They tell apart names that the embedder has never met."""
    from sklearn.utils.extmath import randomized_svd

    weighted = counts.log1p().multiply(_rarity(counts)).tocsr()
    by_chapter = count_matrix(chapter, np.arange(len(chapter)), (chapter[-1] + 1, len(chapter))) @ weighted
    by_chapter = by_chapter.sqrt()
    by_chapter = by_chapter.multiply(1 / np.sqrt(1e-9 + by_chapter.power(2).sum(1))[:, None])
    *_, axes = randomized_svd(by_chapter.tocsr(), min(_DIMENSIONS, *by_chapter.shape), random_state=0)
    return unit_rows(weighted @ axes.T)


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
    return unit_rows(
        vectors + _NEIGHBOUR_WEIGHT * _beside(vectors, chapter) + _CHAPTER_WEIGHT * unit_rows(sums)[chapter]
    )


class _DistinctKMeans:
    """BERTopic's clustering stage: k-means, less the clusters that are tiny or have the same terms as another."""

    def __init__(self, clusters: int, counts: Any) -> None:
        self.clusters, self.counts = clusters, counts
        self.labels_: Array = np.empty(0, int)

    def fit(self, points: Array, y: object = None) -> "_DistinctKMeans":
        from scipy.cluster.hierarchy import fcluster, linkage
        from sklearn.cluster import KMeans

        points = unit_rows(points)
        clusters = min(self.clusters, len(np.unique(points.round(3), axis=0)))
        distances = KMeans(clusters, n_init=3, random_state=0).fit_transform(points)
        sizes = np.bincount(distances.argmin(1), minlength=clusters)
        _, labels = np.unique(distances[:, sizes >= _SMALLEST_SHARE * sizes.mean()].argmin(1), return_inverse=True)
        if labels.any():
            members = count_matrix(labels, np.arange(len(labels)), (labels.max() + 1, len(labels)))
            profiles = (members @ self.counts).toarray() * _rarity(self.counts) + 1e-6
            labels = fcluster(linkage(profiles, "average", "cosine"), 1 - _SAME_TOPIC, "distance")[labels] - 1
        self.labels_ = labels
        return self


def _rarity(counts: Any) -> Array:
    return np.asarray(np.log((2 + counts.shape[0]) / (1 + (counts > 0).sum(0))), np.float32)


def cluster(vectors: Array, counts: Any) -> tuple[Array, Array]:
    """From passages' vectors and counts of terms, to each passage's topic and each topic's c-TF-IDF of terms."""
    wanted = min(round(_TOPICS_PER_ROOT_PASSAGE * math.sqrt(len(vectors))), len(vectors) // _FEWEST_PASSAGES_PER_TOPIC)
    if wanted < 2 or np.count_nonzero(counts.sum(0)) < 2:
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
        hdbscan_model=_DistinctKMeans(wanted, counts),
        vectorizer_model=CountVectorizer(token_pattern=r"\d+"),
        ctfidf_model=bertopic.vectorizers.ClassTfidfTransformer(reduce_frequent_words=True),
    )
    by_term = np.zeros((weights.shape[0], counts.shape[1]), np.float32)
    by_term[:, [int(column) for column in columns]] = weights.toarray()
    return labels, by_term
