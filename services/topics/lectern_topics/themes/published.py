"""The four methods that the paper compares. Each gives, for every segment and theme, a number above 0 for a label."""

import json
import re
from typing import Any

import numpy as np

from lectern_core.chat import complete, conversation
from lectern_core.embedder import Embedder
from lectern_core.errors import InputError
from lectern_core.normaliser import fold
from lectern_core.settings import Settings
from lectern_topics.bertopic_fit import fit_topics, load_bertopic
from lectern_topics.corpus import Array
from lectern_topics.lda import fit_lda
from lectern_topics.themes.seeds import Seeded

_ANCHOR_STRENGTH = 4
_LDA_SHARE = 0.3
_FEWEST_SEGMENTS = 10
_SEEDS_IN_A_PROMPT = 15


def _bags(seeded: Seeded) -> tuple[Any, list[list[int]]]:
    """Counts of the stems that carry meaning, and each theme's seeds as columns of those."""
    words = sorted({own for text in seeded.texts for own in seeded.content(text.lower())})
    if min(len(seeded.texts), len(words)) < _FEWEST_SEGMENTS:
        raise InputError("method", f"this method needs at least {_FEWEST_SEGMENTS} segments", "Use the default method")
    columns = {word: n for n, word in enumerate(words)}
    anchors = [set[int]() for _ in seeded.names]
    for theme, own in zip(seeded.seed_theme, seeded.seed_stems, strict=True):
        anchors[theme] |= {columns[word] for word in own if word in columns}
    return seeded.counts[:, [seeded.columns[word] for word in words]], [sorted(own) for own in anchors]


def anchored_corex(seeded: Seeded) -> Array:
    from corextopic.corextopic import Corex
    from scipy.sparse import csr_matrix

    counts, anchors = _bags(seeded)
    found = np.zeros((len(seeded.texts), len(anchors)))
    anchored = [n for n, own in enumerate(anchors) if own]
    if anchored:  # CorEx would renumber the themes after one that has no anchor.
        model = Corex(n_hidden=len(anchored), seed=1)
        model.fit(csr_matrix(counts.sign()), anchors=[anchors[n] for n in anchored], anchor_strength=_ANCHOR_STRENGTH)
        found[:, anchored] = model.p_y_given_x
    return found - 0.5


def guided_lda(seeded: Seeded) -> Array:
    counts, anchors = _bags(seeded)
    prior = np.zeros((len(anchors), counts.shape[1]))
    for theme, own in enumerate(anchors):
        prior[theme, own] = counts.sum(0)[own]
    shares, _ = fit_lda(counts, prior)
    return np.asarray(shares * [bool(own) for own in anchors] - max(_LDA_SHARE, 1.2 / (len(anchors) + 1)))


def guided_bertopic(seeded: Seeded, vectors: Array, embedder: Embedder) -> Array:
    """Each topic that it finds is given the theme whose seeds it is nearest."""
    _bags(seeded)
    bertopic = load_bertopic()
    from sklearn.cluster import KMeans
    from sklearn.decomposition import PCA

    backend = bertopic.backend.BaseEmbedder()
    backend.embed = lambda documents, verbose=False: embedder.embed(documents)
    clusters, _, _ = fit_topics(
        list(seeded.texts),
        vectors.copy(),
        embedding_model=backend,
        seed_topic_list=seeded.seeds,
        umap_model=PCA(min(32, len(vectors) - 1), random_state=0),
        hdbscan_model=KMeans(min(4 * len(seeded.names), len(vectors) // 3), n_init=3, random_state=0),
    )
    likeness = vectors @ embedder.embed([" ".join(own) for own in seeded.seeds]).T
    nearest = {cluster: likeness[clusters == cluster].mean(0).argmax() for cluster in np.unique(clusters)}
    return np.asarray(np.eye(len(seeded.names))[[nearest[cluster] for cluster in clusters]] - 0.5)


def by_endpoint(seeded: Seeded, settings: Settings) -> Array:
    """Only the themes' names are looked for in a reply, so nothing else that a model says gets through."""
    described = json.dumps(
        {name: own[:_SEEDS_IN_A_PROMPT] for name, own in zip(seeded.names, seeded.seeds, strict=True)}
    )
    instruction = (
        f"These are themes and their terms: {described}. Reply with a JSON list of the themes that the text has."
    )
    replies = complete(settings, [conversation(instruction, text) for text in seeded.texts], 60)
    named = [
        [bool(re.search(rf"(?<!\w){re.escape(fold(name))}(?!\w)", fold(r))) for name in seeded.names] for r in replies
    ]
    return np.where(named, 0.5, -0.5)
