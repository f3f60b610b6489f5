"""Measures sound a minute at a time, as sums for each second."""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import fft, ndimage, signal

from lectern_core.audio import RATE, Samples, as_floats, in_blocks
from lectern_core.v1.delivery_pb2 import Voice
from lectern_delivery.periods import Array, best_lag, glottal_periods, smoothest_path

FRAMES_A_SECOND = 100
_HOP, _WINDOW, _SPECTRUM = RATE // FRAMES_A_SECOND, 640, 1024
_LOWEST_HZ, _HIGHEST_HZ = 75, 600
_SHORTEST, _LONGEST = RATE // _HIGHEST_HZ, RATE // _LOWEST_HZ
_PIECE_S, _PIECES_TO_A_PEAK = 60, 6
# Praat's defaults.
_SILENCE, _VOICING, _OCTAVE_COST, _CANDIDATES = 0.03, 0.45, 0.01, 14
_SILENCE_FOR_HNR, _MOST_PERIOD_FACTOR, _MOST_AMPLITUDE_FACTOR = 0.1, 1.3, 1.6
# Those of de Jong and Wempe's count of syllables.
_SILENCE_DB, _DIP_DB, _SHORTEST_PAUSE_FRAMES = 25, 2, 30
_QUIETEST_PEAK = 0.02
_BANDS = 26


