"""A recording's sound on the player's clock, a little at a time."""

import contextlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.stream import Disposition
from numpy.typing import NDArray

from lectern_core.errors import InputError
from lectern_core.limits import MAX_LECTURE_HOURS

RATE = 16_000
Samples = NDArray[np.int16]

# Leaves out playlists, which would make the decoder open other files and addresses.
_CONTAINERS = "mov,matroska,avi,asf,flv,mpeg,mpegts,mxf,ogg,mp3,aac,ac3,wav,w64,flac,aiff,caf,amr,rm,au"
_SLACK_S, _RESTART_S = 0.1, 2


def open_recording(path: Path, name: str) -> Any:
    if not path.is_file():
        raise InputError(name, "the file is no longer there", "Index it from where it is now")
    if not path.stat().st_size:
        raise InputError(name, "the file is empty", "Download or export it again")
    try:
        return av.open(f"file:{path}", container_options={"format_whitelist": _CONTAINERS}, metadata_errors="ignore")
    except av.FFmpegError:
        raise InputError(name, "the file is cut off, or is not audio or video", "Download or export it again") from None


def clock_origin_s(container: Any) -> float:
    """The timestamp that a player shows as zero."""
    return float((container.start_time or 0) / av.time_base)


def picture_stream(container: Any) -> Any:
    """A recording's cover art is not its picture."""
    streams = [s for s in container.streams.video if s.codec_context and not s.disposition & Disposition.attached_pic]
    return next(iter(streams), None)


def in_blocks(sound: Iterable[Samples], size: int) -> Iterator[Samples]:
    """The last may be shorter."""
    held, count = [], 0
    for samples in sound:
        held.append(samples)
        count += len(samples)
        while count >= size:
            joined = np.concatenate(held)
            yield joined[:size]
            held, count = [joined[size:]], count - size
    if count:
        yield np.concatenate(held)


def as_floats(samples: Samples) -> NDArray[np.float32]:
    return samples.astype(np.float32) / np.float32(32768)


class Sound:
    """Iterate for mono samples. The figures are complete once the iteration is."""

    def __init__(self, path: Path, name: str, rate: int = RATE) -> None:
        self._path, self._name, self._rate = path, name, rate
        self.declared_s = 0.0
        self.samples = 0
        self.lost_samples = 0
        self._after_damage = False

    def __iter__(self) -> Iterator[Samples]:
        with open_recording(self._path, self._name) as container:
            stream = container.streams.best("audio")
            if stream is None or stream.codec_context is None:
                raise InputError(
                    self._name,
                    "the file has no audio stream",
                    "Add the recording that has the sound, or supply a caption file",
                )
            origin_s = clock_origin_s(container)
            self.declared_s = self._declared_s(container, stream, origin_s)
            yield from self._on_the_clock(self._frames(container, stream), origin_s)
        if not self.samples:
            raise InputError(self._name, "none of its sound can be decoded", "Download or export it again")

    def _declared_s(self, container: Any, stream: Any, origin_s: float) -> float:
        # Without a header of their own, these formats' lengths are guesses from the bit rate.
        if container.format.name in ("mp3", "aac") and not stream.start_time:
            return 0.0
        if stream.duration:
            return float(((stream.start_time or 0) + stream.duration) * stream.time_base) - origin_s
        if tagged := stream.metadata.get("DURATION"):
            with contextlib.suppress(ValueError):
                hours, minutes, seconds = map(float, tagged.split(":"))
                return (hours * 60 + minutes) * 60 + seconds - origin_s
        return float((container.duration or 0) / av.time_base) if len(container.streams) == 1 else 0.0

    def _frames(self, container: Any, stream: Any) -> Iterator[av.AudioFrame]:
        # The demuxer gives up only where the file ends early, which the declared length shows.
        with contextlib.suppress(av.FFmpegError):
            for packet in container.demux(stream):
                try:
                    yield from packet.decode()
                except av.FFmpegError:
                    self._after_damage = True

    def _on_the_clock(self, frames: Iterator[av.AudioFrame], origin_s: float) -> Iterator[Samples]:
        resampler, layout, rate = av.AudioResampler(), None, self._rate
        for frame in frames:
            if layout != (frame.format.name, frame.layout.name, frame.rate):
                layout = (frame.format.name, frame.layout.name, frame.rate)
                resampler = av.AudioResampler("s16", "mono", rate)
            gap = 0 if frame.time is None else round((frame.time - origin_s) * rate) - self.samples
            if self.samples + gap > MAX_LECTURE_HOURS * 3600 * rate:
                raise InputError(self._name, f"it lasts over {MAX_LECTURE_HOURS} hours", "Split it")
            if gap < -_RESTART_S * rate:  # Recordings joined end to end start their clock again.
                origin_s += gap / rate
            elif gap < -_SLACK_S * rate:
                continue
            elif gap > _SLACK_S * rate or (self._after_damage and gap > 0):
                self.lost_samples += gap * self._after_damage
                for done in range(0, gap, rate):
                    yield self._counted(np.zeros(min(rate, gap - done), np.int16))
            self._after_damage = False
            frame.pts = None
            for resampled in resampler.resample(frame):
                yield self._counted(np.asarray(resampled.to_ndarray()[0], np.int16))

    def _counted(self, samples: Samples) -> Samples:
        self.samples += len(samples)
        return samples
