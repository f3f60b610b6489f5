"""What every request passes before it is routed, and every response on its way out."""

from collections.abc import Callable, Collection
from urllib.parse import urlsplit

from fastapi import Request, Response
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lectern_core.errors import ForbiddenError, LecternError
from lectern_core.limits import MAX_REQUEST_BYTES
from lectern_gateway.intake.reading import too_large
from lectern_gateway.operations.access import LOCAL_USER

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; object-src 'none'; frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}


class Guard:
    def __init__(
        self, app: ASGIApp, hosts: Collection[str], refuse: Callable[[Request, LecternError], Response]
    ) -> None:
        self._app, self._hosts, self._refuse = app, hosts, refuse

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        # Routes see the path as it was sent, so that an encoded slash stays inside its name.
        scope["path"] = scope["raw_path"].decode("latin-1")
        request = Request(scope)
        try:
            self._refuse_other_sites(request)
            request.state.caller = LOCAL_USER
            if not (request.method == "PUT" and scope["path"].split("/")[5:6] == ["files"]):
                receive = await _read_ahead(receive)
        except LecternError as error:
            return await self._refuse(request, error)(scope, receive, send_with_headers)
        return await self._app(scope, receive, send_with_headers)

    def _refuse_other_sites(self, request: Request) -> None:
        """Another site's page may link here. It may not call, embed, or point its own name at this server."""
        headers = request.headers
        host = headers.get("host", "").lower()
        if _host_name(host) not in self._hosts:
            raise ForbiddenError(
                host[:100], "this server does not answer to that name", "Use the address that it printed"
            )
        is_link = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
        is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_link
        if is_foreign or headers.get("origin", f"://{host}").lower().partition("://")[2] != host:
            raise ForbiddenError("request", "it comes from another site's page", "Open lectern's own pages")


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
