"""Immutable blobs, named by content under their course and lecture."""

import hashlib
import math
import os
import re
import secrets
import shutil
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Protocol

from lectern_core.errors import InputError, NotFoundError
from lectern_core.streams import read_range

_KEY = re.compile(r"[\w-]+(/[\w-]+)*", re.ASCII)


class Blobs(Protocol):
    def put(self, prefix: str, content: bytes) -> str:
        """Store the content, whole or not at all, and return its key."""

    def put_stream(self, prefix: str, chunks: Iterable[bytes]) -> str:
        """Store content of any size, whole or not at all, under a new key."""

    def put_at(self, key: str, chunks: Iterable[bytes]) -> str:
        """Store a blob that has a key from elsewhere."""

    def get(self, key: str) -> bytes: ...

    def size(self, key: str) -> int: ...

    def read(self, key: str, start: int, end: int | None) -> Iterator[bytes]: ...

    def local_path(self, key: str) -> Path:
        """A file holding the blob, for memory-mapping and for decoders."""

    def keys(self, prefix: str) -> Iterator[str]: ...

    def delete(self, key_or_prefix: str) -> None: ...


def prefix_of(course_id: str, lecture_id: str = "") -> str:
    return f"{course_id}/{lecture_id or 'course'}"


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def content_key(prefix: str, content: bytes) -> str:
    return f"{prefix}/{hashlib.sha256(content).hexdigest()[:40]}"


def new_key(prefix: str) -> str:
    """For a stream, whose content is not known in time. The key tells when the writing began."""
    return checked_key(f"{prefix}/{int(time.time())}-{secrets.token_hex(16)}")


def age_s(key: str) -> float:
    """How long ago a stream was begun; infinite for any other key."""
    began = re.search(r"/(\d+)-[^/]*$", key)
    return time.time() - int(began[1]) if began else math.inf


def checked_key(key: str) -> str:
    if not _KEY.fullmatch(key):
        raise InputError(key, "this is not a blob key", "Use a key that lectern gave")
    return key


def missing(key: str) -> NotFoundError:
    return NotFoundError(key, "this stored file is missing", "Remove the course and index it again")


class FolderBlobs:
    def __init__(self, root: Path) -> None:
        self._root = root

    def put(self, prefix: str, content: bytes) -> str:
        key = content_key(prefix, content)
        return key if self._path(key).exists() else self.put_at(key, [content])

    def put_stream(self, prefix: str, chunks: Iterable[bytes]) -> str:
        return self.put_at(new_key(prefix), chunks)

    def put_at(self, key: str, chunks: Iterable[bytes]) -> str:
        path = self._path(key)
        partial = path.with_name(f"{path.name}-partial{secrets.token_hex(4)}")
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                file.writelines(chunks)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
        return key

    def get(self, key: str) -> bytes:
        return self.local_path(key).read_bytes()

    def size(self, key: str) -> int:
        return self.local_path(key).stat().st_size

    def read(self, key: str, start: int, end: int | None) -> Iterator[bytes]:
        return read_range(self.local_path(key), start, end)

    def local_path(self, key: str) -> Path:
        if not (path := self._path(key)).is_file():
            raise missing(key)
        return path

    def keys(self, prefix: str) -> Iterator[str]:
        for path in self._path(prefix).rglob("*"):
            if path.is_file():
                yield path.relative_to(self._root).as_posix()

    def delete(self, key_or_prefix: str) -> None:
        if (path := self._path(key_or_prefix)).is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)

    def _path(self, key: str) -> Path:
        return self._root / checked_key(key)
