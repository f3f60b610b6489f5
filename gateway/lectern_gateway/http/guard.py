"""What every request passes before it is routed, and every response on its way out."""

import re
import time
from collections.abc import Callable, Collection
from urllib.parse import urlsplit

import anyio.to_thread
from fastapi import Request, Response
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lectern_core.errors import ForbiddenError, LecternError
from lectern_core.limits import MAX_REQUEST_BYTES
from lectern_core.logs import trace_from, trace_id, tracing
from lectern_core.metrics import REQUEST_SECONDS
from lectern_core.network import bearer_token
from lectern_gateway.http.cookies import cookie
from lectern_gateway.http.routes import PREFIX
from lectern_gateway.intake.reading import too_large
from lectern_gateway.operations.access import STRANGER
from lectern_gateway.operations.admission import Admission

_POLICY = "default-src 'self'; base-uri 'none'; object-src 'none'"
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}


# An LMS's page sends these. They act on a signed token or not at all, and never on a cookie's session.
_FROM_AN_LMS = ("/lti/login", "/lti/launch", "/lti/keys")
_UPLOAD = re.compile(rf"{PREFIX}/(courses/[^/]+/(files|themes)/[^/]+|archives)")


class Guard:
    def __init__(
        self,
        app: ASGIApp,
        hosts: Collection[str],
        admission: Admission,
        refuse: Callable[[Request, LecternError], Response],
    ) -> None:
        self._app = app
        self._hosts = hosts
        self._admission = admission
        self._refuse = refuse

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        # Routes see the path as it was sent, so that an encoded slash stays inside its name.
        scope["path"] = path = scope["raw_path"].decode("latin-1")
        request, began = Request(scope), time.monotonic()
        request.state.caller = STRANGER

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                _add_headers(request, MutableHeaders(scope=message))
                operation = getattr(scope.get("route"), "name", "other")
                REQUEST_SECONDS.labels(operation, message["status"]).observe(time.monotonic() - began)
            await send(message)

        with tracing(trace_from(request.headers.get("traceparent", ""))):
            try:
                # Probes come to the pod's own address.
                if path != "/healthz":
                    await self._admit(request)
                if not (request.method == "PUT" and _UPLOAD.fullmatch(path)):
                    receive = await _read_ahead(receive)
            except LecternError as error:
                return await self._refuse(request, error)(scope, receive, send_with_headers)
            return await self._app(scope, receive, send_with_headers)

    async def _admit(self, request: Request) -> None:
        path, host = request.scope["path"], request.headers.get("host", "").lower()
        if _host_name(host) not in self._hosts:
            raise ForbiddenError(host[:100], "this server does not answer to that name", "Use its own address")
        token = bearer_token(request.headers.get("authorization", ""))
        session = cookie(request, "session")
        if path in _FROM_AN_LMS:
            token = session = ""
        elif _is_foreign(request, host, bool(session and not token)):
            raise ForbiddenError("this request", "it comes from another site's page", "Open lectern's own pages")
        if not path.startswith("/static/"):
            address = request.client.host if request.client else ""
            request.state.caller = await anyio.to_thread.run_sync(self._admission.admit, token, session, address)


def _is_foreign(request: Request, host: str, has_session: bool) -> bool:
    """Another site's page may link here. It may not call or embed."""
    headers = request.headers
    if request.method == "GET" and headers.get("sec-fetch-dest") == "document":
        return False
    if "origin" in headers:
        return headers["origin"].lower().partition("://")[2] != host
    # Every browser says where a change comes from.
    is_unsigned_change = has_session and request.method not in ("GET", "HEAD")
    return is_unsigned_change or headers.get("sec-fetch-site") in ("cross-site", "same-site")


def _add_headers(request: Request, headers: MutableHeaders) -> None:
    framed_by = "*" if request.scope["path"].startswith("/lti/") else "'self'"
    headers.setdefault("Content-Security-Policy", f"{_POLICY}; frame-ancestors {framed_by}")
    for name, value in _HEADERS.items():
        headers.setdefault(name, value)
    headers["X-Trace-Id"] = trace_id.get()
    if request.app.state.gateway.settings.url.startswith("https:"):
        headers["Strict-Transport-Security"] = "max-age=31536000"


def _host_name(host: str) -> str | None:
    try:
        return None if "@" in host else urlsplit(f"//{host}").hostname
    except ValueError:
        return None


async def _read_ahead(receive: Receive) -> Receive:
    """Only uploads are streamed. Any other body is small, or refused."""
    messages, size = [await receive()], 0
    while (size := size + len(messages[-1].get("body", b""))) <= MAX_REQUEST_BYTES and messages[-1].get("more_body"):
        messages.append(await receive())
    if size > MAX_REQUEST_BYTES:
        raise too_large("the request", MAX_REQUEST_BYTES)

    async def replay() -> Message:
        return messages.pop(0) if messages else await receive()

    return replay
