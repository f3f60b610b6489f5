"""Which operation answers at which address. Arguments and answers come from the operations' signatures."""

import inspect
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar, get_origin

from lectern_core import errors
from lectern_gateway.operations.archiving import Archiving
from lectern_gateway.operations.editing import Editing
from lectern_gateway.operations.editions import Editions
from lectern_gateway.operations.gateway import Operations
from lectern_gateway.operations.managing import Managing
from lectern_gateway.operations.mapping import Mapping
from lectern_gateway.operations.reading import Reading
from lectern_gateway.operations.reporting import Reporting
from lectern_gateway.operations.sharing import Sharing
from lectern_gateway.operations.studying import Studying
from lectern_gateway.operations.theming import Theming
from lectern_gateway.operations.watching import Watching

PREFIX = "/api/v1"
LARGEST_PAGE = 1000
STATUSES: dict[type[errors.LecternError], tuple[int, str]] = {
    errors.SignInError: (401, "sign_in"),
    errors.ForbiddenError: (403, "forbidden"),
    errors.NotFoundError: (404, "not_found"),
    errors.ConflictError: (409, "conflict"),
    errors.TooLargeError: (413, "too_large"),
    errors.InputError: (422, "invalid"),
    errors.BusyError: (429, "busy"),
    errors.OutageError: (503, "unavailable"),
    errors.UnavailableError: (503, "unavailable"),
}
Item = TypeVar("Item")


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: list[Item]
    next_offset: int | None
    """Null on the last page."""


@dataclass(frozen=True)
class Fault:
    """Every error has this form."""

    code: str
    message: str
    name: str
    cause: str
    remedy: str


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    operation: Callable[..., Any]
    status: int = 200

    @cached_property
    def owner(self) -> type[Operations]:
        owner: type[Operations] = getattr(
            sys.modules[self.operation.__module__], self.operation.__qualname__.split(".")[0]
        )
        return owner

    @cached_property
    def signature(self) -> inspect.Signature:
        whole = inspect.signature(self.operation)
        return whole.replace(parameters=list(whole.parameters.values())[1:])

    @property
    def is_paged(self) -> bool:
        return get_origin(self.signature.return_annotation) is list

    def place_of(self, argument: str) -> Literal["path", "stream", "query", "body"]:
        if f"{{{argument}}}" in self.path:
            return "path"
        if argument == "content":
            return "stream"
        has_body = self.method in ("POST", "PATCH", "PUT") and "content" not in self.signature.parameters
        return "body" if has_body and argument != "wait" else "query"


def page_of(route: Route, operations: Operations, given: dict[str, Any], offset: int, limit: int) -> Page[Any]:
    """An operation with a limit of its own is asked for one more than the page holds."""
    end = offset + limit
    items = route.operation(operations, **given | ({"limit": end + 1} if "limit" in route.signature.parameters else {}))
    return Page(items[offset:end], end if len(items) > end else None)


