"""What is done with a slide's lines, whether they come from a deck or from a picture."""

import re
from collections import Counter
from collections.abc import Sequence

from lectern_core.normaliser import CONTROL, WORD, fold
from lectern_core.v1.slides_pb2 import Slide, SlideLine

_BULLET = re.compile(r"^(?:[•·▪▫■□●○◦‣⁃►▶▸➢➤✓❖§\ue000-\uf8ff]|[-–—*]\s)\s*")
_MARGIN = 0.12
_FOOTER_SHARE, _FEWEST_FOOTERS = 0.3, 3
_LONGEST_TITLE = 120


def tidy(text: str) -> str:
    return _BULLET.sub("", " ".join(CONTROL.sub(" ", text).replace("\ufffe", "").split()))


def words_of(slide: Slide) -> list[str]:
    return [fold(word) for line in slide.lines for word in WORD.findall(line.text)]


def finish(slides: Sequence[Slide]) -> None:
    """Take out the running headers, footers and page numbers, and give each slide its title."""
    seen = Counter(sign for slide in slides for sign in {_marginal(line, slide) for line in slide.lines})
    least = max(_FEWEST_FOOTERS, _FOOTER_SHARE * len(slides))
    for slide in slides:
        signs = [_marginal(line, slide) for line in slide.lines]
        for n in reversed(range(len(signs))):
            if (sign := signs[n]) is not None and (not sign or seen[sign] >= least):
                del slide.lines[n]
        slide.title = _title(slide.lines)


def _marginal(line: SlideLine, slide: Slide) -> str | None:
    """Its letters, if it is small type at the top or the bottom."""
    middle = line.box.top + line.box.height / 2
    is_header = middle < _MARGIN and line.size < 0.75 * max(other.size for other in slide.lines)
    return "".join(filter(str.isalpha, fold(line.text))) if is_header or middle > 1 - _MARGIN else None


def _title(lines: Sequence[SlideLine]) -> str:
    """The highest of the lines in the largest type, with those that go on from it."""
    worded = [line for line in lines if sum(map(str.isalpha, line.text)) > max(1, len(line.text) / 3)]
    candidates = [line for line in worded if line.box.top < 0.25] or worded
    if not candidates:
        return ""
    largest = max(line.size for line in candidates)
    parts: list[SlideLine] = []
    for line in sorted((line for line in worded if line.size > 0.85 * largest), key=lambda line: line.box.top):
        if parts and (
            len(parts) == 2 or line.box.top - parts[-1].box.top > 1.45 * line.size or line.size < 0.93 * parts[0].size
        ):
            break
        parts.append(line)
    title = " ".join(line.text for line in parts)
    return (title if len(title) <= _LONGEST_TITLE else parts[0].text)[:_LONGEST_TITLE]
