"""The pages on which a course is searched, browsed and watched."""

import re
from typing import Annotated, Any
from urllib.parse import unquote

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse

from lectern_core.errors import NotFoundError
from lectern_core.normaliser import fold
from lectern_gateway.index.links import is_term_id
from lectern_gateway.index.views import Span
from lectern_gateway.operations.reading import Reading
from lectern_gateway.operations.studying import Studying
from lectern_gateway.operations.theming import Theming
from lectern_gateway.operations.watching import Watching
from lectern_gateway.web import layout
from lectern_gateway.web.rendering import operations, render

router = APIRouter()
_HITS, _COMPLETIONS, _TERMS_OF_A_LECTURE = 20, 8, 14


def course_values(request: Request, course: str) -> dict[str, Any]:
    """What every page of a course shows."""
    reading = operations(request, Reading)
    found = reading.course(unquote(course))
    places = layout.Places(found, reading.lectures(found.id))
    themes = operations(request, Theming).theme_names(found.id) if found.searchable else []
    return {
        "course": found,
        "places": places,
        "may_edit": found.role != "viewer",
        "q": "",
        "theme": "",
        "theme_names": themes,
    }


def lecture_values(request: Request, course: str, lecture: str) -> dict[str, Any]:
    values = course_values(request, course)
    reading = operations(request, Reading)
    watching = operations(request, Watching)
    course = values["course"].id
    found = reading.lecture(course, unquote(lecture))
    chapters = reading.chapters(course, found.id) if found.indexed else []
    return values | {
        "lecture": found,
        "chapters": chapters,
        "playback": watching.playback(course, found.id),
        "hosted": found.player_url and layout.hosted_link(found.player_url),
        "paragraphs": layout.paragraphs(watching.transcript(course, found.id), chapters),
    }


@router.get("/")
def home(request: Request) -> Response:
    return render(request, "home", courses=operations(request, Reading).courses(), q="")


@router.get("/search")
def search_everywhere(request: Request, q: str = "") -> Response:
    reading = operations(request, Reading)
    hits = reading.search_courses(q, limit=_HITS) if q.strip() else []
    places = {name: layout.Places(reading.course(name), reading.lectures(name)) for name in {h.course for h in hits}}
    return render(request, "search_everywhere", q=q, hits=hits, places_of=places)


@router.get("/courses/{course}")
def topics(request: Request, course: str) -> Response:
    values = course_values(request, course)
    if not values["course"].searchable:
        return RedirectResponse(values["places"].url + ("/manage" if values["may_edit"] else "/lectures"))
    found = operations(request, Reading).topics(values["course"].id)
    return render(request, "topics", themes=layout.by_theme(found, values["places"]), **values)


@router.get("/courses/{course}/search")
def search(request: Request, course: str, q: str = "", theme: str = "") -> Response:
    values, reading = course_values(request, course), operations(request, Reading)
    course, hits, terms, searched = values["course"].id, [], [], q
    if q.strip():
        terms = layout.completions(reading.terms(course), q)[:_COMPLETIONS]
        # Half a word is taken for the best term that it begins.
        if terms and not any(re.search(rf"{re.escape(fold(q.strip()))}\b", fold(term.text)) for term in terms):
            searched = terms[0].text
        hits = reading.search(course, searched, _HITS, theme=theme)
    return render(request, "search", hits=hits, terms=terms, searched=searched, **values | {"q": q, "theme": theme})


@router.get("/courses/{course}/lectures")
def lectures(request: Request, course: str) -> Response:
    values, reading = course_values(request, course), operations(request, Reading)
    index = {x.id: reading.chapters(values["course"].id, x.id) for x in values["places"].lectures if x.indexed}
    return render(request, "lectures", chapters=index, **values)


@router.get("/courses/{course}/terms")
def terms(request: Request, course: str) -> Response:
    values = course_values(request, course)
    found = operations(request, Reading).terms(values["course"].id)
    return render(request, "terms", letters=layout.by_letter(found), **values)


@router.get("/courses/{course}/map")
def course_map(request: Request, course: str) -> Response:
    values = course_values(request, course)
    found = operations(request, Reading).topics(values["course"].id)
    return render(request, "map", rows=layout.course_map(found, values["places"]), **values)


@router.get("/courses/{course}/topics/{topic}")
def topic(request: Request, course: str, topic: str) -> Response:
    values, reading = course_values(request, course), operations(request, Reading)
    entry = reading.topic(values["course"].id, unquote(topic))
    return render(request, "topic", entry=entry, others=reading.topics(values["course"].id), **values)


@router.get("/courses/{course}/terms/{term}")
def term(request: Request, course: str, term: str) -> Response:
    values, reading = course_values(request, course), operations(request, Reading)
    entry = reading.term(values["course"].id, unquote(term))
    return render(request, "term", entry=entry, others=reading.terms(values["course"].id), **values)


@router.get("/courses/{course}/play/{entry}")
def play_all(request: Request, course: str, entry: str, minutes: Annotated[int, Query(ge=0, le=600)] = 0) -> Response:
    """With `minutes`, a video summary of a topic or a lecture."""
    values = course_values(request, course)
    entry = f"{minutes}m-{entry}" if minutes else entry
    _, clips = _playlist(request, values, entry)
    return RedirectResponse(f"{values['places'].link(clips[0].lecture, clips[0].start)}&play={entry}&clip=0")


@router.get("/courses/{course}/lectures/{lecture}")
def lecture(
    request: Request, course: str, lecture: str, q: str = "", play: str = "", clip: Annotated[int, Query(ge=0)] = 0
) -> Response:
    values = lecture_values(request, course, lecture)
    found = values["lecture"]
    terms = operations(request, Reading).terms(values["course"].id, found.id) if found.indexed else []
    title, clips = _playlist(request, values, play) if play else ("", [])
    playing = {"id": play, "title": title, "clips": clips, "clip": min(clip, len(clips) - 1)}
    values["slides"] = (
        [s for s in operations(request, Watching).slides(found.course_id, found.id) if s.end > s.start]
        if found.indexed
        else []
    )
    return render(request, "lecture", terms=terms[:_TERMS_OF_A_LECTURE], playing=playing, **values | {"q": q})


def _playlist(request: Request, values: dict[str, Any], entry: str) -> tuple[str, list[Span]]:
    reading, course = operations(request, Reading), values["course"].id
    if brief := re.fullmatch(r"(\d{1,3})m-(\w+)", entry):
        part: dict[str, Any] = {"topic": brief[2]} if brief[2].startswith("t") else {"lectures": [brief[2]]}
        digest = operations(request, Studying).digest(course, int(brief[1]), **part)
        title, clips = digest.title, values["places"].known(digest.clips)
    elif is_term_id(entry):
        term = reading.term(course, entry)
        title, clips = term.term.text, layout.playlist(term.moments, values["places"])
    else:
        topic = reading.topic(course, entry).topic
        title, clips = topic.title, layout.playlist(topic.taught, values["places"])
    if not clips:
        raise NotFoundError(title, "it has no moment to play", "")
    return title, clips
