"""Looks at as little of a video as will show every change of slide.

Key frames decode on their own, so they are compared first. Only between two that differ is the rest decoded.
"""

import contextlib
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import av
import numpy as np

from lectern_core.audio import clock_origin_s, open_recording, picture_stream
from lectern_core.v1.slides_pb2 import SLIDE_KIND_BOARD
from lectern_slides.changes import Glimpse, is_same, with_restless_parts
from lectern_slides.page_matching import VIEW
from lectern_slides.pictures import Array, resized
from lectern_slides.screens import NO_SLIDE, Layout, layout_of, straightened

STEP_S = 0.5
_CLOSEST_KEYS_S, _FARTHEST_KEYS_S = 1.9, 12.5
_LARGE_PACKET_OF_A_KEY = 0.3
_WIDEST = 1920
_LOOK_AGAIN_S = 10
_NEW_SCENE_SHARE, _SAME_SCREEN = 0.08, 0.02


@dataclass
class _Stretch:
    """From one key frame to the next."""

    start_s: float
    first_packet: int
    key_bytes: int
    may_change: bool = False
    needs_key: bool = False


class Video:
    def __init__(self, path: Path, name: str, threads: int, excluded: Sequence[tuple[float, float]] = ()) -> None:
        self._path = path
        self._name = name
        self._threads = threads
        self._excluded = excluded
        self.end_s = self._origin_s = 0.0

    def glimpses(self) -> Iterator[tuple[Glimpse, Array]]:
        """Each with the parts of its view to ignore. Between two of them nothing changes."""
        stretches: list[_Stretch] = []
        keys = with_restless_parts(_looked_at(self._key_frames(stretches)), lag=1)
        for n, ((before, _), (after, hidden)) in enumerate(pairwise(keys)):
            kinds = {before.layout.kind, after.layout.kind}
            stretches[n].may_change |= after.time_s - before.time_s > _FARTHEST_KEYS_S or not is_same(
                before, after, hidden
            )
            if kinds <= {NO_SLIDE, SLIDE_KIND_BOARD} and after.time_s - before.time_s <= _FARTHEST_KEYS_S:
                stretches[n].may_change, stretches[n].needs_key = False, True
        for n, (stretch, following) in enumerate(pairwise(stretches)):
            stretch.may_change |= any(stretch.start_s <= t <= following.start_s for gap in self._excluded for t in gap)
            stretch.needs_key |= not n
            following.needs_key |= stretch.may_change
        for stretch in stretches[-1:]:
            stretch.may_change = True
        frames = (pair for pair in self._frames(stretches) if not any(a <= pair[0] < b for a, b in self._excluded))
        return with_restless_parts(_looked_at(frames), lag=3)

    def _packets(self) -> Iterator[tuple[int, float, Any]]:
        with open_recording(self._path, self._name) as container, contextlib.suppress(av.FFmpegError):
            if stream := picture_stream(container):
                stream.thread_type, stream.codec_context.thread_count = "AUTO", self._threads
                stream.codec_context.skip_frame = "NONREF"
                self._origin_s = clock_origin_s(container)
                for number, packet in enumerate(container.demux(stream)):
                    yield number, float((packet.pts or packet.dts or 0) * stream.time_base) - self._origin_s, packet

    def _decoded(self, packet: Any, *, is_last: bool) -> Iterator[tuple[float, Any]]:
        """A damaged packet is passed over."""
        decoder = packet.stream.codec_context
        with contextlib.suppress(av.FFmpegError):
            for frame in [*(decoder.decode(packet) if packet.size else []), *(decoder.decode(None) if is_last else [])]:
                stamp = next((t for t in (frame.pts, frame.dts, packet.dts) if t is not None), 0)
                yield max(0.0, float(stamp * packet.stream.time_base) - self._origin_s), frame
        if is_last:
            decoder.flush_buffers()

    def _key_frames(self, stretches: list[_Stretch]) -> Iterator[tuple[float, Any]]:
        for number, time_s, packet in self._packets():
            self.end_s = max(self.end_s, time_s + float((packet.duration or 0) * packet.stream.time_base))
            if packet.is_keyframe and (not stretches or time_s - stretches[-1].start_s > _CLOSEST_KEYS_S):
                for _, frame in list(self._decoded(packet, is_last=True))[:1]:
                    stretches.append(_Stretch(time_s, number, packet.size))
                    yield max(0.0, time_s), frame
            elif stretches and packet.size > _LARGE_PACKET_OF_A_KEY * stretches[-1].key_bytes:
                stretches[-1].may_change = True  # Perhaps to another slide and back.

    def _frames(self, stretches: list[_Stretch]) -> Iterator[tuple[float, Any]]:
        starts = {stretch.first_packet: stretch for stretch in stretches}
        # A file that was trimmed starts with a key frame that is never shown.
        decoding, latest_s = True, -math.inf
        for number, _, packet in self._packets():
            stretch = starts.get(number)
            decoding = stretch.may_change if stretch else decoding
            if decoding or (stretch and stretch.needs_key):
                frames = list(self._decoded(packet, is_last=not (decoding and packet.size)))
                for n, (time_s, frame) in enumerate(frames, 1):
                    is_last_look = not decoding and n == len(frames) and time_s > latest_s
                    if time_s - latest_s >= STEP_S - 0.01 or is_last_look:
                        yield (latest_s := time_s), frame


def picture_of(frame: Any, widest: int = _WIDEST, colours: str = "bgr24") -> Array:
    """The right way up."""
    width = min(widest, frame.width)
    size = {"width": width, "height": max(1, round(frame.height * width / frame.width))}
    picture = frame.to_ndarray(format=colours, interpolation="AREA", **size)
    return np.ascontiguousarray(np.rot90(picture, round(frame.rotation / 90)))


def _looked_at(frames: Iterable[tuple[float, Any]]) -> Iterator[Glimpse]:
    """The screen is looked for again only when the scene has changed, or a bare board may have gained writing."""
    layout: Layout | None = None
    scene, looked_s = np.zeros(0), 0.0
    for time_s, frame in frames:
        shades = picture_of(frame, 720, "gray")
        now = resized(shades, (48, 36)).astype(int)
        is_due = layout is not None and layout.kind == NO_SLIDE and time_s - looked_s > _LOOK_AGAIN_S
        if layout is None or is_due or (np.abs(now - scene) > 16).mean() > _NEW_SCENE_SHARE:
            found, scene, looked_s = layout_of(picture_of(frame, 360)), now, time_s
            is_as_before = (
                layout
                and layout.kind == found.kind
                and any(np.abs(screen - layout.screens[0]).max() < _SAME_SCREEN for screen in found.screens)
            )
            layout = layout if layout and is_as_before else found
        yield Glimpse(time_s, layout, straightened(shades, layout.screens[0], VIEW), frame)
