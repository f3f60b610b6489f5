"""Arrays as blobs, so that readers can memory-map them."""

import io
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lectern_core.blobs import Blobs

Array = NDArray[Any]


def write_array(blobs: Blobs, prefix: str, array: Array) -> str:
    content = io.BytesIO()
    np.save(content, array, allow_pickle=False)
    return blobs.put(prefix, content.getvalue())


def map_array(blobs: Blobs, key: str) -> Array:
    return np.asarray(np.load(blobs.local_path(key), mmap_mode="r", allow_pickle=False))


def pack_lines(lines: Sequence[str]) -> Array:
    """Texts without line ends of their own, as UTF-8 with one after each."""
    return np.frombuffer("".join(f"{line}\n" for line in lines).encode(), np.uint8)


def unpack_lines(packed: Array) -> list[str]:
    return packed.tobytes().decode().split("\n")[:-1]


def line_offsets(packed: Array) -> Array:
    return np.concatenate([[0], np.flatnonzero(packed == ord("\n")) + 1])
