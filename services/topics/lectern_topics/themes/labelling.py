"""Runs the chosen method, and finds the words behind each label."""

from collections.abc import Sequence

import numpy as np

from lectern_core.embedder import ENGLISH, load_embedder
from lectern_core.normaliser import WORD, stem
from lectern_core.settings import Settings
from lectern_core.v1.themes_pb2 import Labels, Themes
from lectern_topics.corpus import Array
from lectern_topics.themes import default, published
from lectern_topics.themes.seeds import Seeded

_WORDS_SHOWN = 4


def label(
    texts: Sequence[str], vectors: Array, embedder_name: str, language: str, themes: Themes, settings: Settings
) -> Labels:
    seeded = Seeded(texts, themes.themes, language)
    embedder = load_embedder(settings.models, embedder_name)
    margins = {
        "default": lambda: default.margins(seeded, vectors, embedder, embedder_name == ENGLISH),
        "corex": lambda: published.anchored_corex(seeded),
        "lda": lambda: published.guided_lda(seeded),
        "bertopic": lambda: published.guided_bertopic(seeded, vectors, embedder),
        "endpoint": lambda: published.by_endpoint(seeded, settings),
    }[themes.method or "default"]()
    real = [n for n in range(len(seeded.names)) if n != seeded.none]
    margins = margins[:, real] * (seeded.counts.sum(1) > 0)[:, None]
    labels = Labels(themes=[seeded.names[n] for n in real], corrections=seeded.corrections)
    telling = _telling_stems(seeded, margins > 0)
    for segment in np.flatnonzero((margins > 0).any(1)).tolist():
        row = seeded.matches[[segment]]
        said = row.indices[np.argsort(-row.data, kind="stable")][: int((row.data > 0.5).sum())]
        for theme in (n for n in np.argsort(-margins[segment], kind="stable").tolist() if margins[segment, n] > 0):
            words = [seeded.all_seeds[seed] for seed in sorted(said) if seeded.seed_theme[seed] == real[theme]]
            own = {
                word: telling[theme, seeded.columns[stem(word, language)]]
                for word in WORD.findall(texts[segment].lower())
            }
            words = words or sorted((word for word in own if own[word] > 0), key=lambda word: -own[word])[:1]
            labels.labels.add(segment=segment, theme=theme, score=margins[segment, theme], words=words[:_WORDS_SHOWN])
    return labels


def _telling_stems(seeded: Seeded, has_theme: Array) -> Array:
    """Where no seed is said, the words behind a label are those that its theme's segments have more than others."""
    said = seeded.counts.sign()
    inside = (said.T @ has_theme.astype(np.float32)).T
    ratio = (inside / np.maximum(1, has_theme.sum(0))[:, None]) / (said.mean(0) + 1e-9)
    return np.asarray(np.log1p(inside) * np.log(ratio + 1e-9) * (said.mean(0) < 0.2) * (ratio > 1.5))
