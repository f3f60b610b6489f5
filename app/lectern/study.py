"""The Library's methods for what hangs from an index: slides, notes, answers, maps, themes and reports."""

import json
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lectern.places import Place
from lectern.user_files import AnyPath, absolute, content_of, text_of
from lectern_gateway.index.insight_views import (
    AlsoTaught,
    Correlation,
    Coverage,
    DeliveryReport,
    Labelling,
    Segment,
    TopicMap,
)
from lectern_gateway.index.study_views import Answer, Digest, Notes, Outline
from lectern_gateway.index.views import Download, Slide
from lectern_gateway.operations.watching import Watching
from lectern_gateway.workflow.progress import OnProgress, quietly

if TYPE_CHECKING:
    from lectern_gateway.operations.mapping import Mapping as Mapper
    from lectern_gateway.operations.reporting import Reporting
    from lectern_gateway.operations.studying import Studying
    from lectern_gateway.operations.theming import Theming

Lectures = str | Sequence[str]
Themes = AnyPath | Mapping[str, Sequence[str]]
_SEGMENT_WORDS = 50
_POLL_S = 0.5


class Study:
    """`options` are those of the HTTP API, by the same names."""

    _place: Place

    def slides(self, course: str, lecture: str) -> list[Slide]:
        return self._place.operations(Watching).slides(course, lecture)

    def slide_picture(self, course: str, lecture: str, slide: int) -> Download:
        return self._place.operations(Watching).slide_picture(course, lecture, slide)

    def export_slides(self, course: str, lecture: str) -> Download:
        """As a PDF whose text can be searched."""
        return self._place.operations(Watching).export_slides(course, lecture)

    def outline(self, course: str, **options: Any) -> Outline:
        return self._studying.outline(course, **options)

    def notes(self, course: str, lectures: Lectures = (), **options: Any) -> Notes:
        """On one lecture, or a revision pack for several or for a `topic`."""
        return self._studying.notes(course, _listed(lectures), **options)

    def export_notes(self, course: str, lectures: Lectures = (), **options: Any) -> Download:
        return self._studying.export_notes(course, lectures=_listed(lectures), **options)

    def ask(self, course: str, question: str, lectures: Lectures = (), **options: Any) -> Answer:
        return self._studying.ask(course, question, _listed(lectures), **options)

    def digest(self, course: str, minutes: float = 5, lectures: Lectures = (), *, topic: str | None = None) -> Digest:
        """A video summary, as clips to play in turn."""
        return self._studying.digest(course, minutes, _listed(lectures), topic)

    def topic_map(self, course: str, lectures: Lectures = (), **options: Any) -> TopicMap:
        return self._mapping.topic_map(course, _listed(lectures), **options)

    def export_map(self, course: str, lectures: Lectures = (), **options: Any) -> Download:
        return self._mapping.export_map(course, lectures=_listed(lectures), **options)

    def also_taught(self, course: str, lecture: str, courses: Sequence[str] = ()) -> list[AlsoTaught]:
        return self._mapping.also_taught(course, lecture, list(courses))

    def label(
        self, text: AnyPath | Iterable[str], themes: Themes, *, method: Any = "default", truth: AnyPath | None = None
    ) -> Labelling:
        """Segments given as strings, or a file: text with one to a line, captions, or a recording."""
        from lectern_gateway.intake.themes import read_themes
        from lectern_gateway.operations.theming import evaluation_of

        if not isinstance(themes, Mapping):
            themes = {theme.name: list(theme.seeds) for theme in read_themes(content_of(themes), Path(themes).name)}
        given = (
            self._segments(absolute(text))
            if isinstance(text, str | PathLike)
            else [Segment(own, [], {}) for own in text]
        )
        found = self._theming.label_texts([segment.text for segment in given], themes, method)
        found.segments[:] = [
            replace(s, start=own.start, end=own.end) for s, own in zip(found.segments, given, strict=True)
        ]
        return replace(found, evaluation=evaluation_of(found, content_of(truth), Path(truth).name)) if truth else found

    def label_course(
        self,
        course: str,
        themes: Themes | None = None,
        *,
        method: Any = "default",
        truth: AnyPath | None = None,
        on_progress: OnProgress = quietly,
    ) -> Labelling:
        """Give the course these themes, or keep those that it has, and return its labels."""
        from lectern_core.errors import InputError
        from lectern_gateway.operations.managing import Managing

        if themes is not None:
            name, content = (
                ("themes.json", json.dumps(themes).encode())
                if isinstance(themes, Mapping)
                else (Path(themes).name, content_of(themes))
            )
            self._theming.set_themes(course, name, [content], method, wait=False)
            (managing := self._place.operations(Managing)).retry(course)
            self._place.finish(course, on_progress)
            if not self.coverage(course) and (errors := managing.status(course).errors):
                raise InputError(course, errors[-1].removesuffix("."), "")
        evaluation = truth and self._theming.evaluate_themes(course, Path(truth).name, [content_of(truth)])
        return replace(self._theming.labels(course), evaluation=evaluation or None)

    def coverage(self, course: str) -> list[Coverage]:
        """Where each of the course's themes is taught, if anywhere."""
        return self._theming.coverage(course)

    def export_themes(self, course: str, **options: Any) -> Download:
        return self._theming.export_themes(course, **options)

    def remove_themes(self, course: str) -> None:
        self._theming.remove_themes(course)

    def report(self, course: str, lectures: Lectures = ()) -> DeliveryReport:
        """It returns when every lecture has been measured."""
        while (report := self._reporting.report(course, _listed(lectures))).pending:
            time.sleep(_POLL_S)
        return report

    def export_report(self, course: str, lectures: Lectures = (), **options: Any) -> Download:
        self.report(course, lectures)
        return self._reporting.export_report(course, lectures=_listed(lectures), **options)

    def correlations(self, course: str, ratings: AnyPath) -> list[Correlation]:
        content = content_of(ratings)
        self.report(course)
        return self._reporting.correlations(course, Path(ratings).name, [content]).correlations

    def _segments(self, path: Path) -> list[Segment]:
        from lectern_core.errors import InputError
        from lectern_gateway.intake.enrolment import SpeechOptions
        from lectern_gateway.intake.kinds import Kind, kind_of

        segments: list[Segment] = []
        if kind_of(path) in (Kind.AUDIO, Kind.VIDEO, Kind.CAPTIONS):
            heard = self._place.files().transcribe(path, SpeechOptions("", ""), "", "json", quietly)
            for cue in json.loads(heard.text)["segments"]:
                last = segments[-1] if segments else None
                if last and len(last.text.split()) < _SEGMENT_WORDS * (
                    1 if last.text.endswith((".", "?", "!")) else 1.6
                ):
                    segments[-1] = replace(last, text=f"{last.text} {cue['text']}", end=cue["end"])
                else:
                    segments.append(Segment(cue["text"], [], {}, start=cue["start"], end=cue["end"]))
        elif text := text_of(path).rstrip():
            segments = [Segment(line, [], {}) for line in text.split("\n")]
        if not segments:
            raise InputError(path.name, "it has no words", "Check that it is the right file")
        return segments

    # These load only when used, to keep a search's start short.
    @property
    def _studying(self) -> "Studying":
        from lectern_gateway.operations.studying import Studying

        return self._place.operations(Studying)

    @property
    def _mapping(self) -> "Mapper":
        from lectern_gateway.operations.mapping import Mapping

        return self._place.operations(Mapping)

    @property
    def _theming(self) -> "Theming":
        from lectern_gateway.operations.theming import Theming

        return self._place.operations(Theming)

    @property
    def _reporting(self) -> "Reporting":
        from lectern_gateway.operations.reporting import Reporting

        return self._place.operations(Reporting)


def _listed(lectures: Lectures) -> list[str]:
    return [lectures] if isinstance(lectures, str) else list(lectures)