def measure_voice(sound: Iterable[Samples]) -> Voice:
    voice, rows = Voice(), []
    pieces = (as_floats(block) for block in in_blocks(sound, _PIECE_S * RATE) if len(block) >= _HOP)
    for number, (piece, peak) in enumerate(_with_peaks(pieces)):
        sums, emphases = _measured(piece, peak)
        rows.append(np.column_stack(list(sums.values())).astype("<f4").tobytes())
        voice.columns[:] = list(sums)
        voice.emphasis_ms.extend((number * _PIECE_S * 1000 + emphases * 1000 // FRAMES_A_SECOND).tolist())
    voice.sums = b"".join(rows)
    return voice


def _with_peaks(pieces: Iterator[Array]) -> Iterator[tuple[Array, float]]:
    """Silence is judged against the loudest sound of a few minutes, so that one bang does not silence a lecture."""
    peak = _QUIETEST_PEAK
    while batch := list(islice(pieces, _PIECES_TO_A_PEAK)):
        peak = max(_QUIETEST_PEAK, peak / 2, *(float(np.abs(piece).max()) for piece in batch))
        yield from ((piece, peak) for piece in batch)


def _measured(piece: Array, peak: float) -> tuple[dict[str, Array], Array]:
    frames = sliding_window_view(np.pad(piece, _WINDOW // 2), _WINDOW)[::_HOP][: len(piece) // _HOP]
    frames = frames - frames[:, _WINDOW // 2 - _LONGEST : _WINDOW // 2 + _LONGEST].mean(1, keepdims=True)
    window = np.hanning(_WINDOW).astype(np.float32)
    shaped = frames * window
    magnitudes = np.abs(fft.rfft(shaped, _SPECTRUM))
    peaks = np.abs(shaped[:, _WINDOW // 2 - _LONGEST // 2 : _WINDOW // 2 + _LONGEST // 2]).max(1) / peak
    pitch = _pitch(magnitudes, window, peaks)
    rms = np.sqrt(np.einsum("ij,ij->i", shaped, shaped) / (window @ window))
    level = 10 * np.log10(ndimage.gaussian_filter1d(rms**2, 1.5) + 1e-12)
    is_loud = (level > np.percentile(level, 99) - _SILENCE_DB) & (peaks > _SILENCE)
    is_voiced = pitch > 0
    speaks = _bridged(is_loud) & ndimage.binary_dilation(pitch > 0, np.ones(101))
    loudness, modulated = _loudness(magnitudes)
    nuclei = signal.find_peaks(level, prominence=_DIP_DB)[0]
    judged, likeness = _periodicity(
        piece, np.abs(frames[:, _WINDOW // 2 - _LONGEST // 2 : _WINDOW // 2 + _LONGEST // 2]).max(1) / peak * speaks
    )
    seconds = -(-len(piece) // RATE)

    def summed(at_frames: Array, values: Array | None = None) -> Array:
        return np.bincount(at_frames // FRAMES_A_SECOND, values, seconds)

    spoken, voiced = np.flatnonzero(speaks), np.flatnonzero(is_voiced)
    sums = {"frames": summed(np.arange(len(frames))), "speaking": summed(spoken), "voiced": summed(voiced)}
    sums |= {
        name: summed(spoken, own[spoken])
        for name, own in (("loudness", loudness), ("modulated", modulated), ("rms", rms))
    }
    sums |= {"pitch": summed(voiced, pitch[voiced]), "pitch_squared": summed(voiced, pitch[voiced] ** 2)}
    sums |= {"harmonicity": summed(voiced, _harmonicity(magnitudes[voiced, :256]))}
    sums |= {"hnr_frames": summed(judged), "hnr": summed(judged, 10 * np.log10(likeness / (1 - likeness)))}
    sums |= {"syllables": summed(nuclei[is_voiced[nuclei] & is_loud[nuclei]])}
    for name, (at, values) in _perturbations(piece, pitch).items():
        sums |= {f"{name}_count": summed(at // _HOP), name: summed(at // _HOP, values)}
    return sums, _emphases(pitch, loudness, rms)


def _periodicity(piece: Array, peaks: Array) -> tuple[Array, Array]:
    """Every other frame that is loud enough to judge, and the share of its energy that repeats."""
    loud = np.flatnonzero(peaks > _SILENCE_FOR_HNR)[::2]
    likeness = np.array([best_lag(piece, n * _HOP - _LONGEST, _LONGEST, _SHORTEST, _LONGEST)[1] for n in loud])
    judged = likeness > np.maximum(1e-3, 2 - peaks[loud] / _SILENCE_FOR_HNR)
    return loud[judged], likeness[judged].clip(max=1 - 1e-6)


def _bridged(is_loud: Array) -> Array:
    """A silence shorter than a pause is part of speaking."""
    padded = np.pad(is_loud, _SHORTEST_PAUSE_FRAMES)
    return np.asarray(
        ndimage.binary_closing(padded, np.ones(_SHORTEST_PAUSE_FRAMES))[_SHORTEST_PAUSE_FRAMES:-_SHORTEST_PAUSE_FRAMES]
    )


def _pitch(magnitudes: Array, window: Array, peaks: Array) -> Array:
    """In hertz for each frame; 0 where it is unvoiced."""
    # Delays are taken at half samples, or the sharp peaks of a hiss would be missed.
    shortest, longest = 4, 2 * _LONGEST
    own = fft.irfft(np.abs(fft.rfft(window, _SPECTRUM)) ** 2, 2 * _SPECTRUM)[: longest + 2]
    likeness = fft.irfft(magnitudes**2, 2 * _SPECTRUM)[:, : longest + 2]
    likeness = likeness / (likeness[:, :1] + 1e-12) / (own / own[0])
    before, here, after = (likeness[:, shortest + n : longest + 1 + n] for n in (-1, 0, 1))
    is_peak = (here > before) & (here >= after) & (here > _VOICING / 2)
    shift = (after - before) / (2 * np.where(is_peak, 2 * here - before - after, 1))
    hertz = 2 * RATE / (np.arange(shortest, longest + 1, dtype=np.float32) + shift * is_peak)
    height = here + (after - before) * shift / 4
    strengths = np.where(
        is_peak, np.minimum(height, 1 / np.maximum(height, 0.1)) - _OCTAVE_COST * np.log2(_HIGHEST_HZ / hertz), -9
    )
    best = np.argpartition(-strengths, _CANDIDATES, 1)[:, :_CANDIDATES]
    # A hiss fills the places with peaks that are too high to be a voice.
    strengths[hertz > _HIGHEST_HZ] = -9
    unvoiced = _VOICING + np.maximum(0, 2 - peaks / (_SILENCE / (1 + _VOICING)))
    candidates = np.column_stack([np.zeros(len(peaks)), np.take_along_axis(hertz, best, 1)])
    return smoothest_path(candidates, np.column_stack([unvoiced, np.take_along_axis(strengths, best, 1)]).astype(float))


def _loudness(magnitudes: Array) -> tuple[Array, Array]:
    """Sums of an auditory spectrum, plain and after a RASTA filter, which passes changes at the pace of speech."""
    hertz = fft.rfftfreq(_SPECTRUM, 1 / RATE)
    mels = np.log1p(hertz / 700) / np.log1p(hertz[-1] / 700) * (_BANDS + 1)
    hearing = (hertz**2 / (hertz**2 + 1.6e5)) ** 2 * (hertz**2 + 1.44e6) / (hertz**2 + 9.61e6)
    filters = (1 - np.abs(mels - np.arange(1, _BANDS + 1)[:, None])).clip(0) * hearing
    bands = np.log(magnitudes**2 @ filters.T.astype(np.float32) + 1e-6)
    passed = signal.lfilter([0.2, 0.1, 0, -0.1, -0.2], [1, -0.94], bands - bands[0], axis=0)
    return np.exp(0.33 * bands).sum(1), np.exp(0.33 * passed).sum(1)


def _harmonicity(magnitudes: Array) -> Array:
    """How far a spectrum falls between its peaks, as a share of their height."""
    before, here, after = magnitudes[:, :-2], magnitudes[:, 1:-1], magnitudes[:, 2:]
    tops, dips = ((here * ((sign * here > sign * before) & (sign * here >= sign * after))).sum(1) for sign in (1, -1))
    return np.asarray(1 - dips / (tops + 1e-9))


def _perturbations(piece: Array, pitch: Array) -> dict[str, tuple[Array, Array]]:
    """For each measure of single periods, the samples at which it was taken and its values."""
    at, lengths, amplitudes, follows = glottal_periods(piece, RATE / np.where(pitch > 0, pitch, np.inf), _HOP).T
    at = at.astype(int)
    is_pair = (follows[1:] > 0) & (np.abs(np.diff(np.log(lengths))) < np.log(_MOST_PERIOD_FACTOR))
    is_triple = is_pair[1:] & is_pair[:-1]
    is_alike = is_pair & (np.abs(np.diff(np.log(amplitudes + 1e-9))) < np.log(_MOST_AMPLITUDE_FACTOR))
    return {
        "period": (at, lengths),
        "amplitude": (at, amplitudes),
        "jitter": (at[1:][is_pair], np.abs(np.diff(lengths))[is_pair]),
        "delta_jitter": (at[2:][is_triple], np.abs(np.diff(lengths, 2))[is_triple]),
        "shimmer": (at[1:][is_alike], np.abs(np.diff(amplitudes))[is_alike]),
    }


def _emphases(pitch: Array, loudness: Array, rms: Array) -> Array:
    """The frames near which all three are at their highest for seconds around."""
    if not pitch.any():
        return np.zeros(0, int)
    near = [ndimage.maximum_filter1d(own, 30) for own in (ndimage.median_filter(pitch, 7), loudness, rms)]
    is_high = np.all([own >= 0.93 * ndimage.maximum_filter1d(own, 400) for own in near], 0) & (pitch > 0)
    return np.asarray(signal.find_peaks(loudness * is_high, distance=200)[0])
