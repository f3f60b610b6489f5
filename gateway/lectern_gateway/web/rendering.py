"""Templates, in the reader's language."""

import datetime
import functools
import gettext
import io
from collections.abc import Sequence
from importlib.resources import files
from typing import Any, TypeVar
from urllib.parse import urlencode

from babel.dates import format_date
from babel.messages import mofile, pofile
from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from lectern_core.normaliser import cut_at
from lectern_gateway.exports.timed_text import clock
from lectern_gateway.operations.gateway import Operations

LANGUAGES = {"en": "English", "it": "Italiano"}
_YEAR_S = 365 * 24 * 3600
Kind = TypeVar("Kind", bound=Operations)


def operations(request: Request, kind: type[Kind]) -> Kind:
    return kind(request.app.state.gateway, request.state.caller)


def render(request: Request, template: str, status: int = 200, /, **values: Any) -> Response:
    """With ?part, only the template's block of that name, for a page to put in place."""
    language = language_of(request)
    page = templates(language).get_template(f"{template}.html")
    values |= {"request": request, "language": language, "page": template, "visitor": request.state.caller}
    values["settings"] = request.app.state.gateway.settings
    if (part := request.query_params.get("part")) in ("hits", "moments", "status", "links") and part in page.blocks:
        return HTMLResponse("".join(page.blocks[part](page.new_context(values))), status)
    response = HTMLResponse(page.render(values), status)
    if request.query_params.get("lang") == language:
        response.set_cookie("language", language, _YEAR_S, httponly=True)
    return response


def language_of(request: Request) -> str:
    accepted = [choice.strip()[:2].lower() for choice in request.headers.get("accept-language", "").split(",")]
    wishes = [request.query_params.get("lang"), request.cookies.get("language"), *accepted]
    return next((wish for wish in wishes if wish in LANGUAGES), "en")


@functools.cache
def templates(language: str) -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        extensions=["jinja2.ext.i18n"],
    )
    environment.install_gettext_translations(_translations(language), newstyle=True)  # type: ignore[attr-defined]
    environment.filters |= {
        "clock": clock,
        "marked": _marked,
        "moment": _moment,
        "day": functools.partial(_day, language),
    }
    environment.globals |= {"languages": LANGUAGES, "in_language": _in_language}
    return environment


def _translations(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    compiled = io.BytesIO()
    with (files(__package__) / f"{language}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source, language))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def _day(language: str, date: str) -> str:
    return format_date(datetime.date.fromisoformat(date), locale=language)


def _moment(epoch_s: float) -> str:
    return f"{datetime.datetime.fromtimestamp(epoch_s, datetime.UTC):%Y-%m-%d %H:%M} UTC"


def _in_language(request: Request, language: str) -> str:
    return "?" + urlencode({**request.query_params, "lang": language})


def _marked(text: str, spans: Sequence[tuple[int, int]]) -> Markup:
    parts = map(escape, cut_at(text, spans))
    return Markup("").join(Markup("<mark>%s</mark>") % part if n % 2 else part for n, part in enumerate(parts))
