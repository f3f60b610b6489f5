"""What a change leaves behind, in its own transaction: a line of the audit log, and events in the outbox."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, select

from lectern_core.v1 import events_pb2 as kinds
from lectern_core.v1.events_pb2 import Event, EventKind
from lectern_core.v1.jobs_pb2 import Result
from lectern_gateway.catalogue.database import Database
from lectern_gateway.catalogue.records import new_id
from lectern_gateway.catalogue.rows import records
from lectern_gateway.catalogue.tables import audit, outbox

Rows = Mapping[str, Mapping[str, Any]]
"""Lectures' rows, by id."""
_RELAYED_AT_ONCE = 500


@dataclass(frozen=True)
class Act:
    """Who asked for a change, and through which operation."""

    who: str
    name: str
    action: str
    target: str = ""


@dataclass(frozen=True)
class AuditEntry:
    time: float
    course_id: str
    who: str
    name: str
    action: str
    target: str


def lecture_events(before: Rows, after: Rows) -> Iterator[tuple[EventKind, str]]:
    for lecture_id, row in after.items():
        earlier = before.get(lecture_id, {"transcript": b"", "error": ""})
        if lecture_id not in before:
            yield kinds.EVENT_KIND_LECTURE_ADDED, lecture_id
        if Result.FromString(row["transcript"]).key != Result.FromString(earlier["transcript"]).key:
            yield kinds.EVENT_KIND_LECTURE_TRANSCRIBED, lecture_id
        if row["error"] and row["error"] != earlier["error"]:
            yield kinds.EVENT_KIND_LECTURE_FAILED, lecture_id
    yield from ((kinds.EVENT_KIND_LECTURE_DELETED, lecture_id) for lecture_id in before if lecture_id not in after)


def write(connection: Connection, course_id: str, act: Act | None, events: Iterable[tuple[EventKind, str]]) -> None:
    if act:
        connection.execute(audit.insert().values(time=time.time(), course_id=course_id, **vars(act)))
    for kind, lecture_id in events:
        event = Event(id=new_id(), kind=kind, course_id=course_id, lecture_id=lecture_id)
        event.time.GetCurrentTime()
        connection.execute(outbox.insert().values(event=event.SerializeToString()))


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database

    def audit(self, course_id: str | None, limit: int) -> list[AuditEntry]:
        """Newest first."""
        query = select(*(column for column in audit.c if column.name != "number")).order_by(audit.c.number.desc())
        with self._database.reading() as connection:
            query = query if course_id is None else query.where(audit.c.course_id == course_id)
            return records(connection, AuditEntry, query.limit(limit))

    def relay(self, announce: Callable[[Event], None]) -> None:
        """An event leaves the outbox only after it is announced, and one process at a time does so, in order."""
        waiting = select(outbox).order_by(outbox.c.number).limit(_RELAYED_AT_ONCE)
        with self._database.reading() as connection:
            if not connection.execute(waiting.limit(1)).all():
                return
        with self._database.lock("outbox", wait=False) as is_ours:
            with self._database.reading() as connection:
                rows = connection.execute(waiting).all() if is_ours else []
            for row in rows:
                announce(Event.FromString(row.event))
            with self._database.writing() as connection:
                connection.execute(outbox.delete().where(outbox.c.number.in_([row.number for row in rows])))
