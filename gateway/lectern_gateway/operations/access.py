"""The one place that decides who may use a course."""

from dataclasses import dataclass
from difflib import get_close_matches
from enum import IntEnum

from lectern_core.errors import ForbiddenError, NotFoundError
from lectern_core.normaliser import CONTROL
from lectern_gateway.catalogue.records import Course, Lecture
from lectern_gateway.catalogue.store import Catalogue


class Role(IntEnum):
    NONE = 0
    VIEWER = 1
    EDITOR = 2
    OWNER = 3


@dataclass(frozen=True)
class Caller:
    id: str
    is_administrator: bool = False


LOCAL_USER = Caller("local", is_administrator=True)
"""Whoever can open the data folder."""


def role_in(course: Course, caller: Caller) -> Role:
    if course.scratch:
        return Role.NONE
    return Role.OWNER if caller.is_administrator or course.owner == caller.id else Role.NONE


def may_see(course: Course, lecture: Lecture, caller: Caller) -> bool:
    return not lecture.edits.draft or role_in(course, caller) >= Role.EDITOR


def visible_courses(catalogue: Catalogue, caller: Caller) -> list[Course]:
    return [course for course in catalogue.courses() if role_in(course, caller)]


def course_for(catalogue: Catalogue, caller: Caller, name: str, needed: Role) -> Course:
    """Someone else's course is answered exactly as one that does not exist."""
    course = None if CONTROL.search(name) else catalogue.course(name)
    if course and (role := role_in(course, caller)):
        if role < needed:
            raise ForbiddenError(course.name, f"this takes the role of {needed.name.lower()}", "Ask the course's owner")
        return course
    close = get_close_matches(name, [course.name for course in visible_courses(catalogue, caller)], n=1)
    remedy = f"Try {close[0]}" if close else "See `lectern list`, and check --data"
    raise NotFoundError(name, "there is no such course", remedy)
