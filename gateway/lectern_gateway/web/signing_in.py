"""The pages on which people sign in and out, accept invitations, and keep their tokens."""

import re

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from lectern_core.errors import NotFoundError
from lectern_gateway.http.cookies import cookie, set_cookie
from lectern_gateway.identity.id_tokens import refused
from lectern_gateway.identity.oidc import LOGIN_S
from lectern_gateway.operations.reading import Reading
from lectern_gateway.operations.sessions import GUEST_SESSION_S, OPERATOR_SESSION_S, SESSION_S, Sessions
from lectern_gateway.operations.sharing import Sharing
from lectern_gateway.web.rendering import operations, render

router = APIRouter()


def sessions(request: Request) -> Sessions:
    return Sessions(request.app.state.gateway)


def signed_in(request: Request, destination: str, session: str | None, lifetime_s: float) -> Response:
    response = RedirectResponse(destination, 303)
    if session is not None:
        set_cookie(request, response, "session", session, lifetime_s)
    return response


def _on_this_site(destination: str) -> str:
    return destination if re.fullmatch(r"/(?![/\\])[!-~]{0,2000}", destination) else "/"


@router.get("/sign-in")
def sign_in(request: Request, next: str = "/") -> Response:
    return render(request, "sign_in", destination=_on_this_site(next))


@router.get("/sign-in/provider")
def go_to_provider(request: Request, next: str = "/") -> Response:
    if not request.app.state.gateway.settings.oidc_issuer:
        raise NotFoundError("sign-in", "this server has no provider", "Use your invitation link")
    url, state = request.app.state.provider.begin(_on_this_site(next))
    set_cookie(request, response := RedirectResponse(url, 303), "login", state, LOGIN_S)
    return response


@router.get("/sign-in/callback")
def back_from_provider(request: Request, state: str = "", code: str = "") -> Response:
    if not code:
        raise refused("the provider gave no code")
    person, destination = request.app.state.provider.finish(state, cookie(request, "login"), code)
    sessions(request).update_tokens(person.id, person.principals)
    return signed_in(
        request, destination, sessions(request).start(person, SESSION_S, cookie(request, "session")), SESSION_S
    )


# Links act only on a POST, since mail scanners and chat previews open them too.
@router.get("/sign-in/link/{secret}")
def operator_link(request: Request) -> Response:
    return render(request, "confirm", invited_to=None)


@router.post("/sign-in/link/{secret}")
def follow_operator_link(request: Request, secret: str) -> Response:
    session = sessions(request).follow_operator_link(secret, cookie(request, "session"))
    return signed_in(request, "/", session, OPERATOR_SESSION_S)


@router.get("/invitations/{secret}")
def invitation(request: Request, secret: str) -> Response:
    return render(request, "confirm", invited_to=sessions(request).invitation(secret)[0].name)


@router.post("/invitations/{secret}")
def accept_invitation(request: Request, secret: str) -> Response:
    course, session = sessions(request).accept(secret, request.state.caller, cookie(request, "session"))
    return signed_in(request, f"/courses/{course.id}", session, GUEST_SESSION_S)


@router.post("/sign-out")
def sign_out(request: Request) -> Response:
    sessions(request).end(cookie(request, "session"))
    return signed_in(request, "/", "", 0)


@router.get("/account")
def account(request: Request) -> Response:
    tokens = operations(request, Sharing).tokens()
    return render(request, "account", tokens=tokens, courses=operations(request, Reading).courses())
