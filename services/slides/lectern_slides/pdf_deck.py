"""A PDF's pages as slides."""

import ctypes
import math
import re
import statistics
import unicodedata
from collections.abc import Iterator
from typing import Any

import numpy as np
from pypdfium2 import raw

from lectern_core.v1.slides_pb2 import SLIDE_KIND_PAGE, Box, Slide, SlideLine
from lectern_slides.lines import tidy
from lectern_slides.pictures import WIDEST, Array

_EMPHATIC_FONT = re.compile(rb"bold|black|heavy|italic|oblique|cmbx|cmti|cmssbx|cmssi", re.IGNORECASE)
# TeX sets an accent as a character of its own, before the letter.
_ACCENTS = {"`": "\u0300", "´": "\u0301", "ˆ": "\u0302", "˜": "\u0303", "¨": "\u0308", "ˇ": "\u030c"}
_LOOSE_ACCENT = re.compile(rf"([{''.join(_ACCENTS)}])(?<!\s`)(?<!^`)([aeiouıncszrAEIOU])(?![^`]*`)")
_MOST_CHARACTERS = 10_000
_SMALLEST_FIGURE = 0.005


def pictured_page(page: Any) -> tuple[Slide, Array]:
    picture = np.array(page.render(WIDEST / max(*page.get_size(), 1), may_draw_forms=False).to_numpy()[:, :, :3])
    images = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE], max_depth=1)
    figures = [
        box for image in images if _SMALLEST_FIGURE < (box := _box(page, *image.get_bounds())).width * box.height < 0.95
    ]
    return Slide(kind=SLIDE_KIND_PAGE, lines=_lines(page), figures=figures), picture


def _box(page: Any, left: float, bottom: float, right: float, top: float) -> Box:
    """PDFium's own mapping knows the page's crop and rotation."""
    corners = []
    for point in ((left, top), (right, bottom)):
        x, y = ctypes.c_int(), ctypes.c_int()
        raw.FPDF_PageToDevice(page, 0, 0, 1000, 1000, 0, *point, x, y)
        corners.append((x.value, y.value))
    (x1, y1), (x2, y2) = np.sort(corners, 0).clip(0, 1000) / 1000
    return Box(left=x1, top=y1, width=x2 - x1, height=y2 - y1)


def _lines(page: Any) -> Iterator[SlideLine]:
    characters = page.get_textpage()
    codes = [raw.FPDFText_GetUnicode(characters, n) for n in range(min(_MOST_CHARACTERS, characters.count_chars()))]
    text = "".join(chr(code) if code <= 0x10FFFF else " " for code in codes)
    for found in re.finditer(r"[^\r\n]+", text):
        words = [(word[0], found.start() + word.start()) for word in re.finditer(r"\S*\w\S*", found[0])]
        if not words:
            continue
        ends = np.array(
            [characters.get_charbox(n, loose=True) for word, first in words for n in (first, first + len(word) - 1)]
        )
        box = _box(page, *ends.min(0)[:2], *ends.max(0)[2:])
        if box.width and box.height:
            yield SlideLine(
                text=_with_accents(tidy(found[0].replace("\x02", ""))),
                box=box,
                size=statistics.median(_type_size(characters, first) for _, first in words) / page.get_height(),
                emphasised=[tidy(word) for word, first in words if _is_emphatic(characters, first)],
            )


def _with_accents(text: str) -> str:
    joined = _LOOSE_ACCENT.sub(lambda found: found[2].replace("ı", "i") + _ACCENTS[found[1]], text)
    return unicodedata.normalize("NFKC", joined)


def _type_size(characters: Any, number: int) -> float:
    raw.FPDFText_GetMatrix(characters, number, matrix := raw.FS_MATRIX())
    return float(abs(raw.FPDFText_GetFontSize(characters, number)) * math.hypot(matrix.c, matrix.d))


def _is_emphatic(characters: Any, number: int) -> bool:
    name = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(characters, number, name, len(name), None)
    return bool(_EMPHATIC_FONT.search(name.value))
