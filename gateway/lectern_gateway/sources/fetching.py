"""HTTP to the hosts that the settings name, and to no other, at a rate that they can bear."""

import contextlib
import itertools
import mimetypes
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from email.message import EmailMessage
from email.utils import parsedate_to_datetime
from pathlib import Path, PurePosixPath
from typing import Any

import httpx2

from lectern_core.errors import InputError
from lectern_core.network import trusting
from lectern_core.settings import Settings
from lectern_core.streams import read_range
from lectern_core.v1.imports_pb2 import FileVersion
from lectern_gateway.intake.reading import readable, too_large
from lectern_gateway.sources.listing import Location

_ATTEMPTS, _LONGEST_WAIT_S = 5, 600
_PASSING = (429, 502, 503, 504)


@dataclass(frozen=True)
class Fetched:
    name: str
    version: FileVersion
    chunks: Iterator[bytes]


def without_query(url: str) -> str:
    """A query, or a user and password, may be a secret."""
    scheme, _, rest = url.partition("?")[0].partition("://")
    host, slash, path = rest.partition("/")
    return f"{scheme}://{host.rpartition('@')[2]}{slash}{path}"


class Fetcher:
    def __init__(self, settings: Settings) -> None:
        self._hosts = set(settings.import_hosts.lower().replace(",", " ").split())
        self._interval_s, self._next_at = 1 / settings.import_requests_per_second, 0.0
        self._logins: dict[tuple[str, bytes], tuple[str, str]] = {}
        self._http = httpx2.Client(
            follow_redirects=True,
            event_hooks={"request": [self._before_each_request]},
            timeout=httpx2.Timeout(120, connect=15),
            verify=trusting(settings),
            trust_env=False,
        )

    def close(self) -> None:
        self._http.close()

    def log_in(self, url: str, user: str, password: str) -> None:
        """They go to that scheme, host and port alone."""
        address = httpx2.URL(url)
        self._logins[address.scheme, address.netloc] = (user, password)

    def read(self, url: str, limit_bytes: int, **options: Any) -> bytes:
        content = bytearray()
        with self.request("GET", url, **options) as response:
            for chunk in response.iter_bytes():
                content += chunk
                if len(content) > limit_bytes:
                    raise too_large(without_query(url), limit_bytes)
        return bytes(content)

    @contextlib.contextmanager
    def if_changed(self, location: Location, known: FileVersion) -> Iterator[Fetched | None]:
        if isinstance(path := location.place, Path):
            with readable(path):
                version = FileVersion(location=str(path), checksum=f"{path.stat().st_size} {path.stat().st_mtime_ns}")
            yield None if version == known else Fetched(path.name, version, read_range(path, 0, None))
            return
        if location.checksum and location.checksum == known.checksum:
            yield None
            return
        conditions = {"If-None-Match": known.etag, "If-Modified-Since": known.last_modified}
        is_same_place = without_query(path) == known.location and not location.checksum
        with self.request(
            "GET", path, headers={k: v for k, v in conditions.items() if v and is_same_place}
        ) as response:
            headers = response.headers
            version = FileVersion(
                location=without_query(path),
                checksum=location.checksum,
                etag=headers.get("etag"),
                last_modified=headers.get("last-modified"),
                length=headers.get("content-length"),
            )
            is_known = response.status_code == 304 or version == known
            yield None if is_known else Fetched(_file_name(response), version, response.iter_bytes())

    @contextlib.contextmanager
    def request(self, method: str, url: str, **options: Any) -> Iterator[httpx2.Response]:
        name = without_query(url)
        try:
            address = httpx2.URL(url)
            login = self._logins.get((address.scheme, address.netloc))
            for attempt in itertools.count(1):
                with self._http.stream(method, url, auth=login, **options) as response:
                    if response.status_code in _PASSING and attempt < _ATTEMPTS:
                        self._next_at = time.monotonic() + _wait_s(response.headers, attempt)
                    elif response.is_error:
                        raise InputError(
                            name, f"its server answered {response.status_code}", "Import again when it is mended"
                        )
                    else:
                        yield response
                        return
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            raise InputError(name, f"it could not be fetched ({type(error).__name__})", "Import again") from None

    def _before_each_request(self, request: httpx2.Request) -> None:
        """Redirects pass through here too."""
        host = request.url.netloc.decode().lower()
        if host not in self._hosts:
            raise InputError(host, "imports may not read from this host", "Add it to LECTERN_IMPORT_HOSTS")
        time.sleep(max(0, self._next_at - time.monotonic()))
        self._next_at = time.monotonic() + self._interval_s


def _wait_s(headers: Mapping[str, str], attempt: int) -> float:
    asked = headers.get("retry-after", "")
    with contextlib.suppress(ValueError):
        wait_s = int(asked) if asked.isdecimal() else parsedate_to_datetime(asked).timestamp() - time.time()
        return min(_LONGEST_WAIT_S, wait_s)
    return 2.0 ** (attempt - 1)


def _file_name(response: httpx2.Response) -> str:
    """Platforms often serve a file from an address that does not name it."""
    message = EmailMessage()
    message["Content-Disposition"] = response.headers.get("content-disposition", "inline")
    name = PurePosixPath(message.get_filename() or response.url.path).name or "file"
    suffix = mimetypes.guess_extension(response.headers.get("content-type", "").partition(";")[0]) or ""
    return name if "." in name else name + suffix
