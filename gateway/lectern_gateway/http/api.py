"""Makes a FastAPI endpoint of each route."""

import inspect
from collections.abc import Iterator
from typing import Annotated, Any, get_args
from urllib.parse import unquote

import anyio.from_thread
from fastapi import APIRouter, Path, Query, Request, Response
from pydantic import ConfigDict, TypeAdapter, create_model
from starlette.requests import ClientDisconnect

from lectern_core.errors import InputError
from lectern_gateway.http.files import download, file_response, media_response
from lectern_gateway.http.routes import LARGEST_PAGE, PREFIX, ROUTES, Fault, Page, Route, page_of
from lectern_gateway.index.views import Download
from lectern_gateway.intake.reading import too_large
from lectern_gateway.intake.uploads import size_limit
from lectern_gateway.operations.gateway import Gateway
from lectern_gateway.operations.reading import Reading
from lectern_gateway.operations.watching import Media

_BINARY = {"schema": {"type": "string", "format": "binary"}}
_PAGING = {
    "offset": (Annotated[int, Query(ge=0, le=10**6)], 0),
    "limit": (Annotated[int, Query(ge=1, le=LARGEST_PAGE)], 100),
}


def api_router(gateway: Gateway) -> APIRouter:
    router = APIRouter(prefix=PREFIX, responses={"4XX": {"model": Fault, "description": "The request is at fault."}})
    for route in ROUTES:
        answer = route.signature.return_annotation
        described: dict[str, Any] = {"status_code": 204 if answer is None else route.status}
        if answer in (str, Media, Download, Iterator[bytes]):
            described |= {"response_class": Response, "responses": {200: {"content": {"*/*": {}}}}}
        elif answer is not None:
            described["response_model"] = Page[get_args(answer)[0]] if route.is_paged else answer  # type: ignore[misc]
        if "content" in route.signature.parameters:
            described["openapi_extra"] = {"requestBody": {"content": {"application/octet-stream": _BINARY}}}
        endpoint = _endpoint(gateway, route, TypeAdapter(described.get("response_model", Any)))
        name, tags = route.operation.__name__, [route.owner.__name__]
        described |= {"name": name, "operation_id": name, "description": route.operation.__doc__, "tags": tags}
        router.add_api_route(route.path, endpoint, methods=[route.method], **described)
        if answer is Media:
            router.add_api_route(route.path, endpoint, methods=["HEAD"], name=name, include_in_schema=False)
    return router


def _endpoint(gateway: Gateway, route: Route, answers: TypeAdapter[Any]) -> Any:
    def endpoint(request: Request, body: Any = None, **given: Any) -> Response:
        # Paths are matched as they were sent, so that a name may hold a slash.
        given |= {k: unquote(v) for k, v in given.items() if route.place_of(k) == "path" and isinstance(v, str)}
        given |= dict(body or {})
        operations = route.owner(gateway, request.state.caller)
        if "content" in route.signature.parameters:
            given["content"] = _chunks(request, given["name"] if route.place_of("name") == "path" else "")
        if route.is_paged:
            paging = given.pop("offset"), given.pop("limit")
            answer: Any = page_of(route, operations, given, *paging)
        elif (answer := route.operation(operations, **given)) is None:
            return Response(status_code=204)
        if isinstance(answer, Media):
            return media_response(gateway.blobs, answer, request)
        if isinstance(answer, Download):
            return file_response(answer.content, answer.name, answer.media_type)
        if isinstance(answer, str | Iterator):
            reading = Reading(gateway, request.state.caller)
            course = given["course"]
            lecture = given.get("lecture")
            stem = reading.lecture(course, lecture).name if lecture else reading.course(course).name
            return download(answer, given.get("format", "archive"), stem)
        return Response(answers.dump_json(answer), route.status, media_type="application/json")

    endpoint.__signature__ = _signature(route)  # type: ignore[attr-defined]
    return endpoint


def _signature(route: Route) -> inspect.Signature:
    arguments: dict[str, tuple[Any, Any]] = {"request": (Request, ...)}
    body: dict[str, Any] = {}
    for name, parameter in route.signature.parameters.items():
        default = ... if parameter.default is parameter.empty else parameter.default
        match route.place_of(name):
            case "body":
                body[name] = (parameter.annotation, default)
            case "path" | "query" as place:
                arguments[name] = (Annotated[parameter.annotation, Path() if place == "path" else Query()], default)
    if body:
        title = route.operation.__name__.title().replace("_", "") + "Request"
        arguments["body"] = (create_model(title, __config__=ConfigDict(extra="forbid"), **body), ...)
    if route.is_paged:
        arguments |= _PAGING | {k: (_PAGING[k][0], v[1]) for k, v in arguments.items() if k == "limit"}
    keyword, empty = inspect.Parameter.KEYWORD_ONLY, inspect.Parameter.empty
    return inspect.Signature(
        [
            inspect.Parameter(name, keyword, annotation=annotation, default=empty if default is ... else default)
            for name, (annotation, default) in arguments.items()
        ]
    )


def _chunks(request: Request, name: str) -> Iterator[bytes]:
    """The body, for a worker thread, as it arrives."""
    if name and int(request.headers.get("content-length", 0)) > size_limit(name):
        raise too_large(name, size_limit(name))
    stream = request.stream()

    async def following() -> bytes:
        return await anext(stream, b"")

    try:
        yield from iter(lambda: anyio.from_thread.run(following), b"")
    except ClientDisconnect:
        raise InputError(name, "the upload was cut off", "Send it again") from None
