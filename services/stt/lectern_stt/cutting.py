"""Cuts a recording into pieces of speech that can be transcribed apart."""

from collections.abc import Callable, Iterator
from itertools import islice

from lectern_core.audio import RATE, Sound
from lectern_core.v1.artifacts_pb2 import SpeechPiece
from lectern_core.v1.jobs_pb2 import Problem, Result
from lectern_stt.windows import speech_windows

WINDOWS_PER_PIECE = 8
_MISSING_AT_END_S = 2.0


def cut(sound: Sound, store: Callable[[SpeechPiece], str]) -> tuple[Result, int]:
    """Store each piece as soon as it is full. Return the pieces' keys, and how many windows they hold."""
    result, windows = Result(), 0
    for piece in _pieces(sound):
        result.piece_keys.append(store(piece))
        windows += len(piece.windows)
    length_s = sound.samples / RATE
    result.duration_ms = round(length_s * 1000)
    if sound.lost_samples:
        cause = f"{sound.lost_samples / RATE:.1f} s of its sound is damaged and was passed over"
        result.warnings.append(Problem(cause=cause, remedy="Download it again if words are missing"))
    if sound.declared_s - length_s > _MISSING_AT_END_S:
        cause = f"the file is cut off: only {length_s:.0f} s of {sound.declared_s:.0f} s could be read"
        result.damage.CopyFrom(Problem(cause=cause, remedy="Download or export it again"))
    return result, windows


def _pieces(sound: Sound) -> Iterator[SpeechPiece]:
    windows = speech_windows(sound)
    while batch := list(islice(windows, WINDOWS_PER_PIECE)):
        yield SpeechPiece(windows=batch)
