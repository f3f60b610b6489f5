"""How two views of a screen differ, and which parts of it never keep still."""

import contextlib
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

import cv2
import numpy as np

from lectern_core.v1.slides_pb2 import SLIDE_KIND_CAMERA
from lectern_slides.page_matching import VIEW
from lectern_slides.pictures import Array, grown, resized
from lectern_slides.screens import Layout

_CELLS = (40, 30)
# In pixels of a view. A pointer is smaller.
_LEAST_CHANGE, _LEAST_LOSS, _LEAST_INK = 45, 70, 40
_LEAST_LOST_SHARE = 0.025
_HISTORY, _LOOK_AHEAD, _FEWEST_PAIRS = 72, 24, 8
_RESTLESS_SHARE, _GESTURE_CELLS = 0.3, 5


@dataclass
class Glimpse:
    time_s: float
    layout: Layout
    view: Array
    frame: Any
    """The decoder's own, from which a full picture can be made."""

    @cached_property
    def detail(self) -> Array:
        shades = self.view.astype(np.float32)
        return np.asarray(cv2.GaussianBlur(shades, (0, 0), 0.8) - cv2.blur(shades, (9, 9)))

    @cached_property
    def noise(self) -> float:
        """A difference in detail above this is a change. A projector's picture has little contrast."""
        return float(np.clip(0.2 * np.percentile(np.abs(self.detail[8:-8:2, 8:-8:2]), 99.5), 4, 12))

    @cached_property
    def ink(self) -> Array:
        return np.pad(np.abs(self.detail[4:-4, 4:-4]) > 1.7 * self.noise, 4)

    def is_blank(self, hidden: Array) -> bool:
        return int(np.count_nonzero(self.ink & ~hidden)) < _LEAST_INK


def _changed(before: Glimpse, after: Glimpse) -> Array:
    return np.pad((np.abs(before.detail - after.detail) > max(before.noise, after.noise))[4:-4, 4:-4], 4)


def is_same(before: Glimpse, after: Glimpse, hidden: Array) -> bool:
    return int(np.count_nonzero(_changed(before, after) & ~hidden)) < _LEAST_CHANGE


def keeps(before: Glimpse, after: Glimpse, hidden: Array) -> bool:
    """Whether all that was shown still is, as when a bullet is revealed or a pen adds marks."""
    ink = before.ink & ~hidden

    def is_kept_in(detail: Array) -> bool:
        lost = np.count_nonzero(detail[ink] / before.detail[ink] < 0.3)
        return bool(lost < min(0.3 * ink.sum(), max(_LEAST_LOSS, _LEAST_LOST_SHARE * ink.sum())))

    if is_kept_in(after.detail) or before.layout.kind != SLIDE_KIND_CAMERA:
        return is_kept_in(after.detail)
    with contextlib.suppress(cv2.error):  # The camera may have moved.
        criteria = (cv2.TERM_CRITERIA_EPS | cv2.TERM_CRITERIA_COUNT, 12, 1e-3)
        start = np.eye(2, 3, dtype=np.float32)
        warp = cv2.findTransformECC(before.detail, after.detail, start, cv2.MOTION_AFFINE, criteria, None, 5)[1]
        return is_kept_in(cv2.warpAffine(after.detail, warp, VIEW, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP))
    return False


def with_restless_parts(glimpses: Iterable[Glimpse], lag: int) -> Iterator[tuple[Glimpse, Array]]:
    """Each with a mask of what keeps moving around that time: a presenter, an inset camera, a clock."""
    history: deque[Array] = deque(maxlen=_HISTORY)
    recent: deque[Glimpse] = deque(maxlen=lag)
    coming = iter(glimpses)
    while batch := list(islice(coming, _LOOK_AHEAD)):
        for glimpse in batch:
            if recent:
                history.append(resized(_changed(recent[0], glimpse).astype(np.float32), _CELLS) > 0.02)
            recent.append(glimpse)
        hidden = cv2.resize(_restless(np.array(history)).astype(np.uint8), VIEW, interpolation=cv2.INTER_NEAREST) > 0
        yield from ((glimpse, hidden) for glimpse in batch)


def _restless(changes: Array) -> Array:
    # Slides that follow each other quickly must not pass for movement.
    calm = changes[changes.mean((1, 2)) < 0.12] if len(changes) else changes
    if len(calm) < _FEWEST_PAIRS:
        return np.zeros(_CELLS[::-1], bool)
    core = calm.mean(0) > _RESTLESS_SHARE
    reach = grown(core, _GESTURE_CELLS)
    return grown(core | calm[~(calm & ~reach).any((1, 2))].any(0), 1)
