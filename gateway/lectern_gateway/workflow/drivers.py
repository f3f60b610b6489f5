"""Who calls `reconcile`: a command for its own course, or a server for every course."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import NamedTuple, Protocol

from lectern_core.errors import LecternError, OutageError
from lectern_gateway.catalogue.database import Confirm
from lectern_gateway.catalogue.store import Catalogue
from lectern_gateway.workflow.plan import Plan
from lectern_gateway.workflow.progress import OnProgress, progress_of, quietly
from lectern_gateway.workflow.reconcile import QUIET_AFTER_UPLOAD_S, Extras, Workflow

_TIMER_S, _TICK_S, _SLICE_S, _LOOK_AGAIN_S = 1.0, 0.1, 0.2, 60.0
_URGENT, _UNKNOWN, _BACKLOG = range(3)
# Planning a large course after every event would take time in the square of its size.
_REST_PER_PLANNING = 10
LONGEST_WAIT_S = 50
_log = logging.getLogger(__name__)


class Driver(Protocol):
    def catch_up(self, course_id: str) -> None:
        """Return once the index reflects the edits made so far."""

    def make_reports(self, course_id: str) -> None:
        """See to it that the delivery reports are made, now or in the background."""


class Foreground:
    def __init__(self, catalogue: Catalogue, working: Callable[[], AbstractContextManager[Workflow]]) -> None:
        """`working` gives a workflow whose jobs are being taken."""
        self._catalogue, self._working = catalogue, working

    def catch_up(self, course_id: str) -> None:
        with self._catalogue.running(course_id) as lock:
            self.run(course_id, lock, quietly)

    def make_reports(self, course_id: str) -> None:
        with self._catalogue.running(course_id) as lock:
            self.run(course_id, lock, quietly, "reports")

    def run(self, course_id: str, lock: Confirm | None, on_progress: OnProgress, extras: Extras = "none") -> Plan:
        """Until the course is searchable, and has those extras."""
        assert lock
        with self._working() as workflow:
            while True:
                began = time.monotonic()
                plan = workflow.reconcile(course_id, lock, extras)
                on_progress(progress_of(plan))
                if plan.settled and (extras == "none" or plan.reporting.settled):
                    workflow.announce_events()
                    return plan
                workflow.record_events(_TIMER_S, min(_TIMER_S, _REST_PER_PLANNING * (time.monotonic() - began)))


class _Seen(NamedTuple):
    """A busy course when it was last planned. Those that sort first are planned first."""

    urgency: int = _UNKNOWN
    again_at: float = 0
    """When to plan it even if nothing has changed."""
    changes: int = -1


class Scheduler:
    """Any number of servers may run one over the same catalogue."""

    def __init__(self, catalogue: Catalogue, workflow: Workflow) -> None:
        self._catalogue, self._workflow = catalogue, workflow
        self._seen: dict[str, _Seen] = {}

    def catch_up(self, course_id: str) -> None:
        """It gives up before a proxy would. The edit is stored either way."""
        edited = self._catalogue.state(course_id).course.edited
        deadline = time.monotonic() + LONGEST_WAIT_S
        while (
            (course := self._catalogue.course(course_id)) and course.published < edited and time.monotonic() < deadline
        ):
            time.sleep(_TICK_S / 2)

    def make_reports(self, course_id: str) -> None:
        """A course that a command has indexed may have nothing else to bring it here."""
        if course_id not in self._seen:
            with self._catalogue.changing(course_id):
                pass

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            try:
                self._tick()
            except Exception as error:
                _log.warning("The workflow waits: %s", error, exc_info=not isinstance(error, LecternError))
                stop.wait(_TIMER_S)

    def _tick(self) -> None:
        busy, began = self._catalogue.busy_courses(), time.monotonic()
        self._seen = {course_id: self._seen.get(course_id, _Seen()) for course_id in busy}
        due = [c for c, seen in self._seen.items() if seen.changes != busy[c] or seen.again_at <= began]
        for course_id in sorted(due, key=self._seen.__getitem__):
            urgency, wait_s = self._step(course_id)
            self._seen[course_id] = _Seen(urgency, time.monotonic() + wait_s, busy[course_id])
            if time.monotonic() - began > _SLICE_S:
                break
        self._workflow.announce_events()
        self._workflow.record_events(_TICK_S, min(_TIMER_S, 2 * (time.monotonic() - began)))

    def _step(self, course_id: str) -> tuple[int, float]:
        """Returns its urgency, and the seconds after which to look again."""
        try:
            with self._catalogue.running(course_id, wait=False) as lock:
                if not lock:
                    return _UNKNOWN, _TIMER_S / 2
                plan = self._workflow.reconcile(course_id, lock, "all")
        except Exception as error:
            _log.warning("Course %s waits: %s", course_id, error, exc_info=not isinstance(error, LecternError))
            return _UNKNOWN, _TIMER_S if isinstance(error, OutageError) else _LOOK_AGAIN_S / 3
        is_fresh = time.time() - plan.course.uploaded_at < 2 * QUIET_AFTER_UPLOAD_S
        return _BACKLOG if "" in plan.backlog else _URGENT, _TIMER_S / 2 if is_fresh else _LOOK_AGAIN_S
