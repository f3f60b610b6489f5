"""What a frame shows, and where its screen is."""

from dataclasses import dataclass

import cv2
import numpy as np

from lectern_core.v1.slides_pb2 import (
    SLIDE_KIND_BOARD,
    SLIDE_KIND_CAMERA,
    SLIDE_KIND_SCREEN_CAPTURE,
    SLIDE_KIND_UNSPECIFIED,
    SlideKind,
)
from lectern_slides.outlines import Outlines, outlines_in
from lectern_slides.pictures import Array, fitted, grey, grown, resized

WHOLE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
NO_SLIDE = SLIDE_KIND_UNSPECIFIED
"""Unless it proves to be a page, such as one that is all photograph."""
_WIDTH = 360
# Weights of a quadrilateral's corners that give points all over it.
_GRID = np.array(
    [
        [(1 - x) * (1 - y), x * (1 - y), x * y, (1 - x) * y]
        for x in np.linspace(0.04, 0.96, 12)
        for y in np.linspace(0.05, 0.95, 8)
    ]
)
_FAINTEST_OF_CLEAREST, _LEAST_OF_BEST = 0.3, 0.35
_FLAT_SHARE_OF_A_CAPTURE, _FLAT_SHARE_OF_A_SURROUND = 0.3, 0.6
_SMOOTH_SHARE_OF_A_CAPTURE = 0.45
_LEAST_WRITING = 0.004


@dataclass(frozen=True)
class Layout:
    kind: SlideKind
    screens: list[Array]
    """Corners clockwise from the top left, in shares of the frame's sides. The largest comes first."""


def layout_of(frame: Array) -> Layout:
    small = fitted(frame, _WIDTH)
    shades, screens = grey(small), lit_screens(small)
    outside = np.ones(shades.shape, np.uint8)
    for screen in screens:
        cv2.fillConvexPoly(outside, (screen * shades.shape[::-1]).astype(np.int32), 0)
    if screens and _flat_share(shades[outside > 0]) < _FLAT_SHARE_OF_A_SURROUND and not _is_upright(screens[0]):
        return Layout(SLIDE_KIND_CAMERA, screens)
    is_smooth = cv2.morphologyEx(shades, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) <= 1
    is_flat = _flat_share(shades) > _FLAT_SHARE_OF_A_CAPTURE or is_smooth.mean() > _SMOOTH_SHARE_OF_A_CAPTURE
    if is_flat or (screens and _is_window(screens[0], shades)):
        return Layout(SLIDE_KIND_SCREEN_CAPTURE, [_slide_in_capture(shades, screens)])
    if screens:
        return Layout(SLIDE_KIND_CAMERA, screens)
    return Layout(SLIDE_KIND_BOARD if writing_in(shades) > _LEAST_WRITING else NO_SLIDE, [WHOLE])


def _flat_share(shades: Array) -> float:
    """A computer fills its background with one shade, and a lit room never does."""
    return float(np.convolve(np.bincount(shades.ravel(), minlength=256), np.ones(3)).max() / max(1, shades.size))


def _is_upright(screen: Array) -> bool:
    return bool(np.abs(screen - np.roll(screen, 1, 0)).min(1).max() < 0.006)


def _is_window(screen: Array, shades: Array) -> bool:
    """Whether it is a slide laid out beside other things, as a meeting's recording has it."""
    width, height = screen[2] - screen[0]
    aspect = width * shades.shape[1] / (height * shades.shape[0])
    return bool(_is_upright(screen) and width < 0.97 and width * height > 0.4 and 1.25 < aspect < 1.85)


def _slide_in_capture(shades: Array, screens: list[Array]) -> Array:
    """Less any black bars. An inset may cover part of one."""
    is_black = shades < 12
    bars = []
    for axis in (0, 1):
        black = is_black.mean(axis)
        bar = max(int((side > 0.98).argmin()) for side in (black, black[::-1]))
        is_framed = 1 < bar < len(black) / 4 and min(black[: bar - 1].min(), black[1 - bar :].min()) > 0.6
        is_framed = is_framed and (black[bar + 1 : -bar - 1] < 0.85).mean() > 0.97
        bars.append(bar / len(black) if is_framed else 0)
    if not any(bars) and screens and _is_window(screens[0], shades):
        return screens[0]
    return np.asarray(np.abs(WHOLE - bars), np.float32)


