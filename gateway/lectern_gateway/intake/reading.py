"""Turns users' files into the Sources that jobs read."""

import contextlib
import hashlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from lectern_core.blobs import Blobs
from lectern_core.errors import InputError, TooLargeError
from lectern_core.streams import file_of
from lectern_core.v1.jobs_pb2 import Source
from lectern_gateway.catalogue.store import Catalogue

UPLOADED = Path(os.devnull, "lecture")
"""Uploaded files are grouped as if they lay here, where no real file can be."""


def is_uploaded(source: Source) -> bool:
    return Path(source.origin).is_relative_to(UPLOADED)


@contextlib.contextmanager
def readable(path: Path) -> Iterator[None]:
    if not path.is_file():
        raise InputError(path.name, "there is no such file", "Check the path")
    try:
        yield
    except OSError as error:
        raise InputError(path.name, f"the file cannot be read ({error.strerror})", "Check its permissions") from None


def too_large(name: str, limit_bytes: int) -> TooLargeError:
    return TooLargeError(name, f"it is over {limit_bytes // 10**6:,} MB", "Check that it is the right file")


def read_file(path: Path, limit_bytes: int) -> bytes:
    with readable(path):
        if path.stat().st_size > limit_bytes:
            raise too_large(path.name, limit_bytes)
        return path.read_bytes()


def read_chunks(chunks: Iterable[bytes], name: str, limit_bytes: int) -> bytes:
    if len(content := file_of(chunks).read(limit_bytes + 1)) > limit_bytes:
        raise too_large(name, limit_bytes)
    return content


def stored_copy(blobs: Blobs, prefix: str, path: Path, limit_bytes: int) -> Source:
    content = read_file(path, limit_bytes)
    sha256 = hashlib.sha256(content).hexdigest()
    return Source(name=path.name, origin=str(path), sha256=sha256, blob_key=blobs.put(prefix, content))


def in_place(path: Path) -> Source:
    with readable(path):
        status = path.stat()
    return Source(name=path.name, origin=str(path), path=str(path), stamp=f"{status.st_size} {status.st_mtime_ns}")


def sha256_of(path: Path) -> str:
    with readable(path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def file_hash(catalogue: Catalogue, course_id: str, path: Path) -> str:
    """A recording is read through once, and afterwards known by its path, size and time."""
    with readable(path):
        status = path.stat()
        identity = (course_id, str(path), status.st_size, status.st_mtime_ns)
        if known := catalogue.known_hash(*identity):
            return known
    catalogue.remember_hash(*identity, sha256 := sha256_of(path))
    return sha256
