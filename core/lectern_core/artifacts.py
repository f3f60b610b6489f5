from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from lectern_core.blobs import Blobs
from lectern_core.errors import UnavailableError
from lectern_core.v1.artifacts_pb2 import (
    Analysis,
    CourseModel,
    Hints,
    IndexManifest,
    PassageVectors,
    SpeechPiece,
    Transcript,
)
from lectern_core.v1.delivery_pb2 import Delivery, Voice
from lectern_core.v1.slides_pb2 import Slides
from lectern_core.v1.themes_pb2 import Labels

FORMAT_VERSION = 1

Artifact = (
    Transcript
    | SpeechPiece
    | Hints
    | Analysis
    | PassageVectors
    | CourseModel
    | IndexManifest
    | Slides
    | Labels
    | Voice
    | Delivery
)
Kind = TypeVar("Kind", bound=Artifact)


def write_artifact(blobs: Blobs, prefix: str, artifact: Artifact) -> str:
    artifact.format_version = FORMAT_VERSION
    return blobs.put(prefix, artifact.SerializeToString(deterministic=True))


def read_artifact(blobs: Blobs, key: str, kind: type[Kind]) -> Kind:
    artifact = kind()
    artifact.ParseFromString(blobs.get(key))
    if artifact.format_version > FORMAT_VERSION:
        raise UnavailableError(key, "a newer lectern wrote this", "Upgrade lectern")
    return artifact


def read_or_empty(blobs: Blobs, key: str, kind: type[Kind]) -> Kind:
    """An empty key stands for an artifact with nothing in it."""
    return read_artifact(blobs, key, kind) if key else kind()


def read_vectors(blobs: Blobs, keys: list[str]) -> tuple[NDArray[np.float16], str]:
    """Every passage vector of a course, in order, and the embedder that made them."""
    parts = [read_artifact(blobs, key, PassageVectors) for key in keys]
    rows = [np.frombuffer(part.values, "<f2").reshape(-1, part.dimensions) for part in parts]
    return np.concatenate(rows), parts[0].embedder
