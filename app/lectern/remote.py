"""A server's courses. Files are grouped here, and those that the server lacks are uploaded."""

import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from lectern.places import Folder
from lectern_core.errors import InputError, NotFoundError
from lectern_core.settings import Settings
from lectern_gateway.http.client import Client
from lectern_gateway.index.views import File, Progress
from lectern_gateway.intake.enrolment import SpeechOptions
from lectern_gateway.intake.grouping import Group
from lectern_gateway.intake.kinds import Kind, kind_of
from lectern_gateway.intake.reading import readable, sha256_of
from lectern_gateway.intake.survey import Survey
from lectern_gateway.operations.editing import Editing
from lectern_gateway.operations.indexing import Indexed, IndexRequest, Transcription, check_survey, survey_for
from lectern_gateway.operations.managing import Managing
from lectern_gateway.operations.reading import Reading
from lectern_gateway.workflow.progress import OnProgress

_POLL_S = 0.3


class Server:
    def __init__(self, url: str, token: str, settings: Settings) -> None:
        client = Client(url, token, settings)
        self.operations, self.close = client.operations, client.close
        self._managing = client.operations(Managing)
        self._reading = client.operations(Reading)

    def files(self) -> "Server":
        return self

    def finish(self, course: str, on_progress: OnProgress) -> None:
        while (status := self._managing.status(course)).indexing:
            on_progress(status.steps)
            time.sleep(_POLL_S)
        on_progress(status.steps)

    def preview(self, request: IndexRequest) -> Survey:
        return survey_for(request, [])

    def index(self, request: IndexRequest, on_progress: OnProgress) -> Indexed:
        found = self.preview(request)
        errors, skipped = check_survey(request, found)
        try:
            course = self._reading.course(request.course).id
        except NotFoundError:
            course = self._managing.create_course(request.course).id
        self._managing.edit_course(course, **request.recipe)
        stored = {lecture.name: lecture.files for lecture in self._reading.lectures(course)}
        cancelled = {x.name for x in self._managing.status(course).lectures if x.stage == "cancelled"}
        if request.glossary is not None:
            self.operations(Editing).set_glossary(course, None, request.glossary, wait=False)
        if syllabus := request.syllabus or found.syllabus:
            self._upload(course, syllabus, syllabus=True)
        for done, group in enumerate(found.lectures):
            on_progress([Progress("Uploading", done, len(found.lectures))])
            try:
                self._send_lecture(course, group, stored.get(group.name, []), request.speech)
                if group.name in cancelled or (group.name in stored and request.speech != SpeechOptions()):
                    self._managing.retry(course, group.name, **vars(request.speech))
            except InputError as error:
                errors.append(str(error))
        on_progress([Progress("Uploading", len(found.lectures), len(found.lectures))])
        names = [group.name for group in found.lectures]
        ids = {lecture.name: lecture.id for lecture in self._reading.lectures(course) if lecture.name in names}
        if found.arrangement:
            self.operations(Editing).reorder(course, None, [ids[name] for name in names if name in ids], wait=False)
        self._managing.retry(course)
        self.finish(course, on_progress)
        return Indexed(self._managing.status(course), set(ids.values()), errors, [], skipped)

    def transcribe(
        self, path: Path, speech: SpeechOptions, glossary: str, kind: str, on_progress: OnProgress
    ) -> Transcription:
        """Captions are only read, which this machine can do."""
        if kind_of(path) != Kind.CAPTIONS:
            cause = "a server hears a recording only as a lecture of a course"
            raise InputError(path.name, cause, "Add it with index, or leave out the server's address")
        with TemporaryDirectory() as scratch:
            alone = Settings.model_construct(data=Path(scratch))
            with closing(Folder(alone)) as folder:
                return folder.files().transcribe(path, speech, glossary, kind, on_progress)

    def _send_lecture(self, course: str, group: Group, stored: list[File], speech: SpeechOptions) -> None:
        # Captions go first, so that the server does not start to transcribe.
        for path in [*group.captions[:1], *group.recordings, *group.decks]:
            if not any(file.name == path.name and file.sha256 == sha256_of(path) for file in stored):
                self._upload(course, path, lecture=group.name, title=group.title, **vars(speech))

    def _upload(self, course: str, path: Path, **options: Any) -> None:
        with readable(path), path.open("rb") as file:
            self._managing.upload(course, path.name, file, **options)
