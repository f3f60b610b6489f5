"""Sentence-transformers models, run from int8 ONNX copies so that search needs no torch."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lectern_core.model_cache import prepared_model
from lectern_core.once import once
from lectern_core.onnx_runtime import open_session
from lectern_core.subwords import Subwords

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_TOKENS_PER_BATCH = 512


def embedder_for(languages: Iterable[str]) -> str:
    """The English model has half the layers, so a course gets the other only if it needs it."""
    return ENGLISH if set(languages) <= {"en"} else MULTILINGUAL


class Embedder:
    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        with ThreadPoolExecutor(1) as loader:
            session = loader.submit(open_session, folder / "model.onnx", 1)
            self._subwords = Subwords(folder)
            self._session = session.result()
        self._token_vectors = np.load(folder / "token_vectors.npy", mmap_mode="r")

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Unit vectors."""
        return self.meaning_and_manner(texts)[0]

    def meaning_and_manner(self, texts: Sequence[str]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The unit vectors, and an inner layer's states, which still hold the grammar that the last layer discards."""
        tokens = [self._subwords.ids(text) for text in texts]
        lengths = np.array([len(ids) for ids in tokens])
        vectors = np.empty((2, len(texts), self._token_vectors.shape[1]), np.float32)
        # Texts of equal length run together, so nothing is spent on padding.
        for length in np.unique(lengths):
            alike = np.flatnonzero(lengths == length)
            for rows in np.array_split(alike, -(-len(alike) * length // _TOKENS_PER_BATCH)):
                batch = self._token_vectors[np.array([tokens[row] for row in rows])].astype(np.float32)
                vectors[:, rows] = self._session.run(None, {"token_vectors": batch})[0]
        return unit_rows(vectors[0]), vectors[1]


def unit_rows(vectors: NDArray[np.floating]) -> NDArray[np.float32]:
    norms = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(norms, 1e-9), np.float32)


@once
def load_embedder(cache: Path, name: str) -> Embedder:
    return Embedder(name, prepared_model(cache, f"{name}-v2", "lectern_core.convert_embedder", name))
