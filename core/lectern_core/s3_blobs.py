"""Blobs in a bucket, through the plain S3 API. Those that are needed as files are cached on disk for a while."""

import contextlib
import io
import os
import threading
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import urlsplit

import urllib3
from minio import Minio
from minio.error import MinioException, S3Error

from lectern_core.blobs import FolderBlobs, checked_key, content_key, missing, new_key
from lectern_core.errors import InputError, OutageError, UnavailableError
from lectern_core.network import trusting
from lectern_core.settings import Settings
from lectern_core.streams import CHUNK_BYTES, file_of

# S3 takes at most 10,000 parts, so this allows 160 GB.
_PART_BYTES = 16 << 20
_CACHED_BYTES, _CACHED_S, _IN_USE_S, _SWEEP_S = 4 << 30, 3600, 300, 60
_PASSING = ("InternalError", "SlowDown", "ServiceUnavailable", "RequestTimeout", "XMinioServerNotInitialized")


class S3Blobs:
    def __init__(self, settings: Settings) -> None:
        url = urlsplit(settings.s3_url)
        self._name, self._bucket = url.netloc, url.path.strip("/")
        if url.scheme not in ("http", "https") or not self._bucket or "/" in self._bucket:
            raise InputError("LECTERN_S3_URL", "it names no bucket", "Write it as https://HOST/BUCKET")
        pool = urllib3.PoolManager(
            maxsize=32,
            timeout=urllib3.Timeout(connect=5, read=120),
            retries=urllib3.Retry(2, backoff_factor=0.1, status_forcelist=(500, 502, 503, 504)),
            ssl_context=trusting(settings),
        )
        self._s3 = Minio(
            url.netloc,
            access_key=settings.s3_access_key,
            secret_key=settings.s3_secret_key,
            secure=url.scheme == "https",
            region=settings.s3_region,
            http_client=pool,
        )
        self._cache_folder = settings.data / "cache"
        self._cache = FolderBlobs(self._cache_folder)
        with self._answering(self._bucket):
            if not self._s3.bucket_exists(self._bucket):
                with contextlib.suppress(S3Error):  # Another process may have just made it.
                    self._s3.make_bucket(self._bucket)
        threading.Thread(target=self._sweep, name="cache", daemon=True).start()

    def put(self, prefix: str, content: bytes) -> str:
        with self._answering(key := content_key(prefix, content)):
            self._s3.put_object(self._bucket, key, io.BytesIO(content), len(content))
        return key

    def put_stream(self, prefix: str, chunks: Iterable[bytes]) -> str:
        return self.put_at(new_key(prefix), chunks)

    def put_at(self, key: str, chunks: Iterable[bytes]) -> str:
        stream = file_of(chunks)
        with self._answering(key):
            self._s3.put_object(self._bucket, key, stream, -1, part_size=_PART_BYTES, num_parallel_uploads=1)
        return key

    def get(self, key: str) -> bytes:
        return b"".join(self.read(key, 0, None))

    def size(self, key: str) -> int:
        with self._answering(key):
            return self._s3.stat_object(self._bucket, key).size or 0

    def read(self, key: str, start: int, end: int | None) -> Iterator[bytes]:
        with self._answering(key):
            response = self._s3.get_object(self._bucket, key, offset=start, length=0 if end is None else end - start)
            try:
                yield from response.stream(CHUNK_BYTES)
            finally:
                response.close()
                response.release_conn()

    def local_path(self, key: str) -> Path:
        try:
            os.utime(self._cache_folder / checked_key(key))
        except FileNotFoundError:
            self._cache.put_at(key, self.read(key, 0, None))
        return self._cache.local_path(key)

    def keys(self, prefix: str) -> Iterator[str]:
        with self._answering(prefix):
            for found in self._s3.list_objects(self._bucket, f"{prefix}/", recursive=True):
                yield str(found.object_name)

    def delete(self, key_or_prefix: str) -> None:
        with self._answering(key_or_prefix):
            for key in [key_or_prefix] if key_or_prefix.count("/") > 1 else list(self.keys(key_or_prefix)):
                self._s3.remove_object(self._bucket, key)
        self._cache.delete(key_or_prefix)

    @contextlib.contextmanager
    def _answering(self, key: str) -> Iterator[None]:
        checked_key(key.replace(".", "-") if key == self._bucket else key)
        try:
            yield
        except (MinioException, urllib3.exceptions.HTTPError) as error:
            code = error.code if isinstance(error, S3Error) else _PASSING[0]
            if code == "NoSuchKey":
                raise missing(key) from None
            if code in _PASSING:
                raise OutageError(self._name, "the S3 server does not answer", "Try again shortly") from error
            raise UnavailableError(self._name, f"the S3 server refused ({code})", "Check its keys and space") from error

    def _sweep(self) -> None:
        """Other processes delete blobs too, so nothing stays here for long after its last use."""
        while True:
            time.sleep(_SWEEP_S)
            with contextlib.suppress(OSError):
                files = [(path.stat(), path) for path in self._cache_folder.rglob("*") if path.is_file()]
                total = sum(status.st_size for status, _ in files)
                for status, path in sorted(files, key=lambda pair: pair[0].st_mtime):
                    if time.time() - status.st_mtime > (_IN_USE_S if total > _CACHED_BYTES else _CACHED_S):
                        path.unlink()
                        total -= status.st_size
