"""Says what a video's slides are: pages of a deck where they match one, and else what can be read on them."""

from collections.abc import Callable, Sequence
from itertools import groupby

from rapidfuzz import fuzz

from lectern_core.v1.slides_pb2 import SLIDE_KIND_BOARD, SLIDE_KIND_SCREEN_CAPTURE, Showing, Slide, Slides
from lectern_slides.lines import finish, words_of
from lectern_slides.ocr import read_into
from lectern_slides.page_matching import PageMatcher
from lectern_slides.pictures import Array, decoded, grey
from lectern_slides.showings import gathered

_NEXT_PAGE_BONUS = 0.0005
_FEWEST_WORDS = 4
_WORDS_OF_A_PAGE, _WORDS_OF_A_COPY = 0.7, 0.9
_TITLES_ALIKE = 85


def read_slides(found: Slides, pages: Sequence[Slide], load: Callable[[Slide], Array], threads: int) -> Slides:
    """Numbers past the pages' are the found slides'."""
    slides, numbers = [*pages, *found.slides], _matched_by_looks(found, pages, load)
    unread = sorted({number for number in numbers if number >= len(pages)})
    for number in unread:
        read_into(slides[number], load(slides[number]), threads)
    finish([slides[number] for number in unread])
    words, fates = [set(words_of(slide)) for slide in slides], dict[int, int | None]()
    for number in unread:
        own, kind = words[number], slides[number].kind
        if len(own) < _FEWEST_WORDS:
            fates[number] = number if kind in (SLIDE_KIND_SCREEN_CAPTURE, SLIDE_KIND_BOARD) or (kind and own) else None
            continue
        # Someone who stands before the screen makes a second, poorer view of a slide.
        fuller = [n for n in unread if (len(words[n]), n) > (len(own), number) and _is_copy(slides[number], slides[n])]
        holders = [n for n in range(len(pages)) if len(own & words[n]) >= _WORDS_OF_A_PAGE * len(own)]
        holders = holders or [n for n in fuller if len(own & words[n]) >= _WORDS_OF_A_COPY * len(own)]
        fates[number] = max(holders, key=lambda n: len(own & words[n]) / len(own | words[n]), default=number)
    showings = []
    for showing, number in zip(found.showings, numbers, strict=True):
        fate: int | None = number
        while fate is not None and fates.get(fate, fate) != fate:
            fate = fates[fate]
        if fate is not None:
            showings.append(Showing(slide=fate, start_ms=showing.start_ms, end_ms=showing.end_ms))
    return gathered(slides, showings)


def _is_copy(slide: Slide, other: Slide) -> bool:
    return slide.kind != SLIDE_KIND_SCREEN_CAPTURE and fuzz.partial_ratio(slide.title, other.title) >= _TITLES_ALIKE


def _matched_by_looks(found: Slides, pages: Sequence[Slide], load: Callable[[Slide], Array]) -> list[int]:
    """For each showing. An early step of a reveal that is like no page is the page that it becomes."""
    matcher = PageMatcher(grey(load(page)) for page in pages) if pages else None
    numbers, latest = [], -1
    for slide, steps in groupby(found.showings, lambda showing: showing.slide):
        own: list[int | None] = []
        for step in steps:
            alike = matcher.likenesses(decoded(step.view, in_colour=False)) if matcher else {}
            scores = {page: score + _NEXT_PAGE_BONUS * (0 <= page - latest <= 1) for page, score in alike.items()}
            own.append(page := max(scores, key=scores.__getitem__, default=None))
            latest = latest if page is None else page
        for n in range(len(own)):
            numbers.append(next((p for p in (*own[n:], *own[n::-1]) if p is not None), len(pages) + slide))
    return numbers
