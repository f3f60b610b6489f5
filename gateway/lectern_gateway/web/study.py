"""The pages of outlines, notes, answers, drawings, themes and the delivery report."""

from typing import Any, Literal
from urllib.parse import unquote, urlencode

from fastapi import APIRouter, Request, Response
from markupsafe import Markup

from lectern_core.errors import InputError
from lectern_gateway.exports.delivery import FEATURES
from lectern_gateway.index.views import Download
from lectern_gateway.operations.arguments import Length, Writer
from lectern_gateway.operations.managing import Managing
from lectern_gateway.operations.mapping import Mapping, Model
from lectern_gateway.operations.reading import Reading
from lectern_gateway.operations.reporting import Reporting
from lectern_gateway.operations.studying import Studying
from lectern_gateway.operations.theming import Theming
from lectern_gateway.web.rendering import language_of, operations, render
from lectern_gateway.web.students import course_values

router = APIRouter()


@router.get("/courses/{course}/outline")
def outline(
    request: Request,
    course: str,
    source: Literal["lectures", "wiki", "texts"] = "lectures",
    writer: Writer = "extractive",
) -> Response:
    values = course_values(request, course)
    found = operations(request, Studying).outline(values["course"].id, source, writer=writer)
    return render(request, "outline", outline=found, source=source, writer=writer, **values)


@router.get("/courses/{course}/notes")
def notes(
    request: Request,
    course: str,
    first: str = "",
    last: str = "",
    topic: str = "",
    length: Length = "medium",
    writer: Writer = "extractive",
) -> Response:
    values, found = course_values(request, course), None
    options: dict[str, Any] = {
        "lectures": _between(values, first, last),
        "topic": topic,
        "length": length,
        "writer": writer,
    }
    if first or last or topic:
        found = operations(request, Studying).notes(values["course"].id, **options)
    values |= {"first": first, "last": last, "query": urlencode(options, doseq=True), **options}
    return render(
        request, "notes", notes=found, topics=operations(request, Reading).topics(values["course"].id), **values
    )


@router.get("/courses/{course}/ask")
def ask(
    request: Request, course: str, question: str = "", first: str = "", last: str = "", writer: Writer = "extractive"
) -> Response:
    values, studying = course_values(request, course), operations(request, Studying)
    answer = (
        studying.ask(values["course"].id, question, _between(values, first, last), writer) if question.strip() else None
    )
    return render(request, "ask", answer=answer, question=question, first=first, last=last, writer=writer, **values)


@router.get("/courses/{course}/lectures/{lecture}/related")
def also_taught(request: Request, course: str, lecture: str) -> Response:
    values = course_values(request, course)
    return render(
        request,
        "related",
        chapters=operations(request, Mapping).also_taught(values["course"].id, unquote(lecture)),
        **values,
    )


@router.get("/courses/{course}/drawings")
def drawings(
    request: Request,
    course: str,
    lecture: str = "",
    model: Model = "lda",
    drawing: Literal["intensity", "chord", "circle", "forceatlas2"] = "intensity",
) -> Response:
    values = course_values(request, course)
    options: dict[str, Any] = {"lectures": [lecture] if lecture else [], "model": model}
    try:
        svg = _inline(request, operations(request, Mapping).export_map(values["course"].id, drawing, **options))
        fault = []
    except InputError as error:
        svg, fault = Markup(), [str(error)]
    values |= {"chosen": lecture, "model": model, "drawing": drawing, "query": urlencode(options, doseq=True)}
    return render(request, "drawings", svg=svg, faults=fault, **values)


@router.get("/courses/{course}/themes")
def themes(request: Request, course: str) -> Response:
    values, theming = course_values(request, course), operations(request, Theming)
    course = values["course"].id
    faults = operations(request, Managing).status(course).errors if values["may_edit"] else []
    svg = _inline(request, theming.export_themes(course))
    return render(request, "themes", coverage=theming.coverage(course), svg=svg, faults=faults, **values)


@router.get("/courses/{course}/delivery")
def delivery(request: Request, course: str, lecture: str = "") -> Response:
    values = course_values(request, course)
    reporting = operations(request, Reporting)
    language = language_of(request)
    options: dict[str, Any] = {"lectures": [lecture] if lecture else [], "language": language}
    report = reporting.report(values["course"].id, options["lectures"])
    values |= {"chosen": lecture, "features": FEATURES, "query": urlencode(options, doseq=True)}
    values["names"] = {name: feature.name(language) for name, feature in FEATURES.items()}
    return render(
        request,
        "delivery",
        report=report,
        svg=_inline(request, reporting.export_report(values["course"].id, **options)),
        **values,
    )


def _between(values: dict[str, Any], first: str, last: str) -> list[str]:
    ids = [lecture.id for lecture in values["places"].lectures if lecture.indexed]
    if first in ids and last in ids:
        low, high = sorted((ids.index(first), ids.index(last)))
        return ids[low : high + 1]
    return [first or last] if first or last else []


def _inline(request: Request, drawing: Download) -> Markup:
    """Its links stay on the address by which this page was reached."""
    return Markup(drawing.content.decode().replace(f'<a href="{request.app.state.gateway.url}/', '<a href="/'))
