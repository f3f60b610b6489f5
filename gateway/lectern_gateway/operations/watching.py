"""What the player needs of a lecture."""

from dataclasses import dataclass

from lectern_core.errors import NotFoundError
from lectern_core.v1.jobs_pb2 import Source
from lectern_gateway.catalogue.records import JobState
from lectern_gateway.edits.lines import doubtful_in, line_spans, text_of
from lectern_gateway.index import views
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
