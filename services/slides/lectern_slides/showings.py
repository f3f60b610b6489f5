"""When slides are on the screen."""

from collections.abc import Iterable, Sequence

from lectern_core.v1.slides_pb2 import Showing, Slide, Slides


def outside(showings: Iterable[Showing], gaps: Sequence[tuple[int, int]]) -> list[Showing]:
    """What is left of them without the gaps, which are in order."""
    left = []
    for showing in showings:
        edges = [0, *(edge for gap in gaps for edge in gap), showing.end_ms + 1]
        for start_ms, end_ms in zip(edges[::2], edges[1::2], strict=True):
            start_ms, end_ms = max(start_ms, showing.start_ms), min(end_ms, showing.end_ms)
            if start_ms < end_ms or start_ms == end_ms == showing.start_ms == showing.end_ms:
                left.append(Showing(slide=showing.slide, start_ms=start_ms, end_ms=end_ms))
    return left


def gathered(slides: Sequence[Slide], showings: Iterable[Showing]) -> Slides:
    """Only the slides that are shown, in the order in which they first are. Neighbouring showings of one are joined."""
    whole, numbers = Slides(), dict[int, int]()
    for showing in showings:
        if showing.slide not in numbers:
            numbers[showing.slide] = len(numbers)
            whole.slides.append(slides[showing.slide])
        last = whole.showings[-1] if whole.showings else None
        if last and last.slide == numbers[showing.slide] and last.end_ms >= showing.start_ms:
            last.end_ms = showing.end_ms
        else:
            whole.showings.add(slide=numbers[showing.slide], start_ms=showing.start_ms, end_ms=showing.end_ms)
    return whole
