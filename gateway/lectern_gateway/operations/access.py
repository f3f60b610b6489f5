"""The one place that decides who may use a course."""

from dataclasses import dataclass
from difflib import get_close_matches

from lectern_core.errors import NotFoundError
from lectern_gateway.catalogue.records import Course
from lectern_gateway.catalogue.store import Catalogue


@dataclass(frozen=True)
class Caller:
    id: str
    is_administrator: bool = False


LOCAL_USER = Caller("local", is_administrator=True)
"""Whoever can open the data folder."""


def may_use(caller: Caller, course: Course) -> bool:
    return caller.is_administrator or course.owner == caller.id


def visible_courses(catalogue: Catalogue, caller: Caller) -> list[Course]:
    return [course for course in catalogue.courses() if may_use(caller, course) and not course.scratch]


def course_for(catalogue: Catalogue, caller: Caller, name: str) -> Course:
    """Someone else's course is answered exactly as one that does not exist."""
    course = catalogue.course_named(name)
    if course and may_use(caller, course) and not course.scratch:
        return course
    close = get_close_matches(name, [course.name for course in visible_courses(catalogue, caller)], n=1)
    remedy = f"Try {close[0]}" if close else "See `lectern list`, and check --data"
    raise NotFoundError(name, "there is no such course", remedy)
