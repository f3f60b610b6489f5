"""Finds the speech in a stream of sound, and packs it into Whisper's 30-second windows."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from faster_whisper.vad import get_vad_model
from numpy.typing import NDArray

from lectern_core.audio import RATE, Samples, as_floats, in_blocks
from lectern_core.v1.artifacts_pb2 import SpeechPiece

FRAME = 512
WINDOW_FRAMES = 30 * RATE // FRAME
_BLOCK_FRAMES = 4000
_SPEECH_BEGINS, _SPEECH_GOES_ON = 0.25, 0.12
_MARGIN_FRAMES = 8
_SHORTEST_SPEECH_FRAMES = 5
_CUT_WITHIN_FRAMES = 8 * RATE // FRAME

Window = SpeechPiece.Window


class Frame(NamedTuple):
    number: int
    samples: Samples
    speech: float


def speech_windows(sound: Iterable[Samples]) -> Iterator[Window]:
    return pack(speech_frames(_scored_frames(sound)))


def _scored_frames(sound: Iterable[Samples]) -> Iterator[Frame]:
    number = 0
    for read in in_blocks(sound, _BLOCK_FRAMES * FRAME):
        block = np.pad(read, (0, -len(read) % FRAME))
        scores = get_vad_model()(as_floats(block)).ravel().tolist()
        for samples, speech in zip(block.reshape(-1, FRAME), scores, strict=True):
            yield Frame(number, samples, speech)
            number += 1


def speech_frames(frames: Iterable[Frame]) -> Iterator[Frame]:
    """Frames of speech with a margin on both sides. Clicks too short to be a word are not speech."""
    waiting: deque[Frame] = deque(maxlen=_MARGIN_FRAMES + _SHORTEST_SPEECH_FRAMES)
    run = margin_left = 0
    for frame in frames:
        run = run + 1 if frame.speech >= (_SPEECH_GOES_ON if run else _SPEECH_BEGINS) else 0
        waiting.append(frame)
        if run >= _SHORTEST_SPEECH_FRAMES:
            margin_left = _MARGIN_FRAMES + 1
        if margin_left:
            margin_left -= 1
            yield from waiting
            waiting.clear()


def pack(frames: Iterable[Frame]) -> Iterator[Window]:
    """Every window costs the same to encode, so each is filled and then cut at a late, clear pause."""
    held: list[Frame] = []
    for frame in frames:
        held.append(frame)
        if len(held) > WINDOW_FRAMES:
            cut = _best_cut(held)
            yield _window(held[:cut])
            held = held[cut:]
    if any(frame.speech >= _SPEECH_BEGINS for frame in held):
        yield _window(held)


def _best_cut(frames: list[Frame]) -> int:
    speech = np.array([frame.speech for frame in frames[-_CUT_WITHIN_FRAMES:]])
    width = _MARGIN_FRAMES + 1
    around = np.convolve(speech, np.ones(width) / width, "valid")
    earliness = np.linspace(0.5, 0, len(around))
    return len(frames) - len(speech) + width // 2 + int(np.argmin(around + earliness))


def _window(frames: list[Frame]) -> Window:
    numbers = np.array([frame.number for frame in frames])
    spans = np.split(numbers, np.flatnonzero(np.diff(numbers) > 1) + 1)
    return Window(
        samples=np.concatenate([frame.samples for frame in frames]).astype("<i2").tobytes(),
        span_start_sample=[int(span[0]) * FRAME for span in spans],
        span_end_sample=[int(span[-1] + 1) * FRAME for span in spans],
    )


def window_sound(window: Window) -> NDArray[np.float32]:
    return as_floats(np.frombuffer(window.samples, "<i2"))


def player_times_ms(window: Window, start_s: float, end_s: float) -> tuple[int, int]:
    """Move a word from its window's clock to the player's. It stays inside one span."""
    starts, ends = np.array(window.span_start_sample), np.array(window.span_end_sample)
    reached = np.cumsum(ends - starts)
    # Alignment lets a word begin in the pause before it, so its end says better where it lies.
    anchor = max((start_s + end_s) / 2, end_s - 0.3) * RATE
    span = min(int(np.searchsorted(reached, anchor)), len(reached) - 1)
    samples = np.array([start_s, end_s]) * RATE + ends[span] - reached[span]
    start, end = np.clip(samples, starts[span], ends[span]) * 1000 // RATE
    return int(start), int(end)
