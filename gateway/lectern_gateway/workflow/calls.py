"""Jobs for which someone waits. They go straight to a service, and recent answers are remembered."""

import threading

from cachetools import LRUCache

from lectern_core.blobs import digest
from lectern_core.errors import BusyError
from lectern_core.tasks import Handler
from lectern_core.v1.jobs_pb2 import Job, Result

_AT_ONCE, _LONGEST_WAIT_S = 4, 20
_REMEMBERED = 256


class Calls:
    def __init__(self, services: Handler) -> None:
        self._services = services
        self._turns = threading.Semaphore(_AT_ONCE)
        self._lock = threading.Lock()
        self._answers: LRUCache[str, Result] = LRUCache(_REMEMBERED)

    def answer(self, job: Job) -> Result:
        """A job names its inputs by their content, so an answer never goes stale. One with a warning may."""
        job.id = digest(job.SerializeToString(deterministic=True))
        with self._lock:
            if (answer := self._answers.get(job.id)) is not None:
                return answer
        if not self._turns.acquire(timeout=_LONGEST_WAIT_S):
            raise BusyError("the server", "it is writing too many notes and maps at once", "Try again shortly")
        try:
            answer = self._services(job)
        finally:
            self._turns.release()
        if not answer.warnings:
            with self._lock:
                self._answers[job.id] = answer
        return answer
