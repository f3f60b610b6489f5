"""Seeds vote, meaning adds to the vote, and a linear model fitted to the result spreads it to like segments."""

import numpy as np
from scipy.special import softmax

from lectern_core.embedder import Embedder, unit_rows
from lectern_topics.corpus import Array
from lectern_topics.themes.seeds import Seeded

_HALF_WEIGHT_RANK, _LEAST_RANK_WEIGHT = 10, 0.25
_VOTE, _MEANING, _SPREAD, _RIDGE = 5.0, 12.0, 4.0, 3.0
_SHORT_SEGMENT_WORDS = 20
_NONE_WEIGHT, _NONE_HEAD_START, _SECOND_LABEL = 0.6, 2.0, 2.0
# With no theme for "none", a segment must be this like a theme to count for it and not against it.
_UNRELATED = {True: 0.3, False: 0.42}
_ENOUGH = 2.5


def margins(seeded: Seeded, vectors: Array, embedder: Embedder, is_english: bool) -> Array:
    """For each segment and theme; above 0 it has the theme."""
    members = np.eye(len(seeded.names))[seeded.seed_theme]
    ranks = np.concatenate([np.arange(len(own)) for own in seeded.seeds])
    weights = (_HALF_WEIGHT_RANK / (_HALF_WEIGHT_RANK + ranks)).clip(_LEAST_RANK_WEIGHT)
    seeds = embedder.embed(seeded.all_seeds)
    names = embedder.embed([name.replace("_", " ") for name in seeded.names])
    if seeded.none is not None:
        names[seeded.none] = 0
    centres = unit_rows(unit_rows((members * weights[:, None]).T @ seeds) + names)
    # A seed that is unlike the rest of its theme is probably a common word that also means other things.
    fit = (seeds @ centres.T * members).clip(0)
    lengths = np.sqrt(np.maximum(1, seeded.counts.sum(1) / _SHORT_SEGMENT_WORDS))[:, None]
    if seeded.none is None:
        votes = seeded.matches @ (weights[:, None] ** 0.25 * fit / np.maximum(1e-6, fit.max(0))) / lengths
        scores = _VOTE * votes.clip(max=1.2) + _MEANING * (vectors @ centres.T - _UNRELATED[is_english]) - _ENOUGH
        return np.asarray(scores + _SPREAD / 2 * _spread(vectors, (scores > 0).astype(float)))
    votes = seeded.matches @ (weights[:, None] * fit / np.maximum(1e-6, fit.max(0))) / lengths
    usual = vectors.sum(0) / (len(vectors) + 20)
    scores = _VOTE * votes.clip(max=1) + _MEANING * (vectors - usual) @ (centres - centres.mean(0)).T
    scores[:, seeded.none] = _NONE_WEIGHT * scores[:, seeded.none] + _NONE_HEAD_START
    scores += _SPREAD * _spread(vectors, softmax(scores, 1))
    is_best = scores == scores.max(1, keepdims=True)
    return np.asarray(scores - scores[:, [seeded.none]] - _SECOND_LABEL * ~is_best)


def _spread(vectors: Array, targets: Array) -> Array:
    rows = np.column_stack([vectors, np.ones(len(vectors))])
    return np.asarray(rows @ np.linalg.solve(rows.T @ rows + _RIDGE * np.eye(rows.shape[1]), rows.T @ targets))
