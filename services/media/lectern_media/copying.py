"""Writes an MP4 that keeps the recording's clock. Excluded ranges hold silence and none of their pictures."""

import contextlib
import heapq
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
import numpy as np

from lectern_core.audio import Sound, clock_origin_s, open_recording, picture_stream
from lectern_core.errors import InputError
from lectern_media.probing import Probe

Gaps = Sequence[tuple[float, float]]
_RATE, _BIT_RATE = 32_000, 64_000
_TALLEST = 1080
_LONGEST_FREEZE_S = 12
_MILLISECOND = Fraction(1, 1000)


class _NeedsEncodingError(Exception):
    """The video's packets cannot be taken as they are after all."""


def write_copy(recording: Probe, gaps: Gaps, target: Path, threads: int) -> None:
    if recording.picture_plays:
        with contextlib.suppress(_NeedsEncodingError, av.FFmpegError):
            return _write(recording, gaps, target, encoding_threads=0)
    try:
        return _write(recording, gaps, target, threads)
    except av.FFmpegError as error:
        cause = f"no playable copy could be made ({error.strerror})"
        raise InputError(recording.name, cause, "Export it as MP4") from None


def _write(recording: Probe, gaps: Gaps, target: Path, encoding_threads: int) -> None:
    with (
        open_recording(recording.path, recording.name) as source,
        av.open(str(target), "w", options={"movflags": "+faststart"}) as copy,
    ):
        tracks = []
        if (video := picture_stream(source)) and encoding_threads:
            tracks.append(_encoded(source, video, _h264_stream(copy, video, encoding_threads), gaps))
        elif video:
            tracks.append(_copied(source, video, copy.add_stream_from_template(video), gaps))
        if recording.has_sound:
            stream = copy.add_stream("aac", _RATE, {"aac_coder": "fast"}, layout="mono", bit_rate=_BIT_RATE)
            tracks.append(_sound(Sound(recording.path, recording.name, _RATE), stream, gaps))
        for packet in heapq.merge(*tracks, key=lambda packet: packet.pts * packet.time_base):
            copy.mux(packet)


def _sound(sound: Sound, stream: Any, gaps: Gaps) -> Iterator[Any]:
    done = 0
    for samples in (np.array(samples) for samples in sound if len(samples)):
        for start_s, end_s in gaps:
            samples[max(0, int(start_s * _RATE) - done) : max(0, int(end_s * _RATE) - done)] = 0
        frame = av.AudioFrame.from_ndarray(samples[None], format="s16", layout="mono")
        frame.rate, frame.time_base, frame.pts = _RATE, Fraction(1, _RATE), done
        done += len(samples)
        yield from stream.encode(frame)
    yield from stream.encode(None)


def _copied(source: Any, video: Any, stream: Any, gaps: Gaps) -> Iterator[Any]:
    """Packets are dropped from a gap's start to the next key frame after it, which also stands in for them."""
    origin = round(clock_origin_s(source) / video.time_base)
    ahead, resume_s = list(gaps), None
    latest_pts, latest_dts, shown_from = -1, None, None
    for packet in source.demux(video):
        if not packet.size:
            continue
        if packet.pts is None or packet.dts is None:
            raise _NeedsEncodingError
        packet.pts, packet.dts = packet.pts - origin, packet.dts - origin
        time_s = packet.pts * video.time_base
        while ahead and time_s >= ahead[0][0]:
            resume_s = ahead.pop(0)[1]
        if resume_s is not None:
            if time_s > resume_s + _LONGEST_FREEZE_S:
                raise _NeedsEncodingError
            if time_s < resume_s or not packet.is_keyframe:
                continue
            still = av.Packet(bytes(packet))
            still.stream, still.time_base, still.is_keyframe = stream, video.time_base, True
            still.pts = latest_pts + 1
            still.dts = min(0, packet.dts - 1) if latest_dts is None else latest_dts + 1
            if still.pts < packet.pts and still.dts < packet.dts:
                yield still
            resume_s, shown_from = None, packet.pts
        # Frames that follow a key frame but show before it belong to the gap.
        if shown_from is None or packet.pts >= shown_from:
            latest_pts = max(latest_pts, packet.pts)
            latest_dts = packet.dts
            packet.stream = stream
            yield packet


def _h264_stream(copy: Any, video: Any, threads: int) -> Any:
    scale = min(1, _TALLEST / max(1, video.height))
    width = video.width * (video.sample_aspect_ratio or 1)
    stream = copy.add_stream("h264", options={"preset": "veryfast", "crf": "25", "g": "150"}, time_base=_MILLISECOND)
    stream.width, stream.height = (max(2, round(side * scale / 2) * 2) for side in (width, video.height))
    stream.pix_fmt = "yuv420p"
    stream.codec_context.time_base = _MILLISECOND
    stream.codec_context.thread_count = threads
    return stream


def _encoded(source: Any, video: Any, stream: Any, gaps: Gaps) -> Iterator[Any]:
    origin_s, latest_ms = clock_origin_s(source), -1
    black = np.zeros((stream.height, stream.width, 3), np.uint8)
    video.thread_type = "AUTO"
    for frame in _frames(source, video):
        time_ms = latest_ms + 40 if frame.time is None else round((frame.time - origin_s) * 1000)
        is_excluded = any(start_s <= time_ms / 1000 < end_s for start_s, end_s in gaps)
        if time_ms > latest_ms:
            if latest_ms < 0 and frame.rotation:
                stream.set_display_rotation(frame.rotation)
            shown = av.VideoFrame.from_ndarray(black) if is_excluded else frame
            shown = shown.reformat(stream.width, stream.height, "yuv420p")
            shown.pts = time_ms
            shown.time_base = _MILLISECOND
            shown.pict_type = 0
            latest_ms = time_ms
            yield from stream.encode(shown)
    yield from stream.encode(None)


def _frames(source: Any, video: Any) -> Iterator[Any]:
    """A damaged packet is passed over, and a file that is cut off gives what it has."""
    with contextlib.suppress(av.FFmpegError):
        for packet in source.demux(video):
            with contextlib.suppress(av.FFmpegError):
                yield from packet.decode()
