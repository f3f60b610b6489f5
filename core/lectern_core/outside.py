"""Asks a service that the operator has named, and that may be down, slow or busy."""

import json
import time
from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

import httpx2

from lectern_core.errors import UnavailableError
from lectern_core.network import is_loopback, trusting
from lectern_core.settings import Settings

_ATTEMPTS = 3
_LARGEST_ANSWER_BYTES = 20_000_000


class OutsideService:
    def __init__(self, url: str, settings: Settings, headers: Mapping[str, str] = {}, contact: str = "") -> None:
        self._url, self._timeout_s = httpx2.URL(url), settings.outside_timeout_s
        agent = f"lectern/{version('lectern-index')} ({contact or 'lecture indexing'}) httpx2/{httpx2.__version__}"
        self._http = httpx2.Client(
            headers={"User-Agent": agent, **headers},
            timeout=self._timeout_s,
            trust_env=not is_loopback(self._url.host),
            verify=trusting(settings),
        )

    def close(self) -> None:
        self._http.close()

    def ask(self, method: str, **request: Any) -> Any:
        """Its answer's JSON. It is asked again after the wait that it names, if that is short."""
        for attempt in range(1, _ATTEMPTS + 1):
            response, body = self._send(method, request)
            wait = response.headers.get("retry-after", "")
            # MediaWiki asks for a wait with a status of 200.
            if not (wait or response.status_code in (429, 503)):
                break
            wait_s = float(wait) if wait.isdecimal() else attempt
            if attempt == _ATTEMPTS or wait_s > self._timeout_s:
                raise self.fault("is busy, or limits how often it is asked", "Try again later")
            time.sleep(wait_s)
        if not response.is_success:
            raise self.fault(f"answered {response.status_code}", "Check its address, its key and the model's name")
        try:
            return json.loads(body)
        except ValueError:
            raise self.fault("did not answer in JSON", "Check its address") from None

    def fault(self, what: str, remedy: str) -> UnavailableError:
        return UnavailableError(self._url.host, f"the service at {self._url.host} {what}", remedy)

    def _send(self, method: str, request: dict[str, Any]) -> tuple[httpx2.Response, bytes]:
        deadline, body = time.monotonic() + self._timeout_s, b""
        try:
            with self._http.stream(method, self._url, **request) as response:
                for chunk in response.iter_bytes():
                    if len(body := body + chunk) > _LARGEST_ANSWER_BYTES or time.monotonic() > deadline:
                        raise httpx2.ReadTimeout("")
        except httpx2.TimeoutException:
            raise self.fault(
                f"took over {self._timeout_s:g} s", "Try again, or raise LECTERN_OUTSIDE_TIMEOUT_S"
            ) from None
        except httpx2.HTTPError:
            raise self.fault("does not answer", "Check its address, and that it is running") from None
        return response, body
