import contextlib
import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout
from google.protobuf.message import Message
from sqlalchemy import Connection, Select, bindparam, select
from sqlalchemy.exc import IntegrityError

from lectern_core.errors import ConflictError, NotFoundError
from lectern_core.v1.jobs_pb2 import JobEvent
from lectern_gateway.catalogue.database import open_database
from lectern_gateway.catalogue.records import Course, CourseState, JobRecord, JobState, Lecture
from lectern_gateway.catalogue.tables import courses, file_hashes, jobs, lectures

Record = TypeVar("Record", Course, Lecture, JobRecord)
_log = logging.getLogger(__name__)


class Catalogue:
    def __init__(self, path: Path) -> None:
        self._engine, self._locks = open_database(path), path.parent / "locks"

    def close(self) -> None:
        self._engine.dispose()

    def courses(self) -> list[Course]:
        return self._read(Course, select(courses).order_by(courses.c.name))

    def course(self, id_or_name: str) -> Course | None:
        found = self._read(Course, select(courses).where((courses.c.id == id_or_name) | (courses.c.name == id_or_name)))
        return min(found, key=lambda course: course.id != id_or_name, default=None)

    def busy_courses(self) -> dict[str, int]:
        """The courses that may have work left, each with its count of changes."""
        query = select(courses.c.id, courses.c.changes).where(courses.c.changes > courses.c.concluded)
        with self._engine.connect() as connection:
            return {row.id: row.changes for row in connection.execute(query.where(~courses.c.scratch))}

    def lectures(self, course_id: str) -> list[Lecture]:
        return self._read(Lecture, _lectures_of(course_id))

    def state(self, course_id: str) -> CourseState:
        with self._engine.connect() as connection:
            return _state(connection, course_id)

    def add_course(self, course: Course) -> None:
        with _unique_name(course), self._engine.begin() as connection:
            connection.execute(courses.insert(), _row(course))

    @contextlib.contextmanager
    def changing(self, course_id: str, *, counted: bool = True) -> Iterator[CourseState]:
        """Store what the block makes of the course, at once. Other writers wait, so keep it short."""
        with self._engine.begin() as connection:
            connection.execute(
                courses.update().filter_by(id=course_id).values(changes=courses.c.changes + int(counted))
            )
            state = _state(connection, course_id)
            before = {lecture.id: _row(lecture) for lecture in state.lectures}
            yield state
            with _unique_name(state.course):
                connection.execute(courses.update().filter_by(id=course_id), _row(state.course))
            for row in map(_row, state.lectures):
                if (earlier := before.pop(row["id"], None)) != row:
                    connection.execute(lectures.update().filter_by(id=row["id"]) if earlier else lectures.insert(), row)
            connection.execute(lectures.delete().where(lectures.c.id.in_(before)))

    @contextlib.contextmanager
    def running(self, course_id: str, *, wait: bool = True) -> Iterator[bool]:
        """The lock of whoever releases the course's jobs, publishes it or collects it. Gives whether it is held."""
        lock = FileLock(self._locks / course_id)
        with contextlib.suppress(Timeout):
            lock.acquire(timeout=2 * wait)
        if wait and not lock.is_locked:
            _log.warning("Waiting for another lectern that is working on this course.")
            lock.acquire()
        try:
            yield lock.is_locked
        finally:
            lock.release()

    def delete_course(self, course_id: str) -> None:
        with self._engine.begin() as connection:
            connection.execute(courses.delete().where(courses.c.id == course_id))

    def job(self, job_id: str) -> JobRecord | None:
        return next(iter(self._read(JobRecord, select(jobs).filter_by(id=job_id))), None)

    def jobs(self, course_id: str) -> dict[str, JobRecord]:
        return {job.id: job for job in self._read(JobRecord, select(jobs).where(jobs.c.course_id == course_id))}

    def add_jobs(self, records: Sequence[JobRecord]) -> None:
        if records:
            with self._engine.begin() as connection:
                connection.execute(jobs.insert(), [_row(record) for record in records])

    def mark_sent(self, job_ids: Sequence[str], bus: str) -> None:
        if job_ids:
            with self._engine.begin() as connection:
                connection.execute(jobs.update().where(jobs.c.id.in_(job_ids)).values(sent_on=bus))

    def record_outcome(self, event: JobEvent) -> bool:
        """Only a job's first outcome counts, so a message may come twice. Returns whether the course still exists."""
        state = JobState.FINISHED if event.HasField("finished") else JobState.FAILED
        awaited = jobs.update().where(jobs.c.id == event.job_id, jobs.c.state == JobState.RELEASED)
        # Counted even if no one awaits it, since the job has left a blob to collect.
        counted = courses.update().filter_by(id=event.course_id).values(changes=courses.c.changes + 1)
        with self._engine.begin() as connection:
            exists = bool(connection.execute(counted).rowcount)
            connection.execute(awaited.values(state=state, outcome=event.SerializeToString()))
        return exists

    def forget_jobs(self, job_ids: Iterable[str]) -> None:
        if rows := [{"job": job_id} for job_id in job_ids]:
            with self._engine.begin() as connection:
                connection.execute(jobs.delete().where(jobs.c.id == bindparam("job")), rows)

    def known_hash(self, course_id: str, path: str, size: int, modified_ns: int) -> str | None:
        query = select(file_hashes.c.sha256).filter_by(
            course_id=course_id, path=path, size=size, modified_ns=modified_ns
        )
        with self._engine.connect() as connection:
            sha256: str | None = connection.scalar(query)
        return sha256

    def remember_hash(self, course_id: str, path: str, size: int, modified_ns: int, sha256: str) -> None:
        file = {"course_id": course_id, "path": path}
        with self._engine.begin() as connection:
            connection.execute(file_hashes.delete().filter_by(**file))
            connection.execute(file_hashes.insert().values(**file, size=size, modified_ns=modified_ns, sha256=sha256))

    def _read(self, kind: type[Record], query: Select[Any]) -> list[Record]:
        with self._engine.connect() as connection:
            return _records(connection, kind, query)


def _records(connection: Connection, kind: type[Record], query: Select[Any]) -> list[Record]:
    messages: dict[str, Any] = {field.name: field.type for field in fields(kind)}
    return [
        kind(**{k: messages[k].FromString(v) if isinstance(v, bytes) else v for k, v in row.items()})
        for row in connection.execute(query).mappings().all()
    ]


def _lectures_of(course_id: str) -> Select[Any]:
    return select(lectures).filter_by(course_id=course_id).order_by(lectures.c.position)


def _state(connection: Connection, course_id: str) -> CourseState:
    # The course is read first, so its count of changes is never ahead of what is read after it.
    if not (found := _records(connection, Course, select(courses).filter_by(id=course_id))):
        raise NotFoundError(course_id, "the course has just been removed", "")
    return CourseState(found[0], _records(connection, Lecture, _lectures_of(course_id)))


def _row(record: Course | Lecture | JobRecord) -> dict[str, Any]:
    return {k: v.SerializeToString() if isinstance(v, Message) else v for k, v in vars(record).items()}


@contextlib.contextmanager
def _unique_name(course: Course) -> Iterator[None]:
    try:
        yield
    except IntegrityError:
        raise ConflictError(course.name, "this name is taken", "Choose another") from None
