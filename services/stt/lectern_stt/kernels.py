"""The decoder's loops, compiled. Attention over the sound reads all of it for each token, so that is kept in 8 bits."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lectern_core.compiling import compiled

Array = NDArray[Any]
HEAD = 64
_f32 = np.float32


@compiled
def pack(projected: Array, packed: Array, scales: Array, means: Array) -> None:
    """From (time, channel) floats to (channel, time) bytes, each channel with its own scale and mean."""
    times, channels = projected.shape
    low, high = projected[0].copy(), projected[0].copy()
    for t in range(times):
        for c in range(channels):
            low[c], high[c] = min(low[c], projected[t, c]), max(high[c], projected[t, c])
    means[:], scales[:] = (high + low) / 2, (high - low) / 254 + 1e-9
    for first in range(0, times, 16):
        for c in range(channels):
            mean, inverse = means[c], _f32(1) / scales[c]
            for t in range(first, min(times, first + 16)):
                packed[c, t] = np.int8(np.rint((projected[t, c] - mean) * inverse))


@compiled
def _softmax(scores: Array) -> None:
    """The exponential is a polynomial squared five times, which vectorises and is right to 0.1 % where it matters."""
    top, total = scores[0], _f32(0)
    for t in range(len(scores)):
        top = max(top, scores[t])
    for t in range(len(scores)):
        x = max(scores[t] - top, _f32(-24)) * _f32(1 / 32)
        y = _f32(1) + x * (_f32(1) + x * (_f32(1 / 2) + x * (_f32(1 / 6) + x * _f32(1 / 24))))
        for _ in range(5):
            y *= y
        scores[t] = y
        total += y
    for t in range(len(scores)):
        scores[t] *= _f32(1) / total


@compiled
def attend_to_sound(
    queries: Array, owners: Array, packed: Array, scales: Array, means: Array, bias: Array, slots: Array, seen: Array
) -> Array:
    """Keys come first in each window's channels, then values. A head with a slot leaves its weights in `seen`."""
    rows, width = queries.shape
    attended, scores = np.empty((rows, width), _f32), np.empty(packed.shape[2], _f32)
    for head in range(width // HEAD):
        for row in range(rows):
            own, scale = packed[owners[row]], scales[owners[row]]
            scores[:] = bias[owners[row]]
            for c in range(head * HEAD, (head + 1) * HEAD, 4):
                q0, q1, q2, q3 = queries[row, c : c + 4]
                q0, q1 = q0 * scale[c] * _f32(0.125), q1 * scale[c + 1] * _f32(0.125)
                q2, q3 = q2 * scale[c + 2] * _f32(0.125), q3 * scale[c + 3] * _f32(0.125)
                k0, k1, k2, k3 = own[c], own[c + 1], own[c + 2], own[c + 3]
                for t in range(len(scores)):
                    scores[t] += q0 * _f32(k0[t]) + q1 * _f32(k1[t]) + q2 * _f32(k2[t]) + q3 * _f32(k3[t])
            _softmax(scores)
            if slots[head] >= 0:
                seen[row, slots[head]] = scores
            for c in range(width + head * HEAD, width + (head + 1) * HEAD):
                values, total = own[c], _f32(0)
                for t in range(len(scores)):
                    total += scores[t] * _f32(values[t])
                attended[row, c - width] = total * scale[c] + means[owners[row], c]
    return attended


@compiled
def attend_to_text(projected: Array, owners: Array, positions: Array, cache: Array) -> Array:
    """Each row holds a query, a key and a value. The cache is (window, position, key and value)."""
    rows, width = len(projected), projected.shape[1] // 3
    attended = np.zeros((rows, width), _f32)
    for row in range(rows):
        own, scores = cache[owners[row]], np.empty(positions[row] + 1, _f32)
        own[positions[row]] = projected[row, width:]
        for first in range(0, width, HEAD):
            query = projected[row, first : first + HEAD]
            result = attended[row, first : first + HEAD]
            for t in range(len(scores)):
                key, total = own[t, first : first + HEAD], _f32(0)
                for c in range(HEAD):
                    total += query[c] * key[c]
                scores[t] = total * _f32(0.125)
            _softmax(scores)
            for t in range(len(scores)):
                value = own[t, width + first : width + first + HEAD]
                for c in range(HEAD):
                    result[c] += scores[t] * value[c]
    return attended


@compiled
def first_frames(affinity: Array) -> Array:
    """Dynamic time warping: where each token begins, on the path through (token, frame) of most affinity."""
    tokens, frames = affinity.shape
    best = np.full((tokens + 1, frames + 1), _f32(-1e30))
    best[0, 0] = 0
    for n in range(tokens):
        for t in range(frames):
            best[n + 1, t + 1] = affinity[n, t] + max(best[n, t], best[n, t + 1], best[n + 1, t])
    firsts = np.zeros(tokens, np.int64)
    n, t = tokens, frames
    while n > 0 and t > 0:
        firsts[n - 1] = t - 1
        diagonal, above, before = best[n - 1, t - 1], best[n - 1, t], best[n, t - 1]
        n, t = (n - 1, t - 1) if diagonal >= max(above, before) else (n - 1, t) if above > before else (n, t - 1)
    return firsts
