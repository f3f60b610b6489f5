"""Follows a video's glimpses, and gathers them into slides and the times at which those are shown."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

import numpy as np

from lectern_core.embedder import unit_rows
from lectern_core.v1.slides_pb2 import SLIDE_KIND_BOARD, SLIDE_KIND_SCREEN_CAPTURE, Showing, Slide
from lectern_slides.changes import Glimpse, is_same, keeps
from lectern_slides.pictures import Array, encoded, resized
from lectern_slides.sampling import picture_of
from lectern_slides.screens import NO_SLIDE, straightened, writing_in

_SHORTEST_STEP_S, _SHORTEST_SLIDE_S = 0.9, 1.9
_LONGEST_TRANSITION_S = 6
_HIDDEN_BY_AN_INSET, _MOST_HIDDEN = 0.18, 0.6
_SHORTEST_BOARD_S, _LONGEST_BOARD_S, _WIPED_SHARE = 45, 240, 0.55
_MOST_SLIDES = 2000


@dataclass
class _Visit:
    """A slide from when it comes up to when it goes."""

    fullest: Glimpse
    hidden: Array
    end_s: float
    steps: list[tuple[float, bytes]] = field(default_factory=list)

    def show(self, glimpse: Glimpse, hidden: Array, start_s: float) -> None:
        self.fullest, self.hidden = glimpse, hidden
        self.steps.append((start_s, encoded(np.where(hidden, 0, glimpse.view.clip(1)).astype(np.uint8), ".png")))


@dataclass(frozen=True)
class _Hold:
    """A time during which nothing changes."""

    start_s: float
    end_s: float
    last: Glimpse
    hidden: Array


class Tracker:
    """`showings` is complete once `slides` has been read to its end."""

    def __init__(self) -> None:
        self.showings: list[Showing] = []
        self._known: list[Glimpse] = []
        self._sketches: list[Array] = []

    def slides(self, glimpses: Iterable[tuple[Glimpse, Array]], end_s: float) -> Iterator[tuple[Slide, Array]]:
        for is_board, holds in groupby(_holds(glimpses, end_s), lambda hold: hold.last.layout.kind == SLIDE_KIND_BOARD):
            for visit in _board_visits(holds) if is_board else _slide_visits(holds):
                if visit.end_s - visit.steps[0][0] >= _SHORTEST_SLIDE_S and len(self._known) < _MOST_SLIDES:
                    yield from self._record(visit)

    def _record(self, visit: _Visit) -> Iterator[tuple[Slide, Array]]:
        glimpse, number = visit.fullest, self._seen_before(visit)
        if number is None:
            number = len(self._known)
            self._known.append(replace(glimpse, frame=None))
            self._sketches.append(_sketch(glimpse))
            # A speaker before a plain wall can pass for a capture of a screen.
            is_doubtful = glimpse.layout.kind == SLIDE_KIND_SCREEN_CAPTURE and visit.hidden.mean() > _HIDDEN_BY_AN_INSET
            yield (
                Slide(kind=NO_SLIDE if is_doubtful else glimpse.layout.kind),
                straightened(picture_of(glimpse.frame), glimpse.layout.screens[0]),
            )
        if self.showings and visit.steps[0][0] * 1000 - self.showings[-1].end_ms < _LONGEST_TRANSITION_S * 1000:
            visit.steps[0] = (self.showings[-1].end_ms / 1000, visit.steps[0][1])
        for (start_s, view), (end_s, _) in pairwise([*visit.steps, (visit.end_s, b"")]):
            self.showings.append(
                Showing(slide=number, start_ms=round(start_s * 1000), end_ms=round(end_s * 1000), view=view)
            )

    def _seen_before(self, visit: _Visit) -> int | None:
        """An earlier slide that has all that this one has, and not much more."""
        now, own = visit.fullest, _sketch(visit.fullest)
        for number in np.argsort([-float(sketch @ own) for sketch in self._sketches])[:3].tolist():
            earlier = replace(self._known[number])  # A copy, so that what it works out is not kept.
            if keeps(now, earlier, visit.hidden) and now.ink.sum() > 0.7 * earlier.ink.sum():
                return int(number)
        return None


def _sketch(glimpse: Glimpse) -> Array:
    return unit_rows(resized(glimpse.detail, (64, 48)).ravel())


def _holds(glimpses: Iterable[tuple[Glimpse, Array]], end_s: float) -> Iterator[_Hold]:
    held: tuple[Glimpse, _Hold] | None = None
    for glimpse, hidden in glimpses:
        if held and not is_same(held[0], glimpse, hidden):
            yield replace(held[1], end_s=glimpse.time_s)
            held = None
        first = held[0] if held else glimpse
        held = first, _Hold(first.time_s, max(end_s, glimpse.time_s), glimpse, hidden)
    if held:
        yield held[1]


def _slide_visits(holds: Iterable[_Hold]) -> Iterator[_Visit]:
    visit: _Visit | None = None
    for hold in holds:
        # Where there seems to be no slide only key frames are seen, so one look proves nothing.
        seen_until_s = hold.last.time_s if hold.last.layout.kind == NO_SLIDE else hold.end_s
        is_steady = seen_until_s - hold.start_s >= _SHORTEST_STEP_S
        continues = visit is not None and keeps(visit.fullest, hold.last, hold.hidden)
        if visit and not continues and is_steady:
            yield visit
            visit = None
        if visit is None and is_steady and hold.hidden.mean() < _MOST_HIDDEN and not hold.last.is_blank(hold.hidden):
            visit, continues = _Visit(hold.last, hold.hidden, hold.end_s), True
        if visit and continues:
            visit.end_s = hold.end_s
            if is_steady:
                visit.show(hold.last, hold.hidden, hold.start_s)
    if visit:
        yield visit


def _board_visits(holds: Iterable[_Hold]) -> Iterator[_Visit]:
    """A stretch ends when the board is wiped or the camera leaves it, and keeps the view with the most writing."""
    best: _Hold | None = None
    most = 0.0
    for hold in holds:
        writing = writing_in(hold.last.view)
        if best and best.end_s - best.start_s > (
            _SHORTEST_BOARD_S if writing < _WIPED_SHARE * most else _LONGEST_BOARD_S
        ):
            yield _visit_of(best)
            best = None
        if best is None or writing >= most:
            best, most = replace(hold, start_s=best.start_s if best else hold.start_s), writing
        best = replace(best, end_s=hold.end_s)
    if best:
        yield _visit_of(best)


def _visit_of(hold: _Hold) -> _Visit:
    (visit := _Visit(hold.last, hold.hidden, hold.end_s)).show(hold.last, hold.hidden, hold.start_s)
    return visit
