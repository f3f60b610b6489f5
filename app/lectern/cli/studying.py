"""The commands for revising: slides, outline, notes, answers and video summaries."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from lectern.cli.options import Course, Data, Json, Lectures, Output, open_library
from lectern.cli.output import complain, complain_and_exit, deliver, format_for, say, say_json, say_table
from lectern_core.errors import InputError
from lectern_gateway.exports.timed_text import clock
from lectern_gateway.index.study_views import Statement

Topic = Annotated[str | None, typer.Option(help="A topic's id, title or number.")]
Method = Annotated[str, typer.Option(help="default, cluster, lsa, luhn, lexrank, textrank or edmundson.")]
Writer = Annotated[str, typer.Option(help="extractive, model, endpoint, or a transformers model's name or folder.")]
_WIKIPEDIA = "https://{language}.wikipedia.org/w/api.php"


def slides(course: Course, lecture: str, output: Output = None, data: Data = None, as_json: Json = False) -> None:
    """List a lecture's slides, or write them as a searchable PDF."""
    with open_library(data) as library:
        if output:
            return deliver(library.export_slides(course, lecture), output)
        found = library.slides(course, lecture)
    rows = [[clock(s.start), clock(s.end), s.number, s.page or "", s.title] for s in found]
    return say_json({"slides": found}) if as_json else say_table([["from", "to", "slide", "page", "title"], *rows])


def outline(
    course: Course,
    source: Annotated[
        str, typer.Option(help="lectures, wikipedia, a wiki's api.php, or a folder of texts.")
    ] = "lectures",
    method: Method = "default",
    writer: Writer = "extractive",
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Summarise each topic of a course."""
    if source == "wikipedia" or "://" in source:
        _set_here("LECTERN_WIKI_URL", source if "://" in source else _WIKIPEDIA, data)
        source = "wiki"
    elif source not in ("lectures", "wiki") and Path(source).is_dir():
        _set_here("LECTERN_TEXTS", source, data)
        source = "texts"
    writer = _writer(writer, data)
    with open_library(data) as library:
        found = library.outline(course, source=source, method=method, writer=writer)
    if as_json:
        say_json(found)
    for topic in [] if as_json else found.topics:
        say(f"\n{topic.title}")
        _say_statements(topic.statements)
        if not topic.statements:
            say(f"  No sentence stands alone. Its terms: {', '.join(topic.terms)}. See {', '.join(topic.lectures)}.")
    complain_and_exit(found.warnings, [])


def notes(
    course: Course,
    lectures: Lectures = None,
    topic: Topic = None,
    length: Annotated[str, typer.Option(help="short, medium or long.")] = "medium",
    kind: Annotated[str | None, typer.Option("--format", help="md, html, pdf or anki.")] = None,
    output: Output = None,
    method: Method = "default",
    combine: Annotated[str, typer.Option(help="sentences, speech, slides, both or keywords.")] = "sentences",
    writer: Writer = "extractive",
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Write notes on a lecture, or a revision pack for several or for a topic."""
    options = {"topic": topic, "length": length, "method": method, "combine": combine, "writer": _writer(writer, data)}
    with open_library(data) as library:
        found = library.notes(course, lectures or (), **options)
        if kind or output:
            kind = kind or format_for(output, {".md": "md", ".html": "html", ".pdf": "pdf", ".txt": "anki"})
            deliver(library.export_notes(course, lectures or (), format=kind, **options), output)
        elif as_json:
            say_json(found)
        else:
            say(found.title)
            _say_statements(found.summary)
            for section in found.sections:
                say(f"\n{section.title}")
                _say_statements(section.points)
            for entry in found.glossary:
                say(f"\n{entry.term}:")
                _say_statements([entry.statement])
    complain_and_exit(found.warnings, [])


def ask(
    course: Course,
    question: list[str],
    lectures: Annotated[
        list[str] | None, typer.Option("--lectures", "--lecture", help="A name, or places such as 3-5.")
    ] = None,
    writer: Writer = "extractive",
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Answer a question from the lectures, or say that they do not cover it."""
    writer = _writer(writer, data)
    with open_library(data) as library:
        answer = library.ask(course, " ".join(question), lectures or (), writer=writer)
    if as_json:
        say_json(answer)
    elif answer.covered:
        _say_statements(answer.statements)
    else:
        say("This is not covered in this course." if not lectures else "This is not covered in these lectures.")
    complain_and_exit(answer.warnings, [])


def digest(
    course: Course,
    lectures: Lectures = None,
    topic: Topic = None,
    minutes: Annotated[float, typer.Option(help="How long it may last.")] = 5,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """List the clips of a video summary. The lecture's and topic's pages play them."""
    with open_library(data) as library:
        found = library.digest(course, minutes, lectures or (), topic=topic)
    rows = [[clip.lecture, clock(clip.start), clock(clip.end)] for clip in found.clips]
    say_json(found) if as_json else say_table([["lecture", "from", "to"], *rows])
    complain(f"{found.title} in {clock(found.duration)}")


def _writer(given: str, data: str | None) -> str:
    if given in ("extractive", "model", "endpoint"):
        return given
    _set_here("LECTERN_WRITER_MODEL", given, data)
    return "model"


def _set_here(setting: str, value: str, data: str | None) -> None:
    if "://" in (data or os.environ.get("LECTERN_SERVER", "")):
        raise InputError(value, "a server uses only what its own settings name", f"Ask its operator to set {setting}")
    os.environ[setting] = value


def _say_statements(statements: Sequence[Statement]) -> None:
    for own in statements:
        place = " ".join(filter(None, (own.article, own.url))) or f"{own.lecture} {clock(own.start or 0)}"
        say(f"  - {own.text}  [{place}{f', page {own.page}' if own.page else ''}]")
