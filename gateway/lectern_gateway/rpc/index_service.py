"""Answers each RPC with the operation that HTTP would call. Fields and arguments are matched by name."""

import contextlib
import inspect
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from itertools import chain
from typing import Any

import grpc
from google.protobuf.json_format import ParseDict
from pydantic_core import to_jsonable_python

from lectern_core.errors import InputError, LecternError
from lectern_core.logs import trace_from, tracing
from lectern_core.metrics import REQUEST_SECONDS
from lectern_core.network import bearer_token
from lectern_core.rpc import header, serving_grpc, status_codes
from lectern_core.v1 import index_service_pb2 as messages
from lectern_gateway.http.routes import LARGEST_PAGE, ROUTES, page_of
from lectern_gateway.operations.access import Caller
from lectern_gateway.operations.admission import Admission
from lectern_gateway.operations.gateway import Gateway
from lectern_gateway.operations.managing import Managing

SERVICE = messages.DESCRIPTOR.services_by_name["IndexService"]
OPERATIONS = {
    "CreateCourse": "create_course",
    "Submit": "upload",
    "WatchProgress": "status",
    "ListCourses": "courses",
    "ListLectures": "lectures",
    "ListChapters": "chapters",
    "ListTopics": "topics",
    "ListTerms": "terms",
    "GetTerm": "term",
    "Search": "search",
    "ListSlides": "slides",
    "GetOutline": "outline",
    "GetNotes": "notes",
    "ExportNotes": "export_notes",
    "Ask": "ask",
    "GetDigest": "digest",
}
_THREADS, _POLL_S, _PAGE = 64, 0.5, 100
_log = logging.getLogger(__name__)


def serving_index(address: str, gateway: Gateway, admission: Admission) -> AbstractContextManager[int]:
    def admit(context: Any) -> Caller:
        """Unlike a page, a call always needs a token once sign-in is on."""
        return admission.admit(
            bearer_token(header(context, "authorization")) or "none", "", context.peer().rpartition(":")[0]
        )

    @contextlib.contextmanager
    def answering(method: str, context: Any) -> Iterator[None]:
        began = time.monotonic()
        try:
            with status_codes(context), tracing(trace_from(header(context, "traceparent"))):
                try:
                    yield
                except (LecternError, grpc.RpcError):
                    raise
                except Exception:
                    _log.exception("%s failed", method)
                    context.abort(grpc.StatusCode.INTERNAL, "the server met a fault")
        finally:
            status = (context.code() or grpc.StatusCode.OK).name
            REQUEST_SECONDS.labels(method, status).observe(time.monotonic() - began)

    def unary(method: str) -> Callable[[Any, Any], Any]:
        [route] = [route for route in ROUTES if route.operation.__name__ == OPERATIONS[method]]

        def call(request: Any, context: Any) -> Any:
            with answering(method, context):
                operations, given = route.owner(gateway, admit(context)), {}
                if "content" in route.signature.parameters:
                    request, given["content"] = _submission(request, context)
                given = _arguments(request) | given
                if not route.is_paged:
                    return _response(method, route.operation(operations, **given))
                own_limit = route.signature.parameters.get("limit", inspect.Parameter.empty)
                limit = min(LARGEST_PAGE, request.page.limit or getattr(own_limit, "default", _PAGE))
                return _response(method, page_of(route, operations, given, request.page.offset, limit))

        return call

    def watch(request: Any, context: Any) -> Iterator[Any]:
        last = None
        while context.is_active() and (last is None or last.indexing):
            time.sleep(0 if last is None else _POLL_S)
            with answering("WatchProgress", context):
                status = Managing(gateway, admit(context)).status(request.course)
            if status != last:
                yield _response("WatchProgress", last := status)

    handlers = {}
    for method in SERVICE.methods:
        kind = f"{'stream' if method.client_streaming else 'unary'}_{'stream' if method.server_streaming else 'unary'}"
        handlers[method.name] = getattr(grpc, f"{kind}_rpc_method_handler")(
            watch if method.server_streaming else unary(method.name),
            getattr(messages, method.input_type.name).FromString,
            getattr(messages, method.output_type.name).SerializeToString,
        )
    return serving_grpc(address, gateway.settings, SERVICE, handlers, admit, _THREADS)


def _arguments(request: Any) -> dict[str, Any]:
    fields = [field for field in request.DESCRIPTOR.fields if field.name != "page"]
    given = {f: getattr(request, f.name) for f in fields if not f.has_presence or request.HasField(f.name)}
    return {field.name: list(value) if field.is_repeated else value for field, value in given.items()}


def _submission(requests: Iterator[Any], context: Any) -> tuple[Any, Iterator[bytes]]:
    first = next(requests, messages.SubmitRequest())

    def content() -> Iterator[bytes]:
        yield from (request.content for request in chain([first], requests))
        # A cancelled stream may seem to end as a whole one does; reading once more tells them apart.
        if next(requests, None) or not context.is_active():
            raise InputError(first.name, "the upload was cut off", "Send it again")

    return first, content()


def _response(method: str, answer: object) -> Any:
    return ParseDict(
        to_jsonable_python(answer, bytes_mode="base64"),
        getattr(messages, f"{method}Response")(),
        ignore_unknown_fields=True,
    )
