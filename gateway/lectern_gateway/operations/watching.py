"""What the player needs of a lecture."""

from dataclasses import dataclass

from lectern_core.errors import NotFoundError
from lectern_core.v1.jobs_pb2 import Source
from lectern_core.v1.slides_pb2 import Slide
from lectern_gateway.catalogue.records import JobState
from lectern_gateway.edits.lines import doubtful_in, line_spans, text_of
from lectern_gateway.index import views
from lectern_gateway.index.hierarchy import Hierarchy
from lectern_gateway.operations.access import Role
from lectern_gateway.operations.gateway import Operations
from lectern_gateway.workflow.jobs import playback_job


@dataclass(frozen=True)
class Media:
    source: Source
    media_type: str


class Watching(Operations):
    def transcript(self, course: str, lecture: str) -> list[views.Line]:
        """A lecture's words, in lines."""
        state = self._state(course, Role.VIEWER)
        found = self._lecture_in(state, lecture)
        words = self._gateway.transcript(state.course, found)
        return [
            views.Line(
                words.start_ms[span[0]] / 1000,
                words.end_ms[span[-1]] / 1000,
                text_of(words, span),
                doubtful_in(words, span),
            )
            for span in line_spans(words, found.edits.excluded)
        ]

    def playback(self, course: str, lecture: str) -> views.Playback:
        """Whether the lecture has a recording that can be played now."""
        return self._playback(course, lecture)[0]

    def media(self, course: str, lecture: str) -> Media:
        """The recording, or its playable copy, with byte ranges. Excluded ranges are blank in it."""
        playback, source = self._playback(course, lecture)
        if not (source and playback.media_type):
            raise NotFoundError(lecture, f"it has no recording to play (state: {playback.state})", "")
        return Media(source, playback.media_type)

    def slides(self, course: str, lecture: str) -> list[views.Slide]:
        """Each time that a slide is shown, in order."""
        hierarchy, number = self._with_slides(course, lecture)
        return [] if number is None else hierarchy.slides(number)

    def slide_picture(self, course: str, lecture: str, slide: int) -> views.Download:
        """A slide's picture, by its number."""
        hierarchy, number = self._with_slides(course, lecture)
        if number is None or not 1 <= slide <= len(slides := hierarchy.index.slides(number).slides):
            raise NotFoundError(str(slide), "the lecture has no such slide", "List its slides")
        return views.Download(f"{slide}.jpg", "image/jpeg", self._picture(slides[slide - 1]))

    def export_slides(self, course: str, lecture: str) -> views.Download:
        """A lecture's slides as a PDF whose text can be searched."""
        hierarchy, number = self._with_slides(course, lecture)
        if number is None or not (slides := hierarchy.index.slides(number).slides):
            raise NotFoundError(lecture, "no slides were found in it", "Add its deck")
        from lectern_gateway.exports.slides import searchable_pdf

        name = hierarchy.index.manifest.lectures[number].name
        return views.Download(f"{name}.pdf", "application/pdf", searchable_pdf(slides, map(self._picture, slides)))

    def _with_slides(self, course: str, lecture: str) -> tuple[Hierarchy, int | None]:
        """A lecture's slides are withheld from when it is edited until the index has taken that in."""
        state, hierarchy = self._state(course, Role.VIEWER), self._hierarchy(course)
        found = self._lecture_in(state, lecture)
        ids = [indexed.id for indexed in hierarchy.index.manifest.lectures]
        is_stale = found.edits.excluded and found.edits.sequence > state.course.published
        return hierarchy, ids.index(found.id) if found.id in ids and not is_stale else None

    def _picture(self, slide: Slide) -> bytes:
        return b"".join(self._blobs.read(slide.picture.key, slide.picture.start, slide.picture.end))

    def _playback(self, course: str, lecture: str) -> tuple[views.Playback, Source | None]:
        found = self._lecture_in(self._state(course, Role.VIEWER), lecture)
        if (job := playback_job(found)) is None:
            return views.Playback("none", None), None
        record = self._catalogue.job(job.id)
        if record is None or record.state != JobState.FINISHED:
            has_failed = found.cancelled or (record and record.has_failed)
            return views.Playback("failed" if has_failed else "preparing", None), None
        result = record.outcome.finished
        source = Source(blob_key=result.key) if result.key else found.inputs.recordings[result.recording]
        return views.Playback("ready", result.media_type), source
