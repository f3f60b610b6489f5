"""The Python API. docs/python.md describes it."""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from lectern_core.blobs import FolderBlobs
from lectern_core.errors import UnavailableError
from lectern_core.languages import language_code
from lectern_core.settings import load_settings
from lectern_gateway.catalogue.store import Catalogue
from lectern_gateway.index import views
from lectern_gateway.operations.access import LOCAL_USER
from lectern_gateway.operations.reading import Reading

if TYPE_CHECKING:
    from lectern_gateway.intake.enrolment import SpeechOptions
    from lectern_gateway.intake.survey import Survey
    from lectern_gateway.operations.indexing import Indexing, IndexRequest, Transcription
    from lectern_gateway.workflow.reconcile import OnProgress

AnyPath = str | PathLike[str]


def _quietly(_: object) -> None:
    """The default for `on_progress`."""


class Library:
    """The courses in one data folder."""

    def __init__(self, data_dir: AnyPath | None = None) -> None:
        self._settings = load_settings(Path(data_dir) if data_dir else None)
        data = self._settings.data
        try:
            data.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            cause = f"the data folder cannot be made ({error.strerror})"
            raise UnavailableError(str(data), cause, "Choose another with --data") from None
        self._catalogue, self._blobs = Catalogue(data / "catalogue.sqlite"), FolderBlobs(self._settings.blobs)
        self._reading = Reading(self._catalogue, self._blobs, self._settings.models)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._catalogue.close()

    def index(
        self,
        paths: AnyPath | Iterable[AnyPath],
        course: str,
        *,
        syllabus: AnyPath | None = None,
        language: str | None = None,
        model: str | None = None,
        retranscribe: bool | None = None,
        lectures: AnyPath | None = None,
        preset: str | None = None,
        neighbours: int | None = None,
        similarity: float | None = None,
        on_progress: "OnProgress" = _quietly,
    ) -> views.IndexReport:
        """Add or update lectures, and return when the course is searchable. Bad files are in `errors`."""
        request = _request(
            paths,
            course,
            lectures,
            _speech(language, model, retranscribe),
            syllabus=_absolute(syllabus) if syllabus else None,
            preset=preset,
            neighbours=neighbours,
            similarity=similarity,
        )
        return self._indexing.index(LOCAL_USER, request, on_progress)

    def preview(
        self,
        paths: AnyPath | Iterable[AnyPath],
        course: str,
        *,
        language: str | None = None,
        lectures: AnyPath | None = None,
    ) -> "Survey":
        """How `index` would group and order the files."""
        return self._indexing.preview(LOCAL_USER, _request(paths, course, lectures, _speech(language)))

    def transcribe(
        self,
        path: AnyPath,
        *,
        format: str = "txt",
        language: str | None = None,
        model: str | None = None,
        on_progress: "OnProgress" = _quietly,
    ) -> "Transcription":
        """One recording, or caption file, as txt, srt, vtt or json."""
        speech = _speech(language or "", model or "")
        return self._indexing.transcribe(LOCAL_USER, _absolute(path), speech, format, on_progress)

    def search(
        self,
        course: str | Sequence[str],
        query: str,
        limit: int = 10,
        *,
        lecture: str | None = None,
        topic: str | None = None,
    ) -> list[views.Hit]:
        """The best moments in one course or several; none if the subject is not taught."""
        courses = [course] if isinstance(course, str) else course
        return self._reading.search(LOCAL_USER, courses, query, limit, lecture, topic)

    def topics(self, course: str) -> list[views.Topic]:
        return self._reading.topics(LOCAL_USER, course)

    def topic(self, course: str, topic: str) -> views.TopicEntry:
        """Top-down: a topic's terms and their moments."""
        return self._reading.topic(LOCAL_USER, course, topic)

    def terms(
        self, course: str, *, lecture: str | None = None, words: int | None = None, by_count: bool = False
    ) -> list[views.Term]:
        return self._reading.terms(LOCAL_USER, course, lecture, words, by_count)

    def term(self, course: str, term: str) -> views.TermEntry:
        """Bottom-up: a term's moments, its topic and the topic's other terms."""
        return self._reading.term(LOCAL_USER, course, term)

    def chapters(self, course: str, lecture: str) -> list[views.Chapter]:
        return self._reading.chapters(LOCAL_USER, course, lecture)

    def export(self, course: str, format: str = "json", *, lecture: str | None = None) -> str:
        return self._reading.export(LOCAL_USER, course, format, lecture)

    def courses(self) -> list[views.CourseInfo]:
        return self._reading.courses(LOCAL_USER)

    def lectures(self, course: str) -> list[views.LectureInfo]:
        return self._reading.lectures(LOCAL_USER, course)

    def remove_lectures(
        self, course: str, lectures: str | Sequence[str], *, on_progress: "OnProgress" = _quietly
    ) -> views.IndexReport:
        """Take lectures out of the index. Your own files are never touched."""
        names = [lectures] if isinstance(lectures, str) else lectures
        return self._indexing.remove_lectures(LOCAL_USER, course, names, on_progress)

    def remove_course(self, course: str) -> None:
        self._indexing.remove_course(LOCAL_USER, course)

    @cached_property
    def _indexing(self) -> "Indexing":
        from lectern.roles import embedded_workers
        from lectern_gateway.operations.indexing import Indexing

        workers = partial(embedded_workers, self._settings, self._blobs)
        return Indexing(self._catalogue, self._blobs, self._settings.data / "locks", workers)


def _absolute(path: AnyPath) -> Path:
    """A link keeps its own name, which may be what orders and names the lecture."""
    path = Path(path).expanduser()
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


def _speech(language: str | None, model: str | None = None, retranscribe: bool | None = None) -> "SpeechOptions":
    from lectern_gateway.intake.enrolment import SpeechOptions

    if model and Path(model).is_dir() and (Path(model) / "config.json").is_file():
        model = str(_absolute(model))
    return SpeechOptions(language and language_code("" if language == "auto" else language), model, retranscribe)


def _request(
    paths: AnyPath | Iterable[AnyPath],
    course: str,
    table: AnyPath | None,
    speech: "SpeechOptions",
    **rest: Any,
) -> "IndexRequest":
    from lectern_gateway.operations.indexing import IndexRequest

    listed = [paths] if isinstance(paths, str | PathLike) else paths
    return IndexRequest(course, [_absolute(p) for p in listed], speech, _absolute(table) if table else None, **rest)
