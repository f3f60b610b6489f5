"""A slide's lines as running text."""

import re

from lectern_core.v1.slides_pb2 import Slide

PAGE_MS = 60_000
"""A deck with no recording has a nominal clock, on which each page lasts this long."""
_CREDIT = re.compile(
    r"©|https?://|www\.|all rights reserved|creative commons|courtesy of|used with permission", re.IGNORECASE
)


def statements_of(slide: Slide) -> list[str]:
    """Lines that were only wrapped are joined. Credits, and lines that are mostly signs and figures, are left out."""
    statements: list[str] = []
    for line, above in zip(slide.lines, [None, *slide.lines], strict=False):
        is_wrapped = (
            above is not None
            and (line.text[:1].islower() or f"{above.text} {line.text}" == slide.title)
            and abs(line.size - above.size) < 0.15 * above.size
            and 0 < line.box.top - above.box.top < 1.5 * above.size
            and above.box.width > 0.8 * line.box.width
            and not above.text.endswith((".", "?", "!", ";"))
        )
        statements.append(f"{statements.pop()} {line.text}" if is_wrapped else line.text)
    return [text for text in statements if _is_words(text) and not _CREDIT.search(text)]


def _is_words(text: str) -> bool:
    return sum(map(len, re.findall(r"[^\W\d_]{2,}", text))) >= max(3, 0.4 * len(text))
