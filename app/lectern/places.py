"""Where a Library's courses are: in a folder of this machine, or on a server."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar

from lectern.roles import embedded_workers, services
from lectern.stores import open_blobs, open_catalogue
from lectern_core.settings import Settings
from lectern_gateway.operations.access import LOCAL_USER
from lectern_gateway.operations.gateway import Gateway, Operations
from lectern_gateway.workflow.drivers import Foreground
from lectern_gateway.workflow.progress import OnProgress
from lectern_gateway.workflow.reconcile import Workflow

if TYPE_CHECKING:
    from lectern_gateway.intake.enrolment import SpeechOptions
    from lectern_gateway.intake.survey import Survey
    from lectern_gateway.operations.indexing import Indexed, IndexRequest, Transcription

Kind = TypeVar("Kind", bound=Operations)


class Files(Protocol):
    """What is done with this machine's files."""

    def preview(self, request: "IndexRequest") -> "Survey": ...

    def index(self, request: "IndexRequest", on_progress: OnProgress) -> "Indexed": ...

    def transcribe(
        self, path: Path, speech: "SpeechOptions", glossary: str, kind: str, on_progress: OnProgress
    ) -> "Transcription": ...


class Place(Protocol):
    def operations(self, kind: type[Kind]) -> Kind: ...

    def files(self) -> Files: ...

    def finish(self, course: str, on_progress: OnProgress) -> None:
        """Return when the course has no indexing left to do."""

    def close(self) -> None: ...


class Folder:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._catalogue = open_catalogue(settings)
        self._blobs = open_blobs(settings)
        self._foreground = Foreground(self._catalogue, self._working)
        self.gateway = Gateway(
            self._catalogue, self._blobs, settings, self._foreground, services(settings, self._blobs)
        )

    def operations(self, kind: type[Kind]) -> Kind:
        return kind(self.gateway, LOCAL_USER)

    def files(self) -> Files:
        from lectern_gateway.operations.indexing import Indexing

        return Indexing(self.gateway, LOCAL_USER, self._foreground)

    def finish(self, course: str, on_progress: OnProgress) -> None:
        if found := self._catalogue.course(course):
            with self._catalogue.running(found.id) as lock:
                self._foreground.run(found.id, lock, on_progress)

    def close(self) -> None:
        self._catalogue.close()

    @contextlib.contextmanager
    def _working(self) -> Iterator[Workflow]:
        with embedded_workers(self._settings, self._blobs) as bus:
            yield Workflow(self._catalogue, self._blobs, bus, self._settings.pieces_at_once)
