"""The commands that decide who may use a course."""

import time
from typing import Annotated, Literal

import typer

from lectern.cli.options import Course, Data, Json, open_library
from lectern.cli.output import say, say_json, say_table
from lectern_core.errors import InputError

Role = Annotated[Literal["viewer", "editor", "owner"], typer.Option()]
_SIGN_IN_IS_OFF = ("LECTERN_URL", "it is not set, so there is no sign-in", "Set it as it is for the server")


def share(
    course: Course,
    who: Annotated[str | None, typer.Argument(help="An email address, a group, or everyone.")] = None,
    role: Role = "viewer",
    revoke: Annotated[bool, typer.Option("--revoke", help="Take the role, or the invitation, away.")] = False,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Give someone a role in a course, and list its members."""
    with open_library(data) as library:
        if who:
            library.sharing.unshare(course, who) if revoke else library.sharing.share(course, who, role)
        members = library.sharing.members(course)
    rows = [[member.principal, member.role, member.label] for member in members]
    say_json({"members": members}) if as_json else say_table([["who", "role", "name"], *rows])


def invite(
    course: Course, role: Role = "viewer", label: str = "", days: int = 180, data: Data = None, as_json: Json = False
) -> None:
    """Make a link that gives a role in a course to whoever opens it."""
    with open_library(data) as library:
        invitation = library.sharing.invite(course, role, label, days)
        if invitation.url.startswith("/"):
            library.sharing.unshare(course, invitation.principal)
            raise InputError(*_SIGN_IN_IS_OFF)
    say_json(invitation) if as_json else say(invitation.url)


def withdraw(
    course: Course, date: Annotated[str, typer.Argument(help='YYYY-MM-DD, or "" for never.')], data: Data = None
) -> None:
    """Set the day from which only editors see a course."""
    with open_library(data) as library:
        library.sharing.withdraw(course, date)  # type: ignore[arg-type]


def token(
    label: Annotated[str | None, typer.Argument(help="A name for a new token.")] = None,
    role: Role = "viewer",
    course: Annotated[str | None, typer.Option(help="Only for this course.", metavar="NAME")] = None,
    days: int = 90,
    revoke: Annotated[str | None, typer.Option(metavar="ID")] = None,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Make, list or revoke the operator's API tokens."""
    with open_library(data) as library:
        if label:
            made = library.sharing.create_token(label, role, course, days)
            return say_json(made) if as_json else say(str(made.secret))
        if revoke:
            library.sharing.revoke_token(revoke)
        tokens = library.sharing.tokens()
    rows = [[t.id, t.label, t.role, t.course or "", _date(t.expires)] for t in tokens]
    return say_json({"tokens": tokens}) if as_json else say_table([["id", "name", "role", "course", "until"], *rows])


def audit(
    course: Annotated[str | None, typer.Argument()] = None, limit: int = 100, data: Data = None, as_json: Json = False
) -> None:
    """List who changed what, newest first."""
    with open_library(data) as library:
        entries = library.sharing.audit(course, limit) if course else library.sharing.audit_all(limit)
    rows = [[_date(e.time), e.course_id, e.name, e.action, e.target] for e in entries]
    say_json({"changes": entries}) if as_json else say_table([["when", "course", "who", "did", "to"], *rows])


def sign_in_link(data: Data = None, as_json: Json = False) -> None:
    """Print a link that signs one browser in as the operator, within 15 minutes."""
    from lectern.places import Folder
    from lectern_core.settings import load_settings
    from lectern_gateway.operations.sessions import Sessions

    if not (settings := load_settings(data)).url:
        raise InputError(*_SIGN_IN_IS_OFF)
    url = Sessions(Folder(settings).gateway).operator_link()
    say_json({"url": url}) if as_json else say(url)


def _date(epoch_s: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(epoch_s))
