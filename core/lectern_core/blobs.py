"""Immutable blobs, named by content under their course and lecture."""

import hashlib
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

from lectern_core.errors import InputError, NotFoundError

_KEY = re.compile(r"[\w-]+(/[\w-]+)*", re.ASCII)


class Blobs(Protocol):
    def put(self, prefix: str, content: bytes) -> str:
        """Store the content, whole or not at all, and return its key."""

    def get(self, key: str) -> bytes: ...

    def local_path(self, key: str) -> Path:
        """A file holding the blob, for memory-mapping and for decoders."""

    def keys(self, prefix: str) -> Iterator[str]: ...

    def delete(self, key_or_prefix: str) -> None: ...


def prefix_of(course_id: str, lecture_id: str = "") -> str:
    return f"{course_id}/{lecture_id or 'course'}"


class FolderBlobs:
    def __init__(self, root: Path) -> None:
        self._root = root

    def put(self, prefix: str, content: bytes) -> str:
        key = f"{prefix}/{hashlib.sha256(content).hexdigest()[:40]}"
        path = self._path(key)
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=path.parent, prefix="partial-", delete=False) as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            Path(file.name).replace(path)
        return key

    def get(self, key: str) -> bytes:
        return self.local_path(key).read_bytes()

    def local_path(self, key: str) -> Path:
        if not (path := self._path(key)).is_file():
            raise NotFoundError(key, "this stored file is missing", "Remove the course and index it again")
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
        if not _KEY.fullmatch(key):
            raise InputError(key, "this is not a blob key", "Use a key that lectern gave")
        return self._root / key
