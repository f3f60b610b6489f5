"""The one place that decides who may do what. A course grants roles to principals, and a caller holds principals."""

from dataclasses import dataclass
from datetime import UTC, datetime
from difflib import get_close_matches
from enum import IntEnum

from lectern_core.errors import ForbiddenError, NotFoundError, SignInError
from lectern_core.normaliser import CONTROL
from lectern_gateway.catalogue.records import Course, Lecture
from lectern_gateway.catalogue.store import Catalogue

EVERYONE = "everyone"


class Role(IntEnum):
    NONE = 0
    VIEWER = 1
    EDITOR = 2
    OWNER = 3


@dataclass(frozen=True)
class Caller:
    id: str
    """Empty for someone who has not signed in."""
    name: str = ""
    principals: frozenset[str] = frozenset()
    is_administrator: bool = False
    is_lecturer: bool = False
    by_token: bool = False
    ceiling: Role = Role.OWNER
    only_course: str = ""
    """With `ceiling`, a token's scope."""

    @property
    def is_unscoped(self) -> bool:
        return self.ceiling == Role.OWNER and not self.only_course

    @property
    def may_create_courses(self) -> bool:
        return self.is_unscoped and (self.is_administrator or self.is_lecturer)


STRANGER = Caller("")
LOCAL_USER = Caller("local", "The operator", is_administrator=True)
"""Whoever can open the data folder."""


def principal_of(typed: str) -> str:
    """A bare address is an email, and any other bare name a group. Neither minds case."""
    kind, colon, name = (typed := typed.strip()).partition(":")
    if typed.lower() in (EVERYONE, LOCAL_USER.id) or (colon and kind in ("person", "invitation", "lms")):
        return typed.lower()
    if colon and kind.lower() in ("email", "group"):
        return f"{kind.lower()}:{name.strip().lower()}"
    return f"{'email' if '@' in typed else 'group'}:{typed.lower()}"


def role_in(course: Course, caller: Caller) -> Role:
    if course.scratch or caller.only_course not in ("", course.id):
        return Role.NONE
    grants = course.grants.to
    granted = max((grants[p].role for p in (EVERYONE, caller.id, *caller.principals) if p in grants), default=0)
    if granted == Role.VIEWER and "" < course.grants.withdrawn_on <= datetime.now(UTC).date().isoformat():
        granted = Role.NONE
    return min(caller.ceiling, Role.OWNER if caller.is_administrator else Role(granted))


def may_see(course: Course, lecture: Lecture, caller: Caller) -> bool:
    return not lecture.edits.draft or role_in(course, caller) >= Role.EDITOR


def visible_courses(catalogue: Catalogue, caller: Caller) -> list[Course]:
    return [course for course in catalogue.courses() if role_in(course, caller)]


def require(caller: Caller, is_allowed: bool, name: str, cause: str, remedy: str) -> None:
    if not is_allowed:
        raise ForbiddenError(name, cause, remedy) if caller.id else sign_in_needed()


def sign_in_needed() -> SignInError:
    return SignInError("this request", "it needs a valid sign-in or token", "Sign in, or send an API token")


def course_for(catalogue: Catalogue, caller: Caller, name: str, needed: Role) -> Course:
    """Someone else's course is answered exactly as one that does not exist."""
    course = None if CONTROL.search(name) else catalogue.course(name)
    if course and (role := role_in(course, caller)):
        require(caller, role >= needed, course.name, f"this takes the role of {needed.name.lower()}", "Ask its owner")
        return course
    if not caller.id:
        raise sign_in_needed()
    close = get_close_matches(name, [course.name for course in visible_courses(catalogue, caller)], n=1)
    remedy = f"Try {close[0]}" if close else "See `lectern list`, and check --data"
    raise NotFoundError(name, "there is no such course", remedy)