def lit_screens(frame: Array) -> list[Array]:
    """Bright quadrilaterals with a step in brightness all round them, and something on them."""
    small = fitted(frame, _WIDTH)
    shades = grey(small)
    # Projected light is often much bluer than the room's, which grey would hide.
    light = cv2.medianBlur(cv2.addWeighted(shades, 0.3, small[:, :, 0], 0.7, 0), 5)
    found = outlines_in(light)
    points = np.rint(_GRID @ found.corners).astype(int).clip(0, np.array(light.shape[::-1]) - 1)
    faces = light[points[..., 1], points[..., 0]].astype(np.float32)
    # A screen has no dark parts to speak of; a piece of wall with a screen on it has.
    merit = (found.widths + found.heights) * (found.support.mean(1) - 0.5) * (faces.mean(1) - light.mean()).clip(0)
    merit *= np.sort(faces, 1)[:, faces.shape[1] // 10] > 0.3 * np.sort(faces, 1)[:, -faces.shape[1] // 10]
    screens, (low, high) = [], (found.corners.min(1), found.corners.max(1))
    top_merit = merit.max(initial=0)
    while merit.any():
        best = _with_its_darker_top(part := int(merit.argmax()), found)
        merit[part] = 0
        shared = (np.minimum(high, high[best]) - np.maximum(low, low[best])).clip(0).prod(1) / (high - low).prod(1)
        screens.append(found.corners[_projection_on(best, found, shared, faces.mean(1))])
        merit[(shared > 0.1) | (merit < _LEAST_OF_BEST * top_merit)] = 0
    fronts = [_warped(shades, corners, (96, 72))[8:-8, 8:-8].astype(np.float32) for corners in screens]
    marks = [np.percentile(np.abs(front - cv2.blur(front, (5, 5))), 97) * front.mean() for front in fronts]
    lit = [corners for corners, own in zip(screens, marks, strict=True) if own >= _FAINTEST_OF_CLEAREST * max(marks)]
    size = np.array(light.shape[::-1], np.float32)
    return [(corners + 0.5) / size for corners in sorted(lit, key=cv2.contourArea, reverse=True)]


def _with_its_darker_top(part: int, found: Outlines) -> int:
    """A title bar or uneven light can make a screen's lower part look whole, but its sides go on."""
    feet_apart = np.abs(found.corners[:, 2:] - found.corners[part, 2:]).max((1, 2))
    goes_on = (feet_apart < 5) & (found.support.min(1) > 0.7) & (found.heights < found.widths)
    goes_on[part] = True
    return int((goes_on * found.heights * found.support.mean(1) ** 2).argmax())


def _projection_on(canvas: int, found: Outlines, shared: Array, brightness: Array) -> int:
    """A canvas is often wider than the picture that is thrown on it."""
    is_inner = (
        (shared > 0.95) & (found.heights > 0.93 * found.heights[canvas]) & (found.support[:, [1, 3]].min(1) > 0.8)
    )
    is_inner &= found.widths > 0.6 * found.widths[canvas]
    is_inner[canvas] = True
    return int((is_inner * brightness * found.support.mean(1)).argmax())


def _sides(corners: Array) -> tuple[float, float]:
    top, right, bottom, left = np.hypot(*(corners - np.roll(corners, -1, 0)).T)
    return max(1.0, float(top + bottom) / 2), max(1.0, float(left + right) / 2)


def _warped(image: Array, corners: Array, size: tuple[int, int]) -> Array:
    matrix = cv2.getPerspectiveTransform(corners.astype(np.float32), (WHOLE * size - 0.5).astype(np.float32))
    return np.asarray(cv2.warpPerspective(image, matrix, size, borderMode=cv2.BORDER_REPLICATE))


def straightened(frame: Array, screen: Array, size: tuple[int, int] | None = None) -> Array:
    """The screen as seen from in front; at the size that it has in the frame, unless one is given."""
    corners = screen * frame.shape[1::-1] - 0.5
    if not np.array_equal(screen, WHOLE):
        width, height = _sides(corners)
        frame = _warped(frame, corners, (round(width), round(height)))
    return resized(frame, size) if size else frame


def writing_in(shades: Array) -> float:
    """The share of the frame that is thin strokes on a plain board, dark or light; 0 if there is no such board."""
    shades = shades if np.median(shades) < 128 else 255 - shades
    ground = cv2.morphologyEx(shades, cv2.MORPH_OPEN, np.ones((7, 7), np.uint8))
    plain = ~grown(cv2.morphologyEx(ground, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8)) > 14, 2)
    level = int(np.median(ground[plain])) if plain.any() else 0
    board = plain & (np.abs(ground.astype(int) - level) < 30)
    return float((board & (cv2.subtract(shades, ground) > 35)).mean()) if board.mean() > 0.35 else 0.0
