"""The web application: pages and API, with one format for errors."""

import errno
import logging
from collections.abc import Collection
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from lectern_core.errors import LecternError, UnavailableError
from lectern_gateway.http.api import api_router
from lectern_gateway.http.guard import Guard
from lectern_gateway.http.routes import PREFIX, STATUSES, Fault
from lectern_gateway.operations.arguments import invalid
from lectern_gateway.operations.gateway import Gateway
from lectern_gateway.web import editors, students
from lectern_gateway.web.rendering import render

_log = logging.getLogger(__name__)


def web_application(gateway: Gateway, hosts: Collection[str]) -> FastAPI:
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
    for pages in (students, editors):
        app.include_router(pages.router, include_in_schema=False)
    app.mount("/static", StaticFiles(packages=[("lectern_gateway.web", "static")]))
    for kind in (LecternError, RequestValidationError, HTTPException, OSError, Exception):
        app.add_exception_handler(kind, _refusal)
    app.add_middleware(Guard, hosts=hosts, refuse=_refusal)
    return app


def _refusal(request: Request, error: Exception) -> Response:
    headers = None
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        error = invalid(".".join(map(str, first["loc"][1:])) or "body", first["msg"])
    elif isinstance(error, OSError) and error.errno == errno.ENOSPC:
        error = UnavailableError("the server", "its disk is full", "Ask its operator to free some space")
    if isinstance(error, LecternError):
        status, code = STATUSES[type(error)]
    elif isinstance(error, HTTPException):
        status, code, headers = error.status_code, "not_found" if error.status_code == 404 else "invalid", error.headers
        error = LecternError(request.scope["path"][:200], error.detail.lower(), "")
    else:
        _log.error("%s %s failed", request.method, request.scope["path"], exc_info=error)
        status, code, error = 500, "internal", LecternError("the server", "it met a fault", "Try again, or see its log")
    # A JSON body may hold half of a surrogate pair, which UTF-8 cannot carry back.
    texts = (text.encode(errors="replace").decode() for text in (str(error), error.name, error.cause, error.remedy))
    fault = Fault(code, *texts)
    if request.scope["path"].startswith(PREFIX):
        return JSONResponse(vars(fault), status, headers)
    return render(request, "error", status, fault=fault)
