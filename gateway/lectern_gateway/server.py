"""The web application: pages and API, with one format for errors."""

import errno
import logging
from collections.abc import Collection, Mapping
from importlib.metadata import version
from urllib.parse import urlencode

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from lectern_core.errors import LecternError, UnavailableError
from lectern_gateway.http.api import api_router
from lectern_gateway.http.guard import Guard
from lectern_gateway.http.routes import PREFIX, STATUSES, Fault
from lectern_gateway.identity.lti import Tool
from lectern_gateway.identity.oidc import Provider
from lectern_gateway.operations.admission import Admission
from lectern_gateway.operations.arguments import invalid
from lectern_gateway.operations.gateway import Gateway
from lectern_gateway.web import editors, lms, signing_in, students, study
from lectern_gateway.web.rendering import render

_ADVICE = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "60"}, 503: {"Retry-After": "5"}}
_log = logging.getLogger(__name__)


def web_application(gateway: Gateway, hosts: Collection[str], admission: Admission) -> FastAPI:
    # FastAPI's own documentation pages load scripts from another site.
    app = FastAPI(
        title="lectern",
        version=version("lectern-index"),
        openapi_url=f"{PREFIX}/openapi.json",
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
    )
    app.state.gateway = gateway
    app.include_router(api_router(gateway))
    app.add_api_route("/healthz", _healthy, include_in_schema=False, name="healthy")
    signs_in = (signing_in, lms) if gateway.settings.url else ()
    app.state.provider, app.state.tool = Provider(gateway), Tool(gateway)
    for pages in (students, study, editors, *signs_in):
        app.include_router(pages.router, include_in_schema=False)
    app.mount("/static", StaticFiles(packages=[("lectern_gateway.web", "static")]), "static")
    for kind in (LecternError, RequestValidationError, HTTPException, OSError, Exception):
        app.add_exception_handler(kind, _refusal)
    app.add_middleware(Guard, hosts=hosts, admission=admission, refuse=_refusal)
    return app


async def _healthy() -> Response:
    return Response(status_code=204)


def _refusal(request: Request, error: Exception) -> Response:
    headers: Mapping[str, str] | None = None
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        error = invalid(".".join(map(str, first["loc"][1:])) or "body", first["msg"])
    elif isinstance(error, OSError) and error.errno == errno.ENOSPC:
        error = UnavailableError("the server", "its disk is full", "Ask its operator to free some space")
    if isinstance(error, LecternError):
        status, code = STATUSES[type(error)]
        headers = _ADVICE.get(status)
    elif isinstance(error, HTTPException):
        status = error.status_code
        code = "not_found" if error.status_code == 404 else "invalid"
        headers = error.headers
        error = LecternError(request.scope["path"][:200], error.detail.lower(), "")
    else:
        _log.error("%s failed", getattr(request.scope.get("route"), "name", "A request"), exc_info=error)
        status = 500
        code = "internal"
        error = LecternError("the server", "it met a fault", "Try again, or see its log")
    # A JSON body may hold half of a surrogate pair, which UTF-8 cannot carry back.
    texts = (text.encode(errors="replace").decode() for text in (str(error), error.name, error.cause, error.remedy))
    fault = Fault(code, *texts)
    if request.scope["path"].startswith(PREFIX):
        return JSONResponse(vars(fault), status, headers)
    if status == 401 and request.method == "GET" and "part" not in request.query_params:
        wanted = request.scope["path"] + (
            f"?{query}" if (query := request.scope["query_string"].decode("latin-1")) else ""
        )
        return RedirectResponse(f"/sign-in?{urlencode({'next': wanted})}", 303)
    return render(request, "error", status, fault=fault)
