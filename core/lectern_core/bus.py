"""Named work queues with at-least-once delivery."""

import queue
import secrets
import threading
from collections import defaultdict
from dataclasses import dataclass
from typing import Protocol

EVENTS = "gateway"
"""The queue of JobEvents. Each worker role has a queue of Jobs under its own name."""


def backlog_of(role: str) -> str:
    """The queue that a role's workers turn to when their own is empty."""
    return f"{role}-backlog"


class Delivery(Protocol):
    @property
    def body(self) -> bytes: ...

    @property
    def attempt(self) -> int:
        """1 the first time that this message is handed out."""

    def acknowledge(self) -> None: ...

    def retry(self, delay_s: float) -> None: ...


class Bus(Protocol):
    @property
    def identity(self) -> str:
        """Changes whenever the messages sent so far are lost, so that they can be sent again."""

    def send(self, queue_name: str, body: bytes) -> None: ...

    def receive(self, queue_name: str, timeout_s: float) -> Delivery | None:
        """The next message, which no one else gets until it is retried or this process dies."""

    def announce(self, subject: str, event_id: str, body: bytes) -> None:
        """Add an event to the stream that other systems follow."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class _LocalDelivery:
    body: bytes
    attempt: int
    source: "queue.Queue[_LocalDelivery]"

    def acknowledge(self) -> None:
        """Taking it from the queue already removed it."""

    def retry(self, delay_s: float) -> None:
        again = _LocalDelivery(self.body, self.attempt + 1, self.source)
        timer = threading.Timer(delay_s, self.source.put, [again])
        timer.daemon = True
        timer.start()


class InProcessBus:
    def __init__(self) -> None:
        self.identity = secrets.token_hex(8)
        # Not SimpleQueue, whose get can outwait its timeout for ever on Python 3.11 when a thread wakes late.
        self._queues: dict[str, queue.Queue[_LocalDelivery]] = defaultdict(queue.Queue)

    def send(self, queue_name: str, body: bytes) -> None:
        target = self._queues[queue_name]
        target.put(_LocalDelivery(body, 1, target))

    def receive(self, queue_name: str, timeout_s: float) -> Delivery | None:
        try:
            return self._queues[queue_name].get(timeout=timeout_s)
        except queue.Empty:
            return None

    def announce(self, subject: str, event_id: str, body: bytes) -> None:
        """No other system can listen here."""

    def close(self) -> None:
        self._queues.clear()
