import contextlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any, TypeVar

from sqlalchemy import Connection, Select, bindparam, func, select
from sqlalchemy.exc import IntegrityError

from lectern_core.errors import ConflictError, NotFoundError
from lectern_core.logs import trace_id
from lectern_core.settings import Settings
from lectern_core.v1 import events_pb2 as events
from lectern_core.v1.jobs_pb2 import JobEvent
from lectern_gateway.catalogue import journal
from lectern_gateway.catalogue.credentials import Credentials
from lectern_gateway.catalogue.database import Confirm, Database
from lectern_gateway.catalogue.records import Course, CourseState, JobRecord, JobState, Lecture, totals_of
from lectern_gateway.catalogue.rows import LastAnswers, records, row_of
from lectern_gateway.catalogue.tables import courses, file_hashes, jobs, lectures

Record = TypeVar("Record", Course, Lecture, JobRecord)
_COURSE_CALLED = select(courses).where((courses.c.id == bindparam("called")) | (courses.c.name == bindparam("called")))


class Catalogue:
    def __init__(self, settings: Settings) -> None:
        self._database = Database(settings)
        self.credentials = Credentials(self._database)
        self.journal = journal.Journal(self._database)
        self.course = LastAnswers(self._course)

    def close(self) -> None:
        self._database.close()

    def courses(self) -> list[Course]:
        return self._read(Course, select(courses).order_by(courses.c.name))

    def _course(self, id_or_name: str) -> Course | None:
        found = self._read(Course, _COURSE_CALLED, called=id_or_name)
        return min(found, key=lambda course: course.id != id_or_name, default=None)

    def busy_courses(self) -> dict[str, int]:
        """The courses that may have work left, each with its count of changes. The latest upload comes first."""
        query = select(courses.c.id, courses.c.changes).where(
            courses.c.changes > courses.c.concluded, ~courses.c.scratch
        )
        with self._database.reading() as connection:
            return {row.id: row.changes for row in connection.execute(query.order_by(courses.c.uploaded_at.desc()))}

    def lectures(self, course_id: str) -> list[Lecture]:
        return self._read(Lecture, _lectures_of(course_id))

    def course_imported_as(self, key: str) -> Course | None:
        return next(iter(self._read(Course, select(courses).filter_by(imported_as=key))), None)

    def imported_from(self, source: str) -> list[Lecture]:
        return self._read(Lecture, select(lectures).filter_by(listed_in=source))

    def lectures_known_as(self, external_id: str) -> list[Lecture]:
        return self._read(Lecture, select(lectures).filter_by(external_id=external_id).order_by(lectures.c.id))

    def state(self, course_id: str) -> CourseState:
        with self._database.reading() as connection:
            return _state(connection, course_id)

    def add_course(
        self,
        course: Course,
        act: journal.Act | None = None,
        own_lectures: Sequence[Lecture] = (),
        own_jobs: Sequence[JobRecord] = (),
    ) -> None:
        course.totals = totals_of(own_lectures)
        with _unique_name(course), self._database.writing() as connection:
            for table, own in ((courses, [course]), (lectures, own_lectures), (jobs, own_jobs)):
                if own:
                    connection.execute(table.insert(), [row_of(record) for record in own])
            if not course.scratch:
                journal.write(connection, course.id, act, [(events.EVENT_KIND_COURSE_CREATED, "")])

    @contextlib.contextmanager
    def changing(
        self, course_id: str, act: journal.Act | None = None, *, counted: bool = True
    ) -> Iterator[CourseState]:
        """Store what the block makes of the course, at once. Other writers wait, so keep it short."""
        this = courses.update().filter_by(id=course_id)
        with self._database.writing() as connection:
            connection.execute(this.values(changes=courses.c.changes + int(counted)))
            state = _state(connection, course_id)
            course, index_key = state.course, state.course.index_key
            before = {lecture.id: row_of(lecture) for lecture in state.lectures}
            yield state
            course.totals = totals_of(state.lectures)
            course.trace_id = trace_id.get() if act else course.trace_id
            with _unique_name(course):
                connection.execute(this, row_of(course))
            after = {lecture.id: row_of(lecture) for lecture in state.lectures}
            for key, row in after.items():
                if row != before.get(key):
                    connection.execute(lectures.update().filter_by(id=key) if key in before else lectures.insert(), row)
            connection.execute(lectures.delete().where(lectures.c.id.in_(before.keys() - after.keys())))
            happened = [*journal.lecture_events(before, after)]
            happened += [(events.EVENT_KIND_INDEX_PUBLISHED, "")] if course.index_key not in ("", index_key) else []
            if not course.scratch:
                journal.write(connection, course_id, act, happened)

    def running(self, course_id: str, *, wait: bool = True) -> AbstractContextManager[Confirm | None]:
        """The lock of whoever releases the course's jobs, publishes it or collects it."""
        return self._database.lock(course_id, wait=wait)

    def delete_course(self, course: Course) -> None:
        with self._database.writing() as connection:
            if connection.execute(courses.delete().filter_by(id=course.id)).rowcount and not course.scratch:
                journal.write(connection, course.id, None, [(events.EVENT_KIND_COURSE_DELETED, "")])

    def released_jobs(self) -> dict[str, int]:
        """How many of each task wait for a worker, or are being run."""
        query = select(jobs.c.task, func.count()).filter_by(state=JobState.RELEASED).group_by(jobs.c.task)
        with self._database.reading() as connection:
            return {task: count for task, count in connection.execute(query)}  # noqa: C416

    def job(self, job_id: str) -> JobRecord | None:
        return next(iter(self._read(JobRecord, select(jobs).filter_by(id=job_id))), None)

    def jobs(self, course_id: str) -> dict[str, JobRecord]:
        return {job.id: job for job in self._read(JobRecord, select(jobs).where(jobs.c.course_id == course_id))}

    def add_jobs(self, new: Sequence[JobRecord]) -> None:
        if new:
            with self._database.writing() as connection:
                connection.execute(jobs.insert(), [row_of(record) for record in new])

    def mark_sent(self, job_ids: Sequence[str], bus: str) -> None:
        if job_ids:
            with self._database.writing() as connection:
                connection.execute(jobs.update().where(jobs.c.id.in_(job_ids)).values(sent_on=bus))

    def record_outcome(self, event: JobEvent) -> bool:
        """Only a job's first outcome counts, so a message may come twice. Returns whether the course still exists."""
        state = JobState.FINISHED if event.HasField("finished") else JobState.FAILED
        awaited = jobs.update().where(jobs.c.id == event.job_id, jobs.c.state == JobState.RELEASED)
        # Counted even if no one awaits it, since the job has left a blob to collect.
        counted = courses.update().filter_by(id=event.course_id).values(changes=courses.c.changes + 1)
        with self._database.writing() as connection:
            exists = bool(connection.execute(counted).rowcount)
            connection.execute(awaited.values(state=state, outcome=event.SerializeToString()))
        return exists

    def forget_jobs(self, job_ids: Iterable[str]) -> None:
        if rows := [{"job": job_id} for job_id in job_ids]:
            with self._database.writing() as connection:
                connection.execute(jobs.delete().where(jobs.c.id == bindparam("job")), rows)

    def known_hash(self, course_id: str, path: str, size: int, modified_ns: int) -> str | None:
        query = select(file_hashes.c.sha256).filter_by(
            course_id=course_id, path=path, size=size, modified_ns=modified_ns
        )
        with self._database.reading() as connection:
            sha256: str | None = connection.scalar(query)
        return sha256

    def remember_hash(self, course_id: str, path: str, size: int, modified_ns: int, sha256: str) -> None:
        file = {"course_id": course_id, "path": path}
        with self._database.writing() as connection:
            connection.execute(file_hashes.delete().filter_by(**file))
            connection.execute(file_hashes.insert().values(**file, size=size, modified_ns=modified_ns, sha256=sha256))

    def _read(self, kind: type[Record], query: Select[Any], **given: str) -> list[Record]:
        with self._database.reading() as connection:
            return records(connection, kind, query, **given)


def _lectures_of(course_id: str) -> Select[Any]:
    return select(lectures).filter_by(course_id=course_id).order_by(lectures.c.position)


def _state(connection: Connection, course_id: str) -> CourseState:
    # The course is read first, so its count of changes is never ahead of what is read after it.
    if not (found := records(connection, Course, select(courses).filter_by(id=course_id))):
        raise NotFoundError(course_id, "the course has just been removed", "")
    return CourseState(found[0], records(connection, Lecture, _lectures_of(course_id)))


@contextlib.contextmanager
def _unique_name(course: Course) -> Iterator[None]:
    try:
        yield
    except IntegrityError:
        raise ConflictError(course.name, "this name is taken", "Choose another") from None
