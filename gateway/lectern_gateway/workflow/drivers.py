"""Who calls `reconcile`: a command for its own course, or a server for every course."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol

from lectern_core.errors import LecternError, OutageError
from lectern_gateway.catalogue.database import Confirm
from lectern_gateway.catalogue.store import Catalogue
from lectern_gateway.workflow.plan import Plan
from lectern_gateway.workflow.progress import OnProgress, progress_of, quietly
from lectern_gateway.workflow.reconcile import QUIET_AFTER_UPLOAD_S, Workflow

_TIMER_S, _TICK_S, _LOOK_AGAIN_S = 1.0, 0.1, 30.0
# Planning a large course after every event would take time in the square of its size.
_REST_PER_PLANNING = 10
LONGEST_WAIT_S = 50
_log = logging.getLogger(__name__)


class Driver(Protocol):
    def catch_up(self, course_id: str) -> None:
        """Return once the index reflects the edits made so far."""


class Foreground:
    def __init__(self, catalogue: Catalogue, working: Callable[[], AbstractContextManager[Workflow]]) -> None:
        """`working` gives a workflow whose jobs are being taken."""
        self._catalogue, self._working = catalogue, working

    def catch_up(self, course_id: str) -> None:
        with self._catalogue.running(course_id) as lock:
            self.run(course_id, lock, quietly)

    def run(self, course_id: str, lock: Confirm | None, on_progress: OnProgress) -> Plan:
        """Until the course is searchable."""
        assert lock
        with self._working() as workflow:
            while True:
                began = time.monotonic()
                plan = workflow.reconcile(course_id, lock, with_extras=False)
                on_progress(progress_of(plan))
                if plan.settled:
                    workflow.announce_events()
                    return plan
                workflow.record_events(_TIMER_S, min(_TIMER_S, _REST_PER_PLANNING * (time.monotonic() - began)))


class Scheduler:
    """Any number of servers may run one over the same catalogue."""

    def __init__(self, catalogue: Catalogue, workflow: Workflow) -> None:
        self._catalogue, self._workflow = catalogue, workflow
        self._seen: dict[str, tuple[int, float]] = {}
        """For each busy course: its count of changes when last planned, and when to plan it regardless."""

    def catch_up(self, course_id: str) -> None:
        """It gives up before a proxy would. The edit is stored either way."""
        edited, deadline = self._catalogue.state(course_id).course.edited, time.monotonic() + LONGEST_WAIT_S
        while (
            (course := self._catalogue.course(course_id)) and course.published < edited and time.monotonic() < deadline
        ):
            time.sleep(_TICK_S / 2)

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            try:
                self._tick()
            except Exception as error:
                _log.warning("The workflow waits: %s", error, exc_info=not isinstance(error, LecternError))
                stop.wait(_TIMER_S)

    def _tick(self) -> None:
        busy, began = self._catalogue.busy_courses(), time.monotonic()
        self._seen = {course_id: self._seen.get(course_id, (-1, 0)) for course_id in busy}
        due = [c for c, (changes, again) in self._seen.items() if changes != busy[c] or again <= began]
        for course_id in sorted(due, key=lambda course_id: self._seen[course_id][1]):
            self._seen[course_id] = (busy[course_id], time.monotonic() + self._step(course_id))
            if time.monotonic() - began > _TIMER_S:
                break
        self._workflow.announce_events()
        self._workflow.record_events(_TICK_S, min(_TIMER_S, 2 * (time.monotonic() - began)))

    def _step(self, course_id: str) -> float:
        """Returns the seconds after which to look again, even if nothing has changed."""
        try:
            with self._catalogue.running(course_id, wait=False) as lock:
                if not lock:
                    return _TIMER_S / 2
                course = self._workflow.reconcile(course_id, lock, with_extras=True).course
        except Exception as error:
            _log.warning("Course %s waits: %s", course_id, error, exc_info=not isinstance(error, LecternError))
            return _TIMER_S if isinstance(error, OutageError) else _LOOK_AGAIN_S / 3
        return _TIMER_S / 2 if time.time() - course.uploaded_at < 2 * QUIET_AFTER_UPLOAD_S else _LOOK_AGAIN_S
