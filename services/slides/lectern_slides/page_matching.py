"""Says which page of a deck a view of a screen shows."""

import contextlib
from collections.abc import Iterable, Sequence
from itertools import product

import cv2
import numpy as np

from lectern_core.embedder import unit_rows
from lectern_slides.pictures import Array, grown, resized

VIEW = (320, 240)
_COARSE = (80, 60)
_BLUR, _SHARP = 1.7, 0.8
_CANDIDATES = 5
_LEAST_LIKENESS = 0.5
_FEWEST_PAGES_FOR_A_TEMPLATE, _TEMPLATE_WEIGHT = 5, 0.15
_CRITERIA = (cv2.TERM_CRITERIA_EPS | cv2.TERM_CRITERIA_COUNT, 20, 1e-3)
# A screen's sides are never found exactly, so each is tried moved by these shares.
_SLIPS = (0, -0.025, 0.025, -0.05, 0.05)
_CERTAIN = 0.85


class PageMatcher:
    def __init__(self, pages: Iterable[Array]) -> None:
        self._pages = [resized(page, VIEW) for page in pages]
        coarse = np.array([_detail(resized(page, _COARSE), 0.6) for page in self._pages])
        # What every page has, such as a logo, cannot tell them apart.
        is_template = (np.abs(np.median(coarse, 0)) > 0.25) & (len(coarse) >= _FEWEST_PAGES_FOR_A_TEMPLATE)
        weights = np.where(is_template, _TEMPLATE_WEIGHT, 1).astype(np.float32)
        weights[[0, -1]] = weights[:, [0, -1]] = 0
        self._coarse, self._coarse_weights = coarse.reshape(len(coarse), -1), weights
        self._weights = np.pad(cv2.resize(cv2.erode(weights, None), VIEW)[4:-4, 4:-4], 4)

    def likenesses(self, view: Array) -> dict[int, float]:
        """Of the pages that it may show, from 0 to 1. The view is black where something hides the screen."""
        hidden = grown(view == 0, 4)
        filled = cv2.inpaint(view, (view == 0).astype(np.uint8), 1, cv2.INPAINT_TELEA) if hidden.any() else view
        detail, weights = _detail(filled, _BLUR), self._weights * ~hidden
        found = {
            page: _correlation(detail, _detail(self._pages[page], _BLUR), weights)
            for page, _ in self._candidates(filled, hidden, [(0, 0, 0, 0)])
        }
        if max(found.values()) < _CERTAIN:
            for page, warp in self._candidates(filled, hidden, list(product(_SLIPS, repeat=4))):
                found[page] = max(
                    found.get(page, 0), _bent_likeness(detail, _detail(self._pages[page], _BLUR), weights, warp)
                )
        else:  # A clear view can tell apart pages that differ by a word.
            sharp = _detail(filled, _SHARP)
            found = {
                n: (x + _correlation(sharp, _detail(self._pages[n], _SHARP), weights)) / 2 for n, x in found.items()
            }
        return {page: likeness for page, likeness in found.items() if likeness >= _LEAST_LIKENESS}

    def _candidates(self, view: Array, hidden: Array, slips: Sequence[Sequence[float]]) -> list[tuple[int, Array]]:
        """The likeliest pages, each with the map from its own points to the view's."""
        weights = (self._coarse_weights * (resized(hidden.astype(np.float32), _COARSE) < 0.01)).ravel()
        detail = _detail(resized(view, _COARSE), 0.6)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        tried = np.array(
            [cv2.warpAffine(detail, _stretch(slip, _COARSE)[:2], _COARSE, flags=flags).ravel() for slip in slips]
        )
        scores = unit_rows(self._coarse * weights) @ unit_rows(tried * weights).T
        best = np.argsort(-scores.max(1), kind="stable")[:_CANDIDATES].tolist()
        return [(page, _stretch(slips[scores[page].argmax()], VIEW)) for page in best]


def _stretch(slip: Sequence[float], size: tuple[int, int]) -> Array:
    left, top, right, bottom = slip
    return np.array(
        [[1 + right - left, 0, left * size[0]], [0, 1 + bottom - top, top * size[1]], [0, 0, 1]], np.float32
    )


def _detail(shades: Array, blur: float) -> Array:
    """Text and lines, without the lighting. Where a projector washes them out they are strengthened."""
    shades = shades.astype(np.float32)
    detail = cv2.GaussianBlur(shades, (0, 0), blur) - cv2.GaussianBlur(shades, (0, 0), 3 * blur)
    around = np.sqrt(np.maximum(0, cv2.blur(detail**2, (len(shades) // 8,) * 2)))
    return np.asarray(np.tanh(detail / (around + 0.3 * detail.std() + 0.5)), np.float32)


def _correlation(first: Array, second: Array, weights: Array) -> float:
    return float(unit_rows((first * weights).ravel()) @ unit_rows((second * weights).ravel()))


def _bent_likeness(view: Array, page: Array, weights: Array, warp: Array) -> float:
    halving = np.diag([0.5, 0.5, 1]).astype(np.float32)
    small = [cv2.pyrDown(image) for image in (page, view)]
    doubling = np.linalg.inv(halving)
    with contextlib.suppress(cv2.error):  # It does not converge on a page that is unlike the view.
        fitted = cv2.findTransformECC(*small, halving @ warp @ doubling, cv2.MOTION_HOMOGRAPHY, _CRITERIA, None, 1)[1]
        warp = doubling @ fitted @ halving
    return _correlation(
        cv2.warpPerspective(view, warp, VIEW, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP), page, weights
    )
