"""Fits the weights in lectern_summarize/register.npz. Usage: python scripts/fit_register.py

Each line of a file in `statements` is a good sentence and a bad one on the same subject, so that the two differ in
manner alone. They are model-written.
"""

from pathlib import Path

import numpy as np

from lectern_core.embedder import ENGLISH, MULTILINGUAL, load_embedder
from lectern_core.settings import load_settings
from lectern_summarize.register import WEIGHTS

RIDGE = 1000


def fit(model: str, languages: list[str]) -> np.ndarray:
    """A weight for each of the model's states, and last the mean score of the bad sentences."""
    texts = [Path(__file__).with_name("statements").joinpath(f"{own}.txt").read_text("utf-8") for own in languages]
    pairs = [line.split(" | ") for text in texts for line in text.splitlines()]
    embedder = load_embedder(load_settings().models, model)
    good, bad = (embedder.meaning_and_manner(side)[1] for side in zip(*pairs, strict=True))
    spread = np.vstack([good, bad]).std(0)
    spread += 0.1 * spread.mean()
    gaps = (good - bad) / spread
    weights = np.linalg.solve(gaps.T @ gaps + RIDGE * np.eye(len(spread)), gaps.sum(0)) / spread
    return np.append(weights, (bad @ weights).mean()).astype(np.float32)


if __name__ == "__main__":
    np.savez(WEIGHTS, english=fit(ENGLISH, ["en"]), multilingual=fit(MULTILINGUAL, ["en", "it"]))
