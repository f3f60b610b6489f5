"""Finds quadrilaterals that are brighter inside than out, from the straight edges in a picture."""

from dataclasses import dataclass

import cv2
import numpy as np

from lectern_slides.pictures import Array

_LINES_OF_A_SIDE = 12
_SHORTEST_EDGE, _STEEPEST = 14, 0.3
_REACH = 2.5
# Steps are logarithms of a ratio of brightness, so a dim room is judged as a bright one is.
_CLEAR_STEP = 0.16
_LEAST_SUPPORT = 0.62
_SMALLEST, _LARGEST = 0.04, 0.9


@dataclass(frozen=True)
class Outlines:
    corners: Array
    """For each, four points clockwise from the top left."""
    support: Array
    """For each, how much of its top, right, bottom and left side is a clear step, from 0 to 1."""
    widths: Array
    heights: Array


@dataclass(frozen=True)
class _Lines:
    """Near-level lines, y = offset + slope * x. Upright ones are those of the transposed picture."""

    offsets: Array
    slopes: Array
    running_support: Array

    def support(self, lines: Array, start: Array, end: Array) -> Array:
        first, last = (np.clip(x, 0, self.running_support.shape[1] - 1).astype(int) for x in (start, end))
        return np.asarray(
            (self.running_support[lines, last] - self.running_support[lines, first]) / np.maximum(1, end - start)
        )


def outlines_in(light: Array) -> Outlines:
    levels = np.log(light.astype(np.float32) + 10)
    found = cv2.createLineSegmentDetector().detect(np.uint8((levels - np.log(10)) * 77))[0]
    edges = np.empty((0, 4)) if found is None else found.reshape(-1, 4)
    top, bottom = (_lines(levels, edges, inward) for inward in (1, -1))
    left, right = (_lines(levels.T, edges[:, [1, 0, 3, 2]], inward) for inward in (1, -1))
    t, r, b, l = np.indices([len(side.offsets) for side in (top, right, bottom, left)]).reshape(4, -1)  # noqa: E741
    meetings = ((top, t, left, l), (top, t, right, r), (bottom, b, right, r), (bottom, b, left, l))
    corners = np.stack([_meeting(*lines) for lines in meetings], 1)
    x, y = corners.T
    support = np.stack(
        [
            top.support(t, x[0], x[1]),
            right.support(r, y[1], y[2]),
            bottom.support(b, x[3], x[2]),
            left.support(l, y[0], y[3]),
        ],
        1,
    )
    widths, heights = (x[1] - x[0] + x[2] - x[3]) / 2, (y[3] - y[0] + y[2] - y[1]) / 2
    area = widths * heights / light.size
    kept = (support.min(1) >= _LEAST_SUPPORT) & (area > _SMALLEST) & (area < _LARGEST)
    kept &= (widths > 0.65 * heights) & (widths < 2.3 * heights) & ((np.array([t, r, b, l]) == 0).sum(0) <= 2)
    return Outlines(corners[kept].astype(np.float32), support[kept], widths[kept], heights[kept])


def _meeting(level: _Lines, a: Array, upright: _Lines, b: Array) -> Array:
    x = (upright.offsets[b] + upright.slopes[b] * level.offsets[a]) / (1 - upright.slopes[b] * level.slopes[a])
    return np.stack([x, level.offsets[a] + level.slopes[a] * x], 1)


def _lines(levels: Array, edges: Array, inward: int) -> _Lines:
    """The best lines that are brighter below (`inward` 1) or above. The first is the picture's own edge."""
    height, width = levels.shape
    along = np.arange(width)
    lines = [(0.0 if inward > 0 else height - 1.0, 0.0, np.full(width, _LEAST_SUPPORT + 0.03))]
    found = []
    for x1, y1, x2, y2 in edges[np.abs(edges[:, 2] - edges[:, 0]) >= _SHORTEST_EDGE].tolist():
        if abs(slope := (y2 - y1) / (x2 - x1)) < _STEEPEST:
            y = y1 + slope * (along - x1)
            inside, outside = (
                levels[np.rint(y + d * _REACH).clip(0, height - 1).astype(int), along] for d in (inward, -inward)
            )
            support = ((inside - outside) / _CLEAR_STEP).clip(0, 1)
            own = slice(max(0, int(min(x1, x2))), int(max(x1, x2)))
            if support[own].mean() > 0.5:
                found.append((float((support * inside)[own].sum()), own, y, slope, support))
    traces: list[Array] = []
    for _, own, y, slope, support in sorted(found, key=lambda line: -line[0]):
        if len(traces) < _LINES_OF_A_SIDE and all(np.abs(y - other)[own].max() > 1.5 for other in traces):
            traces.append(y)
            lines.append((y[0], slope, support))
    offsets, slopes, supports = map(np.array, zip(*lines, strict=True))
    return _Lines(offsets, slopes, np.cumsum(supports, 1))
