"""The pages on which a course is filled and corrected. Their forms call the API."""

from fastapi import APIRouter, Request, Response

from lectern_gateway.operations.editing import Editing
from lectern_gateway.operations.managing import Managing
from lectern_gateway.operations.sharing import Sharing
from lectern_gateway.web.rendering import operations, render
from lectern_gateway.web.students import course_values, lecture_values

router = APIRouter()


@router.get("/courses/{course}/manage")
def manage(request: Request, course: str) -> Response:
    values = course_values(request, course)
    status = operations(request, Managing).status(values["course"].id)
    edits = operations(request, Editing).edits(values["course"].id)
    return render(request, "manage", progress=status, stages={x.id: x for x in status.lectures}, edits=edits, **values)


@router.get("/courses/{course}/people")
def people(request: Request, course: str) -> Response:
    values, sharing = course_values(request, course), operations(request, Sharing)
    course = values["course"].id
    return render(request, "people", members=sharing.members(course), changes=sharing.audit(course, 30), **values)


@router.get("/courses/{course}/lectures/{lecture}/edit")
def edit_lecture(request: Request, course: str, lecture: str) -> Response:
    values = lecture_values(request, course, lecture)
    operations(request, Editing).edits(values["course"].id)  # Refuses a viewer.
    return render(request, "edit_lecture", **values)
