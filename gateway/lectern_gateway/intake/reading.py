"""Turns users' files into the Sources that jobs read."""

import contextlib
import hashlib
from collections.abc import Iterator
from pathlib import Path

from lectern_core.blobs import Blobs
from lectern_core.errors import InputError
from lectern_core.v1.jobs_pb2 import Source
from lectern_gateway.catalogue.store import Catalogue


@contextlib.contextmanager
def _readable(path: Path) -> Iterator[None]:
    if not path.is_file():
        raise InputError(path.name, "there is no such file", "Check the path")
    try:
        yield
    except OSError as error:
        raise InputError(path.name, f"the file cannot be read ({error.strerror})", "Check its permissions") from None


def read_file(path: Path, limit_bytes: int) -> bytes:
    with _readable(path):
        if path.stat().st_size > limit_bytes:
            raise InputError(path.name, f"it is over {limit_bytes // 10**6} MB", "Check that it is the right file")
        return path.read_bytes()


def stored_copy(blobs: Blobs, prefix: str, path: Path, limit_bytes: int) -> Source:
    content = read_file(path, limit_bytes)
    sha256 = hashlib.sha256(content).hexdigest()
    return Source(name=path.name, origin=str(path), sha256=sha256, blob_key=blobs.put(prefix, content))


def in_place(path: Path) -> Source:
    return Source(name=path.name, origin=str(path), path=str(path))


def file_hash(catalogue: Catalogue, course_id: str, path: Path) -> str:
    """A recording is read through once, and afterwards known by its path, size and time."""
    with _readable(path):
        status = path.stat()
        identity = (course_id, str(path), status.st_size, status.st_mtime_ns)
        if known := catalogue.known_hash(*identity):
            return known
        with path.open("rb") as file:
            sha256 = hashlib.file_digest(file, "sha256").hexdigest()
    catalogue.remember_hash(*identity, sha256)
    return sha256
