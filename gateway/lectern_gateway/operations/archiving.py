"""A course as one tar file: to move it between a laptop and a cluster, or to back it up."""

import tarfile
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from google.protobuf.message import DecodeError

from lectern_core.artifacts import FORMAT_VERSION
from lectern_core.blobs import checked_key, new_key
from lectern_core.errors import ConflictError, InputError, UnavailableError
from lectern_core.streams import chunks_of, file_of, read_range
from lectern_core.v1.archive_pb2 import CourseArchive
from lectern_core.v1.jobs_pb2 import Source
from lectern_gateway.catalogue.records import Course, CourseState, JobRecord, JobState, Lecture
from lectern_gateway.index import views
from lectern_gateway.intake.reading import UPLOADED, is_uploaded, readable
from lectern_gateway.operations.access import Role
from lectern_gateway.operations.gateway import Operations
from lectern_gateway.operations.reading import Reading
from lectern_gateway.workflow.collection import keys_in_use, source_keys, uploads_prefix

_HEAD = "course.pb"
_LARGEST_HEAD_BYTES = 200_000_000
_COURSE_FIELDS = (
    "id",
    "name",
    "recipe",
    "syllabus",
    "edits",
    "grants",
    "index_key",
    "index_inputs",
    "changes",
    "imported_as",
)
_LECTURE_FIELDS = (
    "id",
    "name",
    "title",
    "inputs",
    "transcript",
    "edits",
    "cancelled",
    "external_id",
    "imported",
    "listed_in",
)
_BROKEN = ("the archive", "it is cut off, or is not a course's archive", "Make it again with `lectern archive`")


class Archiving(Operations):
    def archive(self, course: str) -> Iterator[bytes]:
        """The course with its recordings, corrections, members and finished work, as a tar file."""
        course_id = self._course(course, Role.OWNER).id
        # A rebuild deletes the parts that it replaces, so all but the users' large files are set aside under the lock.
        with self._catalogue.running(course_id):
            state = self._catalogue.state(course_id)
            jobs = [job for job in self._catalogue.jobs(course_id).values() if job.state == JobState.FINISHED]
            files = _bring_in_files(state)
            keys = sorted(keys_in_use(self._blobs, state, jobs))
            lasting = source_keys(state) | {job.outcome.finished.key for job in jobs if job.task == "make_playable"}
            aside = tempfile.TemporaryDirectory()
            for number, key in enumerate(key for key in keys if key not in lasting):
                files[key] = Path(aside.name, str(number))
                with files[key].open("wb") as copy:
                    copy.writelines(self._blobs.read(key, 0, None))
        head = CourseArchive(
            format_version=FORMAT_VERSION,
            lectures=[{name: getattr(x, name) for name in _LECTURE_FIELDS} for x in state.lectures],
            jobs=[{"id": j.id, "lecture_id": j.lecture_id, "task": j.task, "outcome": j.outcome} for j in jobs],
            blob_keys=keys,
            **{name: getattr(state.course, name) for name in _COURSE_FIELDS},
        ).SerializeToString()

        def members() -> Iterator[bytes]:
            with aside:
                yield from _member(_HEAD, len(head), [head])
                for key in keys:
                    if path := files.get(key):
                        yield from _member(key, path.stat().st_size, read_range(path, 0, None))
                    else:
                        yield from _member(key, self._blobs.size(key), self._blobs.read(key, 0, None))
                yield bytes(2 * tarfile.BLOCKSIZE)

        return members()

    def restore(self, content: Iterable[bytes], name: str | None = None) -> views.CourseInfo:
        """Bring back an archived course, with its ids, and so its links. Nothing is transcribed again."""
        self._require_administrator()
        try:
            with tarfile.open(fileobj=file_of(content), mode="r|") as tar:
                members = (
                    (member, file) for member in tar if (file := tar.extractfile(member) if member.isfile() else None)
                )
                first, file = next(members, (None, None))
                if not (first and file and first.name == _HEAD and first.size < _LARGEST_HEAD_BYTES):
                    raise InputError(*_BROKEN)
                head = _checked(CourseArchive.FromString(file.read()))
                head.name = name or head.name
                with self._catalogue.running(head.id):
                    self._fill(head, ((member.name, chunks_of(file)) for member, file in members))
        except (tarfile.TarError, DecodeError):
            raise InputError(*_BROKEN) from None
        return Reading(self._gateway, self._caller).course(head.id)

    def _fill(self, head: CourseArchive, blobs: Iterable[tuple[str, Iterable[bytes]]]) -> None:
        if taken := self._catalogue.course(head.id) or self._catalogue.course(head.name):
            remedy = "Remove it first" if taken.id == head.id else "Give the restored one another name"
            raise ConflictError(taken.name, "this course is already here", remedy)
        course = Course(**{name: getattr(head, name) for name in _COURSE_FIELDS})
        course.published, course.changes = course.changes, course.changes + 1
        lectures = [
            Lecture(course_id=head.id, position=n, **{name: getattr(lecture, name) for name in _LECTURE_FIELDS})
            for n, lecture in enumerate(head.lectures)
        ]
        jobs = [JobRecord(j.id, head.id, j.lecture_id, j.task, JobState.FINISHED, j.outcome) for j in head.jobs]
        try:
            wanted = set(head.blob_keys)
            if {self._blobs.put_at(key, chunks) for key, chunks in blobs if key in wanted} != wanted:
                raise InputError(*_BROKEN)
            self._catalogue.add_course(course, self._act("restore"), lectures, jobs)
        finally:
            if not self._catalogue.course(head.id):
                self._blobs.delete(head.id)


def _sources(course: Course | CourseArchive, lectures: Iterable[Lecture | CourseArchive.Lecture]) -> list[Source]:
    own = [source for x in lectures for source in (x.inputs.captions, *x.inputs.recordings, *x.inputs.decks)]
    return [source for source in (course.syllabus, *own) if source.name]


def _bring_in_files(state: CourseState) -> dict[str, Path]:
    """Make uploads of the files that were indexed in place. Gives where each new blob's content lies."""
    files = {}
    for source in _sources(state.course, state.lectures):
        if source.path:
            with readable(path := Path(source.path)):
                source.blob_key = new_key(uploads_prefix(state.course.id))
            files[source.blob_key] = path
        if not is_uploaded(source):
            source.origin = str(UPLOADED / Path(source.origin).parent.name / source.name)
    return files


def _checked(head: CourseArchive) -> CourseArchive:
    if head.format_version > FORMAT_VERSION:
        raise UnavailableError("the archive", "a newer lectern wrote it", "Upgrade lectern")
    keys, sources = set(head.blob_keys), _sources(head, head.lectures)
    is_own = head.id.isalnum() and all(checked_key(key).startswith(f"{head.id}/") for key in keys)
    if not (
        is_own and head.id.isascii() and all(not s.path and (not s.blob_key or s.blob_key in keys) for s in sources)
    ):
        raise InputError(*_BROKEN)
    return head


def _member(name: str, size: int, chunks: Iterable[bytes]) -> Iterator[bytes]:
    """tarfile would hold a whole recording before giving any of it."""
    info = tarfile.TarInfo(name)
    info.size = size
    yield info.tobuf()
    yield from chunks
    yield bytes(-size % tarfile.BLOCKSIZE)
