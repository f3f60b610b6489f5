"""The loop that every worker runs, in a thread of the embedded mode or in a process of its own."""

import contextlib
import logging
import threading
import time

from lectern_core.bus import EVENTS, Bus, Delivery, backlog_of
from lectern_core.errors import LecternError, OutageError
from lectern_core.logs import note, tracing
from lectern_core.metrics import JOB_SECONDS
from lectern_core.tasks import Handler, task_name
from lectern_core.v1.jobs_pb2 import Job, JobEvent, Problem, Result

MAX_ATTEMPTS = 3
MAX_DELIVERIES = 6
"""Higher, since a job also comes again when its worker is merely evicted."""
_RETRY_DELAY_S = 0.5
_OUTAGE_DELAYS_S = (0.5, 1, 2, 5, 10)
_POLL_S, _GLANCE_S = 0.1, 0.02
_log = logging.getLogger(__name__)


def work(bus: Bus, role: str, handler: Handler, stop: threading.Event) -> None:
    """Take the role's jobs one at a time until told to stop."""
    backlog_wait_s = _GLANCE_S
    while not stop.is_set():
        try:
            delivery = bus.receive(role, _POLL_S + _GLANCE_S - backlog_wait_s)
            if delivery is None:
                delivery = bus.receive(backlog_of(role), backlog_wait_s)
                # Wait wherever the last job came from, and only glance at the other queue.
                backlog_wait_s = _POLL_S if delivery else _GLANCE_S
            if delivery:
                _see_through(bus, delivery, handler, stop)
        except OutageError as error:
            _log.warning("%s", error)
            stop.wait(1)


def observed(handler: Handler, job: Job) -> Result:
    began, outcome = time.monotonic(), "failed"
    try:
        result, outcome = handler(job), "finished"
        return result
    finally:
        JOB_SECONDS.labels(task_name(job), outcome).observe(seconds := time.monotonic() - began)
        ids = {"job": job.id, "course": job.course_id, "lecture": job.lecture_id}
        note(_log, f"job {outcome}", task=task_name(job), seconds=round(seconds, 3), **ids)


def _see_through(bus: Bus, delivery: Delivery, handler: Handler, stop: threading.Event) -> None:
    """An outage is no fault of the job, so it is waited out and costs no attempt."""
    job, event, outages = Job.FromString(delivery.body), None, 0
    with tracing(job.trace_id):
        while True:
            try:
                if (event := event or _attempt(job, delivery.attempt, handler)) is None:
                    return delivery.retry(_RETRY_DELAY_S * 2 ** (delivery.attempt - 1))
                bus.send(EVENTS, event.SerializeToString())
                break
            except OutageError as error:
                _log.warning("%s", error)
                if stop.wait(_OUTAGE_DELAYS_S[min(outages, len(_OUTAGE_DELAYS_S) - 1)]):
                    return None
                outages += 1
    with contextlib.suppress(OutageError):  # The job then runs again, to no effect.
        return delivery.acknowledge()


def _attempt(job: Job, attempt: int, handler: Handler) -> JobEvent | None:
    """None if it should be tried again."""
    if attempt > MAX_DELIVERIES:
        cause = "its worker stopped on every attempt"
        remedy = "Check the worker's log and memory"
    else:
        try:
            return JobEvent(job_id=job.id, course_id=job.course_id, finished=observed(handler, job))
        except OutageError:
            raise
        except LecternError as error:
            cause, remedy = error.cause, error.remedy
        except Exception as error:
            _log.info("job %s failed on attempt %d", job.id, attempt, exc_info=True)
            if attempt < MAX_ATTEMPTS:
                return None
            cause = f"processing failed ({type(error).__name__}: {error})"
            remedy = "Retry; --verbose logs the details"
    return JobEvent(job_id=job.id, course_id=job.course_id, failed=Problem(cause=cause, remedy=remedy))
