"""The pages that an LMS opens. Those that it shows in a frame use no cookie."""

import re
from dataclasses import replace
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from lectern_core.errors import NotFoundError
from lectern_gateway.exports.timed_text import clock
from lectern_gateway.http.cookies import cookie, set_cookie
from lectern_gateway.identity.id_tokens import refused
from lectern_gateway.identity.oidc import LOGIN_S
from lectern_gateway.operations.linking import Linking
from lectern_gateway.operations.reading import Reading
from lectern_gateway.operations.sessions import SESSION_S, identity
from lectern_gateway.web.rendering import operations, render
from lectern_gateway.web.signing_in import sessions, signed_in
from lectern_gateway.web.students import course_values

router = APIRouter(prefix="/lti")
_PICKER_S = 1800


async def _fields(request: Request) -> dict[str, str]:
    return {
        name: value
        for name, value in {**request.query_params, **await request.form()}.items()
        if isinstance(value, str)
    }


Fields = Annotated[dict[str, str], Depends(_fields)]


@router.get("/keys")
def lti_keys(request: Request) -> Response:
    return JSONResponse(request.app.state.tool.public_keys())


@router.api_route("/login", methods=["GET", "POST"])
def lti_login(request: Request, given: Fields) -> Response:
    is_selection = given.get("target_link_uri", "").partition("?")[0].endswith("/lti/select")
    if request.headers.get("sec-fetch-dest") == "iframe" and not is_selection:
        return render(request, "lms_window", address=f"/lti/login?{urlencode(given)}")
    url, state = request.app.state.tool.begin(given)
    set_cookie(request, response := RedirectResponse(url, 303), f"launch-{state[:8]}", state, LOGIN_S, cross_site=True)
    return response


@router.post("/launch")
def lti_launch(request: Request, given: Fields) -> Response:
    state = given.get("state", "")
    launch = request.app.state.tool.finish(state, cookie(request, f"launch-{state[:8]}"), given.get("id_token", ""))
    errand = {"context": launch.context, "title": launch.title, "custom": launch.custom, "selection": launch.selection}
    credentials = request.app.state.gateway.catalogue.credentials
    _, ticket = credentials.issue("picker", launch.person.id, _PICKER_S, identity(launch.person) | errand)
    # The browser sends its session only with a request that starts here, so the launch takes one more step.
    response = render(request, "lms_forward", action="/lti/continue", fields={"ticket": ticket})
    set_cookie(request, response, f"launch-{state[:8]}", "", 0, cross_site=True)
    return response


@router.post("/continue")
def lti_continue(request: Request, given: Fields) -> Response:
    credentials = request.app.state.gateway.catalogue.credentials
    if not (ticket := credentials.find(given.get("ticket", ""), "picker")):
        raise refused("it has expired")
    errand, earlier = ticket.details, request.state.caller
    person = request.state.caller = sessions(request).holder(ticket)
    linking = operations(request, Linking)
    values = {"ticket": given["ticket"], "title": errand["title"]}
    if "link" in given:
        linking.link(errand["context"], errand["title"], given["link"])
    if not (course := linking.linked(errand["context"])):
        choices = linking.linkable() if linking.teaches(errand["context"]) else None
        return render(request, "lms_link", choices=choices, **values)
    if errand["selection"]:
        if not linking.teaches(errand["context"]):
            raise refused("only teachers add links")
        return _select(request, course.id, errand["selection"], given, values)
    credentials.revoke(ticket.id)
    # The same person's other LMS courses stay open, but a role that this launch lacks is gone.
    kept = {p for p in earlier.principals if earlier.id == person.id and not p.startswith(errand["context"])}
    person = replace(person, principals=person.principals | kept)
    session = sessions(request).start(person, SESSION_S, cookie(request, "session"))
    return signed_in(request, _destination(request, course.id, errand["custom"]), session, SESSION_S)


def _destination(request: Request, course: str, custom: dict[str, Any]) -> str:
    try:
        lecture = operations(request, Reading).lecture(course, str(custom.get("lecture", "")))
    except NotFoundError:  # The link was copied from a course that had other lectures.
        return f"/courses/{course}"
    start = re.fullmatch(r"\d{1,6}(\.\d+)?", str(custom.get("start", "")))
    return f"/courses/{course}/lectures/{lecture.id}" + (f"?t={start[0]}" if start else "")


def _select(
    request: Request, course: str, selection: dict[str, Any], given: Fields, values: dict[str, Any]
) -> Response:
    reading = operations(request, Reading)
    values = values | course_values(request, course)
    if "item" not in given:
        query = given.get("q", "").strip()
        hits = reading.search(course, query) if query and values["course"].searchable else []
        return render(request, "lms_select", hits=hits, **values | {"q": query})
    title, custom = values["course"].name, {}
    if item := re.fullmatch(r"(\w+)(?: (\d{1,6}))?", given["item"]):
        title, custom = reading.lecture(course, item[1]).title, {"lecture": item[1]}
        if item[2]:
            title, custom = f"{title}, {clock(int(item[2]))}", custom | {"start": item[2]}
    message = request.app.state.tool.link_message(selection, title, custom)
    return render(request, "lms_forward", action=selection["return_url"], fields={"JWT": message})
