"""Calls a server's operations as if they were in this process."""

import dataclasses
import functools
import json
from collections.abc import Iterator
from typing import Any, TypeVar, cast, get_args
from urllib.parse import quote, unquote

import httpx2
from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from lectern_core.errors import InputError, NotFoundError, UnavailableError
from lectern_core.network import is_loopback, trusting
from lectern_core.settings import Settings
from lectern_gateway.http.routes import LARGEST_PAGE, PREFIX, ROUTES, STATUSES, Page, Route
from lectern_gateway.index.views import Download
from lectern_gateway.operations.gateway import Operations

Kind = TypeVar("Kind", bound=Operations)
_ROUTES = {route.operation.__name__: route for route in ROUTES}
_ERRORS = {code: kind for kind, (_, code) in STATUSES.items()}
_adapter = functools.cache(TypeAdapter[Any])


class Client:
    def __init__(self, url: str, token: str, settings: Settings) -> None:
        self._url = url.rstrip("/")
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        is_here = is_loopback(httpx2.URL(url).host)
        if token and not (is_here or url.lower().startswith("https:")):
            raise InputError(url, "the token would travel in the clear", "Use the server's https address")
        timeout = httpx2.Timeout(600, connect=10)
        self._http = httpx2.Client(
            base_url=self._url + PREFIX,
            headers=headers,
            timeout=timeout,
            trust_env=not is_here,
            verify=trusting(settings),
        )

    def close(self) -> None:
        self._http.close()

    def operations(self, kind: type[Kind]) -> Kind:
        return cast(Kind, self)

    def __getattr__(self, name: str) -> Any:
        return functools.partial(self._call, _ROUTES[name])

    def _call(self, route: Route, /, *arguments: Any, **named: Any) -> Any:
        given = route.signature.bind(*arguments, **named).arguments
        answer = route.signature.return_annotation
        if answer == Iterator[bytes]:
            return self._stream(self._send(route, given, stream=True))
        if not route.is_paged:
            response = self._send(route, given)
            if answer is Download:
                name = unquote(response.headers["content-disposition"].rpartition("''")[2])
                return Download(name, response.headers["content-type"].partition(";")[0], response.content)
            if answer in (None, str):
                return answer and response.content.decode("utf-8-sig")
            return _adapter(answer).validate_json(response.content)
        wanted, pages = given.get("limit"), _adapter(Page[get_args(answer)[0]])  # type: ignore[misc]
        page = Page[Any]([], 0)
        while page.next_offset is not None and len(page.items) != wanted:
            size = LARGEST_PAGE if wanted is None else min(LARGEST_PAGE, wanted - len(page.items))
            more = pages.validate_json(self._send(route, given | {"offset": page.next_offset, "limit": size}).content)
            page = dataclasses.replace(more, items=page.items + more.items)
        return page.items

    def _stream(self, response: httpx2.Response) -> Iterator[bytes]:
        try:
            yield from response.iter_bytes()
        except httpx2.TransportError:
            raise UnavailableError(self._url, "the download was cut off", "Try again") from None
        finally:
            response.close()

    def _send(self, route: Route, given: dict[str, Any], stream: bool = False) -> httpx2.Response:
        def placed(place: str) -> dict[str, Any]:
            return {name: value for name, value in given.items() if route.place_of(name) == place}

        if blank := [name for name, value in placed("path").items() if value == ""]:
            raise NotFoundError("''", f"there is no such {blank[0]}", "Name one")
        segments = {k: quote(str(v), safe="", errors="replace").replace(".", "%2E") for k, v in placed("path").items()}
        has_body = any(route.place_of(name) == "body" for name in route.signature.parameters)
        try:
            request = self._http.build_request(
                route.method,
                route.path.format_map(segments),
                params={name: value for name, value in placed("query").items() if value is not None},
                json=to_jsonable_python(placed("body")) if has_body else None,
                content=given.get("content"),
            )
            response = self._http.send(request, stream=stream)
        except httpx2.TransportError as error:
            raise UnavailableError(self._url, f"the server does not answer ({error})", "Check the address") from None
        if response.is_success:
            return response
        try:
            fault = json.loads(response.read())
            failure = _ERRORS.get(fault["code"], UnavailableError)(fault["name"], fault["cause"], fault["remedy"])
        except (ValueError, KeyError, TypeError):
            cause = f"it answered {response.status_code}, and not as lectern does"
            failure = UnavailableError(self._url, cause, "Check the address")
        raise failure
