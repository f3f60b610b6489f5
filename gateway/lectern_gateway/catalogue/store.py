from collections.abc import Iterable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

from google.protobuf.message import Message
from sqlalchemy import Connection, Select, Table, bindparam, select

from lectern_core.v1.jobs_pb2 import JobEvent
from lectern_gateway.catalogue.database import open_database
from lectern_gateway.catalogue.records import Course, JobRecord, JobState, Lecture
from lectern_gateway.catalogue.tables import courses, file_hashes, jobs, lectures

Record = TypeVar("Record", Course, Lecture, JobRecord)


class Catalogue:
    def __init__(self, path: Path) -> None:
        self._engine = open_database(path)

    def close(self) -> None:
        self._engine.dispose()

    def courses(self) -> list[Course]:
        return self._read(Course, select(courses).order_by(courses.c.name))

    def course_named(self, name: str) -> Course | None:
        return next(iter(self._read(Course, select(courses).where(courses.c.name == name))), None)

    def lectures(self, course_id: str) -> list[Lecture]:
        query = select(lectures).where(lectures.c.course_id == course_id).order_by(lectures.c.position)
        return self._read(Lecture, query)

    def save(self, course: Course, all_lectures: Sequence[Lecture]) -> None:
        """Store the course with exactly these lectures, at once."""
        with self._engine.begin() as connection:
            if not connection.execute(courses.update().where(courses.c.id == course.id), _row(course)).rowcount:
                _insert(connection, courses, [course])
            connection.execute(lectures.delete().where(lectures.c.course_id == course.id))
            _insert(connection, lectures, all_lectures)

    def publish(self, course: Course, index_key: str, index_inputs: str) -> bool:
        """Swap in the index, unless another was published since `course` was read."""
        unchanged = courses.update().where(courses.c.id == course.id, courses.c.index_key == course.index_key)
        with self._engine.begin() as connection:
            return bool(connection.execute(unchanged.values(index_key=index_key, index_inputs=index_inputs)).rowcount)

    def delete_course(self, course_id: str) -> None:
        with self._engine.begin() as connection:
            connection.execute(courses.delete().where(courses.c.id == course_id))

    def jobs(self, course_id: str) -> dict[str, JobRecord]:
        return {job.id: job for job in self._read(JobRecord, select(jobs).where(jobs.c.course_id == course_id))}

    def add_jobs(self, records: Sequence[JobRecord]) -> None:
        with self._engine.begin() as connection:
            _insert(connection, jobs, records)

    def record_outcome(self, event: JobEvent) -> None:
        """Only a job's first outcome counts, so a message that comes twice changes nothing."""
        state = JobState.FINISHED if event.HasField("finished") else JobState.FAILED
        awaited = jobs.update().where(jobs.c.id == event.job_id, jobs.c.state == JobState.RELEASED)
        with self._engine.begin() as connection:
            connection.execute(awaited.values(state=state, outcome=event.SerializeToString()))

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
        messages: dict[str, Any] = {field.name: field.type for field in fields(kind)}
        with self._engine.connect() as connection:
            rows = connection.execute(query).mappings().all()
        return [
            kind(**{k: messages[k].FromString(v) if isinstance(v, bytes) else v for k, v in row.items()})
            for row in rows
        ]


def _row(record: Course | Lecture | JobRecord) -> dict[str, Any]:
    return {k: v.SerializeToString() if isinstance(v, Message) else v for k, v in vars(record).items()}


def _insert(connection: Connection, table: Table, records: Sequence[Course | Lecture | JobRecord]) -> None:
    if records:
        connection.execute(table.insert(), [_row(record) for record in records])
