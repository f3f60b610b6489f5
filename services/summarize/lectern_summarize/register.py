"""Tells a whole, general statement from a fragment, or from talk about the class or the board."""

import functools
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lectern_core.embedder import ENGLISH, Embedder

WEIGHTS = Path(__file__).with_suffix(".npz")
"""Written by scripts/fit_register.py."""


def embed_and_judge(embedder: Embedder, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Each text's unit vector, and a score that is near 1 for a textbook's sentence and near 0 for chatter."""
    vectors, manners = embedder.meaning_and_manner(texts)
    weights = _weights("english" if embedder.name == ENGLISH else "multilingual")
    return vectors, manners @ weights[:-1] - weights[-1]


@functools.cache
def _weights(name: str) -> np.ndarray:
    with np.load(WEIGHTS) as stored:
        return np.asarray(stored[name])
