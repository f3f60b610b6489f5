"""Ties a course of an LMS to a course here."""

from lectern_core.errors import ConflictError
from lectern_core.v1.access_pb2 import Grant
from lectern_gateway.catalogue.records import Course, new_id
from lectern_gateway.operations.access import Role, require, role_in, visible_courses
from lectern_gateway.operations.gateway import Operations
from lectern_gateway.operations.managing import Managing


class Linking(Operations):
    """`context` is the principal of the LMS course's members."""

    def linked(self, context: str) -> Course | None:
        return next((course for course in self._catalogue.courses() if context in course.grants.to), None)

    def teaches(self, context: str) -> bool:
        return f"{context}:teacher" in self._caller.principals

    def linkable(self) -> list[Course]:
        return [c for c in visible_courses(self._catalogue, self._caller) if role_in(c, self._caller) == Role.OWNER]

    def link(self, context: str, title: str, course: str) -> None:
        """Its members become viewers, and its teachers editors. With no `course`, a new one is made."""
        require(self._caller, self.teaches(context), title, "only its teachers link it", "Ask one of them")
        if self.linked(context):
            raise ConflictError(title, "it is linked already", "Open it again from the LMS")
        name = f"{title[:180]} ({new_id()[:4]})" if self._catalogue.course(title) else title
        course = course or Managing(self._gateway, self._caller).create_course(name).id
        with self._changing(course, Role.OWNER, "link", context) as state:
            grants = state.course.grants.to
            grants[context].CopyFrom(Grant(role=Role.VIEWER, label=title))
            grants[f"{context}:teacher"].CopyFrom(Grant(role=Role.EDITOR, label=title, via=context))
