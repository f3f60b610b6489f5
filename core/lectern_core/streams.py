"""Between files and iterators of bytes."""

import io
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, Any

CHUNK_BYTES = 1 << 18


def chunks_of(file: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(file.read, CHUNK_BYTES), b"")


def read_range(path: Path, start: int, end: int | None) -> Iterator[bytes]:
    with path.open("rb") as file:
        file.seek(start)
        while chunk := file.read(CHUNK_BYTES if end is None else min(CHUNK_BYTES, end - file.tell())):
            yield chunk


def file_of(chunks: Iterable[bytes]) -> io.BufferedReader:
    return io.BufferedReader(_Readable(chunks))


class _Readable(io.RawIOBase):
    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks, self._left = filter(None, chunks), memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        left = self._left or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(left))
        buffer[:size], self._left = left[:size], left[size:]
        return size