_COURSE = "/courses/{course}"
_LECTURE = _COURSE + "/lectures/{lecture}"
ROUTES = [
    Route("GET", "/courses", Reading.courses),
    Route("POST", "/courses", Managing.create_course, 201),
    Route("GET", "/search", Reading.search_courses),
    Route("GET", _COURSE, Reading.course),
    Route("PATCH", _COURSE, Managing.edit_course),
    Route("DELETE", _COURSE, Managing.remove_course),
    Route("PUT", _COURSE + "/files/{name}", Managing.upload, 202),
    Route("GET", _COURSE + "/status", Managing.status),
    Route("POST", _COURSE + "/retry", Managing.retry),
    Route("GET", _COURSE + "/search", Reading.search),
    Route("GET", _COURSE + "/export", Reading.export),
    Route("GET", _COURSE + "/topics", Reading.topics),
    Route("GET", _COURSE + "/topics/{topic}", Reading.topic),
    Route("PATCH", _COURSE + "/topics/{topic}", Editing.edit_topic),
    Route("GET", _COURSE + "/terms", Reading.terms),
    Route("GET", _COURSE + "/terms/{term}", Reading.term),
    Route("PATCH", _COURSE + "/terms/{term}", Editing.edit_term),
    Route("GET", _COURSE + "/edits", Editing.edits),
    Route("POST", _COURSE + "/replacements", Editing.replace_words, 201),
    Route("DELETE", _COURSE + "/replacements/{replacement}", Editing.undo_replacement),
    Route("PUT", _COURSE + "/glossary", Editing.set_glossary),
    Route("PUT", _COURSE + "/order", Editing.reorder),
    Route("POST", _COURSE + "/removals", Managing.remove_lectures),
    Route("GET", _COURSE + "/lectures", Reading.lectures),
    Route("GET", _LECTURE, Reading.lecture),
    Route("PATCH", _LECTURE, Editing.edit_lecture),
    Route("DELETE", _LECTURE, Managing.remove_lecture),
    Route("POST", _LECTURE + "/cancel", Managing.cancel),
    Route("GET", _LECTURE + "/chapters", Reading.chapters),
    Route("GET", _LECTURE + "/transcript", Watching.transcript),
    Route("PATCH", _LECTURE + "/transcript", Editing.correct_line),
    Route("GET", _LECTURE + "/playback", Watching.playback),
    Route("GET", _LECTURE + "/media", Watching.media),
    Route("GET", _LECTURE + "/slides", Watching.slides),
    Route("GET", _LECTURE + "/slides/{slide}", Watching.slide_picture),
    Route("GET", _LECTURE + "/slides.pdf", Watching.export_slides),
    Route("GET", _LECTURE + "/also-taught", Mapping.also_taught),
    Route("GET", _COURSE + "/outline", Studying.outline),
    Route("GET", _COURSE + "/notes", Studying.notes),
    Route("GET", _COURSE + "/notes/export", Studying.export_notes),
    Route("GET", _COURSE + "/answer", Studying.ask),
    Route("GET", _COURSE + "/digest", Studying.digest),
    Route("GET", _COURSE + "/map", Mapping.topic_map),
    Route("GET", _COURSE + "/map/export", Mapping.export_map),
    Route("GET", _COURSE + "/themes", Theming.coverage),
    Route("DELETE", _COURSE + "/themes", Theming.remove_themes),
    Route("PUT", _COURSE + "/themes/{name}", Theming.set_themes),
    Route("GET", _COURSE + "/labels", Theming.labels),
    Route("GET", _COURSE + "/labels/export", Theming.export_themes),
    Route("POST", _COURSE + "/evaluations/{name}", Theming.evaluate_themes),
    Route("POST", "/labels", Theming.label_texts),
    Route("GET", _COURSE + "/report", Reporting.report),
    Route("GET", _COURSE + "/report/export", Reporting.export_report),
    Route("POST", _COURSE + "/correlations/{name}", Reporting.correlations),
    Route("GET", _COURSE + "/members", Sharing.members),
    Route("POST", _COURSE + "/members", Sharing.share),
    Route("DELETE", _COURSE + "/members/{principal}", Sharing.unshare),
    Route("POST", _COURSE + "/invitations", Sharing.invite, 201),
    Route("GET", _COURSE + "/audit", Sharing.audit),
    Route("GET", "/audit", Sharing.audit_all),
    Route("GET", "/tokens", Sharing.tokens),
    Route("POST", "/tokens", Sharing.create_token, 201),
    Route("DELETE", "/tokens/{token}", Sharing.revoke_token),
    Route("PUT", _COURSE + "/withdrawal", Sharing.withdraw),
    Route("POST", _COURSE + "/editions", Editions.new_edition, 201),
    Route("GET", "/lectures", Reading.find_lectures),
    Route("GET", _COURSE + "/archive", Archiving.archive),
    Route("PUT", "/archives", Archiving.restore, 201),
]
