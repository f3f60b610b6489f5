"""The loops over single samples, compiled. They follow Boersma's (1993) methods, as Praat does."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lectern_core.compiling import compiled

Array = NDArray[Any]
_OCTAVE_JUMP, _VOICING_CHANGE = 0.35, 0.14
_LEAST_LIKENESS_OF_PERIODS = 0.3


@compiled
def smoothest_path(frequencies: Array, strengths: Array) -> Array:
    """One of each frame's candidates. A frequency of 0 is unvoiced."""
    frames, count = strengths.shape
    octaves = np.log2(np.maximum(frequencies, 1))
    best, came_from = strengths.astype(np.float64), np.zeros((frames, count), np.int64)
    for frame in range(1, frames):
        for now in range(count):
            top = -1e30
            for before in range(count):
                voiced = (frequencies[frame, now] > 0) + (frequencies[frame - 1, before] > 0)
                jump = _OCTAVE_JUMP * abs(octaves[frame, now] - octaves[frame - 1, before])
                score = best[frame - 1, before] - (jump if voiced == 2 else _VOICING_CHANGE * voiced)
                if score > top:
                    top, came_from[frame, now] = score, before
            best[frame, now] += top
    path, chosen = np.zeros(frames), best[-1].argmax()
    for frame in range(frames - 1, -1, -1):
        path[frame], chosen = frequencies[frame, chosen], came_from[frame, chosen]
    return path


@compiled
def best_lag(sound: Array, start: int, width: int, shortest: int, longest: int) -> tuple[float, float]:
    """The delay after which a stretch of sound is most like itself, to a fraction of a sample, and that likeness."""
    if start < 0 or start + longest + 1 + width > len(sound):
        return 0.0, 0.0
    first = sound[start : start + width]
    energy, before, here, top, lag_of_top = (first * first).sum(), 2.0, 2.0, 0.0, 0.0
    for lag in range(shortest - 1, longest + 2):
        later = sound[start + lag : start + lag + width]
        product = np.float32(0)
        own = np.float32(0)
        for n in range(width):
            product += first[n] * later[n]
            own += later[n] * later[n]
        after = product / np.sqrt(energy * own + 1e-20)
        if before < here >= after and here < 2:
            shift = (after - before) / (2 * (2 * here - before - after))
            peak = here + (after - before) * shift / 4
            if peak > top:
                top, lag_of_top = peak, lag - 1 + shift
        before, here = here, after
    return lag_of_top, top


@compiled
def glottal_periods(sound: Array, period_at: Array, hop: int) -> Array:
    """Rows of sample, length, amplitude, and whether it follows the row before with no break."""
    rows, count, at, follows = np.zeros((len(sound) // 20, 4)), 0, float(hop), 0.0
    while at < len(sound) - 2 * hop and count < len(rows):
        period = period_at[min(len(period_at) - 1, round(at / hop))]
        if period == 0:
            at, follows = at + hop / 2, 0.0
            continue
        if not follows:
            at = float(int(at) + np.abs(sound[int(at) : int(at + period)]).argmax())
        start, width = round(at - period / 2), round(period)
        length, likeness = best_lag(sound, start, width, int(0.8 * period), int(1.25 * period))
        if likeness < _LEAST_LIKENESS_OF_PERIODS:
            at, follows = at + period, 0.0
            continue
        reach = max(2, int(0.2 * period))
        around = sound[round(at) - reach : round(at) + reach + 1] * np.hanning(2 * reach + 1)
        rows[count] = at, length, np.sqrt((around * around).mean()), follows
        count, at, follows = count + 1, at + length, 1.0
    return rows[:count]
