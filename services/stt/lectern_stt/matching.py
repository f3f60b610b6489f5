"""Checks supplied captions against a little of the recording."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from lectern_core.normaliser import stems
from lectern_core.v1.artifacts_pb2 import Transcript
from lectern_core.v1.jobs_pb2 import Problem

_FEWEST_WORDS = 30
_LEAST_SHARE = 0.12
_SAME_OFFSET_S, _NOTICEABLE_S, _OVERRUN_S = 2.5, 3.0, 30.0
_REMEDY = "Check that they belong together, or give --retranscribe"


def mismatch(captions: Transcript, heard: Transcript, recording_s: float) -> Problem | None:
    """Each pair of words that both have votes for the time between them."""
    written = defaultdict(list)
    for pair, start_s in _pairs(captions, captions.language):
        written[pair].append(start_s)
    pairs = list(_pairs(heard, captions.language))
    if len(pairs) >= _FEWEST_WORDS:
        offsets = np.sort([other - start_s for pair, start_s in pairs for other in written[pair]] or [0.0])
        votes = np.searchsorted(offsets, offsets + _SAME_OFFSET_S) - np.arange(len(offsets))
        if votes.max() < _LEAST_SHARE * len(pairs):
            return Problem(cause="its words are not those that open the recording", remedy=_REMEDY)
        offset_s = offsets[votes.argmax() + votes.max() // 2]
        if abs(offset_s) > _NOTICEABLE_S:
            cause = f"it runs {abs(offset_s):.0f} s {'behind' if offset_s > 0 else 'ahead of'} the recording"
            return Problem(cause=cause, remedy="Shift its times, or give --retranscribe")
    if recording_s and captions.end_ms and (overrun_s := captions.end_ms[-1] / 1000 - recording_s) > _OVERRUN_S:
        return Problem(cause=f"it goes on for {overrun_s:.0f} s after the recording ends", remedy=_REMEDY)
    return None


def _pairs(transcript: Transcript, language: str) -> Iterator[tuple[tuple[str, str], float]]:
    words = [
        (stem, ms)
        for word, ms in zip(transcript.words, transcript.start_ms, strict=True)
        for stem in stems(word, language)
    ]
    return (((first, second), ms / 1000) for (first, ms), (second, _) in pairwise(words))
