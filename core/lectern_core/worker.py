"""The loop that every worker runs, in a thread of the embedded mode or in a process of its own."""

import logging
import threading

from lectern_core.bus import EVENTS, Bus, Delivery, backlog_of
from lectern_core.errors import LecternError
from lectern_core.tasks import Handler
from lectern_core.v1.jobs_pb2 import Job, JobEvent, Problem

MAX_ATTEMPTS = 3
_RETRY_DELAY_S = 0.5
_POLL_S, _GLANCE_S = 0.1, 0.01
_log = logging.getLogger(__name__)


def work(bus: Bus, role: str, handler: Handler, stop: threading.Event) -> None:
    """Take the role's jobs one at a time until told to stop."""
    backlog_wait_s = _GLANCE_S
    while not stop.is_set():
        delivery = bus.receive(role, _POLL_S + _GLANCE_S - backlog_wait_s)
        if delivery is None:
            delivery = bus.receive(backlog_of(role), backlog_wait_s)
            # Wait wherever the last job came from, and only glance at the other queue.
            backlog_wait_s = _POLL_S if delivery else _GLANCE_S
        if delivery:
            _run(bus, delivery, handler)


def _run(bus: Bus, delivery: Delivery, handler: Handler) -> None:
    job = Job.FromString(delivery.body)
    event = JobEvent(job_id=job.id, course_id=job.course_id)
    if delivery.attempt > MAX_ATTEMPTS:
        event.failed.CopyFrom(
            Problem(cause="its worker stopped on every attempt", remedy="Check the worker's log and memory")
        )
    else:
        try:
            event.finished.CopyFrom(handler(job))
        except LecternError as error:
            event.failed.CopyFrom(Problem(cause=error.cause, remedy=error.remedy))
        except Exception as error:
            _log.info("job %s failed on attempt %d", job.id, delivery.attempt, exc_info=True)
            if delivery.attempt < MAX_ATTEMPTS:
                delivery.retry(_RETRY_DELAY_S * delivery.attempt)
                return
            event.failed.CopyFrom(
                Problem(
                    cause=f"processing failed ({type(error).__name__}: {error})",
                    remedy="Run the command again; --verbose shows the details",
                )
            )
    bus.send(EVENTS, event.SerializeToString())
    delivery.acknowledge()
