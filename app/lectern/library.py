"""The Python API. docs/python.md describes it."""

import datetime
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from lectern.places import Folder
from lectern.study import Study
from lectern.user_files import AnyPath, absolute, text_of
from lectern_core.errors import InputError
from lectern_core.settings import load_settings
from lectern_core.streams import chunks_of
from lectern_gateway.index import views
from lectern_gateway.operations.reading import Reading
from lectern_gateway.operations.watching import Watching
from lectern_gateway.workflow.progress import OnProgress, quietly

if TYPE_CHECKING:
    from lectern_gateway.intake.enrolment import SpeechOptions
    from lectern_gateway.intake.survey import Survey
    from lectern_gateway.operations.editing import Editing
    from lectern_gateway.operations.indexing import Indexed, IndexRequest, Transcription
    from lectern_gateway.operations.managing import Managing
    from lectern_gateway.operations.sharing import Sharing


class Library(Study):
    """The courses in a data folder, or on the server at a URL."""

    def __init__(self, data_dir: AnyPath | None = None, *, token: str | None = None) -> None:
        settings = load_settings()
        where = str(data_dir or settings.server)
        if where.lower().startswith(("http://", "https://")):
            from lectern.remote import Server

            self._place = Server(where, token or settings.token, settings)
        else:
            self._place = Folder(load_settings(where))
        self._reading = self._place.operations(Reading)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._place.close()

    def index(
        self,
        paths: AnyPath | Iterable[AnyPath],
        course: str,
        *,
        syllabus: AnyPath | None = None,
        glossary: AnyPath | None = None,
        language: str | None = None,
        model: str | None = None,
        retranscribe: bool | None = None,
        lectures: AnyPath | None = None,
        preset: str | None = None,
        neighbours: int | None = None,
        similarity: float | None = None,
        video_slides: bool | None = None,
        on_progress: OnProgress = quietly,
    ) -> views.IndexReport:
        """Add or update lectures, and return when the course is searchable. Bad files are in `errors`."""
        request = _request(
            paths,
            course,
            lectures,
            _speech(language, model, retranscribe),
            syllabus=absolute(syllabus) if syllabus else None,
            glossary=text_of(glossary) if glossary else None,
            preset=preset,
            neighbours=neighbours,
            similarity=similarity,
            video_slides=video_slides,
        )
        return self._report(course, self._place.files().index(request, on_progress))

    def preview(
        self,
        paths: AnyPath | Iterable[AnyPath],
        course: str,
        *,
        language: str | None = None,
        lectures: AnyPath | None = None,
    ) -> "Survey":
        """How `index` would group and order the files."""
        return self._place.files().preview(_request(paths, course, lectures, _speech(language)))

    def transcribe(
        self,
        path: AnyPath,
        *,
        format: str = "txt",
        glossary: AnyPath | None = None,
        language: str | None = None,
        model: str | None = None,
        on_progress: OnProgress = quietly,
    ) -> "Transcription":
        """One recording, or caption file, as txt, srt, vtt or json."""
        speech = _speech(language or "", model or "")
        return self._place.files().transcribe(
            absolute(path), speech, text_of(glossary) if glossary else "", format, on_progress
        )

    def search(
        self,
        course: str | Sequence[str],
        query: str,
        limit: int = 10,
        *,
        lecture: str | None = None,
        topic: str | None = None,
        theme: str | None = None,
    ) -> list[views.Hit]:
        """The best moments in one course or several; none if the subject is not taught."""
        courses = [course] if isinstance(course, str) else course
        if len(courses) == 1:
            return self._reading.search(courses[0], query, limit, lecture, topic, theme)
        if narrowed := lecture or topic or theme:
            raise InputError(narrowed, "a lecture, a topic or a theme belongs to one course", "Search that one")
        return self._reading.search_courses(query, list(courses), limit)

    def topics(self, course: str) -> list[views.Topic]:
        return self._reading.topics(course)

    def topic(self, course: str, topic: str) -> views.TopicEntry:
        """Top-down: a topic's terms and their moments."""
        return self._reading.topic(course, topic)

    def terms(
        self, course: str, *, lecture: str | None = None, words: int | None = None, by_count: bool = False
    ) -> list[views.Term]:
        return self._reading.terms(course, lecture, words, by_count)

    def term(self, course: str, term: str) -> views.TermEntry:
        """Bottom-up: a term's moments, its topic and the topic's other terms."""
        return self._reading.term(course, term)

    def chapters(self, course: str, lecture: str) -> list[views.Chapter]:
        return self._reading.chapters(course, lecture)

    def export(self, course: str, format: str = "json", *, lecture: str | None = None) -> str:
        return self._reading.export(course, format, lecture)

    def courses(self) -> list[views.CourseInfo]:
        return self._reading.courses()

    def lectures(self, course: str) -> list[views.LectureInfo]:
        return self._reading.lectures(course)

    def transcript(self, course: str, lecture: str) -> list[views.Line]:
        return self._place.operations(Watching).transcript(course, lecture)

    def status(self, course: str) -> views.Status:
        """How far each lecture has come."""
        return self._managing.status(course)

    def retry(self, course: str, lecture: str | None = None, *, on_progress: OnProgress = quietly) -> views.IndexReport:
        """Run again what failed, or resume a cancelled lecture, and return when that has ended."""
        self._managing.retry(course, lecture)
        return self._finish(course, on_progress)

    def cancel(self, course: str, lecture: str) -> None:
        self._managing.cancel(course, lecture)

    def rename_course(self, course: str, name: str) -> None:
        self._managing.edit_course(course, name)

    def remove_lectures(
        self, course: str, lectures: str | Sequence[str], *, on_progress: OnProgress = quietly
    ) -> views.IndexReport:
        """Take lectures out of the index. Your own files are never touched."""
        self._managing.remove_lectures(course, [lectures] if isinstance(lectures, str) else lectures, wait=False)
        return self._finish(course, on_progress)

    def remove_course(self, course: str) -> None:
        self._managing.remove_course(course)

    def edit_lecture(
        self,
        course: str,
        lecture: str,
        *,
        title: str | None = None,
        date: datetime.date | str | None = None,
        player_url: str | None = None,
        draft: bool | None = None,
        chapters: Iterable[tuple[float, str]] | None = None,
        excluded: Iterable[tuple[float, float]] | None = None,
        version: int | None = None,
    ) -> None:
        """What is left out stays, and what is empty is undone. Chapters are (start, title); ranges (start, end)."""
        listed: dict[str, Any] = {"date": date}
        if chapters is not None:
            listed["chapters"] = [{"start": start, "title": text} for start, text in chapters]
        if excluded is not None:
            listed["excluded"] = [{"start": start, "end": end} for start, end in excluded]
        self._editing.edit_lecture(course, lecture, version, title, player_url=player_url, draft=draft, **listed)

    def edit_topic(
        self,
        course: str,
        topic: str,
        *,
        name: str | None = None,
        hidden: bool | None = None,
        merged_into: str | None = None,
        version: int | None = None,
    ) -> None:
        self._editing.edit_topic(course, topic, version, name, hidden, merged_into)

    def edit_term(
        self,
        course: str,
        term: str,
        *,
        name: str | None = None,
        hidden: bool | None = None,
        merged_into: str | None = None,
        version: int | None = None,
    ) -> None:
        self._editing.edit_term(course, term, version, name, hidden, merged_into)

    def reorder(self, course: str, lectures: Sequence[str], *, version: int | None = None) -> None:
        self._editing.reorder(course, version, list(lectures))

    def correct_line(self, course: str, lecture: str, line: views.Line, text: str) -> None:
        """Rewrite one of the lines that `transcript` gave."""
        self._editing.correct_line(course, lecture, line.start, line.text, text)

    def replace_words(self, course: str, heard: str, said: str) -> views.Replaced:
        """Mend a misheard word or phrase in every lecture, also in those added later."""
        return self._editing.replace_words(course, heard, said)

    def undo_replacement(self, course: str, replacement: int) -> None:
        self._editing.undo_replacement(course, replacement)

    def edits(self, course: str) -> views.Edits:
        return self._editing.edits(course)

    def new_edition(
        self, course: str, name: str, lectures: Sequence[str] = (), *, on_progress: OnProgress = quietly
    ) -> views.IndexReport:
        """Start a course from this one. The chosen lectures are not transcribed again."""
        from lectern_gateway.operations.editions import Editions

        return self._finish(self._place.operations(Editions).new_edition(course, name, list(lectures)).id, on_progress)

    def find_lectures(self, external_id: str) -> list[views.LectureInfo]:
        return self._reading.find_lectures(external_id)

    def archive(self, course: str, path: AnyPath) -> None:
        """Write the course, with its recordings and corrections, as one file."""
        from lectern_gateway.operations.archiving import Archiving

        chunks = self._place.operations(Archiving).archive(course)
        unfinished = Path(f"{path}.partial")
        try:
            with unfinished.open("wb") as file:
                file.writelines(chunks)
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)

    def restore(self, path: AnyPath, name: str | None = None) -> views.CourseInfo:
        from lectern_gateway.intake.reading import readable
        from lectern_gateway.operations.archiving import Archiving

        with readable(Path(path)):
            file = Path(path).open("rb")  # noqa: SIM115
        with file:
            return self._place.operations(Archiving).restore(chunks_of(file), name)

    @property
    def sharing(self) -> "Sharing":
        """Members, invitations, tokens and the audit log."""
        from lectern_gateway.operations.sharing import Sharing

        return self._place.operations(Sharing)

    # These load only when used, to keep a search's start short.
    @property
    def _managing(self) -> "Managing":
        from lectern_gateway.operations.managing import Managing

        return self._place.operations(Managing)

    @property
    def _editing(self) -> "Editing":
        from lectern_gateway.operations.editing import Editing

        return self._place.operations(Editing)

    def _finish(self, course: str, on_progress: OnProgress) -> views.IndexReport:
        from lectern_gateway.operations.indexing import Indexed

        self._place.finish(course, on_progress)
        return self._report(course, Indexed(self.status(course), set(), [], [], {}))

    def _report(self, course: str, indexed: "Indexed") -> views.IndexReport:
        errors, warnings = list(indexed.errors), list(indexed.warnings)
        for lecture in indexed.status.lectures:
            is_named = lecture.id in indexed.named
            warnings += lecture.warnings if is_named else []
            (errors if is_named else warnings).extend([lecture.error] if lecture.error else [])
        info = self._reading.course(" ".join(course.split()))
        lectures = sum(lecture.indexed for lecture in self.lectures(info.id))
        topics, terms = (len(self.topics(info.id)), len(self.terms(info.id))) if info.searchable else (0, 0)
        errors += indexed.status.errors
        return views.IndexReport(info.name, lectures, topics, terms, errors, warnings, indexed.skipped)


def _speech(language: str | None, model: str | None = None, retranscribe: bool | None = None) -> "SpeechOptions":
    from lectern_gateway.operations.managing import speech_options

    if model and Path(model).is_dir() and (Path(model) / "config.json").is_file():
        model = str(absolute(model))
    return speech_options(language, model, retranscribe)


def _request(
    paths: AnyPath | Iterable[AnyPath],
    course: str,
    table: AnyPath | None,
    speech: "SpeechOptions",
    **rest: Any,
) -> "IndexRequest":
    from lectern_gateway.operations.indexing import IndexRequest

    listed = [paths] if isinstance(paths, str | PathLike) else paths
    return IndexRequest(course, [absolute(p) for p in listed], speech, absolute(table) if table else None, **rest)
